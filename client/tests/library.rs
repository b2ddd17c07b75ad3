//! The library against a hub that says only what a test tells it to.

#![cfg(test)]

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use outpost_client::{
    Client, Error, Event, HubAddress, Query, ReviewQuery,
    protocol::{
        Game, Score,
        client::{Denial, EndReason, Verification},
    },
};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::{WebSocketStream, accept_async, tungstenite::Message};

struct HubSocket(WebSocketStream<TcpStream>);

impl HubSocket {
    async fn hear(&mut self) -> Value {
        loop {
            let frame = self.0.next().await.unwrap().unwrap();
            let frame: Value = serde_json::from_str(frame.to_text().unwrap()).unwrap();
            if frame["type"] != "ping" {
                return frame;
            }
        }
    }

    async fn say(&mut self, frame: Value) {
        self.0.send(Message::text(frame.to_string())).await.unwrap();
    }

    async fn answer(&mut self, analyze: &Value, mut frame: Value) {
        frame["sessionId"] = analyze["sessionId"].clone();
        frame["searchId"] = analyze["searchId"].clone();
        self.say(frame).await;
    }

    async fn line(&mut self, analyze: &Value, cp: i32) {
        let info = json!({"depth": 1, "multipv": 1, "score": {"cp": cp}, "pv": ["e2e4"]});
        self.answer(analyze, json!({"type": "info", "info": info})).await;
    }

    async fn end(&mut self, analyze: &Value) {
        let end = json!({"type": "bestmove", "bestMove": {"move": "e2e4"}, "reason": "completed"});
        self.answer(analyze, end).await;
    }
}

async fn listen() -> (TcpListener, HubAddress) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string().parse().unwrap();
    (listener, address)
}

/// A client of a hub that allows two sessions; `changes` are made to its welcome.
async fn connect(changes: Value) -> (Client, HubSocket) {
    let mut welcome = json!({
        "type": "welcome", "protocolVersion": 1, "serverVersion": "test", "extensions": 1,
        "limits": {
            "maxDepth": 30, "maxMultipv": 5, "maxThreads": 1, "maxHash": 16, "maxMovetimeMs": 1000,
            "maxSessionsPerConnection": 2,
        },
        "engines": [{"id": "e", "name": "E", "enabled": true, "defaults": {"threads": 1, "hash": 16}}],
    });
    welcome.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let (listener, address) = listen().await;
    let hub = async {
        let mut hub = HubSocket(accept_async(listener.accept().await.unwrap().0).await.unwrap());
        assert_eq!(hub.hear().await["extensions"], 1);
        hub.say(welcome).await;
        hub
    };
    let (client, hub) =
        tokio::join!(Client::to(address).heartbeat(Duration::from_secs(1)).connect(), hub);
    (client.unwrap(), hub)
}

fn query() -> Query {
    Query::of(Game::default()).build()
}

#[tokio::test]
async fn searches_beyond_the_session_limit_wait_and_each_gets_its_own_answer() {
    let (client, mut hub) = connect(json!({})).await;
    let [a, b, unsent, c] = [(); 4].map(|()| client.search(query()));
    unsent.stop();
    assert_eq!(unsent.finish().await.unwrap().reason, EndReason::Stopped);

    let (first, second) = (hub.hear().await, hub.hear().await);
    hub.line(&second, 2).await;
    hub.line(&first, 1).await;
    hub.end(&second).await;
    let third = hub.hear().await;
    assert_eq!(third["sessionId"], second["sessionId"]);
    hub.line(&third, 3).await;
    hub.end(&third).await;
    hub.end(&first).await;
    for (search, cp) in [(a, 1), (b, 2), (c, 3)] {
        assert_eq!(search.finish().await.unwrap().lines[0].score, Score::Cp(cp));
    }
}

#[tokio::test]
async fn a_reader_that_falls_behind_still_gets_the_last_line() {
    let (client, mut hub) = connect(json!({})).await;
    let (mut unread, marker) = (client.search(query()), client.search(query()));
    let (analyze, other) = (hub.hear().await, hub.hear().await);
    for cp in 1..=3000 {
        hub.line(&analyze, cp).await;
    }
    hub.end(&analyze).await;
    hub.end(&other).await;
    marker.finish().await.unwrap();

    let mut lines = 0;
    let outcome = loop {
        match unread.next().await.unwrap() {
            Event::Done(outcome) => break outcome,
            _ => lines += 1,
        }
    };
    assert!(lines < 3000);
    assert_eq!(outcome.lines[0].score, Score::Cp(3000));
}

