//! What an operator does with their nodes.

use outpost_hub_core::{DAY, NodeEntry, NodeId, NodeView, Progress, STRIKES_TO_BAN, standing};
use outpost_portal::{
    NodeInstall,
    model::{
        Contribution, ConvictionDetail, EngineSummary, IssuedNode, IssuedTab, LiveNode, NodeDetail,
        NodeState, NodeSummary, Paged, StandingSummary,
    },
};
use outpost_protocol::{
    NodeToken,
    link::{self, BuildVerdict, EngineOffer, PoolState},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    call::Call,
    input::{self, NoInput},
    listing::ListQuery,
    urls,
    views::{self, SHOWN_CONVICTIONS, named, timestamp},
};
use crate::{
    clock,
    config::VERSION,
    http::error::{ApiError, ApiResult},
    store::{NewNode, UsageRow},
};

#[derive(Debug, Deserialize, JsonSchema)]
pub struct NodeRequest {
    /// 1 to 64 characters.
    #[schemars(length(min = 1, max = 64))]
    name: String,
    /// Its pool switch.
    #[serde(default)]
    pool: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeSettings {
    /// 1 to 64 characters.
    #[schemars(length(min = 1, max = 64))]
    name: String,
    /// Its pool switch.
    pool: bool,
    /// The percentage of its slots that the pool may fill, from 1 to 100.
    pool_share: u64,
}

pub async fn list(call: Call, query: ListQuery) -> ApiResult<Paged<NodeSummary>> {
    let page = query.cut(call.own_nodes(), |node| [node.name.clone(), node.id.to_string()]);
    Ok(page.with(summaries(&call, &page.items).await?))
}

pub async fn show(call: Call, _: NoInput) -> ApiResult<NodeDetail> {
    detail(&call, call.own_node()?).await
}

pub async fn add(call: Call, request: NodeRequest) -> ApiResult<IssuedNode> {
    let name = input::name("name", &request.name)?;
    let node = NewNode { operator: call.operator.id, name, pool: request.pool, trusted: false };
    let token = call.portal.registry.nodes().add(call.actor(), &node).await?;
    issued(call, &token).await
}

pub async fn lend_tab(call: Call, _: NoInput) -> ApiResult<IssuedTab> {
    let token = call.portal.registry.nodes().lend_tab(call.operator.id).await?;
    Ok(IssuedTab { node: token.id().to_string(), token: token.secret().expose().to_owned() })
}

pub async fn update(call: Call, settings: NodeSettings) -> ApiResult<()> {
    let (id, name) = (call.own_node()?.id, input::name("name", &settings.name)?);
    Ok(call
        .portal
        .registry
        .nodes()
        .update(call.actor(), id, &name, settings.pool, settings.pool_share)
        .await?)
}

pub async fn rotate(call: Call, _: NoInput) -> ApiResult<IssuedNode> {
    let token = call.portal.registry.nodes().rotate(call.actor(), call.own_node()?.id).await?;
    issued(call, &token).await
}

pub async fn revoke(call: Call, _: NoInput) -> ApiResult<()> {
    Ok(call.portal.registry.nodes().revoke(call.actor(), call.own_node()?.id).await?)
}

pub async fn delete(call: Call, _: NoInput) -> ApiResult<()> {
    Ok(call.portal.registry.nodes().delete(call.actor(), call.own_node()?.id).await?)
}

pub async fn summaries(call: &Call, nodes: &[&NodeEntry]) -> ApiResult<Vec<NodeSummary>> {
    let store = call.portal.registry.store();
    let ids: Vec<_> = nodes.iter().map(|node| node.id.to_string()).collect();
    let (usage, progress) = (store.usage_totals("node", &ids).await?, store.progress(&ids).await?);
    let summary = |(node, id): (&&NodeEntry, &String)| {
        summary(call, node, progress.get(&node.id).copied().unwrap_or_default(), usage.get(id))
    };
    Ok(nodes.iter().zip(&ids).map(summary).collect())
}

pub async fn detail(call: &Call, entry: &NodeEntry) -> ApiResult<NodeDetail> {
    let node = one_summary(call, entry).await?;
    let convictions = views::convictions(&call.portal, entry.id, SHOWN_CONVICTIONS).await?;
    let given = call.portal.registry.store().contribution(entry.id).await?;
    Ok(NodeDetail {
        contribution: Contribution {
            games: given.games,
            positions: given.positions,
            checked: given.checked,
        },
        created_at: timestamp(entry.created_at),
        standing_reason: standing_reason(call, entry, node.standing, convictions.first()),
        old_token_expires_at: grace_ends(entry).pop(),
        old_tokens_expire_at: grace_ends(entry),
        operator_banned: call.directory.owner(entry).is_some_and(|owner| owner.is_banned()),
        operator_disabled: call.directory.owner(entry).is_some_and(|owner| owner.disabled),
        days: views::days(&call.portal, "node", &node.id).await?,
        convictions,
        node,
    })
}

async fn one_summary(call: &Call, entry: &NodeEntry) -> ApiResult<NodeSummary> {
    summaries(call, &[entry]).await?.pop().ok_or_else(|| ApiError::not_found("node"))
}

async fn issued(call: Call, token: &NodeToken) -> ApiResult<IssuedNode> {
    let call = Call {
        directory: call.portal.registry.directory(),
        id: NodeId(token.id()).to_string(),
        ..call
    };
    let (entry, settings, token) =
        (call.own_node()?, &call.portal.settings, token.secret().expose());
    let hub_url = settings
        .link_url
        .clone()
        .or_else(|| urls::socket_address(&call.origin, "/link").parse().ok());
    let (downloads, is_elsewhere) =
        (&call.portal.downloads, settings.portal.download_url.is_some());
    let (mut programs, missing) = downloads.present_and_missing();
    programs.extend(missing.into_iter().filter(|_| is_elsewhere));
    let setup = NodeInstall {
        origin: &call.origin,
        programs: &programs,
        hub_url: &hub_url
            .ok_or_else(|| ApiError::conflict("the hub does not know its address: set LINK_URL"))?,
        token,
        pool: entry.pool,
        download_url: settings.portal.download_url.as_ref(),
        image: settings.portal.node_image.as_deref(),
    };
    Ok(IssuedNode {
        node: one_summary(&call, entry).await?,
        token: token.to_owned(),
        hub_url: setup.hub_url.to_string(),
        old_token_expires_at: grace_ends(entry).pop(),
        commands: setup.commands(),
        missing: downloads.advice().filter(|_| call.operator.admin && !is_elsewhere),
    })
}

fn summary(
    call: &Call,
    node: &NodeEntry,
    progress: Progress,
    usage: Option<&UsageRow>,
) -> NodeSummary {
    let (view, now) = call.portal.dispatch.read(|dispatcher, now| (dispatcher.node(node.id), now));
    let view = view.filter(|_| node.revoked_at.is_none());
    let owner = call.directory.owner(node);
    let state = match (node.revoked_at, &view, progress.last_seen) {
        (Some(_), ..) => NodeState::Revoked,
        (_, Some(_), _) => NodeState::Connected,
        (.., Some(_)) => NodeState::Offline,
        _ => NodeState::Waiting,
    };
    NodeSummary {
        id: node.id.to_string(),
        name: node.name.clone(),
        operator: owner.map(|owner| named(owner.id, &owner.name)),
        state,
        last_seen_at: if view.is_some() { Some(now) } else { progress.last_seen }.map(timestamp),
        standing: match standing(node, owner, &progress, now) {
            link::Standing::Probation => StandingSummary::Probation,
            link::Standing::Good => StandingSummary::Good,
            link::Standing::Suspended => StandingSummary::Suspended,
            link::Standing::Banned => StandingSummary::Banned,
        },
        trusted: node.trusted,
        pool: node.pool,
        pool_share: node.pool_share,
        live: view.map(live),
        usage: views::usage(usage),
    }
}

fn live(view: NodeView) -> LiveNode {
    let status = view.status.as_ref();
    let engine = |offer: &EngineOffer| {
        let finding =
            status.and_then(|status| status.engines.iter().find(|each| each.engine == offer.id));
        EngineSummary {
            id: offer.id.to_string(),
            build: offer.build.clone(),
            nodes_per_second: view.nps.iter().find(|(id, _)| *id == offer.id).map(|&(_, nps)| nps),
            accepted: finding.is_some_and(|finding| finding.verdict == BuildVerdict::Accepted),
            reason: finding.map(|finding| finding.reason.clone()).unwrap_or_default(),
        }
    };
    LiveNode {
        update_due: is_older(&view.version, VERSION),
        version: view.version.clone(),
        slots: view.offer.slots,
        busy: view.running,
        cores: view.offer.cores,
        in_pool: status.is_some_and(|status| status.pool == PoolState::Serving),
        pool_reason: status.map(|status| status.reason.clone()).unwrap_or_default(),
        pool_builds: status.map(|status| status.pool_builds.clone()).unwrap_or_default(),
        engines: view.offer.engines.iter().map(engine).collect(),
    }
}

fn standing_reason(
    call: &Call,
    node: &NodeEntry,
    standing: StandingSummary,
    latest: Option<&ConvictionDetail>,
) -> String {
    let strikes = call.directory.owner(node).map_or(0, |owner| owner.strikes);
    match standing {
        StandingSummary::Banned if node.banned => {
            "An administrator banned it from the pool.".into()
        }
        StandingSummary::Banned if strikes >= STRIKES_TO_BAN => {
            format!("Its operator's nodes have {strikes} convictions.")
        }
        StandingSummary::Banned => "An administrator banned its operator from the pool.".into(),
        StandingSummary::Suspended => {
            let end = node.suspended_until.unwrap_or_default();
            let convicted = latest.is_some_and(|it| it.created_at == timestamp(end.before(DAY)));
            let cause = if convicted {
                "A replay proved one of its results wrong"
            } else {
                "An administrator decided this"
            };
            format!("{cause}. It may rejoin the pool at {end}.")
        }
        StandingSummary::Good if node.trusted => {
            "The hub trusts it, so its results are not replayed.".into()
        }
        StandingSummary::Good => "A sample of its pool results is replayed.".into(),
        StandingSummary::Probation => {
            "This ends once its first pool results have passed their replays.".into()
        }
    }
}

fn grace_ends(node: &NodeEntry) -> Vec<jiff::Timestamp> {
    let ends = node.old_hashes.iter().map(|&(_, end)| end);
    ends.filter(|&end| node.revoked_at.is_none() && end > clock::wall()).map(timestamp).collect()
}

fn is_older(version: &str, than: &str) -> bool {
    let numbers = |version: &str| {
        version.split(['.', '-', '+']).map_while(|part| part.parse().ok()).collect::<Vec<u64>>()
    };
    numbers(version) < numbers(than)
}

#[test]
fn releases_compare_as_numbers() {
    assert!(is_older("0.9.3", "0.10.0") && is_older("unknown", "0.1.0"));
    assert!(!is_older("0.10.0", "0.10.0") && !is_older("1.0.0-rc1", "0.10.0"));
}
