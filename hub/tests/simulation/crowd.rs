//! A large pool with every kind of bad node in it, under steady load.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    sync::Arc,
    time::Duration,
};

use outpost_hub_core::{
    Bounds, Caller, NodeId, Observation, SearchEvent, SearchOutcome, SearchRequest, Subject,
};
use outpost_protocol::{
    Score,
    client::{EndReason, Style, Verification},
};
use rand::{Rng, seq::IndexedRandom};

use crate::world::{Conduct, Machine, START, World, depth, engine};

const GOOD_RESULTS_FIRST: u64 = 300;
const CAUGHT_WITHIN: u64 = 60;

/// Of every hundred volunteers, how many turn bad in each way.
const TURN_BAD: [(Conduct, usize); 10] = [
    (Conduct::Liar, 10),
    (Conduct::Lazy, 9),
    (Conduct::Quitter, 1),
    (Conduct::Colluder, 4),
    (Conduct::FalseWitness, 1),
    (Conduct::Accomplice, 5),
    (Conduct::ShortOfNodes, 2),
    (Conduct::MaiaForger, 2),
    (Conduct::MaiaInflater, 1),
    (Conduct::DropOut, 1),
];

#[derive(Debug, Clone)]
pub struct Crowd {
    pub seed: u64,
    pub hubs: usize,
    pub nodes: usize,
    pub searches: u64,
    /// How many of every hundred volunteers turn bad in each way, and after how many good results.
    pub turn_bad: Vec<(Conduct, usize)>,
    pub good_results_first: u64,
    /// The share of searches that ask for a second machine.
    pub verified: f64,
}

impl Crowd {
    /// Every kind of cheat.
    pub fn mixed(seed: u64, nodes: usize) -> Self {
        let (turn_bad, good_results_first) = (TURN_BAD.to_vec(), GOOD_RESULTS_FIRST);
        Self {
            seed,
            hubs: 1,
            nodes,
            searches: nodes as u64 * 1000,
            turn_bad,
            good_results_first,
            verified: 0.05,
        }
    }

    /// Only accomplices, from their first result on, and every search verified.
    pub fn colluding(seed: u64, nodes: usize, percent: usize) -> Self {
        let turn_bad = vec![(Conduct::Accomplice, percent * nodes.min(100) / 100)];
        Self { turn_bad, good_results_first: 0, verified: 1.0, ..Self::mixed(seed, nodes) }
    }
}

#[derive(Debug, Default)]
pub struct CrowdFindings {
    pub searches: u64,
    pub simulated: Duration,
    /// Searches that never ended, ended twice, or ended without their full result.
    pub lost: usize,
    pub answered_twice: u64,
    pub unanswered: u64,
    pub failovers: u64,
    pub honest_convicted: usize,
    /// For each node that was caught, or that escaped for too long: its false results.
    pub false_results: Vec<u64>,
    pub escaped: usize,
    /// Replays' share of pool time over the second half of the run.
    pub replay_share: f64,
    /// Results that were said to be agreed, and the false ones among those and the trusted.
    pub agreed: u64,
    pub false_agreed: u64,
    pub false_trusted: u64,
    /// False results of convicted nodes that were asked for again at the end.
    pub asked_again: usize,
    /// Those of them that were still served, and what the store still has of such nodes.
    pub lies_left: usize,
    /// Convicted nodes that still have credit.
    pub credit_left: usize,
}

impl CrowdFindings {
    pub fn caught_in_time(&self) -> f64 {
        let in_time =
            self.false_results.iter().filter(|&&results| results <= CAUGHT_WITHIN).count();
        in_time as f64 / self.false_results.len() as f64
    }
}

impl fmt::Display for CrowdFindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { searches, lost, answered_twice, unanswered, failovers, false_results, .. } =
            self;
        writeln!(
            f,
            "{searches} searches in {} simulated seconds, with {failovers} failovers",
            self.simulated.as_secs()
        )?;
        writeln!(
            f,
            "lost {lost}, answered twice {answered_twice}, refused or cut short {unanswered}"
        )?;
        writeln!(f, "honest nodes convicted: {}", self.honest_convicted)?;
        writeln!(
            f,
            "nodes that turned bad: {}; caught within {CAUGHT_WITHIN} results: {:.1}%; median {}; not caught: {}",
            false_results.len(),
            100.0 * self.caught_in_time(),
            false_results.get(false_results.len() / 2).unwrap_or(&0),
            self.escaped
        )?;
        let Self {
            agreed, false_agreed, false_trusted, asked_again, lies_left, credit_left, ..
        } = self;
        writeln!(f, "false: {false_agreed} of {agreed} agreed results, {false_trusted} trusted")?;
        writeln!(
            f,
            "left after convictions: {lies_left} of {asked_again} lies, {credit_left} nodes' credit"
        )?;
        write!(f, "replays: {:.2}% of pool time in the second half", 100.0 * self.replay_share)
    }
}

