//! Times hits on the result store, and reads the hub's memory, as the store grows.
//!
//! `cargo bench -p outpost-e2e --bench results -- [RESULTS]...` (a thousand and a million unless
//! told). A thousand are real; the rest are copies of one of them under random keys. The hub is
//! restarted before each round, and the node is paused during it, so only the store can answer.
#![allow(clippy::unwrap_used)]

#[expect(dead_code, reason = "the load benchmark uses the rest")]
#[path = "load/meter.rs"]
mod meter;

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use outpost_e2e::{TestHub, eventually, random_games};
use serde_json::json;
use sqlx::{Connection, Executor, SqliteConnection};

const REAL: usize = 1000;
const DEPTH: u32 = 6;
const ROUNDS: usize = 3;

/// Asks for each position once, and gives the times, shortest first.
async fn ask_all(hub: &TestHub, fens: &BTreeSet<String>) -> Vec<Duration> {
    let (mut wire, mut times) = (hub.extended_wire(None).await, Vec::new());
    for fen in fens {
        let start = Instant::now();
        wire.analyse(json!({ "fen": fen, "depth": DEPTH })).await.best();
        times.push(start.elapsed());
    }
    times.sort();
    times
}

async fn connect(hub: &TestHub) -> SqliteConnection {
    let file = hub.folder().join("hub.sqlite");
    SqliteConnection::connect(&format!("sqlite://{}", file.display())).await.unwrap()
}

async fn count(database: &mut SqliteConnection) -> i64 {
    sqlx::query_scalar("SELECT COUNT(*) FROM results").fetch_one(database).await.unwrap()
}

async fn fill(hub: &TestHub, rows: i64) -> i64 {
    let mut database = connect(hub).await;
    database.execute("PRAGMA synchronous = OFF; PRAGMA cache_size = -300000").await.unwrap();
    let copies = "WITH RECURSIVE copies (n) AS (SELECT 1 WHERE $1 > 0 UNION ALL SELECT n + 1 FROM copies WHERE n < $1)
        INSERT INTO results SELECT randomblob(32), owner_kind, owner, producer, witness,
            verification, depth, nodes, bytes, used_at, body
        FROM copies, (SELECT * FROM results LIMIT 1)";
    let missing = rows - count(&mut database).await;
    sqlx::query(copies).bind(missing).execute(&mut database).await.unwrap();
    let finish = "UPDATE result_total SET bytes = (SELECT SUM(bytes) FROM results); PRAGMA wal_checkpoint(TRUNCATE)";
    database.execute(finish).await.unwrap();
    let rows = count(&mut database).await;
    database.close().await.unwrap();
    rows
}

#[tokio::main]
async fn main() {
    let asked: Vec<i64> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let settings = [("DATABASE_URL", ""), ("RATE_LIMITS", "off"), ("RESULT_STORE_MB", "100000")];
    let mut hub = TestHub::bare(&settings).await;
    let node = hub.node(&hub.add_node("ann", &["--pool", "--trusted"])).pool().start().await;
    // Without its move number, so that each is a question of its own.
    let position = |fen: String| fen.rsplit_once(' ').unwrap().0.to_owned();
    let (mut games, mut fens) = (random_games(1), BTreeSet::new());
    while fens.len() < REAL {
        fens.insert(position(games.next().unwrap().fen()));
    }
    hub.wait_for_metric("outpost_pool_nodes", 1).await;
    ask_all(&hub, &fens).await;
    let mut database = connect(&hub).await;
    eventually("the results to be stored", async || count(&mut database).await == REAL as i64)
        .await;
    database.close().await.unwrap();

    for rows in if asked.is_empty() { vec![1000, 1_000_000] } else { asked } {
        hub.process.signal("TERM");
        let rows = fill(&hub, rows).await;
        let megabytes = hub.folder().join("hub.sqlite").metadata().unwrap().len() / 1_000_000;
        println!("{rows} results, in a file of {megabytes} MB");
        for _ in 0..ROUNDS {
            hub.restart("TERM").await;
            hub.wait_for_metric("outpost_pool_nodes", 1).await;
            node.signal("STOP");
            let times = ask_all(&hub, &fens).await;
            node.signal("CONT");
            let (hits, memory) =
                (hub.metric("outpost_cache_hits_total").await, meter::resident_mb(&hub.process));
            let (median, slow) = (times[REAL / 2], times[REAL * 95 / 100]);
            println!(
                "  {hits} hits of {REAL}: median {median:.0?}, 95th percentile {slow:.0?}; hub {memory:.1} MB"
            );
        }
    }
}
