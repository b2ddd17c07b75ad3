//! For each node, the sessions whose hash its processes may still hold.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{fleet::ConnectedNode, model::NodeId};

/// Latest last.
#[derive(Debug, Default)]
pub(super) struct Affinity(FxHashMap<NodeId, VecDeque<u64>>);

impl Affinity {
    pub fn is_warm(&self, node: NodeId, session: u64) -> bool {
        self.0.get(&node).is_some_and(|sessions| sessions.contains(&session))
    }

    pub fn remember(&mut self, node: &ConnectedNode, session: u64) {
        let sessions = self.0.entry(node.id()).or_default();
        sessions.retain(|&known| known != session);
        sessions.push_back(session);
        if sessions.len() > node.capacity() {
            sessions.pop_front();
        }
    }

    pub fn remove_node(&mut self, node: NodeId) {
        self.0.remove(&node);
    }
}
