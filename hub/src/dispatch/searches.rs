//! A client's search from `submit` to its one `Ended`, across any number of runs.

use std::{sync::Arc, time::Duration};

use hashlink::LruCache;
use outpost_protocol::{
    EngineId,
    client::{BestMove, EndReason, Style},
    link::{HubMessage, JobId},
};

use super::{
    Action, Dispatcher, Event, Observation, Outcome, PeerMessage, Refusal, Request, SearchKey,
    Subject,
    forwarding::Errand,
    menu::check_fit,
    peer_message::Message,
    runs::{Ending, Fault},
    timers::LONGEST_SLICE,
};
use crate::{
    audit::{Block, Bounds, Question},
    ids::{HubId, NodeId},
    time::Time,
};

/// Human-style engines look this many plies back.
const HISTORY_PLIES: usize = 7;

const MAX_CRASHES: u32 = 2;
const MAX_FAULTS: u32 = 8;

#[derive(Debug)]
pub(super) enum Place {
    /// About to be placed.
    Loose,
    /// In the queues of these private nodes, and perhaps the pool's. In none, it is waiting for a
    /// node to come back.
    Waiting {
        nodes: Vec<NodeId>,
        pool: bool,
    },
    Running(NodeId, JobId),
    /// In the hands of another hub.
    Abroad(Errand),
}

#[derive(Debug)]
pub(super) struct Search {
    pub request: Request,
    pub question: Arc<Question>,
    pub human: bool,
    pub place: Place,
    pub submitted: Time,
    /// When it last lost a slot, or else was submitted.
    pub waiting_since: Time,
    /// How many runs it has been given, and how long the finished ones took.
    pub runs: u32,
    pub spent: Duration,
    /// The deepest iteration that its client has seen.
    pub shown: Option<Block>,
    /// Nodes that failed it; used again only when no other can take it.
    pub avoid: Vec<NodeId>,
    /// Other hubs that could not run it, and why.
    pub refused_by: Vec<(HubId, Refusal)>,
    /// Until when it waits for the nodes of a lost hub to link to another.
    pub awaits_nodes_until: Time,
    /// How long a review's position may run while others wait.
    pub review_slice: Duration,
    pub faults: u32,
    pub crashes: u32,
}

/// Positions that crashed two engines lately. Each account has its own, so that two bad nodes
/// cannot close a position to everyone.
#[derive(Debug)]
pub(super) struct Poisoned(LruCache<(Subject, EngineId, [u8; 32]), Time>);

impl Default for Poisoned {
    fn default() -> Self {
        Self(LruCache::new(4096))
    }
}

impl Poisoned {
    const LASTS: Duration = Duration::from_mins(10);

    fn key(search: &Search) -> (Subject, EngineId, [u8; 32]) {
        (search.request.caller.account, search.request.engine.clone(), search.question.digest)
    }

    fn holds(&self, search: &Search, now: Time) -> bool {
        self.0.peek(&Self::key(search)).is_some_and(|&at| now.since(at) < Self::LASTS)
    }
}

impl Dispatcher {
    /// Starts a search under a key that has never been used.
    pub fn submit(&mut self, now: Time, key: SearchKey, request: Request) {
        self.step(now, |this| match this.admit(request) {
            Ok(search) => this.begin(key, search),
            Err(refusal) => this.actions.push(Action::Client(key, Event::Ended(Err(refusal)))),
        });
    }

    /// Ends a search with the best move that it has, waiting for a first one if it is running.
    pub fn stop(&mut self, now: Time, key: SearchKey) {
        self.step(now, |this| this.stop_search(key));
    }

    /// Ends a search at once.
    pub fn abort(&mut self, now: Time, key: SearchKey) {
        self.step(now, |this| this.drop_search(key));
    }

    pub(super) fn stop_search(&mut self, key: SearchKey) {
        self.wind_up(key, EndReason::Stopped);
    }

    pub(super) fn drop_search(&mut self, key: SearchKey) {
        self.conclude(key, EndReason::Stopped, None);
    }

