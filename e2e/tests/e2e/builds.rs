//! Several builds of one engine serve side by side, and each result names its own.

use std::{fs, path::Path, process::Command};

use futures_util::future::join_all;
use outpost_e2e::{TestHub, TestProcess, random_games, skip, stand_in, tool, uci_engine};
use serde_json::{Value, json};

use crate::deployment::{shipped, succeed};

pub fn build_name(engine: &Path) -> String {
    let greeting = succeed(Command::new(engine).arg("uci"));
    greeting.lines().find_map(|line| line.strip_prefix("id name ")).unwrap().to_owned()
}

fn build_of(engine: &str, mut entry: Value) -> Value {
    entry["buildOf"] = json!(engine);
    entry
}

#[tokio::test]
async fn a_client_sees_each_build_and_can_choose_and_a_review_or_job_keeps_to_one() {
    let hub = TestHub::bare(&[]).await;
    let [old, new] = ["Toy 1.5", "Toy 2"].map(|name| stand_in("toy", &["--name", name]));
    let both = build_of("toy", stand_in("older", &["--name", "Toy 1.5"]));
    let nodes = [hub.add_node("ann", &[]), hub.add_node("ann", &[])];
    let no_native = json!({ "id": "outpost", "enabled": false });
    let _first = hub.node(&nodes[0]).only(old).start().await;
    let _second = hub.node(&nodes[1]).engines(&[new, both, no_native]).start().await;
    let token = hub.add_token("ann", &["--node", &nodes[0].id, "--node", &nodes[1].id]);

    let mut wire = hub.extended_wire(Some(&token)).await;
    let listed = wire.welcome["engines"].as_array().unwrap().iter();
    let listed = Vec::from_iter(listed.map(|engine| json!([engine["id"], engine["name"]])));
    assert_eq!(
        json!(listed),
        json!([["toy", "Toy (any build)"], ["toy-1-5", "Toy 1.5"], ["toy-2", "Toy 2"]])
    );

    let (api, file) = (hub.api(Some(&token)), hub.folder().join("game.pgn"));
    fs::write(&file, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *").unwrap();
    for (engine, build) in [("toy", "Toy 1.5"), ("toy-2", "Toy 2"), ("toy-1-5", "Toy 1.5")] {
        if engine != "toy" {
            let end = wire.analyse(json!({ "engine": engine, "depth": 2 })).await.end;
            assert_eq!(end["build"], build);
        }
        let job = api
            .add(&format!("kind=review&depth=2&engine={engine}"), fs::read(&file).unwrap())
            .await;
        api.finish(&job).await;
        assert_eq!(api.lines(&job).await[0]["build"], build);
        let review = ["review", file.to_str().unwrap(), "--depth=3", "--json", "--engine", engine];
        let review: Value =
            serde_json::from_slice(&hub.outpost(Some(&token), &review).stdout).unwrap();
        assert_eq!(review["build"], build);
    }
}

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
                outpost_e2e::JobsApi::send(api.request("POST /analyse").json(&search))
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
