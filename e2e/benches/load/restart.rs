//! How long 1,000 nodes take to serve again, while 10,000 clients come back too.

use std::time::{Duration, Instant};

use outpost_e2e::{
    TestHub,
    crowd::{CrowdPlayer, CrowdRole, CrowdSearchEnd},
    random_games,
};
use tokio::{task::JoinSet, time::sleep};

use crate::population::{Population, usual_roles};

/// Long enough for a node to take its link for sound, as it would after days.
const UPTIME: Duration = Duration::from_secs(6);

/// Long enough for the nodes' backoff to reach its longest.
const OUTAGE: Duration = Duration::from_secs(30);

pub async fn run() {
    let mut population = busy_population(&usual_roles(1000)).await;
    for (name, signal, outage) in [
        ("SIGTERM", "TERM", Duration::ZERO),
        ("SIGKILL", "KILL", Duration::ZERO),
        ("SIGKILL and 30 s away", "KILL", OUTAGE),
    ] {
        restart(&mut population, name, signal, outage).await;
    }
    drop(population);
    let mut population = busy_population(&[(CrowdRole::Trusted, 1000)]).await;
    restart(&mut population, "SIGKILL, with every node trusted", "KILL", Duration::ZERO).await;
}

async fn busy_population(roles: &[(CrowdRole, usize)]) -> Population {
    let mut population = Population::with_nodes(TestHub::bare(&[]).await, roles).await;
    population.connect_players().await;
    population
}

async fn restart(population: &mut Population, name: &str, signal: &str, outage: Duration) {
    sleep(UPTIME).await;
    if !outage.is_zero() {
        population.hub.process.signal(signal);
        sleep(outage).await;
    }
    let start = Instant::now();
    population.hub.restart(signal).await;
    population.roster.wait_until_serving(&population.hub).await;
    let nodes_back = start.elapsed();
    population.wait_for_players().await;
    let players_back = start.elapsed();
    search_for_every_member(population).await;
    population.check().await;
    println!(
        "{name}: every node serves after {nodes_back:.1?}, and every client is back after {players_back:.1?}"
    );
}

/// Shows that what the hub counts as serving does serve.
async fn search_for_every_member(population: &Population) {
    let mut searches = JoinSet::new();
    for (member, game) in population.roster.0.iter().zip(random_games(rand::random())) {
        let player =
            CrowdPlayer::join(population.hub.port, &member.players[0], member.household).await;
        searches.spawn(async move { player?.search(&game, 5, 1).await });
        while let Some(ending) = searches.try_join_next() {
            assert_eq!(ending.unwrap(), Some(CrowdSearchEnd::Answered));
        }
    }
    assert!(searches.join_all().await.iter().all(|it| *it == Some(CrowdSearchEnd::Answered)));
}
