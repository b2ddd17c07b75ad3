//! For each engine, the pool nodes that could start a job on it, fastest first. Choosing a node
//! reads only the front, so its cost does not grow with the pool.

use std::{cmp::Reverse, collections::BTreeSet};

use outpost_protocol::EngineId;
use rustc_hash::FxHashMap;

use super::{
    node::{ConnectedNode, OfferedEngine},
    rank::Rank,
    run::Run,
};
use crate::model::NodeId;

/// How a node could start a job, the cheapest way first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Vacancy {
    Free,
    /// In place of its run of the latest rank.
    InPlaceOf(Reverse<Rank>),
}

/// What the index holds about one node.
#[derive(Debug, Default, PartialEq, Eq)]
struct IndexedNode {
    /// Its engines that have a vacancy, with their speeds.
    open: Vec<(EngineId, Vacancy, u64)>,
    slots: usize,
    ahead: usize,
}

#[derive(Debug, Default)]
pub(super) struct PoolIndex {
    open: FxHashMap<EngineId, BTreeSet<(Vacancy, Reverse<u64>, NodeId)>>,
    nodes: FxHashMap<NodeId, IndexedNode>,
    with_room_ahead: BTreeSet<NodeId>,
    slots: usize,
    ahead: usize,
}

impl PoolIndex {
    pub fn vacancies(
        &self,
        engine: &EngineId,
    ) -> impl Iterator<Item = (Vacancy, NodeId)> + use<'_> {
        self.open.get(engine).into_iter().flatten().map(|&(vacancy, _, node)| (vacancy, node))
    }

    pub fn with_room_ahead(&self) -> impl Iterator<Item = NodeId> {
        self.with_room_ahead.iter().copied()
    }

    /// The slots open to the pool, busy or not.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// The jobs that should be waiting at nodes for those slots.
    pub fn ahead(&self) -> usize {
        self.ahead
    }

    pub fn update(&mut self, node: &ConnectedNode) {
        let slots = if node.lends_any() { node.pool_slots() } else { 0 };
        let slots_fed_ahead = if node.keeps_pool_share() { slots } else { 0 };
        let latest = node.runs.values().map(Run::rank).max();
        let yielding = latest.filter(|&rank| slots > 0 && rank > Rank::PoolInteractive);
        let open = |engine: &OfferedEngine| {
            let vacancy = match node.free_pool_slots(engine) {
                0 if node.serves_pool_with(engine) => Vacancy::InPlaceOf(Reverse(yielding?)),
                0 => return None,
                _ => Vacancy::Free,
            };
            Some((engine.build.engine.clone(), vacancy, engine.nps))
        };
        let open = node.engines.iter().filter_map(open).collect();
        let indexed = IndexedNode { open, slots, ahead: node.wanted_ahead(slots_fed_ahead) };
        if self.nodes.get(&node.id()) != Some(&indexed) {
            self.remove(node.id());
            self.insert(node.id(), indexed);
        }
        if slots_fed_ahead > 0 && node.has_room_ahead() {
            self.with_room_ahead.insert(node.id());
        } else {
            self.with_room_ahead.remove(&node.id());
        }
    }

    fn insert(&mut self, id: NodeId, indexed: IndexedNode) {
        for (engine, vacancy, nps) in &indexed.open {
            self.open.entry(engine.clone()).or_default().insert((*vacancy, Reverse(*nps), id));
        }
        self.slots += indexed.slots;
        self.ahead += indexed.ahead;
        self.nodes.insert(id, indexed);
    }

    pub fn remove(&mut self, id: NodeId) {
        self.with_room_ahead.remove(&id);
        let Some(indexed) = self.nodes.remove(&id) else { return };
        self.slots -= indexed.slots;
        self.ahead -= indexed.ahead;
        for (engine, vacancy, nps) in indexed.open {
            self.open.entry(engine).or_default().remove(&(vacancy, Reverse(nps), id));
        }
    }
}
