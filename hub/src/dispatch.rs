//! Decides which node runs what, and when.
//!
//! [`Dispatcher`] is a state machine: each method takes the time and an event and leaves
//! [`Action`]s to be drained. It has no socket, SQL or clock, so a test can run a thousand nodes
//! through it. `runtime` is the shell that connects it to the world.

mod announcements;
mod cache;
mod checks;
mod exams;
mod forwarding;
mod health;
mod ledger;
mod menu;
mod node;
mod peer_message;
mod peers;
mod placement;
mod pool;
mod queue;
mod reasons;
mod referrals;
mod request;
mod roster;
mod runs;
mod searches;
mod timers;
mod twins;
mod verdicts;
mod view;

use std::{collections::VecDeque, sync::Arc, time::Duration};

use outpost_protocol::link::HubMessage;
use rand::{SeedableRng, rngs::StdRng};
use rustc_hash::FxHashMap;

pub(crate) use self::peers::replaced;
use self::{
    cache::Cache,
    checks::{CheckId, Checks},
    ledger::Ledger,
    node::{FreeNodes, Node, Record},
    peers::Peers,
    queue::FairQueue,
    searches::{Poisoned, Search},
    twins::Twins,
};
pub use self::{
    ledger::{Allowance, Journal, Note, Subject, Usage},
    menu::Menu,
    peer_message::PeerMessage,
    placement::DEFAULT_HASH_MB,
    request::{Caller, Event, Outcome, Priority, Refusal, Request, SearchKey},
    runs::{Fault, NodeEvent},
    timers::TICK,
    view::{Load, NodeView},
};
use crate::{
    directory::Directory,
    ids::{HubId, NodeId},
    time::Time,
};

/// The administrator's choices that bear on dispatch.
#[derive(Debug, Clone, Copy)]
pub struct Policy {
    /// Pool time per operator per day, unless theirs is set.
    pub daily_budget: Duration,
    /// Pool time per guest address per day; unlimited if none.
    pub guest_budget: Option<Duration>,
}

/// Something that the dispatcher wants done.
#[derive(Debug)]
pub enum Action {
    /// Tell whoever submitted this search.
    Client(SearchKey, Event),
    /// Send a node this message.
    Node(NodeId, HubMessage),
    /// Send another hub this message.
    Peer(HubId, PeerMessage),
    /// Count this.
    Observe(Observation),
}

/// Something worth a metric.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observation {
    /// A search got its first slot after this long.
    Waited(Duration),
    /// A search had its first line after this long.
    FirstLine(Duration),
    /// A search lost its node and will restart.
    Failover,
    /// A search was sent to another hub.
    Forwarded,
    /// A search was answered from the cache.
    CacheHit,
    /// A sampled result's check ended.
    Audit(AuditResult),
    /// Pool time was spent, on a replay or on other work.
    PoolTime {
        /// How much.
        time: Duration,
        /// Whether on a replay.
        replay: bool,
    },
}

/// How a sampled result's check ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AuditResult {
    /// The replay agreed.
    Passed,
    /// A node was convicted.
    Convicted,
    /// The trusted engine disagreed with itself.
    Unrepeatable,
    /// No replay could finish.
    Inconclusive,
}

/// All that the hub knows about work in progress.
#[derive(Debug)]
pub struct Dispatcher {
    now: Time,
    next_sweep: Time,
    rng: StdRng,
    directory: Arc<Directory>,
    actions: Vec<Action>,

    nodes: FxHashMap<NodeId, Node>,
    /// What is remembered of each node, connected or not.
    records: FxHashMap<NodeId, Record>,
    free: FreeNodes,
    twins: Twins,
    /// The slots open to the pool when it was last counted.
    pool_slots: usize,

    searches: FxHashMap<SearchKey, Search>,
    pool_queue: FairQueue,
    checks: Checks,
    exams_under_way: usize,

    cache: Cache,
    poisoned: Poisoned,
    ledger: Ledger,
    peers: Peers,

    /// Loose ends of the current event, which `settle` ties up.
    freed: VecDeque<NodeId>,
    loose_searches: VecDeque<SearchKey>,
    loose_checks: VecDeque<CheckId>,
}

impl Dispatcher {
    /// A dispatcher with no node connected, which remembers what `journal` holds.
    pub fn new(
        policy: Policy,
        directory: Arc<Directory>,
        mut journal: Journal,
        seed: [u8; 32],
    ) -> Self {
        let mut dispatcher = Self {
            now: Time::default(),
            next_sweep: Time::default(),
            rng: StdRng::from_seed(seed),
            directory,
            actions: Vec::new(),
            nodes: FxHashMap::default(),
            records: FxHashMap::default(),
            free: FreeNodes::default(),
            twins: Twins::default(),
            pool_slots: 0,
            searches: FxHashMap::default(),
            pool_queue: FairQueue::default(),
            checks: Checks::default(),
            exams_under_way: 0,
            cache: Cache::default(),
            poisoned: Poisoned::default(),
            ledger: Ledger::new(policy, std::mem::take(&mut journal.usage)),
            peers: Peers::default(),
            freed: VecDeque::new(),
            loose_searches: VecDeque::new(),
            loose_checks: VecDeque::new(),
        };
        dispatcher.remember(journal);
        dispatcher
    }

    /// What the events so far call for, in order.
    pub fn actions(&mut self) -> impl Iterator<Item = Action> + '_ {
        self.actions.drain(..).map(forwarding::address)
    }

    /// All that has not been stored yet.
    pub fn take_journal(&mut self) -> Journal {
        std::mem::take(&mut self.ledger.unsaved)
    }

    /// Handles one event at `now`, then gives out the slots that it freed.
    fn step(&mut self, now: Time, event: impl FnOnce(&mut Self)) {
        self.now = self.now.max(now);
        event(self);
        self.settle();
        self.announce_changed_nodes();
    }

    /// Free slots go to those already waiting before anyone new is placed.
    fn settle(&mut self) {
        loop {
            if let Some(node) = self.freed.pop_front() {
                self.fill(node);
            } else if let Some(search) = self.loose_searches.pop_front() {
                self.place(search);
            } else if let Some(check) = self.loose_checks.pop_front() {
                self.place_check(check);
            } else {
                return;
            }
        }
    }

    fn observe(&mut self, observation: Observation) {
        self.actions.push(Action::Observe(observation));
    }
}
