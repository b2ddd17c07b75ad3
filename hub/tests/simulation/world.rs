//! The real dispatcher and inspector among simulated nodes, in simulated time.

#[path = "world/conduct.rs"]
mod conduct;
#[path = "world/engine.rs"]
pub mod engine;
#[path = "world/hubs.rs"]
mod hubs;
#[path = "world/links.rs"]
mod links;
#[path = "world/machine.rs"]
mod machine;
#[path = "world/store.rs"]
mod store;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, HashMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use outpost_hub::Searches;
use outpost_hub_core::{
    Action, Bounds, Caller, Conviction, Directory, Dispatcher, Journal, NodeEntry, NodeId,
    Observation, OperatorEntry, OperatorId, PlayerId, Progress, SearchEvent, SearchKey,
    SearchRequest, Subject, TICK, Time,
};
use outpost_protocol::{
    Game, NodeToken,
    link::JobId,
    shakmaty::{Piece, Setup, Square, fen::Fen},
};
use rand::{SeedableRng, rngs::StdRng};

use self::hubs::{MessageInTransit, dispatcher};
pub use self::{conduct::Conduct, machine::Machine};
use self::{conduct::FirstAnswers, links::LinkFrame, store::SimulatedStore};

pub const START: Time = Time(1_800_000_000_000);

/// A distinct position of four men for each `number` below three million.
pub fn position(number: u64) -> Game {
    let mut left = number;
    let mut digit = |base| {
        let digit = left % base;
        left /= base;
        digit as u32
    };
    let mut setup = Setup::empty();
    for (piece, first, squares) in [('K', 0, 8), ('P', 8, 32), ('p', 40, 16), ('k', 56, 8)] {
        let square = Square::new(first + digit(squares));
        setup.board.set_piece_at(square, Piece::from_char(piece).unwrap());
    }
    setup.halfmoves = digit(100);
    Game::new(&Fen::try_from_setup(setup).unwrap().to_string(), &[], false).unwrap()
}

pub fn depth(depth: u32) -> Bounds {
    Bounds { depth: Some(depth), ..Bounds::default() }
}

