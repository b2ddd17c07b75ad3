//! Positions and engine output that have tripped other systems.

use std::fs;

use outpost_e2e::{Credential, FaultSwitch, TestHub, TestProcess, stand_in, tool, uci_engine};
use serde_json::{Value, json};

const ONE_LEGAL_MOVE: &str = "7k/8/8/8/8/8/8/K5R1 b - - 0 1";

/// Private nodes with one engine each, and a token for all of them.
async fn nodes_with(hub: &TestHub, engines: &[Value]) -> (Vec<TestProcess>, Credential) {
    let (mut processes, mut flags) = (Vec::new(), Vec::new());
    for engine in engines {
        let node = hub.add_node("ann", &[]);
        processes.push(hub.node(&node).only(engine.clone()).start().await);
        flags.extend(["--node".to_owned(), node.id]);
    }
    (processes, hub.add_token("ann", &flags.iter().map(String::as_str).collect::<Vec<_>>()))
}

#[tokio::test]
async fn a_position_that_crashes_engines_is_tried_twice_in_all() {
    let hub = TestHub::bare(&[]).await;
    let log = hub.folder().join("commands");
    let engine = stand_in("toy", &["--fault", "crash-on:K5R1", "--log", log.to_str().unwrap()]);
    let mut nodes = Vec::new();
    for flags in [&["--pool", "--trusted"][..], &["--pool"], &["--pool"]] {
        let node = hub.add_node("ann", flags);
        nodes.push((hub.node(&node).pool().only(engine.clone()).start().await, node));
    }
    hub.wait_for_metric("outpost_pool_nodes", 3).await;

    let mut wire = hub.wire(None).await;
    for _ in 0..2 {
        let answer = wire.analyse(json!({ "fen": ONE_LEGAL_MOVE, "depth": 3 })).await;
        assert!(
            answer.error().0 == "engine_crashed" && answer.error().1.contains("twice"),
            "{answer:?}"
        );
    }
    assert_eq!(fs::read_to_string(&log).unwrap().matches("K5R1").count(), 2);
    wire.analyse(json!({ "depth": 3 })).await.best();
    assert_eq!(hub.admin(&["operator", "list"])[0]["strikes"], 0);
}

#[tokio::test]
async fn castling_is_understood_in_both_spellings_and_answered_in_the_clients() {
    let Some(stockfish) = tool("stockfish") else { return };
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let _node = hub.node(&node).engines(&[uci_engine("stockfish", &stockfish)]).start().await;
    let mut wire = hub.extended_wire(Some(&player)).await;

    for engine in ["outpost", "stockfish"] {
        for rights in ["KQkq", "AHah"] {
            for (typed, chess960, spelled) in [
                ("e1g1", false, "e1g1"),
                ("e1h1", false, "e1g1"),
                ("e1g1", true, "e1h1"),
                ("e1h1", true, "e1h1"),
            ] {
                let fen = format!("r3k2r/8/8/8/8/8/8/R3K2R w {rights} - 0 1");
                let ask = |moves: Value, only: &str| json!({ "engine": engine, "fen": fen, "chess960": chess960, "moves": moves, "searchmoves": [only], "movetime": 5 });
                assert_eq!(wire.analyse(ask(json!([]), typed)).await.best(), spelled);
                // Only with the rook on f1 and the king on g1 does the engine have these moves.
                for only in ["f1f7", "g1g2"] {
                    assert_eq!(wire.analyse(ask(json!([typed, "a8a7"]), only)).await.best(), only);
                }
            }
        }
    }
}

/// The node's own refusal is among its tests.
#[tokio::test]
async fn an_illegal_position_is_refused_with_its_reason_and_no_engine_sees_it() {
    let hub = TestHub::bare(&[]).await;
    let log = hub.folder().join("commands");
    let (_nodes, player) =
        nodes_with(&hub, &[stand_in("toy", &["--log", log.to_str().unwrap()])]).await;
    let mut wire = hub.wire(Some(&player)).await;
    let cases = [
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", "white king is missing"),
        ("4k3/8/8/8/8/8/8/4RK2 w - - 0 1", "the side to move may be wrong"),
        ("4k3/8/8/8/8/8/8/P3K3 w - - 0 1", "pawn is on the first"),
    ];
    for (fen, reason) in cases {
        let answer = wire.analyse(json!({ "fen": fen })).await;
        assert!(
            answer.error().0 == "invalid_message" && answer.error().1.contains(reason),
            "{answer:?}"
        );
    }
    wire.analyse(json!({ "fen": "  3k4/8/8/8/8/8/8/3K3R  w KQ e6 ", "depth": 1 })).await.best();
    let commands = fs::read_to_string(&log).unwrap();
    assert!(
        !commands.contains("4k3/8/8/8/8/8/8/")
            && commands.contains("3k4/8/8/8/8/8/8/3K3R w - - 0 1")
    );
}

