//! Two real versions of Stockfish in one pool. It is a program of its own so that it runs alone: an
//! exam refuses an engine that a busy machine slows, and this one is slow already.

#![allow(clippy::unwrap_used, reason = "test helpers fail their test by panicking")]

use std::process::Command;

use futures_util::future::join_all;
use outpost_e2e::{
    JobsApi, TestHub, TestProcess, build_name, build_of, random_games, shipped, skip, succeed,
    tool, uci_engine,
};
use serde_json::json;

/// The memory of a node's engines, in MB.
fn engines_mb(node: &TestProcess) -> u64 {
    let listed = succeed(Command::new("ps").args(["-o", "rss=", "--ppid", &node.id().to_string()]));
    listed.split_whitespace().map(|kb| kb.parse::<u64>().unwrap()).sum::<u64>() / 1024
}

/// `OUTPOST_AUDITS` sets how many searches there are.
#[tokio::test]
async fn stockfish_19_as_webassembly_and_the_systems_own_serve_one_pool() {
    let (Some(system), Some(node_js)) = (tool("stockfish"), tool("node")) else { return };
    let script = shipped("portal/board/node_modules/stockfish/bin/stockfish-19-single.js");
    if !script.is_file() {
        return skip("`npm ci` has not been run in portal/board");
    }
    let mut nineteen = uci_engine("stockfish", &node_js);
    nineteen["args"] = json!([script]);
    let mut second_build = build_of("stockfish", nineteen.clone());
    second_build["id"] = json!("nineteen");
    let (older, no_native) =
        (uci_engine("stockfish", &system), json!({ "id": "outpost", "enabled": false }));

    let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
    let setup = |operator, flags| {
        hub.node(&hub.add_node(operator, flags)).pool().set("NODE_MEMORY_MB", "1000")
    };
    let trusted =
        setup("hub", &["--pool", "--trusted"]).engines(&[older.clone(), second_build, no_native]);
    let setups =
        [trusted, setup("ann", &["--pool"]).only(older), setup("bob", &["--pool"]).only(nineteen)];
    let nodes = join_all(setups.iter().map(|setup| setup.start())).await;
    join_all(nodes.iter().map(|node| node.wait_for("Serving the pool"))).await;

    let (passed, mut games) = (r#"outpost_audits_total{verdict="passed"}"#, random_games(19));
    let wanted: f64 = std::env::var("OUTPOST_AUDITS").map_or(30.0, |count| count.parse().unwrap());
    let (api, builds) = (hub.api(None), [build_name(&system), "Stockfish 19".to_owned()]);
    let before = hub.metric(passed).await;
    while hub.metric(passed).await < before + wanted {
        // Three of a build at once, so that its volunteer gets some.
        for build in &builds {
            let engine = build.to_lowercase().replace([' ', '.'], "-");
            let ask = |fen| {
                let search = json!({ "fen": fen, "engine": engine, "nodes": 5000, "verify": true });
                JobsApi::send(api.request("POST /analyse").json(&search))
            };
            for (_, answer) in join_all(games.by_ref().take(3).map(|game| ask(game.fen()))).await {
                assert_eq!(
                    (&answer["build"], &answer["verification"]),
                    (&json!(build), &json!("trusted")),
                    "{answer}"
                );
            }
        }
    }
    for verdict in ["convicted", "unrepeatable", "inconclusive"] {
        assert_eq!(hub.metric(&passed.replace("passed", verdict)).await, 0.0, "{verdict}");
    }
    let used = Vec::from_iter(nodes.iter().map(engines_mb));
    println!("{} replays agreed; the engines hold {used:?} MB", hub.metric(passed).await - before);
    assert!(used.iter().all(|&mb| mb <= 1000), "{used:?}");

    let cramped =
        setups[2].clone().set("NODE_MEMORY_MB", "144").command().arg("check").output().unwrap();
    let report = String::from_utf8(cramped.stdout).unwrap();
    assert!(report.contains("MB for one search, and NODE_MEMORY_MB is 144"), "{report}");
}