    pub(super) fn admit(&self, mut request: Request) -> Result<Search, Refusal> {
        let fitting =
            self.choices_for(&request).find(|c| check_fit(&request, c.engine, &c.limits).is_ok());
        let engine = fitting.ok_or_else(|| self.why_not(&request))?.engine.clone();
        let human = engine.style == Style::Human;
        let nodes = request.bounds.nodes.or(engine.max_nodes);
        request.bounds = if human {
            Bounds { nodes: nodes.or(Some(1)), ..Bounds::default() }
        } else {
            Bounds { nodes, ..request.bounds }
        };
        request.multipv =
            request.multipv.min(if human { 1 } else { engine.max_multipv.unwrap_or(u32::MAX) });
        request.game = request.game.recent(HISTORY_PLIES);

        let original = request.avoid_like.and_then(|key| self.searches.get(&key));
        let avoid = match original.map(|search| &search.place) {
            Some(&Place::Running(node, _)) => vec![node],
            Some(Place::Abroad(errand)) => Vec::from_iter(errand.node),
            _ => Vec::new(),
        };
        let game = if human { request.game.clone() } else { request.game.recent(0) };
        Ok(Search {
            question: Arc::new(Question::new(game, request.multipv, request.searchmoves.clone())),
            request,
            human,
            place: Place::Loose,
            submitted: self.now,
            waiting_since: self.now,
            runs: 0,
            spent: Duration::ZERO,
            shown: None,
            avoid,
            refused_by: Vec::new(),
            awaits_nodes_until: Time::default(),
            review_slice: LONGEST_SLICE,
            faults: 0,
            crashes: 0,
        })
    }

    pub(super) fn begin(&mut self, key: SearchKey, mut search: Search) {
        if !search.question.game.has_legal_move() {
            self.announce_end(key, search, EndReason::Completed, None);
        } else if let Some(block) = self.recall(&search) {
            self.observe(Observation::CacheHit);
            self.actions.push(Action::Client(key, Event::Lines(block.clone())));
            search.shown = Some(block);
            self.announce_end(key, search, EndReason::Completed, None);
        } else if self.poisoned.holds(&search, self.now) {
            self.actions.push(Action::Client(key, Event::Ended(Err(Refusal::CrashesEngines))));
        } else {
            self.searches.insert(key, search);
            self.loose_searches.push_back(key);
        }
    }

    fn recall(&mut self, search: &Search) -> Option<Block> {
        let request = &search.request;
        if request.strength.is_some() {
            return None;
        }
        let mut builds = Vec::new();
        for choice in self.choices_for(request) {
            if builds.last() != Some(choice.build) {
                builds.push(choice.build.clone());
            }
        }
        let token = request.caller.token;
        builds
            .iter()
            .find_map(|build| self.cache.answer(&search.question, build, token, request.bounds))
    }

    /// Passes on an iteration. After a restart the last one is repeated until the new run
    /// catches up, so that the client never sees depth fall.
    pub(super) fn show(&mut self, key: SearchKey, block: Block) {
        let Some(search) = self.searches.get_mut(&key) else { return };
        if search.shown.is_none() {
            let waited = self.now.since(search.submitted);
            self.actions.push(Action::Observe(Observation::FirstLine(waited)));
        }
        let deepest =
            search.shown.take().filter(|shown| shown.depth() > block.depth()).unwrap_or(block);
        search.shown = Some(deepest.clone());
        self.actions.push(Action::Client(key, Event::Lines(deepest)));
    }

    /// Ends a search early. The hub already holds its last iteration, so the node is asked only
    /// when there is none yet or the engine plays something else on purpose.
    pub(super) fn wind_up(&mut self, key: SearchKey, reason: EndReason) {
        let Some(search) = self.searches.get(&key) else { return };
        let must_ask = search.shown.is_none() || search.request.strength.is_some();
        if must_ask && let Place::Abroad(errand) = search.place {
            self.stop_errand(key, errand);
        } else if must_ask
            && let Place::Running(node, job) = search.place
            && let Some(run) = self.nodes.get_mut(&node).and_then(|node| node.runs.get_mut(&job))
        {
            if run.stopping.is_none() {
                run.stopping = Some((self.now, reason));
                self.actions.push(Action::Node(node, HubMessage::Stop { job }));
            }
        } else {
            self.conclude(key, reason, None);
        }
    }