pub struct World {
    pub hubs: Vec<Dispatcher>,
    /// The hub that clients ask.
    pub asked_hub: usize,
    /// A hub that can read nothing that it is sent.
    pub skips_messages: Option<usize>,
    pub now: Time,
    pub rng: StdRng,
    pub machines: BTreeMap<NodeId, Machine>,
    /// What clients have been told and not yet looked at.
    pub inbox: Vec<(SearchKey, SearchEvent)>,
    pub observations: Vec<Observation>,
    pub convictions: Vec<Conviction>,
    directory: Directory,
    directory_changed: bool,
    pub stored: SimulatedStore,
    /// The nodes that any hub has retracted.
    pub retracted: Vec<NodeId>,
    first_answers: FirstAnswers,
    /// When each job's next frame is due.
    next_frames: BinaryHeap<Reverse<(Time, NodeId, u32, JobId)>>,
    /// Frames by when they arrive, each with its machine and the number of its link.
    on_links: BTreeMap<(Time, u64), (NodeId, u32, LinkFrame)>,
    frames_sent: u64,
    in_transit: VecDeque<MessageInTransit>,
    next_tick: Time,
    submitted: u64,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            hubs: vec![dispatcher(0, &Directory::default(), Journal::default(), seed)],
            asked_hub: 0,
            skips_messages: None,
            now: START,
            rng: StdRng::seed_from_u64(seed),
            machines: BTreeMap::new(),
            inbox: Vec::new(),
            observations: Vec::new(),
            convictions: Vec::new(),
            directory: Directory::default(),
            directory_changed: false,
            stored: SimulatedStore::default(),
            retracted: Vec::new(),
            first_answers: FirstAnswers::default(),
            next_frames: BinaryHeap::new(),
            on_links: BTreeMap::new(),
            frames_sent: 0,
            in_transit: VecDeque::new(),
            next_tick: START,
            submitted: 0,
        }
    }

    /// Edits the directory as an administrator would.
    pub fn administer(&mut self, edit: impl FnOnce(&mut Directory)) {
        edit(&mut self.directory);
        self.directory_changed = true;
    }

    pub fn operator(&mut self) -> OperatorId {
        let id = OperatorId::random(&mut self.rng);
        let entry = OperatorEntry {
            id,
            name: id.to_string(),
            admin: false,
            disabled: false,
            banned: false,
            strikes: 0,
            budget_ms: None,
            created_at: START,
        };
        self.administer(|directory| drop(directory.operators.insert(id, entry)));
        id
    }

    /// Registers a machine with its pool switch on, without connecting it.
    pub fn register(&mut self, owner: OperatorId, trusted: bool, machine: Machine) -> NodeId {
        let id = NodeId::random(&mut self.rng);
        let built_in = NodeEntry::built_in(&NodeToken::from_random(id.0, [0; 32]), START);
        let entry = NodeEntry { operator: Some(owner), trusted, ..built_in };
        self.administer(|directory| drop(directory.nodes.insert(id, entry)));
        self.machines.insert(id, machine);
        id
    }

    /// Connects a machine under a new operator.
    pub fn join(&mut self, trusted: bool, machine: Machine) -> NodeId {
        let owner = self.operator();
        let id = self.register(owner, trusted, machine);
        self.connect(id);
        id
    }

    /// Connects a volunteer whose results are replayed as seldom as any.
    pub fn join_in_good_standing(&mut self, machine: Machine) -> NodeId {
        let (owner, hub) = (self.operator(), machine.hub);
        let id = self.register(owner, false, machine);
        let progress = [(id, Progress { results: 1000, passed: 100, last_seen: None })].into();
        self.hubs[hub].remember(Journal { progress, ..Journal::default() });
        self.connect(id);
        id
    }

    pub fn owner(&self, node: NodeId) -> OperatorId {
        self.directory.nodes[&node].operator.unwrap()
    }

    pub fn machine(&mut self, id: NodeId) -> &mut Machine {
        self.machines.get_mut(&id).unwrap()
    }

    pub fn connect(&mut self, id: NodeId) {
        self.disconnect(id);
        let offer = self.machine(id).link_up();
        let hub = self.machines[&id].hub;
        self.recall_record(hub, id);
        self.step_at(hub, |dispatcher, now| dispatcher.connect(now, id, "1".to_owned(), offer));
    }

    pub fn disconnect(&mut self, id: NodeId) {
        self.machine(id).link_down();
        self.step_at(self.machines[&id].hub, |dispatcher, now| dispatcher.disconnect(now, id));
    }

    /// Starts a new dispatcher on what was stored, and reconnects every machine.
    pub fn restart_hub(&mut self) {
        self.store();
        self.machines.values_mut().for_each(Machine::link_down);
        self.hubs[0] = dispatcher(0, &self.directory, self.stored.read_journal(), 1);
        self.machines
            .keys()
            .copied()
            .filter(|id| self.directory.nodes.contains_key(id))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| self.connect(id));
    }

    /// A new token of `operator`.
    pub fn token(&mut self, operator: OperatorId, nodes: &[NodeId], pool: bool) -> Arc<Caller> {
        let (token, account) =
            (Subject::Token(PlayerId::random(&mut self.rng)), Subject::Operator(operator));
        Arc::new(Caller {
            token,
            account,
            nodes: nodes.to_vec(),
            pool,
            max_threads: None,
            daily_ms: None,
        })
    }

    /// A pool token of a new operator.
    pub fn player(&mut self) -> Arc<Caller> {
        let operator = self.operator();
        self.token(operator, &[], true)
    }

    /// A request about a position that nobody has asked about.
    pub fn request(&mut self, caller: &Arc<Caller>, bounds: Bounds) -> SearchRequest {
        self.submitted += 1;
        let request =
            SearchRequest::new(caller.clone(), engine::fish(), position(self.submitted), bounds);
        SearchRequest { session: self.submitted, ..request }
    }

    pub fn submit(&mut self, request: SearchRequest) -> SearchKey {
        self.submitted += 1;
        let key = SearchKey { origin: self.asked_hub as u64, serial: self.submitted };
        self.step(|dispatcher, now| dispatcher.submit(now, key, request));
        key
    }

    pub fn search(&mut self, caller: &Arc<Caller>, bounds: Bounds) -> SearchKey {
        let request = self.request(caller, bounds);
        self.submit(request)
    }

    /// Gives the dispatcher that clients ask an event.
    pub fn step(&mut self, event: impl FnOnce(&mut Dispatcher, Time)) {
        self.step_at(self.asked_hub, event);
    }

    /// Gives a dispatcher an event, and carries out its actions.
    pub fn step_at(&mut self, hub: usize, event: impl FnOnce(&mut Dispatcher, Time)) {
        if std::mem::take(&mut self.directory_changed) {
            let directory = Arc::new(self.directory.clone());
            for hub in 0..self.hubs.len() {
                self.hubs[hub].set_directory(self.now, directory.clone());
                self.carry_out(hub);
            }
        }
        event(&mut self.hubs[hub], self.now);
        self.carry_out(hub);
    }

    fn carry_out(&mut self, hub: usize) {
        let mut look_ups = Vec::new();
        for action in Vec::from_iter(self.hubs[hub].actions()) {
            match action {
                Action::Peer(to, message) => {
                    self.in_transit.push_back(MessageInTransit::new(hub, to, message, self.now))
                }
                Action::Client(key, event) => self.inbox.push((key, event)),
                Action::Observe(observation) => self.observations.push(observation),
                Action::Log(..) => {}
                Action::LookUp(key, wanted) => look_ups.push((key, self.stored.look_up(&wanted))),
                Action::Retracted(node) => self.retracted.push(node),
                // Its old hub has not heard yet that it has moved.
                Action::Node(id, _) if self.machines[&id].hub != hub => {}
                Action::Node(id, message) => self.send(id, LinkFrame::ToNode(message)),
            }
        }
        for (key, found) in look_ups {
            self.step_at(hub, |dispatcher, now| dispatcher.recall(now, key, found));
        }
    }

    /// Lets the next thing happen: a message, a node's frame, or a tick.
    pub fn advance(&mut self) {
        let next_frame = self.next_frames.peek().map_or(self.next_tick, |&Reverse((at, ..))| at);
        let next_event = next_frame.min(self.next_tick);
        let arrival = self.next_arrival().filter(|&at| at <= next_event);
        if self.deliver_by(arrival.unwrap_or(next_event)) {
            return;
        }
        if arrival.is_some() {
            return self.receive_next();
        }
        match self.next_frames.peek() {
            Some(&Reverse((at, id, link, job))) if at < self.next_tick => {
                self.next_frames.pop();
                self.now = self.now.max(at);
                let machine = self.machines.get_mut(&id).unwrap();
                let Some((event, next)) = (machine.link == link)
                    .then(|| machine.progress(job, &mut self.first_answers))
                    .flatten()
                else {
                    return;
                };
                self.next_frames
                    .extend(next.map(|after| Reverse((self.now + after, id, link, job))));
                self.start_waiting_jobs(id);
                self.send(id, LinkFrame::ToHub(job, event));
            }
            _ => {
                (self.now, self.next_tick) = (self.next_tick, self.next_tick + TICK);
                (0..self.hubs.len()).for_each(|hub| self.step_at(hub, Dispatcher::tick));
                if self.now.0.is_multiple_of(1000) {
                    self.store();
                }
            }
        }
    }

    pub fn pass(&mut self, time: Duration) {
        let until = self.now + time;
        while self.now < until {
            self.advance();
        }
    }

    /// Takes the searches that have ended since the last call, dropping other events.
    pub fn take_ended(&mut self) -> HashMap<SearchKey, Vec<SearchEvent>> {
        let mut ended: HashMap<_, Vec<_>> = HashMap::new();
        for (key, event) in
            self.inbox.drain(..).filter(|(_, event)| matches!(event, SearchEvent::Ended(_)))
        {
            ended.entry(key).or_default().push(event);
        }
        ended
    }
}

impl Searches for World {
    fn submit(&mut self, request: SearchRequest) -> SearchKey {
        World::submit(self, request)
    }

    fn stop(&mut self, key: SearchKey) {
        self.step_at(key.origin as usize, |dispatcher, now| dispatcher.stop(now, key));
    }

    fn abort(&mut self, key: SearchKey) {
        self.step_at(key.origin as usize, |dispatcher, now| dispatcher.abort(now, key));
    }
}
