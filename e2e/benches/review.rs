//! How much faster a game is reviewed across nodes than by one local engine.
//!
//! `cargo bench -p outpost-e2e --bench review [-- PART...]` with `private`, `pool`, `wide` or
//! `memory`. It wants two idle cores.

#![allow(clippy::unwrap_used, reason = "a benchmark that fails should fail loudly")]

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use outpost_client::{Client, ReviewQuery};
use outpost_e2e::{Credential, TestHub, eventually, program, random_games, stand_in};
use outpost_protocol::{Game, shakmaty::san::SanPlus};

/// The first 40 moves of Fischer against Spassky, Reykjavik 1972, game 6.
const GAME: &str = "c4 e6 Nf3 d5 d4 Nf6 Nc3 Be7 Bg5 O-O e3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5 \
    Rc1 Be6 Qa4 c5 Qa3 Rc8 Bb5 a6 dxc5 bxc5 O-O Ra7 Be2 Nd7 Nd4 Qf8 Nxe6 fxe6 e4 d4 f4 Qe7 e5 Rb8 \
    Bc4 Kh8 Qh3 Nf8 b3 a5 f5 exf5 Rxf5 Nh7 Rcf1 Qd8 Qg3 Re7 h4 Rbb7 e6 Rbc7 Qe5 Qe8 a4 Qd8 R1f2 Qe8 \
    R2f3 Qd8 Bd3 Qe8 Qe4 Nf6 Rxf6 gxf6 Rxf6 Kg8 Bc4 Kh8";
const NODES: u64 = 200_000;
const ROUNDS: u64 = 3;
const WAITING_NODES: usize = 40;
const WAIT: &str = "--wait-ms=250";

fn game() -> Game {
    let mut game = Game::default();
    for san in GAME.split(' ') {
        let m = san.parse::<SanPlus>().unwrap().san.to_move(game.position()).unwrap();
        game.play(game.spell(m)).unwrap();
    }
    game
}

/// The searches of a review, in turn, on a pipe to one engine that has already started.
fn locally(engine: &mut Command, nodes: u64) -> Duration {
    let mut child = engine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut ask = |commands: String, answer: &str| {
        input.write_all(commands.as_bytes()).unwrap();
        output.find(|line| line.starts_with(answer)).unwrap();
    };
    ask("uci\nsetoption name Hash value 16\nisready\n".to_owned(), "readyok");
    let (game, started) = (game(), Instant::now());
    for position in (0..=game.moves().len()).map(|ply| game.truncated(ply).recent(0)) {
        let moves: String = position.uci_moves().iter().map(|uci| format!(" {uci}")).collect();
        let fen = position.start_fen();
        ask(format!("ucinewgame\nposition fen {fen} moves{moves}\ngo nodes {nodes}\n"), "bestmove");
    }
    let elapsed = started.elapsed();
    drop(input);
    child.wait().unwrap();
    elapsed
}

async fn remotely(client: &Client, nodes: u64) -> Duration {
    let started = Instant::now();
    client.review(ReviewQuery::of(game()).nodes(nodes).build()).finish().await.unwrap();
    started.elapsed()
}

/// Prints the round with the median ratio, and the range of all.
fn report(what: &str, mut rounds: Vec<(Duration, Duration)>) {
    let ratio = |&(local, remote): &(Duration, Duration)| local.div_duration_f64(remote);
    rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let median @ (local, remote) = rounds[rounds.len() / 2];
    let (least, most) = (ratio(&rounds[0]), ratio(&rounds[rounds.len() - 1]));
    println!(
        "{what}: {:.2}x ({least:.2} to {most:.2}); {remote:.3?} against {local:.3?}",
        ratio(&median)
    );
}

/// A new token each time, since a token's own results are cached.
async fn new_player(hub: &TestHub, nodes: &[Credential]) -> Client {
    let flags: Vec<_> = nodes.iter().flat_map(|node| ["--node", &node.id]).collect();
    hub.client(Some(&hub.add_token("ann", &flags))).await
}

