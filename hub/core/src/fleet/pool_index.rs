//! For each engine, the pool nodes with room for it, fastest first. Choosing a node reads only
//! the front, so its cost does not grow with the pool.

use std::{cmp::Reverse, collections::BTreeSet};

use outpost_protocol::EngineId;
use rustc_hash::FxHashMap;

use super::node::ConnectedNode;
use crate::model::NodeId;

/// What the index holds about one node.
#[derive(Debug, Default, PartialEq, Eq)]
struct IndexedNode {
    /// Its engines that have room, with their speeds.
    free: Vec<(EngineId, u64)>,
    slots: usize,
}

#[derive(Debug, Default)]
pub(super) struct PoolIndex {
    free: FxHashMap<EngineId, BTreeSet<(Reverse<u64>, NodeId)>>,
    nodes: FxHashMap<NodeId, IndexedNode>,
    slots: usize,
}

impl PoolIndex {
    pub fn fastest_first(&self, engine: &EngineId) -> impl Iterator<Item = NodeId> + use<'_> {
        self.free.get(engine).into_iter().flatten().map(|&(_, node)| node)
    }

    /// The slots open to the pool, busy or not.
    pub fn slots(&self) -> usize {
        self.slots
    }

    pub fn update(&mut self, node: &ConnectedNode) {
        let free = node.engines.iter().filter(|engine| node.free_pool_slots(engine) > 0);
        let indexed = IndexedNode {
            free: free.map(|engine| (engine.id().clone(), engine.nps)).collect(),
            slots: if node.lends_any() { node.pool_slots() } else { 0 },
        };
        if self.nodes.get(&node.id()) == Some(&indexed) {
            return;
        }
        self.remove(node.id());
        for (engine, nps) in &indexed.free {
            self.free.entry(engine.clone()).or_default().insert((Reverse(*nps), node.id()));
        }
        self.slots += indexed.slots;
        self.nodes.insert(node.id(), indexed);
    }

    pub fn remove(&mut self, id: NodeId) {
        let Some(indexed) = self.nodes.remove(&id) else { return };
        self.slots -= indexed.slots;
        for (engine, nps) in indexed.free {
            self.free.entry(engine).or_default().remove(&(Reverse(nps), id));
        }
    }
}
