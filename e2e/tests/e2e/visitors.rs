//! What visitors with no token can make a hub do, and what that leaves for everyone else.

use futures_util::{StreamExt, stream::FuturesUnordered};
use outpost_e2e::{
    TestHub,
    crowd::{CrowdSocket, http_client},
    within,
};
use outpost_protocol::STANDARD_FEN;
use serde_json::{Value, json};
use sqlx::{Connection, Executor, SqliteConnection};
use tokio_tungstenite::tungstenite::Message;

use crate::portal::visitor::{PASSWORD, PortalVisitor, hub};

/// A `ping` padded with `count` copies of `item`.
fn padded(item: &str, count: usize) -> Message {
    Message::text(format!(r#"{{"type":"ping","padding":[{}0]}}"#, format!("{item},").repeat(count)))
}

fn create_room() -> Value {
    json!({ "type": "room.create", "nick": "Ann", "color": "white", "clock": null })
}

#[tokio::test]
async fn a_seat_that_is_passed_round_fills_no_more_than_the_places_for_spectators() {
    let hub = TestHub::bare(&[]).await;
    let mut holder = hub.wire(None).await;
    holder.send(create_room()).await;
    let seat = holder.receive().await;
    holder.receive_a("room.state").await;
    let attach = json!({ "type": "room.attach", "roomId": seat["roomId"], "playerToken": seat["playerToken"] });

    let (mut spectators, mut turned_out) = (Vec::new(), Vec::new());
    for count in 1..=200 {
        let mut next = hub.wire(None).await;
        next.send(attach.clone()).await;
        let state = next.receive().await;
        assert_eq!((&state["you"], &state["spectators"]), (&json!("white"), &json!(count.min(10))));
        let mut displaced = std::mem::replace(&mut holder, next);
        assert_eq!(displaced.receive().await["you"], "spectator");
        if count <= 10 {
            spectators.push(displaced);
        } else {
            assert_eq!(displaced.receive().await["code"], "room_full");
            turned_out.push(displaced);
        }
    }
    turned_out[0].assert_quiet().await;
    turned_out[0].send(attach).await;
    assert_eq!(turned_out[0].receive().await["you"], "white");
}

#[tokio::test]
async fn before_hello_a_long_frame_is_not_read_and_pings_are_counted() {
    let hub = TestHub::bare(&[]).await;
    for path in ["/ws", "/link"] {
        for bytes in [70_000, 1_100_000] {
            let mut socket = hub.socket(path).await;
            socket.send_raw(padded("{}", bytes / 3)).await;
            assert_eq!(socket.until_closed().await, (vec![], Some(1009)), "{path}");
        }
    }
    let mut link = hub.socket("/link").await;
    for _ in 0..16 {
        link.send_raw(Message::Ping("".into())).await;
    }
    assert_eq!(link.receive().await["message"], "the first message must be hello");
}

#[tokio::test]
async fn a_long_frame_keeps_its_place_and_one_of_countless_objects_is_not_parsed() {
    let hub = TestHub::bare(&[]).await;
    let mut wire = hub.wire(None).await;
    wire.send_raw(padded(r#"{"":0}"#, 150_000)).await;
    wire.send_raw(padded("0", 5000)).await;
    wire.send(json!({ "type": "ping", "t": 2 })).await;
    assert!(wire.receive().await["message"].as_str().unwrap().contains("at most 40000"));
    assert_eq!(wire.receive().await, json!({ "type": "pong" }));
    assert_eq!(wire.receive().await, json!({ "type": "pong", "t": 2 }));
}

#[tokio::test]
async fn an_address_that_sends_too_much_loses_sockets_but_not_its_searches() {
    let hub = TestHub::start(&[]).await;
    let player = hub.add_token("ann", &["--pool"]);
    let frame =
        Message::text(json!({ "type": "ping", "padding": "x".repeat(1 << 20) }).to_string());
    let mut flooders: FuturesUnordered<_> = (0..40)
        .map(|_| async {
            let mut wire = hub.wire(None).await;
            wire.send_raw(frame.clone()).await;
            wire.next().await
        })
        .collect();
    while flooders.next().await.expect("one is closed") != Err(Some(1008)) {}

    hub.wire(None).await.analyse(json!({ "depth": 1 })).await.best();
    let mut wire = hub.wire(Some(&player)).await;
    for _ in 0..20 {
        wire.send_raw(frame.clone()).await;
        assert_eq!(wire.receive().await["code"], "invalid_message");
    }
}

#[tokio::test]
async fn a_socket_searches_and_plays_while_its_upload_waits_for_the_database() {
    let hub = TestHub::start(&[("DATABASE_URL", "")]).await;
    let mut wire = hub.wire(None).await;
    wire.analyse(json!({ "depth": 1 })).await.best();
    let file = hub.folder().join("hub.sqlite");
    let mut intruder = SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
    intruder.execute("BEGIN IMMEDIATE").await.unwrap();

    let entries = [json!({ "fen": STANDARD_FEN, "result": { "eval": { "cp": 7 } } })];
    wire.send(json!({ "type": "review.positions.put", "optsKey": "d:18", "entries": entries }))
        .await;
    wire.send(json!({ "type": "review.positions.get", "optsKey": "d:18", "fens": [STANDARD_FEN] }))
        .await;
    wire.analyse(json!({ "depth": 2 })).await.best();
    wire.send(create_room()).await;
    for kind in ["room.seat", "room.state"] {
        assert_eq!(wire.receive().await["type"], kind);
    }

    intruder.close().await.unwrap();
    assert_eq!(wire.receive().await["stored"], true);
    assert_eq!(wire.receive().await["results"][STANDARD_FEN]["eval"]["cp"], 7);
}

#[tokio::test]
async fn a_puzzle_move_is_judged_while_twenty_addresses_keep_the_solver_busy() {
    let hub = TestHub::bare(&[("PUZZLE_SOLVER_NODES", "1000000000000")]).await;
    let ask = async |household, route, body: Value| {
        let request =
            http_client(household).post(hub.url("http", &format!("/api/puzzles/{route}")));
        request.json(&body).send().await.unwrap()
    };
    let problem = json!({ "fen": STANDARD_FEN, "stipulation": "#60" });
    let hard_move = json!({ "fen": STANDARD_FEN, "move": "e2e4", "mateIn": 40 });
    let mut endless: FuturesUnordered<_> = (1..=20)
        .flat_map(|it| [ask(it, "solve", problem.clone()), ask(it, "judge", hard_move.clone())])
        .collect();
    for _ in 1..40 {
        assert_eq!(within("a refusal", endless.next()).await.unwrap().status(), 503);
    }

    let key = json!({ "fen": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "move": "a1a6", "mateIn": 2 });
    let judgement: Value = ask(21, "judge", key).await.json().await.unwrap();
    assert_eq!(judgement["verdict"], "proven");
}

#[tokio::test]
async fn an_address_that_fills_the_queue_of_passwords_keeps_nobody_else_out() {
    let hub = hub(&[("RATE_LIMITS", "off")]).await;
    PortalVisitor::join(&hub, "Coach", &[]).await;
    let stranger = PortalVisitor::stranger(&hub).await;
    let [guesser, coach] = [1, 2].map(http_client);
    let sign_in = async |client: &reqwest::Client, password| {
        let form = stranger.form("/sign-in", &[("name", "Coach"), ("password", password)]);
        client.execute(form.build().unwrap()).await.unwrap().status()
    };
    assert_eq!(sign_in(&guesser, "a guess").await, 422);
    let mut guesses: FuturesUnordered<_> = (0..60).map(|_| sign_in(&guesser, "a guess")).collect();
    while guesses.next().await.expect("the queue fills") != 503 {}
    let keep_it_full = async {
        while guesses.next().await.is_some() {
            guesses.push(sign_in(&guesser, "a guess"));
        }
    };
    tokio::select! {
        status = sign_in(&coach, PASSWORD) => assert_eq!(status, 303),
        () = keep_it_full => unreachable!(),
    }
}

#[tokio::test]
async fn stop_and_release_are_obeyed_on_a_socket_that_sends_too_fast() {
    let hub = TestHub::start(&[]).await;
    for ending in ["stop", "release"] {
        let mut socket = CrowdSocket::open(hub.port, "/ws", 1).await.unwrap();
        let hello = json!({ "type": "hello", "protocolVersion": 1 });
        let endless = json!({ "type": "analyze", "sessionId": "s", "searchId": 1, "engine": "outpost", "fen": STANDARD_FEN });
        let pings = vec![json!({ "type": "ping" }); 380];
        let frames =
            [vec![hello, endless], pings, vec![json!({ "type": ending, "sessionId": "s" })]];
        socket.send(frames.concat().iter().map(Value::to_string)).await.unwrap();

        let mut refusals = 0;
        let end = loop {
            let text = within("the search to end", socket.receive()).await.unwrap();
            let frame: Value = serde_json::from_str(&text).unwrap();
            refusals += usize::from(frame["code"] == "rate_limited");
            if frame["type"] == "bestmove" {
                break frame;
            }
        };
        assert!(refusals > 0 && end["reason"] == "stopped", "{refusals} {end}");
    }
}
