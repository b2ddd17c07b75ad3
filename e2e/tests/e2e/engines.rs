//! What an engine says reaches its user, and what it cannot do is said.

use std::fs;

use outpost_e2e::{
    Credential, FaultSwitch, TestHub, TestProcess, stand_in, test_data, tool, uci_engine,
};
use serde_json::{Value, json};

use crate::bridges::{gui::Gui, private_node};

/// Maia's runner is this close to Lc0.
const POLICY_TOLERANCE: f64 = 0.001;

/// A private node whose engine answers every `go` with `lines`.
async fn node_that_says(hub: &TestHub, lines: &[&str]) -> (TestProcess, Credential) {
    let (node, player) = private_node(hub);
    let switch = FaultSwitch::new(hub, "script");
    let fault = format!("--fault=say:{}", lines.join(";"));
    let process = node.only(stand_in("toy", &[&fault, "--when", switch.path()])).start().await;
    switch.turn_on();
    (process, player)
}

/// All that `outpost` prints.
fn printed(hub: &TestHub, player: Option<&Credential>, arguments: &[&str]) -> String {
    let output = hub.outpost(player, arguments);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[tokio::test]
async fn a_private_search_ends_with_the_engines_move_and_its_latest_lines() {
    let hub = TestHub::bare(&[]).await;
    let lines = [
        "info depth 7 score cp 10 nodes 100 pv e2e4",
        "info depth 6 score cp 25 nodes 900 pv d2d4 d7d5",
        "bestmove c2c4 ponder e7e5",
    ];
    let (_node, player) = node_that_says(&hub, &lines).await;
    let answer = hub.wire(Some(&player)).await.analyse(json!({ "movetime": 9000 })).await;
    assert_eq!((answer.depths(), &answer.lines[1]["nodes"]), (vec![7, 6], &json!(900)));
    assert_eq!(answer.end["bestMove"], json!({ "move": "c2c4", "ponder": "e7e5" }));
}

#[tokio::test]
async fn a_stopped_private_search_ends_with_the_engines_move_too() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let script = "while read -r line; do case $line in
        uci) echo uciok ;; isready) echo readyok ;; stop) echo bestmove d2d4 ;;
        'go infinite') echo info depth 5 score cp 9 pv e2e4 ;; go*) echo bestmove ;;
    esac; done";
    let engine = json!({ "id": "torn", "binary": "/bin/sh", "args": ["-c", script] });
    let _node = node.only(engine).start().await;
    let mut wire = hub.wire(Some(&player)).await;
    wire.start(json!({})).await;
    wire.receive_a("info").await;
    wire.stop().await;
    assert_eq!(wire.finish().await.best(), "d2d4");
}

#[tokio::test]
async fn stockfish_keeps_its_vote_among_threads_in_a_timed_search() {
    let Some(stockfish) = tool("stockfish") else { return };
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let log = hub.folder().join("commands");
    let arguments = ["--wrap", stockfish.to_str().unwrap(), "--log", log.to_str().unwrap()];
    let _node = node.set("NODE_CPUS", "2").only(stand_in("stockfish", &arguments)).start().await;
    let timed = json!({ "movetime": 150, "threads": 2 });
    hub.wire(Some(&player)).await.analyse(timed).await.best();
    let commands = fs::read_to_string(log).unwrap();
    assert!(commands.contains("Threads value 2") && commands.contains("\ngo movetime 150\n"));
}

