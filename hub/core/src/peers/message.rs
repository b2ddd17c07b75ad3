//! What one hub's dispatcher tells another's. `wire` says how it is written.

use std::time::Duration;

use outpost_protocol::EngineId;

use crate::{
    fleet::{NodeActivity, NodeView},
    model::{
        Iteration, Load, NodeId, Priority, PriorityCounts, Provenance, SearchEvent, SearchRequest,
        SlotDemand, SubjectUsage,
    },
    trust::{CaseMessage, Twin},
};

#[derive(Debug, Clone)]
pub(crate) enum Message {
    /// A node has connected to the sender, or changed.
    Node(NodeId, Box<NodeView>),
    NodeLeft(NodeId),
    Activity(Vec<(NodeId, NodeActivity)>),
    Capacity(Capacity),
    /// All the sender's trusted engines.
    Twins(Vec<Twin>),
    /// Totals of all hubs, as the store had them a moment ago.
    Usage(Vec<SubjectUsage>),

    Search(ForwardId, Box<Handover>),
    Stop(ForwardId),
    Abort(ForwardId),
    News(ForwardId, SearchEvent),
    /// The lines so far came from a node that is no longer believed.
    Retract(ForwardId),
    /// Where the lines that follow come from; none while the search would not end with them.
    Source(ForwardId, Option<Provenance>),
    /// All the receiver's searches that the sender has. It is said every few seconds.
    Holding(Vec<ForwardId>),

    Case(CaseMessage),
}

/// Names one forwarding of a search.
pub(crate) type ForwardId = u64;

/// A search, with what its earlier runs left.
#[derive(Debug, Clone)]
pub(crate) struct Handover {
    pub request: SearchRequest,
    pub shown: Option<Iteration>,
    pub runs: u32,
    pub crashes: u32,
    pub spent: Duration,
}

impl From<SearchRequest> for Handover {
    /// A search that has had no run.
    fn from(request: SearchRequest) -> Self {
        Self { request, shown: None, runs: 0, crashes: 0, spent: Duration::ZERO }
    }
}

/// How much more a hub could take.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Capacity {
    /// Each engine that its part of the pool runs.
    pub pool: Vec<(EngineId, PoolDemand)>,
    /// The jobs that should be waiting at its pool nodes when they are full.
    pub pool_ahead: usize,
    pub load: Load,
}

impl Capacity {
    /// The demand that does not give way to a search at `priority`.
    pub fn demand_for(&self, engine: &EngineId, priority: Priority) -> Option<SlotDemand> {
        let (_, PoolDemand { all, yielding }) = self.pool.iter().find(|(id, _)| id == engine)?;
        Some(SlotDemand { demand: all.demand.saturating_sub(yielding[priority]), ..*all })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PoolDemand {
    pub all: SlotDemand,
    /// How much of that gives way to each priority.
    pub yielding: PriorityCounts,
}
