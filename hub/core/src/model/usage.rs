//! What is counted, and for whom.

use std::ops::AddAssign;

use super::{
    ids::{GuestId, NodeId, OperatorId, PlayerId},
    time::Day,
};

/// What one subject did on one day.
pub type SubjectUsage = ((Day, Subject), Usage);

/// Something that usage is counted for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// A node, for what it gave.
    Node(NodeId),
    /// A player token, for what it used.
    Token(PlayerId),
    /// An operator, for what their tokens used and their nodes earned.
    Operator(OperatorId),
    /// A guest's address, for what it used.
    Guest(GuestId),
}

/// One subject's work on one day. Every count only rises, so that hubs can merge what they know.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// Searches finished.
    pub searches: u64,
    /// Time multiplied by threads.
    pub thread_ms: u64,
    /// Nodes searched.
    pub nodes: u64,
    /// The part of `thread_ms` that was pool work.
    pub pool_ms: u64,
    /// Credit for pool work given.
    pub earned_ms: u64,
    /// The part of `earned_ms` that a retraction took back.
    pub forfeited_ms: u64,
    /// The part of `pool_ms` that a retraction gave back.
    pub refunded_ms: u64,
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.searches += other.searches;
        self.thread_ms += other.thread_ms;
        self.nodes += other.nodes;
        self.pool_ms += other.pool_ms;
        self.earned_ms += other.earned_ms;
        self.forfeited_ms += other.forfeited_ms;
        self.refunded_ms += other.refunded_ms;
    }
}

impl Usage {
    pub(crate) fn raise_to(&mut self, other: Self) {
        self.searches = self.searches.max(other.searches);
        self.thread_ms = self.thread_ms.max(other.thread_ms);
        self.nodes = self.nodes.max(other.nodes);
        self.pool_ms = self.pool_ms.max(other.pool_ms);
        self.earned_ms = self.earned_ms.max(other.earned_ms);
        self.forfeited_ms = self.forfeited_ms.max(other.forfeited_ms);
        self.refunded_ms = self.refunded_ms.max(other.refunded_ms);
    }
}