#[tokio::test]
async fn an_engine_that_shows_a_mate_and_gets_no_deeper_is_done() {
    let hub = TestHub::bare(&[]).await;
    let (_node, player) = node_that_says(&hub, &["info depth 2 score mate 1 pv a1a8"]).await;
    let deep = json!({ "fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "depth": 20 });
    let answer = hub.wire(Some(&player)).await.analyse(deep).await;
    assert_eq!((answer.best(), &answer.end["reason"]), ("a1a8", &json!("completed")));
}

#[tokio::test]
async fn a_private_search_may_run_as_long_as_its_owner_allows() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let log = hub.folder().join("commands");
    let toy = stand_in("toy", &["--log", log.to_str().unwrap()]);
    let _node = hub.node(&node).pool().set("MAX_MOVETIME_MS", "7200000").only(toy).start().await;

    let mut owner = hub.extended_wire(Some(&player)).await;
    let (v1, guest) = (hub.wire(Some(&player)).await, hub.extended_wire(None).await);
    let longest = [&owner, &v1, &guest].map(|wire| wire.welcome["limits"]["maxMovetimeMs"].clone());
    assert_eq!(longest, [7_200_000, 600_000, 600_000]);
    owner.analyse(json!({ "movetime": 7_200_000, "depth": 2 })).await.best();
    assert!(fs::read_to_string(log).unwrap().contains("movetime 7200000"));
}

#[tokio::test]
async fn an_early_end_names_its_limit() {
    let hub = TestHub::bare(&[]).await;
    for (setting, value) in [("MAX_MOVETIME_MS", "300"), ("MAX_DEPTH", "2")] {
        let (node, player) = private_node(&hub);
        let _node =
            node.set(setting, value).only(stand_in("toy", &["--depth-ms=50"])).start().await;
        let text = printed(&hub, Some(&player), &["analyse", "--infinite"]);
        assert!(text.contains("ended the search early") && text.contains(setting), "{text}");
    }

    let (node, player) = private_node(&hub);
    let _node = node.only(stand_in("toy", &["--depth-ms=1000"])).start().await;
    let mut wire = hub.extended_wire(Some(&player)).await;
    wire.start(json!({})).await;
    wire.receive_a("info").await;
    wire.start(json!({ "sessionId": "next", "searchmoves": ["a2a3"], "depth": 1 })).await;
    assert_eq!(wire.finish().await.end["limit"], "queue");
}

#[tokio::test]
async fn analyse_goes_on_after_the_hub_restarts() {
    let mut hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.only(stand_in("toy", &["--depth-ms=100"])).start().await;
    let mut command = hub.client_command("outpost", Some(&player));
    command.args(["analyse", "--depth=20"]);
    let mut analyse = TestProcess::spawn(command);
    analyse.wait_for("    3 ").await;
    hub.restart("KILL").await;

    analyse.wait_for("Best move").await;
    let text = analyse.output();
    let depths: Vec<u32> =
        text.lines().filter_map(|row| row.split_whitespace().next()?.parse().ok()).collect();
    assert!(text.contains("trying again") && depths == Vec::from_iter(1..=20), "{text}");
    assert!(analyse.exited().await.success());
}

#[tokio::test]
async fn every_reference_line_of_maia_holds_through_hub_and_node() {
    let Some(maia) = test_data("maia") else { return };
    let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
    let mut nodes = Vec::new();
    for (owner, flags) in [("ann", &["--pool", "--trusted"][..]), ("bob", &["--pool"])] {
        let node = hub.add_node(owner, flags);
        let setup = hub.node(&node).pool().set("MAIA_DIR", maia.join("weights").to_str().unwrap());
        nodes.push((setup.only(stand_in("toy", &[])).start().await, node));
    }
    let player = hub.add_token("bob", &["--node", &nodes[1].1.id]);
    let reference = fs::read_to_string(maia.join("policy-reference.jsonl")).unwrap();

    for token in [Some(&player), None] {
        let mut wire = hub.extended_wire(token).await;
        for line in reference.lines() {
            let line: Value = serde_json::from_str(line).unwrap();
            let ask = json!({ "engine": line["net"], "fen": line["fen"], "moves": line["moves"] });
            let answer = wire.analyse(ask.clone()).await;
            assert_eq!(answer.best(), line["best"], "{ask}");
            for entry in answer.lines.last().unwrap()["policy"].as_array().unwrap() {
                let expected = line["policy"][entry["uci"].as_str().unwrap()].as_f64().unwrap();
                let error = (entry["p"].as_f64().unwrap() - expected).abs();
                assert!(error <= POLICY_TOLERANCE, "{entry} is not {expected} in {ask}");
            }
        }
    }

    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    let policy = |fen: &str| {
        let arguments = ["analyse", fen, "--engine=maia-1500", "--json"];
        let result: Value = serde_json::from_slice(&hub.outpost(None, &arguments).stdout).unwrap();
        result["lines"][0]["policy"].clone()
    };
    assert_ne!(policy(fen), policy(&fen.replace("e3", "-")));
    let text = printed(&hub, Some(&player), &["analyse", "--engine=maia-1500", "--elo=900"]);
    assert!(text.contains("plays at its own rating, 1500, and not at 900"), "{text}");
}

#[tokio::test]
async fn a_rating_or_a_seed_that_an_engine_lacks_is_said() {
    let Some(stockfish) = tool("stockfish") else { return };
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.engines(&[uci_engine("stockfish", &stockfish)]).start().await;
    let mut wire = hub.extended_wire(Some(&player)).await;
    let least = wire.welcome["engines"][0]["elo"]["min"].as_u64().unwrap();

    for (engine, fields, cause) in [
        ("stockfish", json!({ "elo": 800 }), format!("elo must be from {least} to")),
        ("stockfish", json!({ "elo": 1500, "seed": 1 }), "cannot take a seed".to_owned()),
        ("outpost", json!({ "elo": 399 }), "from 400 to 3200".to_owned()),
        ("outpost", json!({ "elo": 3201 }), "from 400 to 3200".to_owned()),
    ] {
        let mut fields = fields;
        (fields["engine"], fields["depth"]) = (json!(engine), json!(2));
        let answer = wire.analyse(fields).await;
        assert!(answer.error().0 == "limit_exceeded" && answer.error().1.contains(&cause));
    }
    wire.analyse(json!({ "elo": least, "depth": 2 })).await.best();

    // A GUI needs a move, so the bridge takes the nearest rating.
    let mut gui = Gui::start(hub.client_command("outpost-uci", Some(&player)));
    gui.send("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 800").await;
    gui.send("go depth 2").await;
    gui.until(&format!("raises UCI_Elo from 800 to {least}")).await;
    assert_ne!(gui.best().await, "0000");
}

#[tokio::test]
async fn a_spent_cpu_cap_is_not_called_offline() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let setup = hub.node(&node).pool().set("NODE_POOL_CPU_SECONDS", "4");
    let _node = setup.only(stand_in("toy", &["--depth-ms=100"])).start().await;
    let mut wire = hub.wire(None).await;

    let during = loop {
        let answer = wire.analyse(json!({ "movetime": 60_000 })).await;
        if answer.end["type"] == "error" {
            break answer;
        }
    };
    let afterwards = wire.analyse(json!({ "movetime": 100 })).await;
    for answer in [during, afterwards] {
        let (code, message) = answer.error();
        assert!(code == "no_capacity" && message.contains("4 CPU seconds an hour"), "{message}");
    }
}

#[tokio::test]
async fn an_illegal_move_is_not_called_a_crash() {
    let hub = TestHub::bare(&[]).await;
    let (_node, player) = node_that_says(&hub, &["bestmove e2e5"]).await;
    for _ in 0..2 {
        let text = printed(&hub, Some(&player), &["analyse", "--depth=3"]);
        assert!(text.contains("illegal move") && !text.contains("crash"), "{text}");
    }
}
