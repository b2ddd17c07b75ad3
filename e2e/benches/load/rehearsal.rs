//! The traffic from which `scripts/build-guided` takes its profile. It measures nothing.

use outpost_client::Query;
use outpost_e2e::{Hub, Process, random_games};
use outpost_protocol::Game;

use crate::{
    round_trip::private_node,
    town::{Town, usual_roles},
};

const NODES: usize = 100;
const SEARCHES: usize = 12_000;

/// A real node answers one client's shallow searches, amid the ordinary traffic of a small town.
pub async fn run() {
    let mut town = Town::with_nodes(Hub::bare(&[]).await, &usual_roles(NODES)).await;
    town.let_players_in().await;
    let (mut node, token) = private_node(&town.hub).await;
    let client = town.hub.client(Some(&token)).await;
    for (game, count) in random_games(1).take(SEARCHES).zip(0u32..) {
        // Some clients send a game's moves, and others only its last position.
        let game = if count % 3 == 0 { game } else { Game::new(&game.fen(), &[], false).unwrap() };
        let query = Query::of(game).engine("outpost".parse().unwrap()).depth(1 + count % 4);
        let lines = if count % 7 == 0 { 3 } else { 1 };
        client.search(query.multipv(lines).build()).finish().await.unwrap();
    }
    town.check().await;
    stop(&mut node).await;
    stop(&mut town.hub.process).await;
}

/// A program writes its profile only when it exits by itself.
async fn stop(process: &mut Process) {
    process.signal("TERM");
    assert!(process.exited().await.success());
}
