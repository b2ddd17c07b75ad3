//! Who is using the hub, for an administrator, who is never shown a position.

use outpost_hub_core::{Directory, OperatorId};
use outpost_portal::model::{
    ActiveSearch, ActiveSearches, BlockedGuest, HeaviestUser, HeaviestUsers, Named, Paged,
    UsageSummary,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    call::AdminCall,
    input::{NoInput, within},
    listing::ListQuery,
    views::{named, timestamp},
};
use crate::{
    clock,
    http::error::{ApiError, ApiResult},
    runtime::activity::{ListedSearch, log_end},
};

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Period {
    /// How many days, today included, from 1 to 400. A guest's usage is kept only for the day.
    days: Option<u64>,
}

pub async fn searches(call: AdminCall, query: ListQuery) -> ApiResult<ActiveSearches> {
    let report = call.portal.activity.report(None).await?;
    let searches = report.searches.into_iter().map(|search| active(&call.directory, search));
    let list = query.cut(searches, |search| {
        let name =
            |named: &Option<Named>| named.as_ref().map(|it| it.name.clone()).unwrap_or_default();
        [
            if search.node.is_some() { "running" } else { "waiting" }.to_owned(),
            name(&search.operator),
            search.token.clone().or(search.guest.clone()).unwrap_or_default(),
            search.id.clone(),
            name(&search.node),
            search.engine.clone(),
        ]
    });
    Ok(ActiveSearches {
        running: report.running,
        waiting: report.waiting,
        silent_hubs: report.silent_hubs,
        list,
    })
}

pub async fn end_search(call: AdminCall, _: NoInput) -> ApiResult<()> {
    let ended = call.portal.activity.report(Some(&call.id)).await?.ended;
    let ended = ended.ok_or_else(|| ApiError::not_found("search any more"))?;
    Ok(log_end(call.portal.registry.store(), call.actor(), &ended).await?)
}

pub async fn heaviest(call: AdminCall, period: Period) -> ApiResult<HeaviestUsers> {
    let days = within("days", period.days, 1..=400)?.unwrap_or(1);
    let users =
        call.portal.registry.store().heaviest_users(clock::now().day().before(days - 1)).await?;
    let users = users.into_iter().map(|user| HeaviestUser {
        operator: user
            .id
            .parse()
            .ok()
            .filter(|_| !user.guest)
            .map(|id| operator(&call.directory, id)),
        blocked: user.id.parse().is_ok_and(|id| call.directory.blocked_guests.contains_key(&id)),
        usage: UsageSummary {
            searches: user.searches,
            thread_ms: user.thread_ms,
            pool_ms: user.pool_ms,
            nodes_searched: user.nodes,
        },
        guest: user.guest.then_some(user.id),
    });
    Ok(HeaviestUsers { days, users: users.collect() })
}

pub async fn blocked_guests(call: AdminCall, query: ListQuery) -> ApiResult<Paged<BlockedGuest>> {
    let guests = call.directory.blocked_guests.iter();
    let guests =
        guests.map(|(id, &at)| BlockedGuest { id: id.to_string(), blocked_at: timestamp(at) });
    Ok(query.cut(guests, |guest| [guest.id.clone()]))
}

pub async fn block(call: AdminCall, _: NoInput) -> ApiResult<()> {
    Ok(call.portal.registry.guests().block(call.actor(), call.parse_id("guest")?).await?)
}

pub async fn unblock(call: AdminCall, _: NoInput) -> ApiResult<()> {
    Ok(call.portal.registry.guests().unblock(call.actor(), call.parse_id("guest")?).await?)
}

fn active(directory: &Directory, search: ListedSearch) -> ActiveSearch {
    let node = |id| named(id, directory.nodes.get(&id).map_or("", |node| &node.name));
    ActiveSearch {
        id: search.id,
        operator: search.operator.map(|id| operator(directory, id)),
        token: search.token.map(|id| id.to_string()),
        guest: search.guest.map(|id| id.to_string()),
        engine: search.engine,
        kind: search.kind,
        node: search.node.map(node),
        age_ms: search.age_ms,
    }
}

fn operator(directory: &Directory, id: OperatorId) -> Named {
    named(id, directory.operators.get(&id).map_or("A deleted operator", |it| &it.name))
}
