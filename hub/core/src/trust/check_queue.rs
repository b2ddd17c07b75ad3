//! The checks that wait for a witness: urgent ones first, then the oldest.

use std::collections::BTreeSet;

use crate::{
    fleet::Rank,
    model::{CheckId, Priority},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    /// Goes ahead of interactive searches.
    Urgent,
    Routine,
    /// A background search has asked for it, and it takes that search's turn.
    Of(Priority),
}

impl Urgency {
    /// The earliest rank that it goes ahead of.
    pub fn rank(self) -> Rank {
        match self {
            Self::Urgent => Rank::PoolInteractive,
            Self::Routine => Rank::PoolReview,
            Self::Of(priority) => Rank::new(priority, true),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WaitingCheck {
    pub urgency: Urgency,
    pub id: CheckId,
}

#[derive(Debug, Default)]
pub(super) struct CheckQueue {
    for_trusted: BTreeSet<WaitingCheck>,
    for_anyone: BTreeSet<WaitingCheck>,
}

impl CheckQueue {
    pub fn is_empty(&self) -> bool {
        self.for_trusted.is_empty() && self.for_anyone.is_empty()
    }

    pub fn push(&mut self, id: CheckId, urgency: Urgency, needs_trusted: bool) {
        let queue = if needs_trusted { &mut self.for_trusted } else { &mut self.for_anyone };
        queue.insert(WaitingCheck { urgency, id });
    }

    /// True if it was waiting.
    pub fn remove(&mut self, id: CheckId) -> bool {
        [Urgency::Urgent, Urgency::Routine].into_iter().chain(Priority::ALL.map(Urgency::Of)).any(
            |urgency| {
                let waiting = WaitingCheck { urgency, id };
                self.for_trusted.remove(&waiting) || self.for_anyone.remove(&waiting)
            },
        )
    }

    pub fn all(&self) -> impl Iterator<Item = WaitingCheck> {
        self.for_trusted.iter().chain(&self.for_anyone).copied()
    }

    /// The first that `suits` a node, which may take those for trusted twins, the others, or both.
    pub fn next(
        &self,
        [trusted, others]: [bool; 2],
        suits: impl Fn(CheckId) -> bool,
    ) -> Option<WaitingCheck> {
        let queues = [(trusted, &self.for_trusted), (others, &self.for_anyone)];
        let allowed = queues.into_iter().filter(|&(allowed, _)| allowed);
        let firsts = allowed.filter_map(|(_, queue)| queue.iter().find(|it| suits(it.id)));
        // What only a trusted twin can do comes before what a peer could do too.
        firsts.min_by_key(|waiting| waiting.urgency).copied()
    }
}
