//! Finds a slot for a search, and a search for a slot.

use std::cmp::Reverse;

use outpost_protocol::{
    client::EndReason,
    link::{EngineOffer, POOL_HASH_MB, POOL_MAX_MULTIPV, Tuning},
};

use super::{
    Action, Dispatcher, Event, Observation, Priority, Refusal, Request, SearchKey,
    forwarding::Route,
    menu::{check_fit, pool_limits},
    node::{Engine, Node},
    peer_message::Pressure,
    runs::{Assignment, Work},
    searches::{Place, Search},
    timers::LONGEST_SLICE,
};
use crate::{audit::Bounds, ids::NodeId, time::millis};

/// A private search that names no hash gets this much, if the node allows.
pub const DEFAULT_HASH_MB: u32 = 64;

/// A volunteer that allows less depth than this gets no pool search that names none.
const USEFUL_DEPTH: u32 = 20;

/// A restarted search gets at least this much of its `movetime` again.
const MIN_RESTART_MS: u64 = 100;

/// The engine with which `node` could run its owner's `search`, room aside.
pub(super) fn private_engine<'a>(node: &'a Node, search: &Search) -> Option<&'a Engine> {
    let engine = node.engine(&search.request.engine)?;
    let fits = check_fit(&search.request, &engine.offer, &node.offer.limits).is_ok();
    (fits && !search.avoid.contains(&node.id())).then_some(engine)
}

/// The engine with which `node` could run a stranger's `search`, room aside.
pub(super) fn pool_engine<'a>(node: &'a Node, search: &Search) -> Option<&'a Engine> {
    let available = node.held_since.is_none() && !search.avoid.contains(&node.id());
    available.then(|| lent_engine(node, &search.request)).flatten()
}

fn lent_engine<'a>(node: &'a Node, request: &Request) -> Option<&'a Engine> {
    let limits = pool_limits(node.offer.limits);
    let engine = node.engine(&request.engine).filter(|engine| node.lends(engine))?;
    let lets_it_run = (request.bounds.depth.is_some() || limits.max_depth >= USEFUL_DEPTH)
        && (request.bounds.movetime.is_some() || limits.max_movetime_ms >= millis(LONGEST_SLICE));
    // A weakened search cannot be replayed, so a volunteer gets none.
    let suits = node.entry.trusted || (lets_it_run && request.strength.is_none());
    let fits = check_fit(request, &engine.offer, &limits).is_ok();
    (suits && fits).then_some(engine)
}

impl Dispatcher {
    /// Starts a loose search, queues it or refuses it.
    pub(super) fn place(&mut self, key: SearchKey) {
        let Some(search) = self.searches.get(&key).filter(|s| matches!(s.place, Place::Loose))
        else {
            return;
        };
        let (own, pool) = self.routes(search);
        if let Some(node) = self.best_own_node(search, &own) {
            self.start_private(key, node);
        } else if let Some(route) = self.own_route(key, search).filter(Route::has_room) {
            self.forward(key, route);
        } else if let Some(node) = pool.then(|| self.fastest_pool_node(search)).flatten() {
            self.start_pooled(key, node);
        } else if let Some(route) = self.better_hub(key, search, &own, pool) {
            self.forward(key, route);
        } else if !own.is_empty() || (pool && self.pool_is_worth_waiting_for(search)) {
            self.enqueue(key, own, pool);
        } else if search.avoid.is_empty() {
            self.give_up(key);
        } else if let Some(search) = self.searches.get_mut(&key) {
            search.avoid.clear();
            self.loose_searches.push_front(key);
        }
    }

    /// For a search with no slot here: a hub whose pool has one, or where the wait is shorter.
    /// It waits where its own nodes are, if it has any.
    fn better_hub(
        &self,
        key: SearchKey,
        search: &Search,
        own: &[NodeId],
        pool: bool,
    ) -> Option<Route> {
        let (own_route, pool_route) = (self.own_route(key, search), self.pool_route(key, search));
        if pool_route.is_some_and(|route| route.has_room()) {
            return pool_route;
        }
        let (route, here) = if own.is_empty() && own_route.is_none() {
            let route = pool_route?;
            let announced = self.peers.capacity.pressure_on(&search.request.engine);
            let slots = announced.map_or(0, |pressure| pressure.slots);
            let pressure = Pressure { demand: slots + self.pool_queue.len(), slots };
            (route, (pool && self.pool_is_worth_waiting_for(search)).then(|| pressure.crowding()))
        } else {
            let pressures = own.iter().filter_map(|id| self.nodes.get(id)).map(|node| Pressure {
                demand: node.private_runs() + node.queue.len(),
                slots: node.capacity(),
            });
            (own_route?, pressures.map(Pressure::crowding).min())
        };
        here.is_none_or(|here| route.pressure.crowding() < here).then_some(route)
    }

