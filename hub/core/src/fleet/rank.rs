//! Who has the better claim to a node's slot.

use crate::model::Priority;

/// A run gives its slot at once to a search of an earlier rank. Whatever an owner is watching goes
/// before all pool work; their jobs go before the pool's jobs only.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    OwnInteractive,
    OwnReview,
    /// Challenges, and most replays, run at this rank too.
    PoolInteractive,
    PoolReview,
    OwnJob,
    PoolJob,
    OwnIdle,
    PoolIdle,
}

impl Rank {
    pub const ALL: [Self; 8] = [
        Self::OwnInteractive,
        Self::OwnReview,
        Self::PoolInteractive,
        Self::PoolReview,
        Self::OwnJob,
        Self::PoolJob,
        Self::OwnIdle,
        Self::PoolIdle,
    ];

    pub fn new(priority: Priority, pool: bool) -> Self {
        let (own, pooled) = match priority {
            Priority::Interactive => (Self::OwnInteractive, Self::PoolInteractive),
            Priority::Review => (Self::OwnReview, Self::PoolReview),
            Priority::Job => (Self::OwnJob, Self::PoolJob),
            Priority::Idle => (Self::OwnIdle, Self::PoolIdle),
        };
        if pool { pooled } else { own }
    }

    pub fn priority(self) -> Priority {
        match self {
            Self::OwnInteractive | Self::PoolInteractive => Priority::Interactive,
            Self::OwnReview | Self::PoolReview => Priority::Review,
            Self::OwnJob | Self::PoolJob => Priority::Job,
            Self::OwnIdle | Self::PoolIdle => Priority::Idle,
        }
    }

    pub fn is_pool(self) -> bool {
        self == Self::new(self.priority(), true)
    }

    /// Whether it shares the node's cores with its owner's wide searches, and may narrow them.
    pub fn shares_cores(self) -> bool {
        self <= Self::OwnReview
    }
}