#[tokio::test]
async fn dropping_stops_a_search_and_cancels_a_review() {
    let (client, mut hub) = connect(json!({})).await;
    drop(client.search(query()));
    drop(client.review(ReviewQuery::of(Game::default()).depth(1).build()));
    for expected in ["analyze", "stop", "review.run", "review.cancel"] {
        assert_eq!(hub.hear().await["type"], expected);
    }
    drop(client);
    while !hub.0.next().await.unwrap().unwrap().is_close() {}
}

#[tokio::test]
async fn an_error_ends_its_search_and_one_without_ids_ends_them_all() {
    let (client, mut hub) = connect(json!({})).await;
    let [refused, running, waiting, last] = [(); 4].map(|()| client.search(query()));
    let analyze = hub.hear().await;
    hub.answer(&analyze, json!({"type": "error", "code": "no_capacity", "message": "full"})).await;
    hub.say(json!({"type": "from.the.future"})).await;
    hub.say(
        json!({"type": "error", "code": "session_not_found", "message": "", "sessionId": "s2"}),
    )
    .await;
    hub.say(json!({"type": "error", "code": "unauthorized", "message": "revoked"})).await;
    for (search, cause) in
        [(refused, "full"), (running, "revoked"), (waiting, "revoked"), (last, "revoked")]
    {
        assert_eq!(search.finish().await.unwrap_err().to_string(), cause);
    }
    assert!(matches!(client.search(query()).finish().await, Err(Error::Disconnected(_))));
}

#[tokio::test]
async fn a_denial_is_a_welcome_that_says_why() {
    let (client, _hub) = connect(json!({"engines": [], "analysisDenied": "node_offline"})).await;
    let error = client.search(query()).finish().await.unwrap_err();
    assert!(matches!(error, Error::Denied { reason: Denial::NodeOffline, .. }));
}

#[tokio::test]
async fn a_hub_that_falls_silent_is_given_up() {
    let (client, _hub) = connect(json!({})).await;
    let error = client.search(query()).finish().await.unwrap_err();
    assert_eq!(error.to_string(), "the connection to the hub was lost: it was silent for 10s");
}

#[tokio::test]
async fn a_server_that_never_answers_is_unreachable() {
    let (_listener, address) = listen().await;
    let error = Client::to(address).timeout(Duration::from_millis(50)).connect().await.unwrap_err();
    assert!(matches!(error, Error::Unreachable { .. }), "{error}");
}

#[tokio::test]
async fn a_result_says_who_vouches_for_it_and_is_heard_to_be_withdrawn() {
    let (client, mut hub) = connect(json!({})).await;
    let verified = client.search(Query::of(Game::default()).verify(true).build());
    let plain = client.search(query());
    let (withdrawn, kept) = (verified.withdrawal(), plain.withdrawal());
    let (first, second) = (hub.hear().await, hub.hear().await);
    assert_eq!((&first["verify"], &second["verify"]), (&json!(true), &Value::Null));
    let end = json!({
        "type": "bestmove", "bestMove": {"move": "e2e4"}, "reason": "completed",
        "build": "E 2", "verification": "agreed",
    });
    hub.answer(&first, end).await;
    hub.end(&second).await;
    let (verified, plain) = (verified.finish().await.unwrap(), plain.finish().await.unwrap());
    assert_eq!(
        (verified.build.as_deref(), verified.verification),
        (Some("E 2"), Verification::Agreed)
    );
    assert_eq!((plain.build, plain.verification), (None, Verification::Unchecked));

    hub.answer(&first, json!({"type": "withdrawn"})).await;
    assert!(withdrawn.happens().await);
    drop(hub);
    assert!(!kept.happens().await);
}

#[tokio::test]
async fn a_hub_that_ignores_verify_gives_no_result() {
    let (client, mut hub) = connect(json!({})).await;
    let search = client.search(Query::of(Game::default()).verify(true).build());
    let analyze = hub.hear().await;
    hub.end(&analyze).await;
    assert!(matches!(search.finish().await, Err(Error::Unsupported(_))));
}

#[tokio::test]
async fn a_hub_that_breaks_the_rules_of_websocket_is_told_the_code() {
    for (frame, code) in [(&b"\x83\x00"[..], 1002), (b"\x81\x01\xff", 1007)] {
        let (_client, mut hub) = connect(json!({})).await;
        tokio::io::AsyncWriteExt::write_all(hub.0.get_mut(), frame).await.unwrap();
        let close = loop {
            if let Message::Close(close) = hub.0.next().await.unwrap().unwrap() {
                break close.unwrap();
            }
        };
        assert_eq!(u16::from(close.code), code);
    }
}