    /// The private nodes of this hub that could run `search`, and whether its pool could.
    pub(super) fn routes(&self, search: &Search) -> (Vec<NodeId>, bool) {
        let (request, caller) = (&search.request, &search.request.caller);
        let allowed = |pool| self.ledger.allows(caller, pool, &self.directory, self.now).is_ok();
        let own = self.own_nodes(caller).filter(|node| private_engine(node, search).is_some());
        let own = if allowed(false) { own.map(Node::id).collect() } else { Vec::new() };
        let has_volunteer = || {
            self.twins_for(request).next().is_some()
                && self.nodes.values().any(|node| lent_engine(node, request).is_some())
        };
        let pool = caller.pool
            && (self.twins_for(request).any(|twin| twin.node().is_some()) || has_volunteer())
            && allowed(true);
        (own, pool)
    }

    /// The node that this session last used, else the least busy.
    fn best_own_node(&self, search: &Search, own: &[NodeId]) -> Option<NodeId> {
        let nodes = own.iter().filter_map(|id| self.nodes.get(id));
        let with_room = nodes.filter_map(|node| {
            let engine =
                private_engine(node, search).filter(|e| node.has_private_room(&e.offer))?;
            let warm = node.knows_session(search.request.session);
            Some(((warm, node.has_room(&engine.offer), node.free_cores(), engine.nps), node.id()))
        });
        with_room.max().map(|(_, node)| node)
    }

    fn fastest_pool_node(&self, search: &Search) -> Option<NodeId> {
        let mut free = self.free.fastest_first(&search.request.engine);
        free.find(|id| self.nodes.get(id).is_some_and(|node| pool_engine(node, search).is_some()))
    }

    /// False when the only nodes that could take it are the ones that failed it.
    fn pool_is_worth_waiting_for(&self, search: &Search) -> bool {
        search.avoid.is_empty()
            || self.nodes.values().any(|node| pool_engine(node, search).is_some())
    }

    fn enqueue(&mut self, key: SearchKey, mut nodes: Vec<NodeId>, pool: bool) {
        let Some(search) = self.searches.get_mut(&key) else { return };
        let (request, resumed, now) = (&search.request, search.runs > 0, self.now);
        let pool_place = pool.then(|| self.pool_queue.push(key, request, resumed, now)).flatten();
        let mut places = Vec::from_iter(pool_place);
        nodes.retain(|id| {
            let place =
                self.nodes.get_mut(id).and_then(|node| node.queue.push(key, request, resumed, now));
            places.extend(place);
            place.is_some()
        });
        search.place = Place::Waiting { nodes, pool: pool_place.is_some() };
        match places.into_iter().min() {
            Some(place) if !resumed => {
                self.actions.push(Action::Client(key, Event::Queued(place as u32)))
            }
            Some(_) => {}
            None => self.refuse(key, Refusal::QueueFull),
        }
    }

    fn give_up(&mut self, key: SearchKey) {
        if let Some(search) =
            self.searches.get_mut(&key).filter(|s| self.now < s.awaits_nodes_until)
        {
            search.place = Place::Waiting { nodes: Vec::new(), pool: false };
            return;
        }
        let Some(search) = self.searches.get(&key) else { return };
        let elsewhere = search.refused_by.last().map(|(_, refusal)| refusal.clone());
        let refusal = match self.why_not(&search.request) {
            Refusal::KeepsFailing => elsewhere.unwrap_or(Refusal::KeepsFailing),
            refusal => refusal,
        };
        match refusal {
            Refusal::BudgetSpent(_) | Refusal::TokenTimeSpent(_) if search.shown.is_some() => {
                self.conclude(key, EndReason::Limit, None);
            }
            Refusal::NodeOffline | Refusal::PoolEmpty | Refusal::UnknownEngine(_)
                if search.runs > 0 =>
            {
                self.refuse(key, Refusal::NodeLost);
            }
            refusal => self.refuse(key, refusal),
        }
    }

    /// Gives a node work until it is full or nothing waiting suits it: its owner's searches,
    /// challenges, urgent replays, interactive searches, other replays, and reviews.
    pub(super) fn fill(&mut self, id: NodeId) {
        while let Some(node) = self.nodes.get(&id) {
            if let Some(key) = self.next_private(node) {
                self.start_private(key, id);
            } else if !node.in_pool
                || node.pool_runs() >= node.pool_slots()
                || node.runs.len() >= node.capacity()
            {
                break;
            } else if let Some(engine) =
                node.challenge_due().filter(|e| node.has_pool_room(&e.offer))
            {
                self.start_challenge(id, &engine.offer.id.clone());
            } else {
                let has_room = |engine: &Engine| node.has_pool_room(&engine.offer);
                let check = self.next_check(node, has_room);
                let search =
                    |priority| self.pool_waiters(node, priority).find(|(_, e)| has_room(e));
                let search = match check {
                    Some((_, true)) => None,
                    Some(_) => search(Priority::Interactive),
                    None => search(Priority::Interactive).or_else(|| search(Priority::Review)),
                };
                match (search.map(|(key, _)| key), check) {
                    (Some(key), _) => self.start_pooled(key, id),
                    (None, Some((check, _))) => self.start_replay(check, id),
                    (None, None) => break,
                }
            }
        }
        self.nodes.entry(id).and_modify(|node| self.free.update(node));
    }

