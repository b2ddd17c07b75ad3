//! The same 20,000-node searches, one after another, on a bare pipe and through a hub and a node.

use std::time::{Duration, Instant};

use outpost_client::{Client, Query};
use outpost_e2e::{TestHub, program, random_games, tool, uci_engine};
use outpost_protocol::Game;

use crate::bare_pipe::{BarePipe, HASH_MB};

const NODES: u64 = 20_000;
const ROUNDS: usize = 20;
const SEARCHES_IN_A_ROUND: usize = 50;

pub async fn run() {
    let stockfish = tool("stockfish");
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let engines = Vec::from_iter(stockfish.iter().map(|path| uci_engine("stockfish", path)));
    let _node = hub.node(&node).engines(&engines).start().await;
    let client = hub.client(Some(&hub.add_token("ann", &["--node", &node.id]))).await;

    for (id, path) in [("outpost", program("outpost-engine"))]
        .into_iter()
        .chain(stockfish.map(|path| ("stockfish", path)))
    {
        let (mut pipe, mut games) = (BarePipe::open(&path), random_games(1));
        let (mut piped, mut relayed) = (Duration::ZERO, Duration::ZERO);
        // The two take turns, so that a change in the machine's speed touches both. The first
        // round warms them.
        for round in 0..=ROUNDS {
            let batch: Vec<_> = games.by_ref().take(SEARCHES_IN_A_ROUND).collect();
            let times = (on_pipe(&mut pipe, &batch), through_hub(&client, id, &batch).await);
            if round > 0 {
                (piped, relayed) = (piped + times.0, relayed + times.1);
            }
        }
        let rate = |time: Duration| (ROUNDS * SEARCHES_IN_A_ROUND) as f64 / time.as_secs_f64();
        let ratio = piped.div_duration_f64(relayed);
        println!(
            "{id}: {:.1} searches a second on a pipe, {:.1} through the hub: {ratio:.3}",
            rate(piped),
            rate(relayed)
        );
    }
    assert_eq!(hub.metric("outpost_cache_hits_total").await, 0.0);
}

async fn through_hub(client: &Client, engine: &str, games: &[Game]) -> Duration {
    let start = Instant::now();
    for game in games {
        let query =
            Query::of(game.clone()).engine(engine.parse().unwrap()).nodes(NODES).hash(HASH_MB);
        client.search(query.build()).finish().await.unwrap().best.unwrap();
    }
    start.elapsed()
}

fn on_pipe(pipe: &mut BarePipe, games: &[Game]) -> Duration {
    let start = Instant::now();
    games.iter().for_each(|game| pipe.search(game, NODES));
    start.elapsed()
}
