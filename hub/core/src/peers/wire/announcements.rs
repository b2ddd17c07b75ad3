//! What a hub says about itself and its nodes.

use std::sync::Arc;

use outpost_protocol::{
    EngineId,
    client::Dialect,
    link::{EngineOffer, NodeLimits, Offer, Status},
};
use serde::{Deserialize, Serialize};

use super::values::is_default;
use crate::{
    fleet::{NodeActivity, NodeView},
    model::{ExamResult, HubId, Load, NodeId, PriorityCounts, SlotDemand, Time, Usage},
    peers::message::{Capacity, PoolDemand},
    trust::{Site, Twin},
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireNode {
    connected_at: Time,
    version: String,
    offer: Offer,
    status: Option<Status>,
    running: usize,
    running_for_pool: usize,
    nps: Vec<(EngineId, u64)>,
    /// The offer's own limit of time, if that was lowered for the wire.
    #[serde(default, skip_serializing_if = "is_default")]
    max_movetime_ms: Option<u64>,
}

/// Gives the limit of time if it had to be lowered. A hub of release 0.1 would repeat a longer one
/// to version 1 clients, which would drop its welcome.
fn lower_movetime(limits: &mut NodeLimits) -> Option<u64> {
    let most = Dialect::V1.max_movetime();
    (limits.max_movetime_ms > most).then(|| std::mem::replace(&mut limits.max_movetime_ms, most))
}

impl From<NodeView> for WireNode {
    fn from(value: NodeView) -> Self {
        let NodeView { connected_at, version, mut offer, status, running, running_for_pool, nps } =
            value;
        let max_movetime_ms = lower_movetime(&mut offer.limits);
        Self {
            connected_at,
            version,
            offer,
            status,
            running,
            running_for_pool,
            nps,
            max_movetime_ms,
        }
    }
}

impl From<WireNode> for NodeView {
    fn from(wire: WireNode) -> Self {
        let WireNode {
            connected_at,
            version,
            mut offer,
            status,
            running,
            running_for_pool,
            nps,
            max_movetime_ms,
        } = wire;
        offer.limits.max_movetime_ms = max_movetime_ms.unwrap_or(offer.limits.max_movetime_ms);
        Self { connected_at, version, offer, status, running, running_for_pool, nps }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireActivity {
    running: usize,
    running_for_pool: usize,
    nps: Vec<(EngineId, u64)>,
    #[serde(default, skip_serializing_if = "is_default")]
    wanted_ahead: usize,
}

impl From<NodeActivity> for WireActivity {
    fn from(NodeActivity { running, running_for_pool, nps, wanted_ahead }: NodeActivity) -> Self {
        Self { running, running_for_pool, nps, wanted_ahead }
    }
}

impl From<WireActivity> for NodeActivity {
    fn from(WireActivity { running, running_for_pool, nps, wanted_ahead }: WireActivity) -> Self {
        Self { running, running_for_pool, nps, wanted_ahead }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireCapacity {
    pool: Vec<(EngineId, WireDemand)>,
    load: WireLoad,
    #[serde(default, skip_serializing_if = "is_default")]
    pool_ahead: usize,
}

impl From<Capacity> for WireCapacity {
    fn from(Capacity { pool, pool_ahead, load }: Capacity) -> Self {
        Self {
            pool: pool.into_iter().map(|(engine, it)| (engine, it.into())).collect(),
            pool_ahead,
            load: load.into(),
        }
    }
}

impl From<WireCapacity> for Capacity {
    fn from(WireCapacity { pool, pool_ahead, load }: WireCapacity) -> Self {
        Self {
            pool: pool.into_iter().map(|(engine, it)| (engine, it.into())).collect(),
            pool_ahead,
            load: load.into(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireDemand {
    demand: usize,
    slots: usize,
    /// How much of the demand gives way to an interactive search, a review and a job.
    #[serde(default, skip_serializing_if = "is_default")]
    yielding: [usize; 3],
}

impl From<PoolDemand> for WireDemand {
    fn from(PoolDemand { all, yielding }: PoolDemand) -> Self {
        let PriorityCounts([interactive, review, job, _]) = yielding;
        Self { demand: all.demand, slots: all.slots, yielding: [interactive, review, job] }
    }
}

impl From<WireDemand> for PoolDemand {
    fn from(
        WireDemand { demand, slots, yielding: [interactive, review, job] }: WireDemand,
    ) -> Self {
        let yielding = PriorityCounts([interactive, review, job, 0]);
        Self { all: SlotDemand { demand, slots }, yielding }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct WireLoad {
    nodes: usize,
    pool_nodes: usize,
    slots: usize,
    pool_slots: usize,
    busy: usize,
    searches: usize,
    queued: usize,
    audit_backlog: usize,
    cached: usize,
    pool_builds: Vec<String>,
    peers: usize,
}

impl From<Load> for WireLoad {
    fn from(value: Load) -> Self {
        let Load {
            nodes,
            pool_nodes,
            slots,
            pool_slots,
            busy,
            searches,
            queued,
            audit_backlog,
            cached,
            pool_builds,
            peers,
        } = value;
        Self {
            nodes,
            pool_nodes,
            slots,
            pool_slots,
            busy,
            searches,
            queued,
            audit_backlog,
            cached,
            pool_builds,
            peers,
        }
    }
}

impl From<WireLoad> for Load {
    fn from(wire: WireLoad) -> Self {
        let WireLoad {
            nodes,
            pool_nodes,
            slots,
            pool_slots,
            busy,
            searches,
            queued,
            audit_backlog,
            cached,
            pool_builds,
            peers,
        } = wire;
        Self {
            nodes,
            pool_nodes,
            slots,
            pool_slots,
            busy,
            searches,
            queued,
            audit_backlog,
            cached,
            pool_builds,
            peers,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireTwin {
    site: WireSite,
    engine: Arc<EngineOffer>,
    limits: NodeLimits,
    tested: Option<(WireExamResult, u64)>,
}

impl From<Twin> for WireTwin {
    fn from(Twin { site, engine, mut limits, tested }: Twin) -> Self {
        lower_movetime(&mut limits);
        Self {
            site: site.into(),
            engine,
            limits,
            tested: tested.map(|(result, nps)| (result.into(), nps)),
        }
    }
}

impl From<WireTwin> for Twin {
    fn from(WireTwin { site, engine, limits, tested }: WireTwin) -> Self {
        Self {
            site: site.into(),
            engine,
            limits,
            tested: tested.map(|(result, nps)| (result.into(), nps)),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WireSite {
    Here(NodeId),
    Peer(HubId),
}

impl From<Site> for WireSite {
    fn from(value: Site) -> Self {
        match value {
            Site::Here(node) => Self::Here(node),
            Site::Peer(hub) => Self::Peer(hub),
        }
    }
}

impl From<WireSite> for Site {
    fn from(wire: WireSite) -> Self {
        match wire {
            WireSite::Here(node) => Self::Here(node),
            WireSite::Peer(hub) => Self::Peer(hub),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum WireExamResult {
    Passed,
    Differs,
    Unrepeatable,
    Slow,
}

impl From<ExamResult> for WireExamResult {
    fn from(value: ExamResult) -> Self {
        match value {
            ExamResult::Passed => Self::Passed,
            ExamResult::Differs => Self::Differs,
            ExamResult::Unrepeatable => Self::Unrepeatable,
            ExamResult::Slow => Self::Slow,
        }
    }
}

impl From<WireExamResult> for ExamResult {
    fn from(wire: WireExamResult) -> Self {
        match wire {
            WireExamResult::Passed => Self::Passed,
            WireExamResult::Differs => Self::Differs,
            WireExamResult::Unrepeatable => Self::Unrepeatable,
            WireExamResult::Slow => Self::Slow,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireUsage {
    searches: u64,
    thread_ms: u64,
    nodes: u64,
    pool_ms: u64,
    earned_ms: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    forfeited_ms: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    refunded_ms: u64,
}

impl From<Usage> for WireUsage {
    fn from(value: Usage) -> Self {
        let Usage { searches, thread_ms, nodes, pool_ms, earned_ms, forfeited_ms, refunded_ms } =
            value;
        Self { searches, thread_ms, nodes, pool_ms, earned_ms, forfeited_ms, refunded_ms }
    }
}

impl From<WireUsage> for Usage {
    fn from(wire: WireUsage) -> Self {
        let WireUsage { searches, thread_ms, nodes, pool_ms, earned_ms, forfeited_ms, refunded_ms } =
            wire;
        Self { searches, thread_ms, nodes, pool_ms, earned_ms, forfeited_ms, refunded_ms }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{fleet, node};

    #[test]
    fn a_long_limit_of_time_is_kept_where_earlier_hubs_do_not_look() {
        let mut view = NodeView::from(fleet("a", 1).node(node('a')).unwrap());
        view.offer.limits.max_movetime_ms = 3_600_000;
        let wire = WireNode::from(view);
        assert_eq!(wire.offer.limits.max_movetime_ms, 600_000);
        assert_eq!(NodeView::from(wire).offer.limits.max_movetime_ms, 3_600_000);
    }
}
