//! How long 1,000 nodes take to serve again, while 10,000 clients come back too.

use std::time::{Duration, Instant};

use outpost_e2e::{
    Hub,
    crowd::{Ending, Player, Role},
    random_games,
};
use tokio::{task::JoinSet, time::sleep};

use crate::town::{Town, usual_roles};

/// Long enough for a node to take its link for sound, as it would after days.
const UPTIME: Duration = Duration::from_secs(6);

/// Long enough for the nodes' backoff to reach its longest.
const OUTAGE: Duration = Duration::from_secs(30);

pub async fn run() {
    let mut town = busy_town(&usual_roles(1000)).await;
    for (name, signal, outage) in [
        ("SIGTERM", "TERM", Duration::ZERO),
        ("SIGKILL", "KILL", Duration::ZERO),
        ("SIGKILL and 30 s away", "KILL", OUTAGE),
    ] {
        restart(&mut town, name, signal, outage).await;
    }
    drop(town);
    let mut town = busy_town(&[(Role::Trusted, 1000)]).await;
    restart(&mut town, "SIGKILL, with every node trusted", "KILL", Duration::ZERO).await;
}

async fn busy_town(roles: &[(Role, usize)]) -> Town {
    let mut town = Town::with_nodes(Hub::bare(&[]).await, roles).await;
    town.let_players_in().await;
    town
}

async fn restart(town: &mut Town, name: &str, signal: &str, outage: Duration) {
    sleep(UPTIME).await;
    if !outage.is_zero() {
        town.hub.process.signal(signal);
        sleep(outage).await;
    }
    let start = Instant::now();
    town.hub.restart(signal).await;
    town.roster.wait_until_serving(&town.hub).await;
    let nodes_back = start.elapsed();
    town.wait_for_players().await;
    let players_back = start.elapsed();
    search_for_every_member(town).await;
    town.check().await;
    println!(
        "{name}: every node serves after {nodes_back:.1?}, and every client is back after {players_back:.1?}"
    );
}

/// Shows that what the hub counts as serving does serve.
async fn search_for_every_member(town: &Town) {
    let mut searches = JoinSet::new();
    for (member, game) in town.roster.0.iter().zip(random_games(rand::random())) {
        let player = Player::join(town.hub.port, &member.players[0], member.household).await;
        searches.spawn(async move { player?.search(&game, 5, 1).await });
        while let Some(ending) = searches.try_join_next() {
            assert_eq!(ending.unwrap(), Some(Ending::Answered));
        }
    }
    assert!(searches.join_all().await.iter().all(|it| *it == Some(Ending::Answered)));
}
