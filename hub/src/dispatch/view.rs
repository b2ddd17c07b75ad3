//! What the dispatcher shows the portal and the metrics.

use outpost_protocol::{
    EngineId,
    link::{BuildVerdict, Offer, Standing, Status},
};

use super::{Allowance, Dispatcher, searches::Place};
use crate::{
    ids::{NodeId, OperatorId},
    time::Time,
};

/// A connected node.
#[derive(Debug, Clone)]
pub struct NodeView {
    /// When its link opened.
    pub connected_at: Time,
    /// Its release.
    pub version: String,
    /// What it lends.
    pub offer: Offer,
    /// What it was last told about the pool.
    pub status: Option<Status>,
    /// Jobs that it is running.
    pub running: usize,
    /// How many of those are the pool's.
    pub running_for_pool: usize,
    /// The measured speed of each engine that has been timed.
    pub nps: Vec<(EngineId, u64)>,
}

/// How busy the hub is.
#[derive(Debug, Clone, Default)]
pub struct Load {
    /// Connected nodes.
    pub nodes: usize,
    /// How many of those serve the pool.
    pub pool_nodes: usize,
    /// Slots of all nodes.
    pub slots: usize,
    /// Slots open to the pool.
    pub pool_slots: usize,
    /// Slots in use.
    pub busy: usize,
    /// Searches waiting for a slot.
    pub queued: usize,
    /// Results and challenges whose replay is not finished.
    pub audit_backlog: usize,
    /// Runs in the cache.
    pub cached: usize,
    /// The builds that the pool takes.
    pub pool_builds: Vec<String>,
}

impl Dispatcher {
    /// A node, if it is connected.
    pub fn node(&self, id: NodeId) -> Option<NodeView> {
        let node = self.nodes.get(&id)?;
        let mut offer = node.offer.clone();
        offer.engines = node.engines.iter().map(|engine| (*engine.offer).clone()).collect();
        let timed = node.engines.iter().filter(|engine| engine.nps > 0);
        Some(NodeView {
            connected_at: node.connected_at,
            version: node.version.clone(),
            offer,
            status: node.status.clone(),
            running: node.runs.len(),
            running_for_pool: node.pool_runs(),
            nps: timed.map(|engine| (engine.offer.id.clone(), engine.nps)).collect(),
        })
    }

    /// Where a node stands, connected or not.
    pub fn standing(&self, id: NodeId, now: Time) -> Option<Standing> {
        Some(self.standing_of(&self.current_entry(id)?, now))
    }

    /// An operator's pool time today.
    pub fn allowance(&self, operator: OperatorId, now: Time) -> Allowance {
        self.ledger.allowance(operator, &self.directory, now)
    }

    /// How busy the hub is.
    pub fn load(&self) -> Load {
        let mut load = Load {
            nodes: self.nodes.len(),
            queued: self
                .searches
                .values()
                .filter(|search| matches!(search.place, Place::Waiting { .. }))
                .count(),
            audit_backlog: self.checks.len(),
            cached: self.cache.len(),
            pool_builds: self.twins.build_names(None),
            ..Load::default()
        };
        for node in self.nodes.values() {
            load.slots += node.capacity();
            load.busy += node.runs.len();
            if node.in_pool
                && node.engines.iter().any(|engine| engine.verdict == BuildVerdict::Accepted)
            {
                load.pool_nodes += 1;
                load.pool_slots += node.pool_slots();
            }
        }
        load
    }
}
