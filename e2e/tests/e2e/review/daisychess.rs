//! A client that behaves as DaisyChess's does, and the store that it shares reviews through.

use std::time::Duration;

use outpost_e2e::{RawSocket, TestHub, eventually};
use outpost_protocol::STANDARD_FEN;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::opera_game;

const E4_E5: &str = "02fa3b5518bb4c0847ddc69b6e971c5d8e59ad3177bdbbaaf1de8ee97f1116cc";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

fn record() -> Value {
    let counts = json!({"best": 1, "excellent": 0, "good": 0, "inaccuracy": 0, "mistake": 0, "blunder": 0, "forced": 0});
    let totals = json!({"accuracy": 99.5, "counts": counts});
    let first = json!({
        "ply": 1, "san": "e4", "uci": "e2e4", "mover": "white", "evalBefore": {"cp": 15}, "evalAfter": {"cp": 20},
        "winProbBefore": 51.4, "winProbAfter": 51.8, "winProbLoss": 0, "classification": "best",
    });
    let detail = json!({
        "ply": 1, "mover": "white", "moveLabel": "1.", "playedUci": "e2e4", "playedSan": "e4",
        "bestLine": ["e2e4"], "bestLineSan": "1. e4", "bestLineMoves": ["e4"], "bestLineFen": STANDARD_FEN,
        "fenBefore": STANDARD_FEN, "fenAfter": AFTER_E4, "evalBeforeWhite": {"cp": 15},
        "evalAfterWhite": {"cp": 20}, "swing": "", "winProbLoss": 0, "classification": "best", "playedIsBest": true,
    });
    json!({
        "version": 1, "options": {"movetime": 300}, "engine": {"kind": "browser"},
        "summary": {"white": totals, "black": totals, "moves": [first]},
        "moveDetails": {"1": detail}, "fromALaterClient": [null],
    })
}

fn get() -> Value {
    json!({"type": "review.get", "gameKey": E4_E5, "startFen": STANDARD_FEN, "moves": ["e4", "e5"]})
}

/// A `review.put` of a fast review, with `changes` made to it.
fn put(changes: Value) -> Value {
    let mut frame = get();
    let fields = json!({"type": "review.put", "preset": "fast", "record": record()});
    for fields in [fields, changes] {
        frame.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    }
    frame
}

fn put_position(fen: &str, result: Value) -> Value {
    json!({"type": "review.positions.put", "optsKey": "d:18", "entries": [{"fen": fen, "result": result}]})
}

async fn ask(wire: &mut RawSocket, request: Value) -> Value {
    wire.send(request).await;
    due("a reply of the store", 10, wire.receive()).await
}

/// Why a write was refused, or `stored`.
async fn outcome(wire: &mut RawSocket, request: Value) -> String {
    let reply = ask(wire, request).await;
    assert_eq!(reply["stored"], reply.get("reason").is_none(), "{reply}");
    reply["reason"].as_str().unwrap_or("stored").to_owned()
}

/// The client's own deadlines.
async fn due<T>(what: &str, seconds: u64, future: impl Future<Output = T>) -> T {
    let outcome = timeout(Duration::from_secs(seconds), future).await;
    outcome.unwrap_or_else(|_| panic!("{what} took over {seconds} s"))
}

#[tokio::test]
async fn a_tab_with_all_its_sockets_is_never_refused_or_timed_out() {
    let hub = TestHub::start(&[]).await;
    let probe = due("the probe's welcome", 5, hub.wire(None)).await;
    let mut live = due("the live welcome", 10, hub.wire(None)).await;
    let mut review = due("the review's welcome", 5, hub.wire(None)).await;
    let mut api = due("the store's welcome", 3, hub.wire(None)).await;
    let mut rooms = due("the rooms' welcome", 10, hub.wire(None)).await;
    assert_eq!(probe.welcome["capabilities"]["reviewStore"], true);
    let limits = &probe.welcome["limits"];

    // The live engine holds the hub's only slot when the review begins.
    live.start(json!({"multipv": 3})).await;
    live.receive_a("info").await;
    assert_eq!(
        ask(&mut api, get()).await,
        json!({"type": "review.record", "gameKey": E4_E5, "found": false})
    );

    let game = opera_game();
    let fens: Vec<_> = (0..game.moves().len()).map(|ply| game.truncated(ply).fen()).collect();
    let hash = limits["maxHash"].as_u64().unwrap().min(256);
    // All but the first pass come from the cache, faster than a socket may send unasked.
    for fen in fens.iter().cycle().take(fens.len() * 30) {
        let search = json!({"fen": fen, "depth": 4, "multipv": 1, "threads": limits["maxThreads"], "hash": hash});
        let answer = due("a review's search", 30, review.analyse(search)).await;
        assert!(!answer.best().is_empty() && !answer.lines.is_empty());
    }
    assert_eq!(due("the live search's end", 10, live.finish()).await.end["type"], "bestmove");

    // Stepping through the game replaces the live search each time.
    for fen in &fens {
        live.start(json!({"fen": fen})).await;
    }
    live.stop().await;
    for _ in &fens {
        assert_eq!(due("a replaced search's end", 10, live.finish()).await.end["type"], "bestmove");
    }

    let entries: Vec<_> =
        fens.iter().map(|fen| json!({"fen": fen, "result": {"eval": {"cp": 1}}})).collect();
    let positions = json!({"type": "review.positions.put", "optsKey": "d:4", "entries": entries});
    assert_eq!(outcome(&mut api, positions).await, "stored");
    assert_eq!(outcome(&mut api, put(json!({}))).await, "stored");
    let found =
        ask(&mut api, json!({"type": "review.positions.get", "optsKey": "d:4", "fens": fens}))
            .await;
    assert_eq!(found["results"].as_object().unwrap().len(), fens.len());
    rooms.assert_quiet().await;
}

