//! One position, from client to engine and back.

use std::process::Output;

use outpost_e2e::{TestHub, TestProcess, eventually, test_data, tool};
use outpost_protocol::{Game, STANDARD_FEN};
use serde_json::{Value, json};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

fn result(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn complaint(output: &Output) -> String {
    assert!(!output.status.success());
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[tokio::test]
async fn a_new_hub_names_a_command_that_analyses_on_it() {
    let hub = TestHub::start(&[]).await;
    let advice = hub.process.wait_for("outpost analyse").await;
    let mut words = advice.split_whitespace();
    let mut command = TestProcess::command(words.next().unwrap(), hub.folder());
    let output = command.args(words).args([MATE_IN_ONE, "--depth", "6"]).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.contains("Ra8#") && text.contains("#1"), "{text}");
}

#[tokio::test]
async fn a_node_given_only_an_address_and_a_token_serves_its_player_and_nobody_else() {
    let Some(_) = tool("stockfish") else { return };
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let stranger = hub.add_token("bob", &["--pool"]);
    let mut command = TestProcess::command("outpost-node", hub.folder());
    command.env("HUB_URL", hub.url("ws", "/link")).env("NODE_TOKEN", &node.token);
    // The one departure from the defaults: at lowest priority a busy test machine starves it.
    command.env("NODE_PRIORITY", "normal");
    let process = TestProcess::spawn(command);
    process.wait_for("linked to the hub").await;

    for engine in ["outpost", "stockfish"] {
        let arguments = ["analyse", MATE_IN_ONE, "--engine", engine, "--depth", "6", "--json"];
        assert_eq!(result(&hub.outpost(Some(&player), &arguments))["san"], "Ra8#");
    }
    let welcome = hub.wire(Some(&player)).await.welcome;
    assert_eq!(
        welcome["node"],
        json!({ "name": "ann's node", "operator": "ann", "shared": false })
    );
    assert_eq!(welcome["engines"][0]["id"], "stockfish");

    for token in [None, Some(&stranger)] {
        let mut wire = hub.wire(token).await;
        assert_eq!(wire.welcome["analysisDenied"], "no_capacity");
        assert_eq!(wire.analyse(json!({ "depth": 1 })).await.error().0, "unauthorized");
    }
    let theft = ["admin", "token", "add", "x", "--operator", "bob", "--node", &node.id];
    assert!(complaint(&hub.command().args(theft).output().unwrap()).contains("has no node"));
}

#[tokio::test]
async fn service_resumes_after_either_process_restarts() {
    let mut hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let setup = hub.node(&node);
    let mut process = setup.start().await;

    for (restarts, signal) in [(1, "KILL"), (2, "TERM")] {
        hub.restart(signal).await;
        process.wait_for_nth("linked to the hub", restarts + 1).await;
        hub.wire(Some(&player)).await.analyse(json!({ "depth": 3 })).await.best();
    }

    let mut wire = hub.wire(Some(&player)).await;
    process.kill();
    hub.wait_for_metric("outpost_nodes", 0).await;
    assert_eq!(
        wire.analyse(json!({ "depth": 4 })).await.error(),
        ("no_capacity", "the token's node is offline")
    );
    let _process = setup.start().await;
    wire.analyse(json!({ "depth": 4 })).await.best();
}

#[tokio::test]
async fn the_command_line_names_the_cause_of_a_failure() {
    let mut hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let mut player = hub.add_token("ann", &["--node", &node.id]);
    assert!(complaint(&hub.outpost(Some(&player), &["analyse"])).contains("offline"));
    player.token = format!("dc1_{}_{}", player.id, "a".repeat(32));
    assert!(
        complaint(&hub.outpost(Some(&player), &["analyse"])).contains("does not know the token")
    );
    hub.process.kill();
    assert!(complaint(&hub.outpost(None, &["analyse"])).contains("cannot reach"));
}

#[tokio::test]
async fn a_session_replaces_stops_and_releases_its_search() {
    let hub = TestHub::start(&[]).await;
    let mut wire = hub.wire(None).await;
    let first = wire.start(json!({})).await;
    wire.receive_a("info").await;
    let second = wire.start(json!({ "fen": MATE_IN_ONE, "depth": 4, "multipv": 3 })).await;
    let (replaced, replacing) = (wire.finish().await, wire.finish().await);
    assert_eq!(
        (&replaced.end["searchId"], &replaced.end["reason"]),
        (&json!(first), &json!("stopped"))
    );
    assert_eq!(
        (&replacing.end["searchId"], &replacing.end["reason"]),
        (&json!(second), &json!("completed"))
    );
    assert_eq!(replacing.depths(), [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]);
    assert_eq!(replacing.best(), "a1a8");

    // Stopped at once, it still has a move; an idle stop and an unknown release say nothing.
    wire.start(json!({})).await;
    wire.stop().await;
    wire.finish().await.best();
    wire.stop().await;
    wire.send(json!({ "type": "release", "sessionId": "other" })).await;
    wire.assert_quiet().await;

    wire.start(json!({})).await;
    wire.send(json!({ "type": "release", "sessionId": "s" })).await;
    assert_eq!(wire.finish().await.end["reason"], "stopped");
    wire.stop().await;
    assert_eq!(wire.receive().await["code"], "session_not_found");
}

#[tokio::test]
async fn a_finished_game_has_no_line_and_no_move() {
    let hub = TestHub::start(&[]).await;
    let mut wire = hub.wire(None).await;
    for fen in ["R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"] {
        let answer = wire.analyse(json!({ "fen": fen })).await;
        assert!(answer.lines.is_empty() && answer.end["bestMove"].is_null(), "{answer:?}");
    }
}

#[tokio::test]
async fn extensions_bring_history_searchmoves_and_weakened_play() {
    let hub = TestHub::start(&[]).await;
    let mut wire = hub.extended_wire(None).await;
    let only =
        wire.analyse(json!({ "searchmoves": ["a2a3"], "multipv": 2, "nodes": 20_000 })).await;
    assert_eq!(only.best(), "a2a3");

    // A queen down, Black can repeat the position a third time only if it knows the game.
    let fen = "6k1/8/8/8/8/8/8/QK6 w - - 0 1";
    let moves = ["b1b2", "g8f8", "b2b1", "f8g8", "b1b2", "g8f8", "b2b1"];
    let draw = wire.analyse(json!({ "fen": fen, "moves": moves, "depth": 6 })).await;
    assert_eq!(draw.best(), "f8g8");
    assert!(draw.lines.last().unwrap()["score"]["cp"].as_i64().unwrap().abs() < 10);

    let mut played = Vec::new();
    for seed in [1, 1, 2, 3, 4, 5, 6, 7] {
        played.push(
            wire.analyse(json!({ "elo": 800, "seed": seed, "depth": 4 })).await.best().to_owned(),
        );
    }
    assert!(played[0] == played[1] && played.iter().any(|m| *m != played[0]), "{played:?}");
    assert_eq!(hub.metric("outpost_cache_hits_total").await, 0.0);
}

#[tokio::test]
async fn an_owners_limits_are_announced_and_kept() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let _node = hub
        .node(&node)
        .set("MAX_DEPTH", "6")
        .set("MAX_MULTIPV", "64")
        .set("MAX_HASH_MB", "32")
        .start()
        .await;

    let mut wire = hub.wire(Some(&player)).await;
    let limits = &wire.welcome["limits"];
    assert_eq!([&limits["maxDepth"], &limits["maxMultipv"], &limits["maxHash"]], [6, 10, 32]);
    for over in [
        json!({ "depth": 7 }),
        json!({ "threads": 2 }),
        json!({ "hash": 33 }),
        json!({ "policyMoves": ["e2e4"] }),
    ] {
        assert_eq!(wire.analyse(over).await.error().0, "limit_exceeded");
    }
    assert_eq!(wire.analyse(json!({ "engine": "nobody" })).await.error().0, "unknown_engine");
    let endless = wire.analyse(json!({})).await;
    assert_eq!((endless.depths().last(), &endless.end["reason"]), (Some(&6), &json!("limit")));

    let wide =
        hub.extended_wire(Some(&player)).await.analyse(json!({ "multipv": 64, "depth": 2 })).await;
    assert_eq!(wide.lines.last().unwrap()["multipv"], 20);
}