    /// Ends a search now, with `chosen` or else the head of its last iteration.
    pub(super) fn conclude(&mut self, key: SearchKey, reason: EndReason, chosen: Option<BestMove>) {
        if let Some(search) = self.withdraw(key) {
            self.announce_end(key, search, reason, chosen);
        }
    }

    pub(super) fn refuse(&mut self, key: SearchKey, refusal: Refusal) {
        if self.withdraw(key).is_some() {
            self.actions.push(Action::Client(key, Event::Ended(Err(refusal))));
        }
    }

    fn announce_end(
        &mut self,
        key: SearchKey,
        search: Search,
        reason: EndReason,
        chosen: Option<BestMove>,
    ) {
        let outcome = Outcome {
            best: chosen.or_else(|| search.shown.as_ref()?.best()),
            cached: search.runs == 0 && search.shown.is_some(),
            last: search.shown,
            reason,
            budget: self.ledger.budget(&search.request.caller, &self.directory, self.now),
        };
        self.actions.push(Action::Client(key, Event::Ended(Ok(outcome))));
    }

    /// Takes a search out of every queue and slot, and out of the dispatcher.
    fn withdraw(&mut self, key: SearchKey) -> Option<Search> {
        match self.searches.get(&key)?.place {
            Place::Running(node, job) => drop(self.end_run(node, job, Ending::Enough)),
            Place::Abroad(errand) => self.abort_errand(key, errand),
            Place::Waiting { .. } | Place::Loose => self.dequeue(key),
        }
        self.searches.remove(&key)
    }

    pub(super) fn dequeue(&mut self, key: SearchKey) {
        let Some(search) = self.searches.get_mut(&key) else { return };
        if let Place::Waiting { nodes, pool } = std::mem::replace(&mut search.place, Place::Loose) {
            for id in nodes {
                self.nodes.entry(id).and_modify(|node| node.queue.remove(key, &search.request));
            }
            if pool {
                self.pool_queue.remove(key, &search.request);
            }
        }
    }

    /// Has the waiting searches that `affected` picks look for a node afresh, oldest first.
    pub(super) fn reroute(&mut self, affected: impl Fn(&Self, &Search) -> bool) {
        let waiting = self
            .searches
            .iter()
            .filter(|(_, search)| matches!(search.place, Place::Waiting { .. }));
        let mut keys: Vec<_> = waiting
            .filter(|(_, search)| affected(self, search))
            .map(|(&key, s)| (s.submitted, key))
            .collect();
        keys.sort_unstable();
        for (_, key) in keys {
            self.dequeue(key);
            self.loose_searches.push_back(key);
        }
    }

    /// Gives a search whose run ended early another one, if it deserves it.
    pub(super) fn restart(&mut self, key: SearchKey, failure: Option<(NodeId, &Fault)>) {
        let Some(search) = self.searches.get_mut(&key) else { return };
        if let Some((node, fault)) = failure {
            search.avoid.push(node);
            search.faults += 1;
            search.crashes += u32::from(matches!(fault, Fault::Crashed(_)));
            if fault.discredits_lines() {
                search.shown = None;
                let retraction = |hub| Action::Peer(hub, PeerMessage(Message::Retract(key.serial)));
                self.actions.extend(key.peer().map(retraction));
            }
            if search.crashes >= MAX_CRASHES {
                self.poisoned.0.insert(Poisoned::key(search), self.now);
                return self.refuse(key, Refusal::CrashesEngines);
            }
            if search.faults >= MAX_FAULTS {
                return self.refuse(key, Refusal::KeepsFailing);
            }
            self.actions.push(Action::Observe(Observation::Failover));
        }
        self.actions
            .extend(search.shown.clone().map(|block| Action::Client(key, Event::Lines(block))));
        self.loose_searches.push_back(key);
    }
}
