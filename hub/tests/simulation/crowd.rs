//! A large pool with every kind of bad node in it, under steady load.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    time::Duration,
};

use outpost_hub_core::{NodeId, Observation, SearchEvent};
use outpost_protocol::client::EndReason;
use rand::{Rng, seq::IndexedRandom};

use crate::world::{Conduct, Machine, START, World, depth};

const GOOD_RESULTS_FIRST: u64 = 300;
const CAUGHT_WITHIN: u64 = 60;

/// Of every hundred volunteers, how many turn bad in each way.
const TURN_BAD: [(Conduct, usize); 5] = [
    (Conduct::Liar, 10),
    (Conduct::Lazy, 9),
    (Conduct::Quitter, 1),
    (Conduct::Colluder, 4),
    (Conduct::FalseWitness, 1),
];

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
        write!(f, "replays: {:.2}% of pool time in the second half", 100.0 * self.replay_share)
    }
}

/// One node in a hundred is trusted, with four slots. Gives the nodes whose links flap.
fn populate(world: &mut World, nodes: usize) -> Vec<NodeId> {
    let conducts =
        TURN_BAD.iter().flat_map(|&(conduct, share)| std::iter::repeat_n(conduct, share));
    let conducts: Vec<_> = conducts.chain(std::iter::repeat(Conduct::Honest)).take(100).collect();
    let (mut flapping, mut owner) = (Vec::new(), world.operator());
    for index in 0..nodes {
        let trusted = index % 100 == 99;
        let conduct = conducts[index % 100];
        // Two to an operator, so that no ban removes a node before it is itself caught.
        if index % 2 == 0 {
            owner = world.operator();
        }
        let is_slow = conduct == Conduct::Honest && index % 10 == 3;
        let mut machine = Machine::new(if trusted { 4 } else { 1 });
        machine.nps =
            world.rng.random_range(if is_slow { 60_000..200_000 } else { 500_000..1_500_000 });
        (machine.conduct, machine.honest_results, machine.log) =
            (conduct, Some(GOOD_RESULTS_FIRST), None);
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

/// Keeps about as many searches going as the pool has slots, until `searches` have ended.
pub fn run(seed: u64, hubs: usize, nodes: usize, searches: u64) -> CrowdFindings {
    let mut world = World::with_hubs(seed, hubs);
    let flapping = populate(&mut world, nodes);
    let players: Vec<_> = (0..nodes / 2).map(|_| world.player()).collect();
    let mut findings = CrowdFindings::default();
    let mut open = HashSet::new();
    let mut pool_time = HashMap::<bool, Duration>::new();
    let mut last_end = world.now;

    while (findings.searches < searches || !open.is_empty())
        && world.now.since(last_end) < Duration::from_secs(300)
    {
        world.pass(Duration::from_millis(50));
        for (key, ends) in world.take_ended() {
            findings.answered_twice += ends.len() as u64 - u64::from(open.remove(&key));
            let whole = matches!(&ends[0], SearchEvent::Ended(Ok(end)) if end.reason == EndReason::Completed && end.best.is_some());
            findings.unanswered += u64::from(!whole);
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
        while findings.searches < searches && open.len() < nodes {
            let (player, bounds) =
                (players.choose(&mut world.rng).unwrap(), depth(world.rng.random_range(6..=8)));
            // Players crowd the hubs with the lower numbers.
            world.asked_hub =
                (findings.searches % 7 * (findings.searches % 11)) as usize * hubs / 61;
            open.insert(world.search(player, bounds));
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
