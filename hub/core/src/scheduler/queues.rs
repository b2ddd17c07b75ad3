//! The pool's queue, and one for each private node.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    fair_queue::{FairQueue, Precedence},
    search::{ActiveSearch, SearchStage},
};
use crate::model::{NodeId, Priority, SearchRequest, Time};

#[derive(Debug, Default)]
pub(super) struct Queues {
    pool: FairQueue,
    private: FxHashMap<NodeId, FairQueue>,
}

impl Queues {
    pub fn pool(&self) -> &FairQueue {
        &self.pool
    }

    /// The searches of a node's owner that wait for it.
    pub fn of(&self, node: NodeId) -> &FairQueue {
        static EMPTY: LazyLock<FairQueue> = LazyLock::new(FairQueue::default);
        self.private.get(&node).unwrap_or(&EMPTY)
    }

    /// How many interactive searches want the slot of a run on `node`.
    pub fn crowd(&self, node: NodeId, pool: bool) -> usize {
        let in_pool = if pool { self.pool.waiting()[Priority::Interactive] } else { 0 };
        in_pool + self.of(node).waiting()[Priority::Interactive]
    }

    /// Puts a search into those of the queues that have room, and gives its best place in them.
    pub fn add(
        &mut self,
        search: &mut ActiveSearch,
        mut nodes: Vec<NodeId>,
        pool: bool,
        now: Time,
    ) -> Option<usize> {
        let precedence = Precedence { is_brief: search.is_brief(), has_run: search.runs > 0 };
        let push = |queue: &mut FairQueue| queue.push(search.key, &search.request, precedence, now);
        let pool_place = pool.then(|| push(&mut self.pool)).flatten();
        let mut places = Vec::from_iter(pool_place);
        nodes.retain(|&id| {
            let place = push(self.private.entry(id).or_default());
            places.extend(place);
            place.is_some()
        });
        search.stage = SearchStage::Waiting { nodes, pool: pool_place.is_some() };
        places.into_iter().min()
    }

    /// Takes a search out of every queue, and leaves it unplaced.
    pub fn remove(&mut self, search: &mut ActiveSearch) {
        let stage = std::mem::replace(&mut search.stage, SearchStage::Unplaced);
        let SearchStage::Waiting { nodes, pool } = stage else { return };
        for id in nodes {
            self.private.entry(id).and_modify(|queue| queue.remove(search.key, &search.request));
        }
        if pool {
            self.pool.remove(search.key, &search.request);
        }
    }

    /// Sends the caller to the back of a node's queue, or else of the pool's.
    pub fn served(&mut self, node: Option<NodeId>, request: &SearchRequest, now: Time) {
        let queue = node.map_or(&mut self.pool, |id| self.private.entry(id).or_default());
        queue.served(request, now);
    }

    /// True if anyone was waiting for the node.
    pub fn remove_node(&mut self, node: NodeId) -> bool {
        self.private.remove(&node).is_some_and(|queue| !queue.is_empty())
    }

    pub fn forget_idle(&mut self, now: Time) {
        self.pool.forget_idle(now);
        self.private.values_mut().for_each(|queue| queue.forget_idle(now));
    }
}
