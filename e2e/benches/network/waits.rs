//! How long people wait when a node is lost or crowded, on the native engine.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use outpost_e2e::{RawSocket, TestHub, random_games};
use serde_json::json;

pub async fn run() {
    println!("restart after a kill: {:.1?}", failover("KILL").await);
    println!("restart after a silent cut: {:.1?}", failover("STOP").await);
    println!(
        "an owner's first line on a node that the pool has filled: {:.1?}",
        preemption().await
    );
    println!("another operator's first line behind a flood from 100 tokens: {:.1?}", flood().await);
    println!("the last first line of 30 students on 4 slots: {:.1?}", class().await);
}

async fn first_line(wire: &mut RawSocket) -> Duration {
    let start = Instant::now();
    let game = random_games(rand::random()).next().unwrap();
    wire.start(json!({ "fen": game.fen() })).await;
    wire.receive_a("info").await;
    start.elapsed()
}

async fn failover(signal: &str) -> Duration {
    let hub = TestHub::bare(&[]).await;
    let nodes = [0; 2].map(|_| hub.add_node("ann", &["--pool", "--trusted"]));
    let first = hub.node(&nodes[0]).pool().start().await;
    let mut wire = hub.wire(None).await;
    first_line(&mut wire).await;
    let _second = hub.node(&nodes[1]).pool().start().await;

    first.signal(signal);
    let start = Instant::now();
    // The hub repeats the last line once as it fails over, and again for the new run's first.
    let (mut last, mut repeats) = (json!(null), 0);
    while repeats < 2 {
        let line = wire.receive_a("info").await;
        repeats += u32::from(line == last);
        last = line;
    }
    start.elapsed()
}

async fn preemption() -> Duration {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let _node = hub.node(&node).pool().start().await;
    let mut owner = hub.wire(Some(&hub.add_token("ann", &["--node", &node.id]))).await;
    let mut guest = hub.wire(None).await;
    first_line(&mut guest).await;
    first_line(&mut owner).await
}

async fn wires(hub: &TestHub, count: usize, flags: &[&str]) -> Vec<RawSocket> {
    let tokens: Vec<_> = (0..count).map(|_| hub.add_token("ann", flags)).collect();
    join_all(tokens.iter().map(|token| hub.wire(Some(token)))).await
}

async fn flood() -> Duration {
    let hub = TestHub::start(&[]).await;
    let mut other = hub.wire(Some(&hub.add_token("bob", &["--pool"]))).await;
    let mut flooders = wires(&hub, 100, &["--pool"]).await;
    for wire in &mut flooders {
        wire.start(json!({})).await;
    }
    hub.wait_for_metric("outpost_queue_depth", 97).await;
    first_line(&mut other).await
}

async fn class() -> Duration {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let _node = hub.node(&node).set("NODE_CPUS", "4").start().await;
    let mut students = wires(&hub, 30, &["--node", &node.id]).await;
    join_all(students.iter_mut().map(first_line)).await.into_iter().max().unwrap()
}
