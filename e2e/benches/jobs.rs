//! How well a job uses its nodes: `cargo bench -p outpost-e2e --bench jobs [-- PART...]` with
//! `rate`, `wide`, `tree`, `bystander`, `memory` or `explorer`. It wants Linux and two idle cores.

#![allow(clippy::unwrap_used, reason = "a benchmark that fails should fail loudly")]

#[path = "network/bare_pipe.rs"]
mod bare_pipe;
#[path = "jobs/explorer.rs"]
mod explorer;
#[path = "jobs/slow_link.rs"]
mod slow_link;

use std::{
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use outpost_e2e::{JobsApi, TestHub, program, random_games, stand_in};
use outpost_protocol::Game;
use serde_json::json;
use tokio::time::sleep;

use self::{bare_pipe::BarePipe, slow_link::slow_link};

const ROUNDS: u64 = 3;
const NODES: u64 = 200_000;
const LATENCY: Duration = Duration::from_millis(150);
const SETTINGS: [(&str, &str); 2] = [("RATE_LIMITS", "off"), ("POOL_DAILY_BUDGET_MIN", "1000")];

/// Games that share no position, since each is the second half of a random one.
fn games(seed: u64) -> impl Iterator<Item = Game> {
    random_games(seed)
        .filter(|game| game.moves().len() >= 16)
        .map(|game| Game::new(&game.truncated(8).fen(), &game.uci_moves()[8..], false).unwrap())
}

fn pgn(games: impl IntoIterator<Item = Game>) -> String {
    let text = |game: Game| {
        let sans = game.truncated(0).san(&game.uci_moves());
        let moves: String = sans.iter().map(|san| format!("{san} ")).collect();
        format!("[FEN \"{}\"]\n\n{moves}*\n\n", game.start_fen())
    };
    games.into_iter().map(text).collect()
}

/// The searches of a review, shared between two engines that have already started.
fn on_bare_pipes(games: &[Game]) -> Duration {
    let pipes = [0; 2].map(|_| BarePipe::open(&program("outpost-engine")));
    let plies = |game: &Game| Vec::from_iter((0..=game.moves().len()).map(|n| game.truncated(n)));
    let (positions, start) = (Mutex::new(games.iter().flat_map(plies)), Instant::now());
    let next = || positions.lock().unwrap().next();
    thread::scope(|scope| {
        for mut pipe in pipes {
            scope.spawn(move || {
                while let Some(position) = next() {
                    pipe.ask("ucinewgame\nisready\n", "readyok");
                    pipe.search(&position, NODES);
                }
            });
        }
    });
    start.elapsed()
}

/// From sending the file until the job is done, on one private node with two cores.
async fn as_a_job(games: &[Game], latency: Option<Duration>) -> Duration {
    let hub = TestHub::bare(&SETTINGS).await;
    let node = hub.add_node("ann", &[]);
    let mut setup = hub.node(&node).set("NODE_CPUS", "2");
    if let Some(latency) = latency {
        let port = slow_link(hub.port, latency).await;
        setup = setup.set("HUB_URL", &format!("ws://127.0.0.1:{port}/link"));
    }
    let _node = setup.start().await;
    let api = hub.api(Some(&hub.add_token("ann", &["--node", &node.id])));
    let (file, start) = (pgn(games.to_vec()), Instant::now());
    let id = api.add(&format!("kind=review&nodes={NODES}"), file).await;
    loop {
        let job = api.call(&format!("GET /jobs/{id}")).await;
        if job["state"] == "done" {
            return start.elapsed();
        }
        // Asking takes time from the engines, so it is done often only near the end.
        let left = job["total"].as_u64().unwrap() - job["done"].as_u64().unwrap();
        sleep(Duration::from_millis(20 * left.clamp(1, 50))).await;
    }
}

async fn rate() {
    for round in 1..=ROUNDS {
        let games = Vec::from_iter(games(round).take(36));
        let near = as_a_job(&games, None).await;
        let piped = on_bare_pipes(&games);
        let far = as_a_job(&games, Some(LATENCY)).await;
        let [near, far] = [near, far].map(|job| piped.div_duration_f64(job));
        println!(
            "bare pipes took {piped:.1?}; a job has {near:.3} of their rate, and {far:.3} behind {LATENCY:?} each way"
        );
    }
}

/// Positions a second, from one moment when the job advances to another ten seconds later.
async fn steady_rate(api: &JobsApi, id: &str) -> f64 {
    let next_advance = async || {
        let before = api.call(&format!("GET /jobs/{id}")).await["done"].take();
        let job = api.wait_until(id, "an answer", |job| job["done"] != before).await;
        (Instant::now(), job["done"].as_f64().unwrap())
    };
    sleep(Duration::from_secs(5)).await;
    let first = next_advance().await;
    sleep(Duration::from_secs(10)).await;
    let last = next_advance().await;
    (last.1 - first.1) / (last.0 - first.0).as_secs_f64()
}

async fn wide(most: u32, query: &str, file: String) {
    let mut rates = Vec::new();
    for slots in [1, most] {
        let hub = TestHub::bare(&SETTINGS).await;
        let mut nodes = Vec::new();
        for _ in 0..slots {
            let node = hub.node(&hub.add_node("hub", &["--pool", "--trusted"])).pool();
            nodes.push(node.only(stand_in("toy", &["--wait-ms=500"])));
        }
        let _running = futures_util::future::join_all(nodes.iter().map(|it| it.start())).await;
        hub.wait_for_metric("outpost_pool_slots", slots).await;
        let api = hub.api(Some(&hub.add_token("ann", &["--pool"])));
        let id = api.add(query, file.clone()).await;
        rates.push(steady_rate(&api, &id).await);
    }
    let (one, many) = (rates[0], rates[1]);
    println!(
        "{query}, with engines that only wait: {one:.2} positions a second on 1 slot, {many:.1} on {most}: {:.1} times",
        many / one
    );
}

/// The median and the 95th percentile of the time to a first line.
async fn first_lines(hub: &TestHub, seed: u64) -> [Duration; 2] {
    let mut wire = hub.extended_wire(Some(&hub.add_token("bob", &["--pool"]))).await;
    let mut times = Vec::new();
    for game in random_games(seed).take(100) {
        let start = Instant::now();
        wire.start(json!({ "fen": game.fen(), "nodes": 20_000 })).await;
        wire.receive_a("info").await;
        times.push(start.elapsed());
        wire.receive_a("bestmove").await;
        sleep(Duration::from_millis(30)).await;
    }
    times.sort();
    [times[49], times[94]]
}

async fn bystander() {
    let hub = TestHub::bare(&SETTINGS).await;
    let _node = hub.node(&hub.add_node("hub", &["--pool", "--trusted"])).pool().start().await;
    hub.wait_for_metric("outpost_pool_slots", 1).await;
    let api = hub.api(Some(&hub.add_token("ann", &["--pool"])));
    for round in 1..=ROUNDS {
        let quiet = first_lines(&hub, 100 + round).await;
        let id = api.add("kind=review&nodes=5000000", pgn(games(round).take(20))).await;
        hub.wait_for_metric("outpost_slots_busy", 1).await;
        let full = first_lines(&hub, 200 + round).await;
        api.call(&format!("DELETE /jobs/{id}")).await;
        hub.wait_for_metric("outpost_searches", 0).await;
        let ratios = [0, 1].map(|n| full[n].div_duration_f64(quiet[n]));
        println!(
            "a first line, median and 95th percentile: {quiet:.2?} in a quiet pool, {full:.2?} in a full one: {ratios:.2?}"
        );
    }
}

async fn memory() {
    for count in [1000, 10_000] {
        let hub = TestHub::bare(&SETTINGS).await;
        let node = hub.add_node("ann", &[]);
        let _node = hub.node(&node).set("NODE_CPUS", "2").only(stand_in("toy", &[])).start().await;
        let api = hub.api(Some(&hub.add_token("ann", &["--node", &node.id])));
        let job =
            api.finish(&api.add("kind=review&depth=1", pgn(games(1).take(count))).await).await;
        let status = std::fs::read_to_string(format!("/proc/{}/status", hub.process.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
        let cached = hub.metric("outpost_cache_entries").await;
        println!(
            "{count} games, {} positions: the hub peaked at {peak}, with {cached} results cached",
            job["total"]
        );
    }
}

#[tokio::main]
async fn main() {
    let parts: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if wants("rate") {
        rate().await;
    }
    if wants("wide") {
        wide(200, "kind=review&depth=1", pgn(games(1).take(1000))).await;
    }
    if wants("tree") {
        wide(64, "kind=tree&depth=1&positions=20000", String::new()).await;
    }
    if wants("explorer") {
        explorer::run().await;
    }
    if wants("bystander") {
        bystander().await;
    }
    if wants("memory") {
        memory().await;
    }
}
