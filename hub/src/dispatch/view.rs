//! What the dispatcher shows the portal and the metrics.

use outpost_protocol::{
    EngineId,
    link::{Offer, Standing, Status},
};
use serde::{Deserialize, Serialize};

use super::{
    Allowance, Dispatcher, node::Node, peer_message::Activity, roster::DistantNode, searches::Place,
};
use crate::{
    ids::{NodeId, OperatorId},
    time::Time,
};

/// A connected node.
#[derive(Debug, Clone, Serialize, Deserialize)]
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
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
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
    /// Searches that have not ended.
    pub searches: usize,
    /// Searches waiting for a slot.
    pub queued: usize,
    /// Results and challenges whose replay is not finished.
    pub audit_backlog: usize,
    /// Runs in the cache.
    pub cached: usize,
    /// The builds that the pool takes.
    pub pool_builds: Vec<String>,
    /// Other hubs that it can reach.
    pub peers: usize,
}

impl Node {
    pub(super) fn view(&self) -> NodeView {
        let mut offer = self.offer.clone();
        offer.engines = self.engines.iter().map(|engine| (*engine.offer).clone()).collect();
        let Activity { running, running_for_pool, nps } = self.activity();
        NodeView {
            connected_at: self.connected_at,
            version: self.version.clone(),
            offer,
            status: self.status.clone(),
            running,
            running_for_pool,
            nps,
        }
    }
}

impl Dispatcher {
    /// A node, if it is connected to this hub or to another.
    pub fn node(&self, id: NodeId) -> Option<NodeView> {
        let distant = || self.peers.roster.get(id).map(DistantNode::whole_view);
        self.nodes.get(&id).map(Node::view).or_else(distant)
    }

    /// Where a node stands, connected or not.
    pub fn standing(&self, id: NodeId, now: Time) -> Option<Standing> {
        Some(self.standing_of(&self.current_entry(id)?, now))
    }

    /// An operator's pool time today.
    pub fn allowance(&self, operator: OperatorId, now: Time) -> Allowance {
        self.ledger.allowance(operator, &self.directory, now)
    }

    /// How busy all the hubs are together.
    pub fn total_load(&self) -> Load {
        let mut total = self.load();
        for load in self.peers.hubs.values().map(|peer| &peer.capacity.load) {
            total.nodes += load.nodes;
            total.pool_nodes += load.pool_nodes;
            total.slots += load.slots;
            total.pool_slots += load.pool_slots;
            total.busy += load.busy;
            total.queued += load.queued;
            total.audit_backlog += load.audit_backlog;
            total.cached += load.cached;
        }
        total
    }

    /// How busy this hub is.
    pub fn load(&self) -> Load {
        let mut load = Load {
            nodes: self.nodes.len(),
            searches: self.searches.len(),
            queued: self
                .searches
                .values()
                .filter(|search| matches!(search.place, Place::Waiting { .. }))
                .count(),
            audit_backlog: self.checks.len(),
            cached: self.cache.len(),
            pool_builds: self.twins.build_names(None),
            peers: self.peers.hubs.len(),
            ..Load::default()
        };
        for node in self.nodes.values() {
            load.slots += node.capacity();
            load.busy += node.runs.len();
            if node.lends_any() {
                load.pool_nodes += 1;
                load.pool_slots += node.pool_slots();
            }
        }
        load
    }
}