#[tokio::test]
async fn a_stopping_hub_ends_every_search_and_stores_its_usage() {
    let mut hub = TestHub::start(&[]).await;
    let player = hub.add_token("ann", &["--pool"]);
    let mut wire = hub.wire(Some(&player)).await;
    wire.start(json!({})).await;
    wire.receive_a("info").await;
    hub.process.signal("TERM");

    let (frames, code) = wire.until_closed().await;
    let ends = frames.iter().map(|frame| &frame["type"]).filter(|&kind| kind != "info");
    assert_eq!(Vec::from_iter(ends), ["bestmove"], "{frames:?}");
    assert_eq!(code, Some(1001));
    assert!(hub.process.exited().await.success());
    assert!(hub.row("token", &player)["nodesSearched"].as_u64() > Some(0));
}

#[tokio::test]
async fn logs_hold_no_secret_position_or_address() {
    let hub = TestHub::start(&[("LOG_LEVEL", "trace"), ("TRUSTED_PROXIES", "127.0.0.1")]).await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let process = hub.node(&node).set("LOG_LEVEL", "trace").start().await;
    hub.get("/health").header("x-forwarded-for", "198.51.100.7").send().await.unwrap();
    hub.wire(Some(&player)).await.analyse(json!({ "depth": 3 })).await.best();
    eventually("the search to be stored", async || hub.row("token", &player)["searches"] == 1)
        .await;

    let logs = hub.process.output() + &process.output();
    for private in [&node.token[13..], &player.token[13..], &STANDARD_FEN[..17], "198.51.100.7"] {
        assert!(!logs.contains(private), "{private} is in\n{logs}");
    }
}

#[tokio::test]
async fn a_human_style_engine_ends_with_its_policy() {
    let Some(weights) = test_data("maia/weights") else { return };
    let hub = TestHub::start(&[("MAIA_DIR", weights.to_str().unwrap())]).await;
    let mut wire = hub.wire(None).await;
    let fields = json!({ "engine": "maia-1500", "fen": Game::default().fen(), "policyMoves": ["h2h4", "e2e4", "a1a8"] });
    // The second answer comes from the cache.
    for _ in 0..2 {
        let answer = wire.analyse(fields.clone()).await;
        let policy = answer.lines.last().unwrap()["policy"].as_array().unwrap();
        assert_eq!((answer.best(), policy.len()), ("e2e4", 6));
        assert_eq!([&policy[0]["uci"], &policy[5]["uci"]], ["e2e4", "h2h4"]);
        assert!(answer.lines[0].get("policy").is_none());
    }
}
