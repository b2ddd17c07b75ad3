//! A node as the portal and other hubs see it.

use outpost_protocol::{
    EngineId,
    link::{Offer, Status},
};

use super::node::ConnectedNode;
use crate::model::Time;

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

impl From<&ConnectedNode> for NodeView {
    fn from(node: &ConnectedNode) -> Self {
        let mut offer = node.offer.clone();
        offer.engines = node.engines.iter().map(|engine| (*engine.offer).clone()).collect();
        let NodeActivity { running, running_for_pool, nps, .. } = node.into();
        Self {
            connected_at: node.connected_at,
            version: node.version.clone(),
            offer,
            status: node.status.clone(),
            running,
            running_for_pool,
            nps,
        }
    }
}

/// What changes about a node with every job.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct NodeActivity {
    pub running: usize,
    pub running_for_pool: usize,
    pub nps: Vec<(EngineId, u64)>,
    /// The jobs that should be waiting there when all its slots are busy.
    pub wanted_ahead: usize,
}

impl From<&ConnectedNode> for NodeActivity {
    fn from(node: &ConnectedNode) -> Self {
        let timed = node.engines.iter().filter(|engine| engine.nps > 0);
        Self {
            running: node.runs.len(),
            running_for_pool: node.pool_runs(),
            nps: timed.map(|engine| (engine.id().clone(), engine.nps)).collect(),
            wanted_ahead: node.wanted_ahead(node.capacity()),
        }
    }
}
