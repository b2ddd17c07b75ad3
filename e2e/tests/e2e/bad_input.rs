//! Nonsense from clients and nodes gets a clear error and disturbs nobody else.

use outpost_e2e::{Credential, RawSocket, TestHub};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

/// A client with an endless search, which must outlive whatever others do.
async fn bystander(hub: &TestHub) -> RawSocket {
    let mut wire = hub.wire(None).await;
    wire.start(json!({ "movetime": 600_000 })).await;
    wire.receive_a("info").await;
    wire
}

async fn assert_undisturbed(mut bystander: RawSocket) {
    bystander.stop().await;
    assert_eq!(bystander.finish().await.end["reason"], "stopped");
}

/// Joins as a node whose one engine has a name that no client may be sent as it is.
pub async fn scripted_node(hub: &TestHub, node: &Credential) -> RawSocket {
    let limits = json!({ "maxThreads": 9999, "maxHashMb": 0, "maxDepth": 9999, "maxMultipv": 9999, "maxMovetimeMs": u64::MAX });
    let engine = json!({ "id": "odd", "name": "\u{202e}".to_owned() + &"x".repeat(500), "build": "", "fingerprint": "", "rating": 9 });
    let offer = json!({ "engines": [engine], "slots": 1, "poolSlots": 0, "cores": u32::MAX, "limits": limits });
    let mut link = hub.socket("/link").await;
    link.send(json!({ "type": "hello", "linkVersion": 1, "token": node.token, "version": "9", "offer": offer })).await;
    link.receive_a("status").await;
    link
}

