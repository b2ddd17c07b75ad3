//! The dispatcher at full size, in simulation: `cargo bench -p outpost-hub --bench pool`.
//! A number after `--` is the seed, and `hubs` spreads the nodes over ten hubs.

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

use crate::world::{Machine, World, depth};

fn main() -> ExitCode {
    let seed = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let [small, large] = [100, 1000].map(cost_of_choosing);
    let ratio = large.div_duration_f64(small);
    println!(
        "placing and withdrawing a search: {small:.2?} among 100 nodes, {large:.2?} among 1,000: {ratio:.2} times\n"
    );

    let hubs = if std::env::args().any(|argument| argument == "hubs") { 10 } else { 1 };
    let findings = crowd::run(seed, hubs, 1000, 1_000_000);
    println!("1,000 nodes on {hubs} hub(s), seed {seed}: {findings}");
    let holds = (findings.lost, findings.answered_twice, findings.honest_convicted) == (0, 0, 0)
        && findings.caught_in_time() >= 0.95
        && findings.replay_share <= 0.08;
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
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
