//! Every `analyze` ends exactly once, whatever clients, nodes and engines do meanwhile.

use std::{collections::HashMap, sync::Arc, time::Duration};

use outpost_hub::Sessions;
use outpost_hub_core::{Bounds, Caller, NodeId, SearchRequest};
use outpost_protocol::{
    SearchId, SessionId,
    client::{Analyze, ServerMessage},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::world::{Conduct, Machine, World, position};

const SOCKETS: usize = 3;
const NODES: usize = 4;
const HUBS: usize = 3;

#[derive(Debug, Clone)]
enum Happening {
    Analyze {
        socket: usize,
        session: u8,
        position: u64,
        bounds: Bounds,
        threads: u32,
    },
    Stop {
        socket: usize,
        session: u8,
    },
    Release {
        socket: usize,
        session: u8,
    },
    CloseSocket(usize),
    Connect(usize),
    Disconnect(usize),
    Behave(usize, Conduct),
    /// Cuts the line from a hub to the next, and perhaps opens a new one.
    Cut(usize, bool),
    Relink(usize, usize),
    Pass(u64),
}

fn step() -> impl Strategy<Value = Happening> {
    use prop::option::weighted;
    let bounds = (weighted(0.5, 1..14u32), weighted(0.2, 1..300_000u64), weighted(0.2, 1..3000u64))
        .prop_map(|(depth, nodes, movetime)| Bounds { depth, nodes, movetime });
    let conduct = prop::sample::select(vec![
        Conduct::Honest,
        Conduct::Crasher,
        Conduct::Staller,
        Conduct::Liar,
    ]);
    prop_oneof![
        6 => (0..SOCKETS, 0..3u8, 0..12u64, bounds, 1..4u32)
            .prop_map(|(socket, session, position, bounds, threads)| Happening::Analyze { socket, session, position, bounds, threads }),
        2 => (0..SOCKETS, 0..3u8).prop_map(|(socket, session)| Happening::Stop { socket, session }),
        1 => (0..SOCKETS, 0..3u8).prop_map(|(socket, session)| Happening::Release { socket, session }),
        1 => (0..SOCKETS).prop_map(Happening::CloseSocket),
        2 => (0..NODES).prop_map(Happening::Connect),
        1 => (0..NODES).prop_map(Happening::Disconnect),
        1 => (0..NODES, conduct).prop_map(|(node, conduct)| Happening::Behave(node, conduct)),
        1 => (0..HUBS, prop::bool::weighted(0.7)).prop_map(|(hub, mended)| Happening::Cut(hub, mended)),
        1 => (0..NODES, 0..HUBS).prop_map(|(node, hub)| Happening::Relink(node, hub)),
        4 => prop_oneof![0..20u64, 0..7000u64].prop_map(Happening::Pass),
    ]
}

struct SimulatedSocket {
    caller: Arc<Caller>,
    sessions: Sessions,
    /// Each session's searches that have not ended, oldest first.
    unfinished: HashMap<SessionId, Vec<SearchId>>,
}

impl SimulatedSocket {
    /// A frame must be about the oldest unfinished search of its session, so none follows an end
    /// and none overtakes one.
    fn read(&mut self, frame: &ServerMessage) {
        let (session, search, ends) = match frame {
            ServerMessage::Info(info) => (&info.session_id, info.search_id, false),
            ServerMessage::End(end) => (&end.session_id, end.search_id, true),
            ServerMessage::Error(error) => {
                (error.session_id.as_ref().unwrap(), error.search_id.unwrap(), true)
            }
            other => panic!("a v1 client was sent {other:?}"),
        };
        let unfinished = self.unfinished.get_mut(session).unwrap();
        assert_eq!(unfinished.first(), Some(&search), "{frame:?}");
        if ends {
            unfinished.remove(0);
        }
    }
}

struct Interleaving {
    world: World,
    nodes: [NodeId; NODES],
    sockets: [SimulatedSocket; SOCKETS],
    next_id: SearchId,
}

fn session_id(session: u8) -> SessionId {
    session.to_string().parse().unwrap()
}

impl Interleaving {
    fn new(hubs: usize) -> Self {
        let mut world = World::with_hubs(1, hubs);
        let owner = world.operator();
        let nodes = [(true, 1), (false, 2), (false, 1), (false, 3)]
            .map(|(trusted, slots)| world.register(owner, trusted, Machine::new(slots)));
        nodes.into_iter().zip(0..).for_each(|(node, index)| world.move_to(node, index % hubs));
        world.pass(Duration::from_secs(3));
        let sockets =
            [(&nodes[..0], true), (&nodes[1..3], false), (&nodes[3..], true)].map(|(own, pool)| {
                SimulatedSocket {
                    caller: world.token(owner, own, pool),
                    sessions: Sessions::new(3, Duration::from_secs(5)),
                    unfinished: HashMap::new(),
                }
            });
        Self { world, nodes, sockets, next_id: SearchId::FIRST }
    }

    fn take(&mut self, step: Happening) {
        let (now, world) = (self.world.now, &mut self.world);
        let hubs = world.hubs.len();
        match step {
            Happening::Analyze { socket, session, position: number, bounds, threads } => {
                let SimulatedSocket { caller, sessions, unfinished } = &mut self.sockets[socket];
                world.asked_hub = socket % hubs;
                self.next_id = self.next_id.next();
                let request = SearchRequest {
                    game: position(number),
                    threads: Some(threads),
                    ..world.request(caller, bounds)
                };
                let analyze =
                    Analyze::builder().session_id(session_id(session)).search_id(self.next_id);
                let analyze =
                    analyze.engine(request.engine.clone()).fen(request.game.fen()).build();
                sessions.analyze(&analyze, request, || Ok(None), now, world).unwrap();
                unfinished.entry(analyze.session_id).or_default().push(self.next_id);
            }
            Happening::Stop { socket, session } => {
                drop(self.sockets[socket].sessions.stop(session_id(session), now, world))
            }
            Happening::Release { socket, session } => {
                self.sockets[socket].sessions.release(&session_id(session), world)
            }
            Happening::CloseSocket(socket) => self.sockets[socket].sessions.abort_all(world),
            Happening::Connect(node) => world.connect(self.nodes[node]),
            Happening::Disconnect(node) => world.disconnect(self.nodes[node]),
            Happening::Behave(node, conduct) => world.machine(self.nodes[node]).conduct = conduct,
            Happening::Cut(..) if hubs == 1 => {}
            Happening::Cut(hub, true) => world.reset_line(hub, (hub + 1) % hubs),
            Happening::Cut(hub, false) => world.cut_line(hub, (hub + 1) % hubs),
            Happening::Relink(node, hub) => world.move_to(self.nodes[node], hub % hubs),
            Happening::Pass(ms) => world.pass(Duration::from_millis(ms)),
        }
        for (key, event) in std::mem::take(&mut world.inbox) {
            for socket in &mut self.sockets {
                let mut frames = Vec::new();
                socket.sessions.hear(key, event.clone(), world.now, &mut frames);
                frames.iter().for_each(|frame| socket.read(frame));
            }
        }
    }

    fn unfinished(&self) -> usize {
        self.sockets.iter().flat_map(|socket| socket.unfinished.values()).map(Vec::len).sum()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, failure_persistence: None, ..<_>::default() })]

    #[test]
    fn every_analyze_ends_exactly_once(
        hubs in prop::sample::select(vec![1, HUBS]),
        steps in prop::collection::vec(step(), 1..70),
    ) {
        let mut run = Interleaving::new(hubs);
        steps.into_iter().for_each(|step| run.take(step));
        for (socket, session) in (0..SOCKETS).flat_map(|socket| (0..3).map(move |session| (socket, session))) {
            run.take(Happening::Stop { socket, session });
        }
        run.take(Happening::Pass(6000));
        prop_assert_eq!(run.unfinished(), 0);
        prop_assert!(run.world.hubs.iter().all(|hub| hub.load().searches == 0));
        let private_jobs = run.world.machines.values().flat_map(Machine::jobs).filter(|job| !job.pool);
        prop_assert_eq!(private_jobs.count(), 0);
    }
}