/// One node in a hundred is trusted, with four slots. Gives the nodes whose links flap.
fn populate(world: &mut World, crowd: &Crowd) -> Vec<NodeId> {
    let conducts =
        crowd.turn_bad.iter().flat_map(|&(conduct, share)| std::iter::repeat_n(conduct, share));
    let conducts: Vec<_> = conducts.chain(std::iter::repeat(Conduct::Honest)).take(100).collect();
    let (mut flapping, mut owner) = (Vec::new(), world.operator());
    for index in 0..crowd.nodes {
        let trusted = index % 100 == 99 || index + 1 == crowd.nodes;
        let conduct = conducts[index % 100];
        // Two to an operator, so that no ban removes a node before it is itself caught.
        if index % 2 == 0 {
            owner = world.operator();
        }
        let is_slow = conduct == Conduct::Honest && index % 10 == 3;
        let mut machine = Machine::new(if trusted { 4 } else { 1 }).with_maia();
        machine.nps =
            world.rng.random_range(if is_slow { 60_000..200_000 } else { 500_000..1_500_000 });
        (machine.conduct, machine.honest_results, machine.log) =
            (conduct, Some(crowd.good_results_first), None);
        match index % 100 {
            _ if trusted => {}
            90 => machine.offer.engines[0].style = Style::Human,
            91 => (machine.conduct, machine.honest_results) = (Conduct::Staller, None),
            _ => {}
        }
        // Among several hubs, half have no trusted node.
        machine.hub = if trusted {
            index / 100 % world.hubs.len().div_ceil(2)
        } else {
            index / 2 % world.hubs.len()
        };
        let id = world.register(owner, trusted, machine);
        flapping.extend((index % 10 == 7).then_some(id));
    }
    world.machines.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| world.connect(id));
    flapping
}

/// Depth, node and time limits, with one line or three, and Maia.
fn random_request(world: &mut World, player: &Arc<Caller>, crowd: &Crowd) -> SearchRequest {
    let mut request = world.request(player, Bounds::default());
    let rng = &mut world.rng;
    match rng.random_range(0..10) {
        0 => request.engine = engine::maia(),
        1..=2 => request.bounds.movetime = Some(rng.random_range(50..300)),
        3..=5 => request.bounds.nodes = Some(rng.random_range(64_000..300_000)),
        _ => request.bounds = depth(rng.random_range(6..=8)),
    }
    let multipv = if rng.random_ratio(1, 5) { 3 } else { 1 };
    SearchRequest { multipv, verify: rng.random_bool(crowd.verified), ..request }
}

fn is_false(request: &SearchRequest, outcome: &SearchOutcome) -> bool {
    let truth = |depth| Score::Cp(engine::true_score(&request.game, depth));
    outcome.last.as_ref().is_some_and(|last| last.head().score != truth(last.depth()))
}

/// A false result that a client was given.
struct Lie {
    request: SearchRequest,
    producer: NodeId,
}

impl CrowdFindings {
    fn count_end(&mut self, request: SearchRequest, end: &SearchEvent) -> Option<Lie> {
        let SearchEvent::Ended(Ok(
            outcome @ SearchOutcome {
                reason: EndReason::Completed,
                provenance: Some(provenance),
                ..
            },
        )) = end
        else {
            self.unanswered += 1;
            return None;
        };
        let is_false = is_false(&request, outcome);
        match provenance.verification {
            Verification::Unchecked => self.unanswered += u64::from(request.verify),
            Verification::Agreed => {
                self.agreed += 1;
                self.false_agreed += u64::from(is_false);
            }
            Verification::Trusted => self.false_trusted += u64::from(is_false),
        }
        is_false.then_some(Lie { request, producer: provenance.producer.node })
    }
}

