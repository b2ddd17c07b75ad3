//! The hub's resident memory and CPU under ordinary traffic, at three sizes.

use std::{
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use outpost_e2e::{
    TestHub,
    crowd::{CrowdPlayer, CrowdSearchEnd},
    random_games,
};
use tokio::{task::JoinSet, time::sleep};

use crate::{
    meter,
    population::{Population, usual_roles},
};

const WARM_UP: Duration = Duration::from_secs(4);
const MEASURED: Duration = Duration::from_secs(15);

pub async fn run() {
    for nodes in [100, 500, 1000] {
        measure(nodes).await;
    }
}

async fn measure(nodes: usize) {
    let hub = TestHub::bare(&[]).await;
    let empty = meter::resident_mb(&hub.process);
    let mut population = Population::with_nodes(hub, &usual_roles(nodes)).await;
    let with_nodes = meter::resident_mb(&population.hub.process);
    fill_cache(&population).await;
    let with_cache = meter::resident_mb(&population.hub.process);
    population.connect_players().await;
    sleep(WARM_UP).await;

    let (hub, traffic) = (&population.hub, &population.traffic);
    let take =
        || [&traffic.answered, &traffic.refused, &traffic.lines].map(|it| it.swap(0, Relaxed));
    let (start, cpu_before, _) = (Instant::now(), meter::cpu(&hub.process), take());
    sleep(MEASURED / 2).await;
    // For a moment the hub then holds two directories.
    population.change_directory().await;
    sleep(MEASURED / 2).await;
    let (cpu, [answered, refused, lines]) = (meter::cpu(&hub.process) - cpu_before, take());
    let seconds = start.elapsed().as_secs_f64();

    println!(
        "{} clients and {} nodes: at most {:.0} MB ({empty:.0} empty, {with_nodes:.0} with the nodes, {with_cache:.0} with a full cache)",
        hub.metric("outpost_clients").await,
        hub.metric("outpost_nodes").await,
        meter::peak_mb(&hub.process),
    );
    println!(
        "  {:.0} searches and {:.0} info frames a second, {} slots busy, {refused} refused, {:.0}% of a core",
        answered as f64 / seconds,
        lines as f64 / seconds,
        hub.metric("outpost_slots_busy").await,
        100.0 * cpu.as_secs_f64() / seconds,
    );
    population.check().await;
}

/// A small hub would take minutes to fill its cache, which is the same size in all.
async fn fill_cache(population: &Population) {
    let mut players = JoinSet::new();
    for member in population.roster.0.iter().rev().take(50) {
        for token in &member.players[..4] {
            let mut player =
                CrowdPlayer::join(population.hub.port, token, member.household).await.unwrap();
            players.spawn(async move {
                for game in random_games(rand::random()).take(30) {
                    assert_eq!(player.search(&game, 14, 3).await, Some(CrowdSearchEnd::Answered));
                }
            });
        }
    }
    let searches = 30.0 * players.join_all().await.len() as f64;
    assert!(
        population.hub.metric("outpost_cache_entries").await < 0.9 * searches,
        "it is not full"
    );
}