#[tokio::test]
async fn a_bad_frame_is_explained_and_the_socket_stays_open() {
    let hub = TestHub::start(&[]).await;
    let bystander = bystander(&hub).await;
    let mut wire = hub.wire(None).await;
    let long = json!({ "type": "ping", "padding": "x".repeat(20_000) }).to_string();
    let cases = [
        (Message::text("{oops"), "JSON"),
        (Message::text("[".repeat(10_000)), "JSON"),
        (Message::text(r#"{"type":"dance"}"#), "dance"),
        (Message::text(r#"{"type":"stop","sessionId":"a b"}"#), "sessionId"),
        (Message::text(r#"{"type":"hello","protocolVersion":1}"#), "already"),
        (Message::text(long), "16384"),
        (Message::binary(vec![1, 2, 3]), "binary"),
    ];
    for (frame, cause) in cases {
        wire.send_raw(frame).await;
        let error = wire.receive().await;
        assert!(
            error["code"] == "invalid_message"
                && error["message"].as_str().unwrap().contains(cause),
            "{error}"
        );
    }
    assert!(wire.analyse(json!({ "depth": 100 })).await.error().1.contains("depth"));
    wire.assert_quiet().await;
    assert_undisturbed(bystander).await;
}

#[tokio::test]
async fn worse_closes_the_socket_with_its_code() {
    let hub = TestHub::start(&[]).await;
    let bystander = bystander(&hub).await;
    let mut silent = hub.socket("/ws").await;

    let mut oversized = hub.wire(None).await;
    oversized.send_raw(Message::text("x".repeat(1_179_649))).await;
    assert_eq!(oversized.until_closed().await.1, Some(1009));

    let mut early = hub.socket("/ws").await;
    assert_eq!(early.analyse(json!({})).await.error().0, "handshake_required");
    early.send(json!({ "type": "hello", "protocolVersion": 2 })).await;
    let (frames, code) = early.until_closed().await;
    assert_eq!((&frames[0]["code"], code), (&json!("protocol_mismatch"), Some(1008)));

    let mut flooder = hub.wire(None).await;
    for _ in 0..3000 {
        flooder.send(json!({ "type": "ping" })).await;
    }
    let (frames, code) = flooder.until_closed().await;
    assert_eq!((&frames.last().unwrap()["code"], code), (&json!("rate_limited"), Some(1008)));

    assert_eq!(silent.until_closed().await.1, Some(1008));
    assert_undisturbed(bystander).await;
}

#[tokio::test]
async fn what_breaks_websocket_itself_closes_with_the_code_of_rfc_6455() {
    let hub = TestHub::bare(&[]).await;
    let long_ping = [&b"\x89\xfe\0\x7e\0\0\0\0"[..], &[0; 126]].concat();
    let cases: [(&str, &[u8], u16); 10] = [
        ("no mask", b"\x81\x01x", 1002),
        ("a reserved bit", b"\xc1\x81\0\0\0\0x", 1002),
        ("a reserved opcode", b"\x83\x80\0\0\0\0", 1002),
        ("a continuation of nothing", b"\x80\x81\0\0\0\0x", 1002),
        ("a ping in fragments", b"\x09\x80\0\0\0\0", 1002),
        ("a long ping", &long_ping, 1002),
        ("half a close code", b"\x88\x81\0\0\0\0\x03", 1002),
        ("a close code that is never sent", b"\x88\x82\0\0\0\0\x03\xed", 1002),
        ("text that is not UTF-8", b"\x81\x81\0\0\0\0\xff", 1007),
        ("a reason that is not UTF-8", b"\x88\x83\0\0\0\0\x03\xe8\xff", 1007),
    ];
    for path in ["/ws", "/link"] {
        for (what, bytes, code) in cases {
            let mut socket = hub.socket(path).await;
            socket.send_bytes(bytes).await;
            assert_eq!(socket.until_closed().await.1, Some(code), "{what} at {path}");
        }
    }
}

#[tokio::test]
async fn a_socket_has_only_so_many_sessions() {
    let hub = TestHub::start(&[("MAX_SESSIONS_PER_CONNECTION", "1")]).await;
    let mut wire = hub.wire(None).await;
    wire.analyse(json!({ "depth": 1 })).await.best();
    assert_eq!(
        wire.analyse(json!({ "sessionId": "t", "depth": 1 })).await.error().0,
        "limit_exceeded"
    );
    wire.send(json!({ "type": "release", "sessionId": "s" })).await;
    wire.analyse(json!({ "sessionId": "t", "depth": 1 })).await.best();
}

#[tokio::test]
async fn a_node_talking_nonsense_is_told_so_and_dropped() {
    let hub = TestHub::start(&[]).await;
    let bystander = bystander(&hub).await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let refusal = |(frames, _): (Vec<Value>, _)| frames.last().unwrap()["code"].clone();

    let mut stranger = hub.socket("/link").await;
    stranger.send_raw(Message::text("uciok")).await;
    assert_eq!(refusal(stranger.until_closed().await), "invalid_message");

    let mut link = scripted_node(&hub, &node).await;
    let mut wire = hub.wire(Some(&player)).await;
    assert_eq!(wire.welcome["engines"][0]["name"], "x".repeat(64));
    wire.start(json!({})).await;
    link.receive_a("start").await;
    link.send(json!({ "type": "from the future" })).await;
    link.send(json!({ "type": "report", "job": "one" })).await;
    assert_eq!(refusal(link.until_closed().await), "invalid_message");
    assert_eq!(wire.finish().await.error().0, "engine_crashed");

    let mut link = scripted_node(&hub, &node).await;
    link.send_raw(Message::text("x".repeat(300_000))).await;
    assert_eq!(link.until_closed().await.1, Some(1009));
    assert_undisturbed(bystander).await;
}

#[tokio::test]
async fn an_illegal_line_and_a_nodes_words_never_reach_the_client() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id]);
    let mut link = scripted_node(&hub, &node).await;
    let mut wire = hub.wire(Some(&player)).await;
    wire.start(json!({ "depth": 5 })).await;

    let start = link.receive_a("start").await;
    assert!(!start.to_string().contains(&player.id), "a job says nothing of who asks");
    let line = json!({ "depth": 1, "multipv": 1, "score": { "cp": 1 }, "pv": ["e2e4", "e2e4"] });
    link.send(json!({ "type": "report", "job": start["id"], "lines": [line] })).await;
    for _ in 0..2 {
        let job = link.receive_a("start").await["id"].take();
        link.send(
            json!({ "type": "failed", "job": job, "cause": "crashed", "detail": "visit my site" }),
        )
        .await;
    }
    let answer = wire.finish().await;
    assert!(answer.lines.is_empty() && !answer.error().1.contains("visit"), "{answer:?}");
}