    fn next_private(&self, node: &Node) -> Option<SearchKey> {
        if node.private_runs() >= node.capacity() {
            return None;
        }
        node.queue.all().find(|key| {
            let engine = self.searches.get(key).and_then(|search| private_engine(node, search));
            engine.is_some_and(|engine| node.has_private_room(&engine.offer))
        })
    }

    /// The searches in the pool's queue that suit `node`, in their turn.
    pub(super) fn pool_waiters<'a>(
        &'a self,
        node: &'a Node,
        priority: Priority,
    ) -> impl Iterator<Item = (SearchKey, &'a Engine)> {
        let serves = node.engines.iter().any(|engine| node.serves_pool_with(engine));
        let waiting = serves.then(|| self.pool_queue.iter(priority)).into_iter().flatten();
        waiting.filter_map(|key| Some((key, pool_engine(node, self.searches.get(&key)?)?)))
    }

    fn start_pooled(&mut self, key: SearchKey, node: NodeId) {
        self.dequeue(key);
        let Some(search) = self.searches.get(&key) else { return };
        self.pool_queue.served(&search.request, self.now);
        let tuning = search.request.strength.map(|_| tuning(&search.request, 1, POOL_HASH_MB));
        self.start_search(key, node, tuning, true);
    }

    fn start_private(&mut self, key: SearchKey, id: NodeId) {
        self.dequeue(key);
        let (Some(search), Some(node)) = (self.searches.get(&key), self.nodes.get_mut(&id)) else {
            return;
        };
        let Some(engine) = node.engine(&search.request.engine).map(|engine| engine.offer.clone())
        else {
            return;
        };
        let (request, limits) = (search.request.clone(), node.offer.limits);
        node.queue.served(&request, self.now);

        let exact = request.priority == Priority::Review
            && engine.private_only.is_none()
            && limits.max_hash_mb >= POOL_HASH_MB
            && request.multipv <= POOL_MAX_MULTIPV;
        if !exact {
            node.remember_session(request.session);
        }
        let demand = node.private_runs() + node.queue.len() + 1;
        let fair_share = (node.offer.cores / demand as u32).max(1);
        let allowed = limits.max_threads.min(request.caller.max_threads.unwrap_or(u32::MAX));
        let single = exact || search.human || request.strength.is_some();
        let wanted = if single {
            1
        } else {
            request.threads.unwrap_or(1).min(allowed).min(fair_share).max(1)
        };

        let threads = self.make_room(id, &engine, wanted);
        let hash_mb = request.hash_mb.unwrap_or(DEFAULT_HASH_MB).min(limits.max_hash_mb);
        self.start_search(key, id, (!exact).then(|| tuning(&request, threads, hash_mb)), false);
    }

    /// Moves pool work off a node, then narrows its widest search, until an owner's search fits.
    /// Gives the threads that it may have.
    fn make_room(&mut self, id: NodeId, engine: &EngineOffer, wanted: u32) -> u32 {
        while let Some(node) = self.nodes.get(&id) {
            let blocked = !node.has_room(engine);
            let newest_first = node.runs.iter().rev();
            let pooled =
                newest_first.filter(|(_, run)| run.pool && (blocked || node.free_cores() < wanted));
            let pooled = pooled.min_by_key(|(_, run)| Reverse(run.build.engine == engine.id));
            let wide = node.runs.iter().filter(|(_, run)| blocked && run.threads > 1);
            match pooled.or_else(|| wide.max_by_key(|(_, run)| run.threads)) {
                Some((&job, _)) => self.displace(id, job),
                None => return wanted.min(node.free_cores()).max(1),
            }
        }
        1
    }

    fn start_search(&mut self, key: SearchKey, node: NodeId, tuning: Option<Tuning>, pool: bool) {
        let Some(search) = self.searches.get_mut(&key) else { return };
        if search.runs == 0 {
            self.actions
                .push(Action::Observe(Observation::Waited(self.now.since(search.submitted))));
        }
        search.runs += 1;
        let Request { bounds, engine, .. } = &search.request;
        let left = |movetime: u64| {
            movetime.saturating_sub(millis(search.spent)).max(movetime.min(MIN_RESTART_MS))
        };
        let assignment = Assignment {
            work: Work::Search(key),
            engine: engine.clone(),
            question: search.question.clone(),
            bounds: Bounds { movetime: bounds.movetime.map(left), ..*bounds },
            tuning,
            pool,
            fresh: false,
        };
        if let Some(job) = self.start_run(node, assignment)
            && let Some(search) = self.searches.get_mut(&key)
        {
            search.place = Place::Running(node, job);
        }
    }
}

fn tuning(request: &Request, threads: u32, hash_mb: u32) -> Tuning {
    let tuning = Tuning::builder().affinity(request.session).threads(threads).hash_mb(hash_mb);
    tuning.maybe_strength(request.strength).build()
}
