//! What the dispatcher answers.

use outpost_protocol::{
    EngineId,
    client::{BestMove, Budget, EndReason, ErrorCode, ErrorMessage, LimitKind},
};

use super::{iteration::Iteration, provenance::Provenance, request::Priority, time::Time};

/// News of a search. `Ended` comes exactly once, and last.
#[derive(Debug, Clone)]
pub enum SearchEvent {
    /// It is waiting, at this place in a queue.
    Queued(u32),
    /// Its deepest iteration so far.
    Lines(Iteration),
    /// It is over.
    Ended(Result<SearchOutcome, SearchRefusal>),
}

/// How a search ended.
#[derive(Debug, Clone)]
pub struct SearchOutcome {
    /// None after mate or stalemate, or if it never began.
    pub best: Option<BestMove>,
    /// Its last iteration, if it had one.
    pub last: Option<Iteration>,
    /// Where the result came from. None without one, or if a hub of release 0.1 ran the search.
    pub provenance: Option<Provenance>,
    /// Why it ended.
    pub reason: EndReason,
    /// With [`EndReason::Limit`], which limit it met.
    pub limit: Option<LimitKind>,
    /// Whether it came from the cache.
    pub cached: bool,
    /// The thread-milliseconds that its runs and its witness took. Idle work's are counted too,
    /// though only against a token's daily limit.
    pub cost_ms: u64,
    /// What its caller has left today.
    pub budget: Option<Budget>,
}

/// Why a search has no result.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum SearchRefusal {
    #[error("the token's node is offline")]
    NodeOffline,
    #[error("the token's node has been revoked or deleted: ask whoever gave you the token")]
    NodeRevoked,
    #[error("no node is serving the pool")]
    PoolEmpty,
    #[error("the pool is paused by the owner of its node: {0}")]
    PoolPaused(String),
    #[error("no connected node offers the engine `{0}` to this token")]
    UnknownEngine(EngineId),
    #[error("{0}")]
    BeyondLimits(String),
    #[error("today's pool budget is spent; it returns at {0}")]
    BudgetSpent(Time),
    #[error("this token's daily time limit is reached; it resets at {0}")]
    TokenTimeSpent(Time),
    #[error("too many searches are waiting; try again shortly")]
    QueueFull,
    #[error("no node became free in time; try again shortly")]
    WaitedTooLong,
    #[error("the node went offline during the search, and no other can take it")]
    NodeLost,
    #[error("the engine crashed or hung twice on this position, so it is not tried again")]
    CrashesEngines,
    #[error("the engine chose an illegal move in this position, and a second try failed too")]
    IllegalMoves,
    #[error("every node that was tried failed to finish the search")]
    KeepsFailing,
    #[error("an administrator of the hub ended this search")]
    EndedByAdministrator,
}

impl SearchRefusal {
    /// Whether it speaks only of one hub's nodes, so that another's might do.
    pub(crate) fn is_local(&self, priority: Priority) -> bool {
        match self {
            // That hub, or all of its nodes, may refuse idle work.
            Self::BudgetSpent(_) => priority == Priority::Idle,
            Self::WaitedTooLong => priority.is_background(),
            Self::TokenTimeSpent(_)
            | Self::CrashesEngines
            | Self::IllegalMoves
            | Self::EndedByAdministrator => false,
            _ => true,
        }
    }
}

impl From<SearchRefusal> for ErrorMessage {
    fn from(refusal: SearchRefusal) -> Self {
        use SearchRefusal::*;
        let code = match refusal {
            UnknownEngine(_) => ErrorCode::UnknownEngine,
            BeyondLimits(_) | EndedByAdministrator => ErrorCode::LimitExceeded,
            NodeRevoked => ErrorCode::Unauthorized,
            NodeLost | CrashesEngines | IllegalMoves | KeepsFailing => ErrorCode::EngineCrashed,
            NodeOffline | PoolEmpty | PoolPaused(_) | BudgetSpent(_) | TokenTimeSpent(_)
            | QueueFull | WaitedTooLong => ErrorCode::NoCapacity,
        };
        let mut error = Self::new(code, refusal.to_string());
        if let BudgetSpent(until) | TokenTimeSpent(until) = refusal {
            error.budget = Some(Budget::builder().remaining_ms(0).resets_at(until.0).build());
        }
        error
    }
}
