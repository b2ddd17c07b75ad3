//! What it costs that hubs act as one: a forwarded search, and knowing of another hub's nodes.

use std::time::{Duration, Instant};

use outpost_client::Query;
use outpost_e2e::{Nats, Postgres, TestHub, eventually, random_games};
use tokio::time::sleep;

use crate::{
    meter,
    population::{Population, usual_roles},
    relay::{FRAMES_IN_A_ROUND, Streams},
};

const MEASURED: Duration = Duration::from_secs(15);
const SEARCHES: u32 = 1000;

pub async fn run() {
    let (Some(postgres), Some(nats)) = (Postgres::shared(), Nats::start().await) else { return };
    let two_hubs = async || {
        let settings = [("DATABASE_URL", &*postgres.new_database()), ("NATS_URL", &*nats.url())];
        let hubs = [TestHub::bare(&settings).await, TestHub::bare(&settings).await];
        for hub in &hubs {
            hub.wait_for_metric("outpost_peers", 1).await;
        }
        hubs
    };
    search_times(two_hubs().await).await;
    for count in [10, 1000] {
        frames(two_hubs().await, &nats, count).await;
    }
    idle_peer(two_hubs().await, postgres, &nats).await;
}

async fn search_times([clients, nodes]: [TestHub; 2]) {
    let node = nodes.add_node("ann", &[]);
    let token = nodes.add_token("ann", &["--node", &node.id]);
    let _node = nodes.node(&node).start().await;
    let is_offered = async || clients.wire(Some(&token)).await.welcome["engines"][0].is_object();
    eventually("news of the node", is_offered).await;
    for (name, hub) in [("At the node's own hub", &nodes), ("Forwarded", &clients)] {
        let client = hub.client(Some(&token)).await;
        let start = Instant::now();
        for game in random_games(rand::random()).take(SEARCHES as usize) {
            let query = Query::of(game).engine("outpost".parse().unwrap()).depth(1);
            client.search(query.build()).finish().await.unwrap();
        }
        println!("{name}: {:.1?} for a search of depth 1", start.elapsed() / SEARCHES);
    }
}

async fn frames([clients, nodes]: [TestHub; 2], nats: &Nats, count: usize) {
    let mut streams = Streams::through_hubs(&clients, &nodes, count).await;
    // For news of the last node to cross.
    sleep(Duration::from_secs(1)).await;
    let processes = [&clients.process, &nodes.process, &nats.process];
    streams.round(processes).await;
    let cpu = streams.round(processes).await;
    let [clients, nodes, nats] = cpu.map(|cpu| cpu.as_secs_f64() * 1e6 / FRAMES_IN_A_ROUND as f64);
    println!(
        "{count} forwarded searches at once, µs of CPU for a frame: {clients:.1} at the client's hub, {nodes:.1} at the node's, {nats:.1} in NATS"
    );
}

/// One hub has 1,000 nodes and 10,000 clients, and the other only hears of them.
async fn idle_peer([busy, idle]: [TestHub; 2], postgres: &Postgres, nats: &Nats) {
    let empty = meter::resident_mb(&idle.process);
    let mut population = Population::with_nodes(busy, &usual_roles(1000)).await;
    population.connect_players().await;
    sleep(Duration::from_secs(4)).await;
    let cpu = || {
        let [busy, idle, nats] =
            [&population.hub.process, &idle.process, &nats.process].map(meter::cpu);
        [busy, idle, nats, meter::family_cpu(postgres.id())]
    };
    let (start, before) = (Instant::now(), cpu());
    sleep(MEASURED).await;
    let (after, time) = (cpu(), start.elapsed());
    let [busy, peer, nats, postgres] =
        std::array::from_fn(|at| 100.0 * (after[at] - before[at]).div_duration_f64(time));
    println!(
        "Ordinary traffic at one hub, % of a core: {busy:.1} there, {peer:.1} at the other, {nats:.1} in NATS, {postgres:.1} in PostgreSQL"
    );
    let grown = meter::resident_mb(&idle.process) - empty;
    println!("  the other hub has grown by {grown:.1} MB");
    population.check().await;
}
