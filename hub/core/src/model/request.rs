//! What is asked of the dispatcher.

use std::sync::Arc;

use outpost_protocol::{
    EngineId, Game, Uci,
    link::{EngineOffer, Offer, Strength},
};

use super::{
    bounds::Bounds,
    directory::TokenEntry,
    ids::{GuestId, HubId, NodeId, PlayerId},
    usage::Subject,
};

/// Who is asking, and what they may use.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    /// The token, which has its own turn in a queue and its own part of the cache.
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SearchKey {
    /// Where its events go.
    pub origin: u64,
    /// Rises with each search of that origin.
    pub serial: u64,
}

impl SearchKey {
    /// Origins count up from 1. Those from here on stand for other hubs.
    const PEERS: u64 = 1 << 63;

    pub(crate) fn from_peer(hub: HubId, serial: u64) -> Self {
        Self { origin: Self::PEERS + u64::from(hub.0), serial }
    }

    /// The hub that forwarded it, if one did.
    pub(crate) fn peer(self) -> Option<HubId> {
        self.origin.checked_sub(Self::PEERS).map(|id| HubId(id as u32))
    }
}

/// Who goes first. Each level gives its slot at once to those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Someone is watching its lines.
    Interactive,
    /// One position of a review that someone is waiting for.
    Review,
    /// One position of a job.
    Job,
    /// One position of a job, which neither needs nor spends a pool budget.
    Idle,
}

impl Priority {
    pub(crate) const ALL: [Self; 4] = [Self::Interactive, Self::Review, Self::Job, Self::Idle];

    /// Whether only the whole result is wanted. Such a search has one thread and a cleared hash,
    /// waits for as long as it takes, and starts again when it has had to give way.
    pub(crate) fn is_background(self) -> bool {
        self != Self::Interactive
    }
}

/// A search to be run.
#[derive(Debug, Clone)]
pub struct SearchRequest {
    /// Who asks.
    pub caller: Arc<Caller>,
    /// With which engine.
    pub engine: EngineId,
    /// The name and version that the engine must have, as in a result's provenance.
    pub build: Option<Arc<str>>,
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
    /// Whether the seed of `strength` is the caller's, who expects it to repeat the move.
    pub needs_seed: bool,
    /// Whether a volunteer's result must be confirmed before the search ends.
    pub verify: bool,
    /// Who goes first.
    pub priority: Priority,
    /// Searches with the same number return to the same engine process when they can.
    pub session: u64,
}

impl SearchRequest {
    /// An interactive search for one line, with nothing tuned.
    pub fn new(caller: Arc<Caller>, engine: EngineId, game: Game, bounds: Bounds) -> Self {
        Self {
            caller,
            engine,
            build: None,
            game,
            multipv: 1,
            searchmoves: Vec::new(),
            bounds,
            threads: None,
            hash_mb: None,
            strength: None,
            wants_policy: false,
            needs_seed: false,
            verify: false,
            priority: Priority::Interactive,
            session: 0,
        }
    }

    /// Whether `engine` is one that it asks for.
    pub(crate) fn asks_for(&self, engine: &EngineOffer) -> bool {
        *engine.engine() == self.engine && self.takes_build(&engine.build)
    }

    pub(crate) fn takes_build(&self, name: &str) -> bool {
        self.build.as_deref().is_none_or(|build| build == name)
    }

    /// Whether the owner of a node with this offer lets it run there.
    pub(crate) fn is_welcome_at(&self, offer: &Offer) -> bool {
        !(self.priority == Priority::Idle && offer.refuses_idle)
    }
}
