//! The limit on a solver's work. It counts moves, not time, so every machine gives one verdict.

use crate::board::{Move, Position};

/// The limit was reached. Nothing may be concluded from a search that ends so.
#[derive(Debug)]
pub(super) struct OutOfNodes;

pub(super) type Result<T> = std::result::Result<T, OutOfNodes>;

pub(super) struct NodeBudget {
    pub done: u64,
    limit: u64,
}

impl NodeBudget {
    pub fn new(limit: u64) -> Self {
        Self { done: 0, limit }
    }

    /// Sets the limit to this many nodes from now.
    pub fn allow(&mut self, nodes: u64) {
        self.limit = self.done.saturating_add(nodes);
    }

    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> Result<()> {
        self.done += nodes;
        if self.done > self.limit { Err(OutOfNodes) } else { Ok(()) }
    }

    pub fn play(&mut self, position: &Position, mv: Move) -> Result<Position> {
        self.spend(1)?;
        Ok(position.after(mv))
    }
}
