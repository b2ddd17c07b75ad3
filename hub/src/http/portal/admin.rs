//! What administrators do.

use outpost_hub_core::AuditResult;
use outpost_portal::model::{
    Admission, Invitation, IssuedLink, Latency, LogEntry, NodeDetail, NodeSummary, Operator,
    OperatorDetail, Overview, Paged,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    call::AdminCall,
    input::{NoInput, within},
    listing::ListQuery,
    views::{self, MINUTE_MS, SHOWN_CONVICTIONS, timestamp},
};
use crate::{
    config::VERSION,
    http::error::{ApiError, ApiResult},
    registry::{IssuedGrant, NodeSanction, OperatorSanction},
    runtime::Timing,
    store::{Grant, LogFilter},
};

const MAX_BUDGET_MINUTES: u64 = 100_000_000;
/// How many operators and nodes one search of the log can be about.
const MAX_LOG_MATCHES: usize = 1000;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct InvitationRequest {
    /// Who it is for: up to 64 characters.
    #[serde(default)]
    note: String,
    /// Whether it makes an administrator.
    #[serde(default)]
    admin: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct SignUp {
    /// Whether anyone with a Lichess account may join.
    open: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BudgetRequest {
    /// Minutes of one thread a day; null for the hub's default.
    daily_minutes: Option<u64>,
}

pub async fn overview(call: AdminCall, _: NoInput) -> ApiResult<Overview> {
    let load = call.portal.dispatch.read(|dispatcher, _| dispatcher.total_load());
    let metrics = &call.portal.metrics;
    let audits = |result| metrics.audits(result).get();
    Ok(Overview {
        version: VERSION.to_owned(),
        pool: views::pool(&call.portal).await?,
        operators: call.directory.operators.len(),
        nodes: call.directory.nodes.values().filter(|node| node.revoked_at.is_none()).count(),
        nodes_connected: load.nodes,
        slots: load.slots,
        busy: load.busy,
        queued: load.queued,
        audit_backlog: load.audit_backlog,
        wait: latency(&metrics.queue_wait),
        first_line: latency(&metrics.first_line),
        failovers: metrics.failovers.get(),
        cache_hits: metrics.cache_hits.get(),
        audits_passed: audits(AuditResult::Passed),
        audits_convicted: audits(AuditResult::Convicted),
        audits_undecided: audits(AuditResult::Unrepeatable) + audits(AuditResult::Inconclusive),
    })
}

pub async fn log(call: AdminCall, query: ListQuery) -> ApiResult<Paged<LogEntry>> {
    let (store, text) = (call.portal.registry.store(), query.search().to_lowercase());
    let filter = LogFilter { ids: ids_named(&call, &text), text };
    let page =
        Paged::<LogEntry>::locate(store.count_log(&filter).await?, query.page(), &query.search());
    let rows = store.read_log(&filter, page.offset(), Paged::<LogEntry>::SIZE).await?;
    Ok(page.with(rows.into_iter().map(|row| views::log_entry(&call.directory, row)).collect()))
}

pub async fn admission(call: AdminCall, query: ListQuery) -> ApiResult<Admission> {
    let store = call.portal.registry.store();
    let page = query.cut(store.invitations().await?.into_iter(), |grant| {
        [grant.label.clone(), grant.id.clone()]
    });
    let invitation = |grant: &Grant| Invitation {
        id: grant.id.clone(),
        note: grant.label.clone(),
        admin: grant.admin,
        expires_at: timestamp(grant.expires_at),
    };
    Ok(Admission {
        invitations: page.with(page.items.iter().map(invitation).collect()),
        sign_up_open: views::sign_up_open(&call.portal).await?,
        lichess: call.portal.settings.portal.lichess_url.is_some(),
    })
}

pub async fn invite(call: AdminCall, request: InvitationRequest) -> ApiResult<IssuedLink> {
    Ok(issued(
        &call,
        call.portal.registry.grants().invite(call.actor(), &request.note, request.admin).await?,
    ))
}

pub async fn withdraw(call: AdminCall, _: NoInput) -> ApiResult<()> {
    let invitations = call.portal.registry.store().invitations().await?;
    let invitation = invitations
        .iter()
        .find(|grant| grant.id == call.id)
        .ok_or_else(|| ApiError::not_found("invitation"))?;
    Ok(call.portal.registry.grants().delete(call.actor(), invitation).await?)
}

pub async fn set_sign_up(call: AdminCall, sign_up: SignUp) -> ApiResult<()> {
    let has_lichess = call.portal.settings.portal.lichess_url.is_some();
    Ok(call
        .portal
        .registry
        .accounts()
        .set_sign_up_open(call.actor(), sign_up.open, has_lichess)
        .await?)
}

pub async fn operators(call: AdminCall, query: ListQuery) -> ApiResult<Paged<Operator>> {
    let page = query.cut(call.directory.operators.values(), |operator| {
        [operator.name.clone(), operator.id.to_string()]
    });
    Ok(page.with(
        page.items.iter().map(|operator| views::operator(&call.directory, operator)).collect(),
    ))
}

pub async fn operator(call: AdminCall, _: NoInput) -> ApiResult<OperatorDetail> {
    let operator = call.any_operator()?;
    let credentials = call.portal.registry.store().credentials(operator.id).await?;
    Ok(OperatorDetail {
        operator: views::operator(&call.directory, operator),
        budget: views::budget(&call.portal, operator),
        budget_minutes: operator.budget_ms.map(|ms| ms / MINUTE_MS),
        lichess: credentials.lichess_id,
        has_password: credentials.password_hash.is_some(),
        convictions: views::convictions(&call.portal, operator.id, SHOWN_CONVICTIONS).await?,
    })
}

pub async fn reset_link(call: AdminCall, _: NoInput) -> ApiResult<IssuedLink> {
    Ok(issued(
        &call,
        call.portal.registry.grants().add_reset_link(call.actor(), call.any_operator()?.id).await?,
    ))
}

pub async fn set_budget(call: AdminCall, request: BudgetRequest) -> ApiResult<()> {
    let id = call.any_operator()?.id;
    let minutes = within("dailyMinutes", request.daily_minutes, 0..=MAX_BUDGET_MINUTES)?;
    Ok(call
        .portal
        .registry
        .operators()
        .set_budget(call.actor(), id, minutes.map(|minutes| minutes * MINUTE_MS))
        .await?)
}

pub async fn sanction_operator(call: AdminCall, sanction: OperatorSanction) -> ApiResult<()> {
    let id = call.any_operator()?.id;
    if id == call.operator.id
        && matches!(sanction, OperatorSanction::Disable | OperatorSanction::Demote)
    {
        return Err(ApiError::conflict("that would lock you out: ask another administrator"));
    }
    Ok(call.portal.registry.operators().sanction(call.actor(), id, sanction).await?)
}

pub async fn nodes(call: AdminCall, query: ListQuery) -> ApiResult<Paged<NodeSummary>> {
    let page = query.cut(call.directory.nodes.values(), |node| {
        let (owner, owner_id) = call
            .directory
            .owner(node)
            .map(|owner| (owner.name.clone(), owner.id.to_string()))
            .unwrap_or_default();
        [owner, node.name.clone(), node.id.to_string(), owner_id]
    });
    Ok(page.with(super::nodes::summaries(&call, &page.items).await?))
}

pub async fn node(call: AdminCall, _: NoInput) -> ApiResult<NodeDetail> {
    super::nodes::detail(&call, call.any_node()?).await
}

pub async fn sanction_node(call: AdminCall, sanction: NodeSanction) -> ApiResult<()> {
    Ok(call.portal.registry.nodes().sanction(call.actor(), call.any_node()?.id, sanction).await?)
}

pub async fn undo(call: AdminCall, _: NoInput) -> ApiResult<()> {
    Ok(call
        .portal
        .registry
        .nodes()
        .undo_conviction(call.actor(), call.parse_id("conviction")?)
        .await?)
}

fn latency(timing: &Timing) -> Option<Latency> {
    let ms = |percent| timing.percentile(percent).map(|time| time.as_secs_f64() * 1000.0);
    Some(Latency { median_ms: ms(50)?, p95_ms: ms(95)? })
}

/// The operators and nodes whose names hold `text`.
fn ids_named(call: &AdminCall, text: &str) -> Vec<String> {
    let operators =
        call.directory.operators.values().map(|operator| (operator.id.0, &operator.name));
    let nodes = call.directory.nodes.values().map(|node| (node.id.0, &node.name));
    let found = operators.chain(nodes).filter(|(_, name)| name.to_lowercase().contains(text));
    found.take(MAX_LOG_MATCHES).map(|(id, _)| id.to_string()).collect()
}

fn issued(call: &AdminCall, issued: IssuedGrant) -> IssuedLink {
    IssuedLink {
        link: issued.link(&call.origin),
        expires_at: timestamp(issued.grant.expires_at),
        id: issued.grant.id,
    }
}
