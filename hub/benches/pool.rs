//! The dispatcher at full size, in simulation: `cargo bench -p outpost-hub --bench pool`.
//! A number after `--` is how many seeds are run, `large` has 1,000 nodes in place of 100, and
//! `hubs` spreads them over ten hubs.

#![allow(clippy::unwrap_used, reason = "a benchmark that fails should fail loudly")]

#[path = "../tests/simulation/crowd.rs"]
mod crowd;
#[path = "../tests/simulation/world.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod world;

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use outpost_hub_core::SearchKey;
use rand::Rng;

use crate::{
    crowd::{Crowd, CrowdFindings},
    world::{Machine, World, depth},
};

fn main() -> ExitCode {
    let seeds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(20);
    let [small, large] = [100, 1000].map(cost_of_choosing);
    let ratio = large.div_duration_f64(small);
    println!(
        "placing and withdrawing a search: {small:.2?} among 100 nodes, {large:.2?} among 1,000: {ratio:.2} times\n"
    );

    let asked = |word| std::env::args().any(|argument| argument == word);
    let (nodes, hubs) =
        (if asked("large") { 1000 } else { 100 }, if asked("hubs") { 10 } else { 1 });
    let run = |crowd: fn(u64, usize) -> Crowd| -> Vec<_> {
        (1..=seeds).map(|seed| crowd::run(Crowd { hubs, ..crowd(seed, nodes) })).collect()
    };
    let (mixed, colluding) = std::thread::scope(|scope| {
        let colluding = scope.spawn(|| run(|seed, nodes| Crowd::colluding(seed, nodes, 5)));
        (run(Crowd::mixed), colluding.join().unwrap())
    });
    println!("{nodes} nodes on {hubs} hub(s), {seeds} seeds; the range over seeds");
    let holds = [report("Every kind of cheat", &mixed), report("5% accomplices", &colluding)];
    let is_rare = |it: &CrowdFindings| it.false_agreed * 1000 < it.agreed;
    let bad_nodes = || mixed.iter().map(|it| it.false_results.len() as f64);
    let in_time = mixed.iter().zip(bad_nodes()).map(|(it, nodes)| it.caught_in_time() * nodes);
    let caught = in_time.sum::<f64>() / bad_nodes().sum::<f64>();
    println!("caught within 60 false results, over all seeds: {:.1}%", 100.0 * caught);
    if holds == [true; 2] && colluding.iter().all(is_rare) && caught >= 0.95 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Prints each figure's range, and says whether all that must hold for every seed did.
fn report(title: &str, runs: &[CrowdFindings]) -> bool {
    let row = |name: &str, most: f64, figure: fn(&CrowdFindings) -> f64| {
        let least = runs.iter().map(figure).fold(f64::INFINITY, f64::min);
        let greatest = runs.iter().map(figure).fold(0.0, f64::max);
        println!("  {name}: {least:.2} to {greatest:.2}");
        greatest <= most
    };
    println!("{title}");
    let rows = [
        row("searches lost or answered twice", 0.0, |it| it.lost as f64 + it.answered_twice as f64),
        row("refused or cut short", f64::MAX, |it| it.unanswered as f64),
        row("honest nodes convicted", 0.0, |it| it.honest_convicted as f64),
        row("bad nodes convicted", f64::MAX, |it| (it.false_results.len() - it.escaped) as f64),
        row("their lies that were asked for again", f64::MAX, |it| it.asked_again as f64),
        row("their results left in cache or store", 0.0, |it| it.lies_left as f64),
        row("convicted nodes with credit", 0.0, |it| it.credit_left as f64),
        row("false trusted results", 0.0, |it| it.false_trusted as f64),
        row("agreed results", f64::MAX, |it| it.agreed as f64),
        row("false in 1,000 of those", f64::MAX, |it| {
            it.false_agreed as f64 * 1e3 / it.agreed as f64
        }),
        row("replays, % of pool time", 8.0, |it| it.replay_share * 100.0),
    ];
    rows.into_iter().all(|holds| holds)
}

/// The best of several rounds, in a pool whose faster half is busy.
fn cost_of_choosing(nodes: usize) -> Duration {
    const SEARCHES: u32 = 20_000;
    let mut world = World::new(1);
    world.join(true, Machine::new(8));
    for _ in 0..nodes {
        let mut machine = Machine::new(1);
        machine.nps = world.rng.random_range(500_000..1_500_000);
        world.join(false, machine);
    }
    while world.hubs[0].load().pool_nodes <= nodes {
        world.pass(Duration::from_secs(1));
    }
    let player = world.player();
    for _ in 0..nodes / 2 {
        world.search(&player, depth(30));
    }
    let round = |origin| {
        let requests: Vec<_> = (0..SEARCHES).map(|_| world.request(&player, depth(10))).collect();
        let start = Instant::now();
        for (request, serial) in requests.into_iter().zip(0..) {
            world.hubs[0].submit(world.now, SearchKey { origin, serial }, request);
            world.hubs[0].abort(world.now, SearchKey { origin, serial });
            assert!(world.hubs[0].actions().count() >= 3, "a start, a cancel and an end");
        }
        start.elapsed() / SEARCHES
    };
    (1..=7).map(round).min().unwrap()
}
