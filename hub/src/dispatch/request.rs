//! What is asked of the dispatcher, and what it answers.

use std::sync::Arc;

use outpost_protocol::{
    EngineId, Game, Uci,
    client::{BestMove, Budget, EndReason, ErrorCode, ErrorMessage},
    link::Strength,
};
use serde::{Deserialize, Serialize};

use super::Subject;
use crate::{
    audit::{Block, Bounds},
    directory::TokenEntry,
    ids::{GuestId, HubId, NodeId, PlayerId},
    time::Time,
};

/// Who is asking, and what they may use.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caller {
    /// The token, which has its own turn in a queue and its own corner of the cache.
    pub token: Subject,
    /// Whose pool budget it spends.
    pub account: Subject,
    /// Its private nodes.
    pub nodes: Vec<NodeId>,
    /// Whether it may use the pool.
    pub pool: bool,
    /// The most threads for one search.
    pub max_threads: Option<u32>,
    /// The most thread-milliseconds in a day, wherever they are spent.
    pub daily_ms: Option<u64>,
}

impl Caller {
    /// Someone with no token, who uses the pool.
    pub fn guest(address: GuestId) -> Self {
        Self::alone(Subject::Guest(address), Vec::new(), true)
    }

    /// A holder of `ACCESS_TOKEN`, who uses the built-in node.
    pub fn shared() -> Self {
        let id = PlayerId(NodeId::built_in().0);
        Self::alone(Subject::Token(id), vec![NodeId::built_in()], false)
    }

    fn alone(subject: Subject, nodes: Vec<NodeId>, pool: bool) -> Self {
        Self { token: subject, account: subject, nodes, pool, max_threads: None, daily_ms: None }
    }
}

impl From<&TokenEntry> for Caller {
    fn from(entry: &TokenEntry) -> Self {
        Self {
            token: Subject::Token(entry.id),
            account: Subject::Operator(entry.operator),
            nodes: entry.nodes.clone(),
            pool: entry.pool,
            max_threads: entry.max_threads,
            daily_ms: entry.daily_ms,
        }
    }
}

/// Names a search, for as long as the hub runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SearchKey {
    /// Where its events go.
    pub port: u64,
    /// Rises with each search of that port.
    pub serial: u64,
}

impl SearchKey {
    /// Ports count up from 1. Those from here on stand for other hubs.
    const PEERS: u64 = 1 << 63;

    pub(super) fn from_peer(hub: HubId, serial: u64) -> Self {
        Self { port: Self::PEERS + u64::from(hub.0), serial }
    }

    /// The hub that forwarded it, if one did.
    pub(super) fn peer(self) -> Option<HubId> {
        self.port.checked_sub(Self::PEERS).map(|id| HubId(id as u32))
    }
}

/// Who goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Priority {
    /// Someone is watching.
    Interactive,
    /// One position of a game review: always one thread from a cleared hash, and requeued
    /// rather than ended when it has to give way.
    Review,
}

/// A search to be run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Request {
    /// Who asks.
    pub caller: Arc<Caller>,
    /// With which engine.
    pub engine: EngineId,
    /// The position, with as much history as is known.
    pub game: Game,
    /// How many lines.
    pub multipv: u32,
    /// Distinct legal first moves to search, in the game's spelling; all if empty.
    pub searchmoves: Vec<Uci>,
    /// Where it stops.
    pub bounds: Bounds,
    /// Threads wanted on a private node.
    pub threads: Option<u32>,
    /// Hash wanted on a private node, in MB.
    pub hash_mb: Option<u32>,
    /// Play below full strength.
    pub strength: Option<Strength>,
    /// Whether only a human-style engine can answer it.
    pub wants_policy: bool,
    /// Who goes first.
    pub priority: Priority,
    /// Searches with the same number return to the same engine process when they can.
    pub session: u64,
    /// A search that this one duplicates, and whose node it avoids if another can take it.
    pub avoid_like: Option<SearchKey>,
}

impl Request {
    /// An interactive search for one line, with nothing tuned.
    pub fn new(caller: Arc<Caller>, engine: EngineId, game: Game, bounds: Bounds) -> Self {
        Self {
            caller,
            engine,
            game,
            multipv: 1,
            searchmoves: Vec::new(),
            bounds,
            threads: None,
            hash_mb: None,
            strength: None,
            wants_policy: false,
            priority: Priority::Interactive,
            session: 0,
            avoid_like: None,
        }
    }
}

/// News of a search. `Ended` comes exactly once, and last.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Event {
    /// It is waiting, at this place in a queue.
    Queued(u32),
    /// Its deepest iteration so far.
    Lines(Block),
    /// It is over.
    Ended(Result<Outcome, Refusal>),
}

/// How a search ended.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// None after mate or stalemate, or if it never began.
    pub best: Option<BestMove>,
    /// Its last iteration, if it had one.
    pub last: Option<Block>,
    /// Why it ended.
    pub reason: EndReason,
    /// Whether it came from the cache.
    pub cached: bool,
    /// What its caller has left today.
    pub budget: Option<Budget>,
}

/// Why a search has no result.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("the token's node is offline")]
    NodeOffline,
    #[error("no node is serving the pool")]
    PoolEmpty,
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
    #[error("this position crashed the engine twice, so it is not tried again")]
    CrashesEngines,
    #[error("every node that was tried failed to finish the search")]
    KeepsFailing,
}

impl Refusal {
    /// Whether it speaks only of one hub's nodes, so that another's might do.
    pub(super) fn is_local(&self) -> bool {
        use Refusal::*;
        !matches!(self, BudgetSpent(_) | TokenTimeSpent(_) | WaitedTooLong | CrashesEngines)
    }
}

impl From<Refusal> for ErrorMessage {
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        let code = match refusal {
            UnknownEngine(_) => ErrorCode::UnknownEngine,
            BeyondLimits(_) => ErrorCode::LimitExceeded,
            NodeLost | CrashesEngines | KeepsFailing => ErrorCode::EngineCrashed,
            NodeOffline | PoolEmpty | BudgetSpent(_) | TokenTimeSpent(_) | QueueFull
            | WaitedTooLong => ErrorCode::NoCapacity,
        };
        let mut error = Self::new(code, refusal.to_string());
        if let BudgetSpent(until) | TokenTimeSpent(until) = refusal {
            error.budget = Some(Budget::builder().remaining_ms(0).resets_at(until.0).build());
        }
        error
    }
}
