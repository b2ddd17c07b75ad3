//! What 1,000 nodes and 10,000 clients cost while nobody searches, and what a change to the
//! directory adds.

use std::time::{Duration, Instant};

use outpost_e2e::{TestHub, crowd::CrowdPlayer};
use tokio::{task::JoinSet, time::sleep};

use crate::{
    meter,
    population::{Population, usual_roles},
};

/// Every client is pinged once in this time.
const MEASURED: Duration = Duration::from_secs(30);
const CHANGES: u32 = 10;

pub async fn run() {
    let population = Population::with_nodes(TestHub::bare(&[]).await, &usual_roles(1000)).await;
    let mut players = JoinSet::new();
    for (token, household) in population.roster.players() {
        let mut player = CrowdPlayer::join(population.hub.port, &token, household).await.unwrap();
        players.spawn(async move { player.think(10 * MEASURED).await });
    }
    let cpu = || meter::cpu(&population.hub.process);

    let before = cpu();
    sleep(MEASURED).await;
    let idle = (cpu() - before).div_duration_f64(MEASURED);

    let (start, before) = (Instant::now(), cpu());
    for _ in 0..CHANGES {
        population.change_directory().await;
        sleep(Duration::from_secs(1)).await;
    }
    let change = (cpu() - before).saturating_sub(start.elapsed().mul_f64(idle)) / CHANGES;
    assert!(players.try_join_next().is_none(), "a client was dropped");
    println!(
        "Idle: {:.1}% of a core. A change to the directory: {change:.0?} of CPU",
        100.0 * idle
    );
}