#[tokio::test]
async fn one_legal_move_gives_one_line() {
    let Some(stockfish) = tool("stockfish") else { return };
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let private = hub.add_token("ann", &["--node", &node.id]);
    let _node =
        hub.node(&node).pool().engines(&[uci_engine("stockfish", &stockfish)]).start().await;
    for token in [Some(&private), None] {
        let mut wire = hub.wire(token).await;
        for engine in ["outpost", "stockfish"] {
            let answer = wire
                .analyse(
                    json!({ "engine": engine, "fen": ONE_LEGAL_MOVE, "multipv": 5, "depth": 4 }),
                )
                .await;
            assert_eq!((answer.best(), answer.depths()), ("h8h7", vec![1, 2, 3, 4]));
        }
    }
}

#[tokio::test]
async fn a_missing_score_stays_missing() {
    let hub = TestHub::bare(&[]).await;
    let terse = FaultSwitch::new(&hub, "terse");
    let (_nodes, player) = nodes_with(
        &hub,
        &[stand_in("toy", &["--fault", "say:bestmove h8h7", "--when", terse.path()])],
    )
    .await;
    terse.turn_on();
    let output = hub.outpost(Some(&player), &["analyse", ONE_LEGAL_MOVE, "--depth", "3", "--json"]);
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&result["bestMove"], &result["score"]), (&json!("h8h7"), &Value::Null));
}

#[tokio::test]
async fn the_last_exact_line_outweighs_a_bound_and_in_the_pool_the_engines_own_move() {
    let hub = TestHub::bare(&[]).await;
    let odd = FaultSwitch::new(&hub, "odd");
    let script = "say:info depth 1 score cp 20 nodes 20 pv e2e4;info depth 2 score cp 300 lowerbound nodes 90 pv d2d4;bestmove d2d4";
    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let private = hub.add_token("ann", &["--node", &node.id]);
    let _node = hub
        .node(&node)
        .pool()
        .only(stand_in("toy", &["--fault", script, "--when", odd.path()]))
        .start()
        .await;
    odd.turn_on();
    for (token, best) in [(Some(&private), "d2d4"), (None, "e2e4")] {
        let answer = hub.wire(token).await.analyse(json!({ "nodes": 100 })).await;
        assert_eq!(
            (answer.best(), answer.lines.len(), &answer.lines[0]["score"]),
            (best, 1, &json!({ "cp": 20 }))
        );
    }
    let stored = hub.wire(None).await.analyse(json!({ "depth": 1 })).await;
    assert_eq!((stored.best(), hub.metric("outpost_cache_hits_total").await), ("e2e4", 1.0));
    assert_eq!(hub.row("node", &node)["standing"], "good");
}

#[tokio::test]
async fn an_illegal_best_move_is_retried_elsewhere() {
    let hub = TestHub::bare(&[]).await;
    let odd = FaultSwitch::new(&hub, "odd");
    let (bad, good) = (hub.add_node("ann", &[]), hub.add_node("ann", &[]));
    let player = hub.add_token("ann", &["--node", &bad.id, "--node", &good.id]);
    // With more cores free, the bad node is chosen first.
    let engine = stand_in("toy", &["--fault", "say:bestmove a1a1", "--when", odd.path()]);
    let _bad = hub.node(&bad).set("NODE_CPUS", "2").only(engine).start().await;
    let _good = hub.node(&good).only(stand_in("toy", &[])).start().await;
    odd.turn_on();
    let answer = hub.wire(Some(&player)).await.analyse(json!({ "depth": 3 })).await;
    assert_eq!((answer.depths(), &answer.end["reason"]), (vec![1, 2, 3], &json!("completed")));
    assert_eq!(hub.metric("outpost_failovers_total").await, 1.0);
}