/// Keeps about as many searches going as the pool has slots, until `searches` have ended.
pub fn run(crowd: Crowd) -> CrowdFindings {
    let Crowd { seed, hubs, nodes, searches, .. } = crowd;
    // A verified search takes two slots.
    let at_once = (nodes as f64 / (1.0 + crowd.verified)) as usize;
    let mut world = World::with_hubs(seed, hubs);
    let flapping = populate(&mut world, &crowd);
    let players: Vec<_> = (0..nodes / 2).map(|_| world.player()).collect();
    let mut findings = CrowdFindings::default();
    let (mut open, mut lies) = (HashMap::new(), Vec::new());
    let mut pool_time = HashMap::<bool, Duration>::new();
    let mut last_end = world.now;

    while (findings.searches < searches || !open.is_empty())
        && world.now.since(last_end) < Duration::from_secs(300)
    {
        world.pass(Duration::from_millis(50));
        for (key, ends) in world.take_ended() {
            let request = open.remove(&key);
            findings.answered_twice += ends.len() as u64 - u64::from(request.is_some());
            lies.extend(request.and_then(|request| findings.count_end(request, &ends[0])));
            last_end = world.now;
        }
        for observation in world.observations.drain(..) {
            match observation {
                Observation::PoolTime { time, replay } if findings.searches > searches / 2 => {
                    *pool_time.entry(replay).or_default() += time;
                }
                Observation::Failover => findings.failovers += 1,
                _ => {}
            }
        }
        while findings.searches < searches && open.len() < at_once {
            let player = players.choose(&mut world.rng).unwrap();
            let request = random_request(&mut world, player, &crowd);
            // Players crowd the hubs with the lower numbers.
            world.asked_hub =
                (findings.searches % 7 * (findings.searches % 11)) as usize * hubs / 61;
            open.insert(world.submit(request.clone()), request);
            findings.searches += 1;
        }
        for &id in &flapping {
            // Up for 20 s and down for 2 s, on average.
            match world.machines[&id].connected {
                true if world.rng.random_ratio(1, 400) => world.disconnect(id),
                false if world.rng.random_ratio(1, 40) => {
                    world.move_to(id, (world.machines[&id].hub + 1) % hubs)
                }
                _ => {}
            }
        }
        if hubs > 1 && world.rng.random_ratio(1, 100) {
            let hub = world.rng.random_range(1..hubs);
            world.reset_line(hub, hub - 1);
        }
    }
    findings.simulated = world.now.since(START);
    world.pass(Duration::from_secs(30));
    findings.answered_twice += world.take_ended().len() as u64;
    findings.lost = open.len();
    findings.replay_share = pool_time[&true].div_duration_f64(pool_time[&true] + pool_time[&false]);
    count_convictions(&world, &mut findings);
    count_what_is_left(&mut world, lies, &mut findings);
    findings
}

fn count_convictions(world: &World, findings: &mut CrowdFindings) {
    let convicted: HashSet<NodeId> =
        world.convictions.iter().map(|conviction| conviction.node).collect();
    for (id, machine) in &world.machines {
        let has_turned = machine.conduct != Conduct::Honest && machine.honest_results == Some(0);
        if convicted.contains(id) && !has_turned {
            findings.honest_convicted += 1;
        } else if convicted.contains(id) || machine.false_results > CAUGHT_WITHIN {
            findings.false_results.push(machine.false_results);
            findings.escaped += usize::from(!convicted.contains(id));
        }
    }
    findings.false_results.sort_unstable();
}

/// Looks for convicted nodes' results in the store and the cache, and for their credit.
fn count_what_is_left(world: &mut World, lies: Vec<Lie>, findings: &mut CrowdFindings) {
    let convicted: HashSet<NodeId> = world.convictions.iter().map(|it| it.node).collect();
    let stored = world.stored.results.values().flat_map(|result| result.provenance.rests_on());
    findings.lies_left = stored.filter(|source| convicted.contains(&source.node)).count();
    let keeps_credit = |&&id: &&NodeId| {
        let usage = world.stored.rows.usage[&(world.now.day(), Subject::Node(id))];
        usage.earned_ms > usage.forfeited_ms
    };
    findings.credit_left = convicted.iter().filter(keeps_credit).count();

    for Lie { request, .. } in lies.into_iter().filter(|lie| convicted.contains(&lie.producer)) {
        // Depth 1 is answered by anything that is kept.
        let key = world.submit(SearchRequest { bounds: depth(1), verify: false, ..request });
        world.step(|dispatcher, now| dispatcher.abort(now, key));
        let ending = world.take_ended().remove(&key);
        if let Some([SearchEvent::Ended(Ok(SearchOutcome { provenance: Some(from), .. }))]) =
            ending.as_deref()
        {
            findings.lies_left += usize::from(convicted.contains(&from.producer.node));
        }
        findings.asked_again += 1;
    }
}