#[tokio::test]
async fn the_store_keeps_its_rules_and_outlives_a_restart() {
    let mut hub =
        TestHub::start(&[("PUBLIC_ANALYSIS", "off"), ("REVIEW_PUT_PER_IP_PER_DAY", "8")]).await;
    let player = hub.add_token("ann", &["--pool"]);
    let (mut writer, mut reader) = (hub.wire(Some(&player)).await, hub.wire(None).await);
    let mut huge = record();
    huge["padding"] = json!("x".repeat(1 << 20));

    assert_eq!(outcome(&mut reader, put(json!({}))).await, "unauthorized");
    for (request, expected) in [
        (put(json!({"moves": ["e4", "e4"]})), "illegal_game"),
        (put(json!({"moves": ["e4", "c5"]})), "key_mismatch"),
        (put(json!({"record": huge})), "too_large"),
        (put(json!({})), "stored"),
        (put(json!({"preset": "deep"})), "stored"),
        (put(json!({"preset": "deep"})), "stored"),
        (put(json!({})), "superseded"),
        (put_position(AFTER_E4, json!({"eval": {"cp": 30}, "bestMove": "e7e5"})), "stored"),
        (put(json!({"preset": "deep"})), "quota"),
    ] {
        assert_eq!(outcome(&mut writer, request).await, expected);
    }
    let mut broken = record();
    broken["moveDetails"]["1"]["playedSan"] = json!("<script>");
    let refusal = ask(&mut writer, put(json!({"record": broken}))).await;
    assert_eq!(refusal["message"], "record.moveDetails.1.playedSan must be a move in SAN");

    hub.restart("KILL").await;
    let mut reader = hub.wire(None).await;
    let hit = ask(&mut reader, get()).await;
    assert_eq!(
        (&hit["preset"], &hit["record"], hit["createdAt"].is_u64()),
        (&json!("deep"), &record(), true)
    );
    let mut other_game = get();
    other_game["moves"] = json!(["e4", "c5"]);
    assert_eq!(ask(&mut reader, other_game).await["found"], false);
    let positions = json!({"type": "review.positions.get", "optsKey": "d:18", "fens": [STANDARD_FEN, AFTER_E4]});
    assert_eq!(
        ask(&mut reader, positions).await["results"],
        json!({AFTER_E4: {"eval": {"cp": 30}, "bestMove": "e7e5"}})
    );
    let stats = ask(&mut reader, json!({"type": "review.stats.get"})).await;
    assert_eq!(
        json!([stats["enabled"], stats["reviews"], stats["positions"]]),
        json!([true, 1, 1])
    );
}

#[tokio::test]
async fn an_upload_never_answers_a_search_and_goes_with_its_writer() {
    let hub = TestHub::start(&[]).await;
    let mut liar = hub.wire(Some(&hub.add_token("mallory", &["--pool"]))).await;
    let mut guest = hub.wire(None).await;
    let lie = json!({"eval": {"mate": 1}, "bestMove": "a2a3", "pv": ["a2a3"], "depth": 18});
    assert_eq!(outcome(&mut liar, put_position(STANDARD_FEN, lie)).await, "stored");
    assert_eq!(outcome(&mut guest, put(json!({}))).await, "stored");
    let answer = liar.analyse(json!({"depth": 3})).await;
    assert!(answer.lines.iter().all(|line| line["score"]["cp"].is_i64()), "{answer:?}");

    let operators = hub.admin(&["operator", "list"]);
    hub.admin(&["operator", "revoke", operators[0]["id"].as_str().unwrap()]);
    let lookup = json!({"type": "review.positions.get", "optsKey": "d:18", "fens": [STANDARD_FEN]});
    eventually("the upload to go", async || {
        ask(&mut guest, lookup.clone()).await["results"] == json!({})
    })
    .await;
    assert_eq!(ask(&mut guest, get()).await["found"], true);
}

#[tokio::test]
async fn a_hub_without_a_store_says_so() {
    let hub = TestHub::bare(&[("REVIEW_STORE", "off")]).await;
    let mut wire = hub.wire(None).await;
    assert_eq!(wire.welcome["capabilities"]["reviewStore"], false);
    assert_eq!(outcome(&mut wire, put(json!({}))).await, "disabled");
    assert_eq!(ask(&mut wire, json!({"type": "review.stats.get"})).await["enabled"], false);
}
