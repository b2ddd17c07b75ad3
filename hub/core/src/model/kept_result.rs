//! A result as the cache and the store keep it.

use std::sync::Arc;

use outpost_protocol::client::Verification;

use super::{
    bounds::Bounds, ids::NodeId, iteration::Iteration, provenance::Provenance, usage::Subject,
};

/// Who may be served a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Audience {
    /// A trusted node computed or replayed it for the pool.
    Everyone,
    /// The tokens that may use the private node that computed it.
    UsersOf(NodeId),
    /// Only the token that asked for it.
    Only(Subject),
}

/// What a result is found by.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ResultKey {
    /// The digest of the position, its history and the lines asked for.
    pub question: [u8; 32],
    /// The engine's name and what it does.
    pub build: Arc<str>,
    /// Who may have it.
    pub audience: Audience,
}

/// One run's iterations, which answer any depth or node limit that they cover.
#[derive(Debug, Clone)]
pub struct KeptResult {
    /// What it is found by.
    pub key: ResultKey,
    /// In order.
    pub iterations: Vec<Iteration>,
    /// The node limit that ended it, if one did: no further iteration fits within that.
    pub node_limit: Option<u64>,
    /// Where it came from.
    pub provenance: Provenance,
}

impl KeptResult {
    /// The deepest depth limit and the largest node limit that it answers.
    pub fn reach(&self) -> (u32, u64) {
        let last = self.iterations.last();
        let (depth, nodes) = last.map_or((0, 0), |last| (last.depth(), last.nodes()));
        (depth, nodes.max(self.node_limit.unwrap_or(0)))
    }

    /// Of two results under one key, the one for which this is greater is kept.
    pub fn worth(&self) -> (Verification, (u32, u64)) {
        (self.provenance.verification, self.reach())
    }

    /// The iteration at which a search within `bounds` would end, if that is known.
    pub(crate) fn answer(&self, bounds: Bounds) -> Option<&Iteration> {
        let (depth, nodes) = self.reach();
        if !(bounds.depth.is_some_and(|d| d <= depth) || bounds.nodes.is_some_and(|n| n <= nodes)) {
            return None;
        }
        let within = |it: &&Iteration| {
            bounds.depth.is_none_or(|limit| it.depth() <= limit)
                && bounds.nodes.is_none_or(|n| it.nodes() <= n || self.node_limit == Some(n))
        };
        self.iterations.iter().take_while(within).last().or(self.iterations.first())
    }
}