async fn private() {
    let hub = TestHub::bare(&[]).await;
    let nodes = [hub.add_node("ann", &[]), hub.add_node("ann", &[])];
    let _running = (hub.node(&nodes[0]).start().await, hub.node(&nodes[1]).start().await);
    let (mut first, mut repeated, mut ceiling) = (Vec::new(), Vec::new(), Vec::new());
    let native = || locally(&mut Command::new(program("outpost-engine")), NODES);
    for _ in 0..ROUNDS {
        let client = new_player(&hub, &nodes).await;
        let local = native();
        first.push((local, remotely(&client, NODES).await));
        repeated.push((local, remotely(&client, NODES).await));
        let both = thread::scope(|scope| {
            let other = scope.spawn(native);
            native() + other.join().unwrap()
        });
        ceiling.push((local, both / 4));
    }
    report("the most that two cores give now: two local engines, a game each", ceiling);
    report("two one-core private nodes", first);
    report("the same review again", repeated);
}

/// The time runs until the last replay has finished.
async fn pool() {
    let hub = TestHub::bare(&[]).await;
    let _trusted = hub.node(&hub.add_node("hub", &["--pool", "--trusted"])).pool().start().await;
    let _volunteer = hub.node(&hub.add_node("bob", &["--pool"])).pool().start().await;
    hub.wait_for_metric("outpost_pool_slots", 2).await;
    let client = hub.client(Some(&hub.add_token("ann", &["--pool"]))).await;
    let audited =
        || eventually("the audits", async || hub.metric("outpost_audit_backlog").await == 0.0);
    let mut rounds = Vec::new();
    // The pool's cache serves everyone, so each round asks for more than the last.
    for nodes in (0..=ROUNDS).map(|round| NODES + round * NODES / 100) {
        audited().await;
        let local = locally(&mut Command::new(program("outpost-engine")), nodes);
        let (started, hits) = (Instant::now(), hub.metric("outpost_cache_hits_total").await);
        remotely(&client, nodes).await;
        audited().await;
        rounds.push((local, started.elapsed()));
        assert_eq!(hub.metric("outpost_cache_hits_total").await, hits, "the cache helped");
    }
    let later = rounds.split_off(1);
    report("the pool, one trusted node and a new volunteer, with audits", rounds);
    report("the pool, the volunteer's next three games, with audits", later);
}

async fn wide() {
    let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
    let nodes: Vec<_> = (0..WAITING_NODES).map(|_| hub.add_node("ann", &[])).collect();
    let setups: Vec<_> =
        nodes.iter().map(|node| hub.node(node).only(stand_in("toy", &[WAIT]))).collect();
    let _running = join_all(setups.iter().map(|setup| setup.start())).await;
    let local = locally(Command::new(program("stand-in")).arg(WAIT), NODES);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push((local, remotely(&new_player(&hub, &nodes).await, NODES).await));
    }
    report("40 private nodes whose engines only wait", rounds);
}

/// The peak memory of `outpost review` after 1,000 games and after 10,000 of one stream.
async fn memory() {
    let hub = TestHub::start(&[]).await;
    let mut command = hub.client_command("outpost", None);
    command.args(["review", "--depth=1", "--json", "--output"]).arg(hub.folder().join("out.pgn"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let games: Vec<_> = random_games(1).take(50).collect();
    // More than are measured, so that the program is still running; the clocks make each differ.
    thread::spawn(move || {
        games.iter().cycle().zip(0..20_000).try_for_each(|(game, number)| {
            let moves: String = game.uci_moves().iter().map(|uci| format!("{uci} ")).collect();
            write!(input, "[Round \"{number}\"]\n\n{moves}{{[%clk {number}]}} *\n\n")
        })
    });
    let mut reviews = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut done = 0;
    for count in [1000, 10_000] {
        reviews.nth(count - done - 1).unwrap().unwrap();
        done = count;
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        println!("peak memory after {count} games: {}", peak.trim());
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[tokio::main]
async fn main() {
    let parts: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if wants("private") {
        private().await;
    }
    if wants("pool") {
        pool().await;
    }
    if wants("wide") {
        wide().await;
    }
    if wants("memory") && cfg!(target_os = "linux") {
        memory().await;
    }
}
