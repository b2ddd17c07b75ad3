//! Two people play through a hub.

use outpost_e2e::{RawSocket, TestHub};
use serde_json::{Value, json};

pub async fn state_where(wire: &mut RawSocket, holds: impl Fn(&Value) -> bool) -> Value {
    loop {
        let state = wire.receive_a("room.state").await;
        if holds(&state) {
            return state;
        }
    }
}

/// Gives White's and Black's `room.seat`.
pub async fn sit_down(white: &mut RawSocket, black: &mut RawSocket) -> [Value; 2] {
    let clock = json!({ "initialMs": 600_000, "incrementMs": 0 });
    white
        .send(json!({ "type": "room.create", "nick": " Ann ", "color": "white", "clock": clock }))
        .await;
    let seat = white.receive().await;
    assert_eq!(white.receive().await["status"], "waiting");
    black.send(json!({ "type": "room.join", "roomId": seat["roomId"], "nick": "Bob" })).await;
    let seats = [seat, black.receive().await];
    for wire in [white, black] {
        assert_eq!(
            wire.receive().await["players"]["white"],
            json!({ "nick": "Ann", "connected": true })
        );
    }
    seats
}

pub async fn play(wire: &mut RawSocket, seat: &Value, uci: &str) -> Value {
    wire.send(json!({ "type": "room.move", "roomId": seat["roomId"], "uci": uci })).await;
    state_where(wire, |state| state["moves"].as_array().unwrap().last() == Some(&json!(uci))).await
}

#[tokio::test]
async fn a_game_needs_no_token_or_node_and_survives_a_restart() {
    let mut hub = TestHub::bare(&[("PUBLIC_ANALYSIS", "off")]).await;
    let (mut white, mut black) = (hub.wire(None).await, hub.wire(None).await);
    assert_eq!(white.welcome["capabilities"]["rooms"], true);
    let seats = sit_down(&mut white, &mut black).await;
    play(&mut white, &seats[0], "f2f3").await;
    play(&mut black, &seats[1], "e7e5").await;

    hub.restart("TERM").await;
    let (mut white, mut black) = (hub.wire(None).await, hub.wire(None).await);
    for (wire, seat) in [&mut white, &mut black].into_iter().zip(&seats) {
        wire.send(json!({ "type": "room.attach", "roomId": seat["roomId"], "playerToken": seat["playerToken"] })).await;
        let state = wire.receive().await;
        assert_eq!((&state["you"], &state["clock"]["running"]), (&seat["color"], &json!("white")));
    }
    play(&mut white, &seats[0], "g2g4").await;
    let end = play(&mut black, &seats[1], "d8h4").await;
    assert_eq!((&end["result"], &end["reason"]), (&json!("0-1"), &json!("checkmate")));
    white.send(json!({ "type": "room.resign", "roomId": "no-such-room-anywhere" })).await;
    assert_eq!(white.receive_a("room.error").await["code"], "room_not_found");
}

#[tokio::test]
async fn a_seated_player_gets_no_analysis_on_any_socket_of_their_token() {
    let hub =
        TestHub::start(&[("ACCESS_TOKEN", "for the whole club"), ("ROOM_AWAY_MS", "200")]).await;
    let own = hub.add_token("ann", &["--pool"]);
    let shared =
        outpost_e2e::Credential { id: String::new(), token: "for the whole club".to_owned() };
    let (mut white, mut black) = (hub.wire(Some(&own)).await, hub.wire(Some(&shared)).await);
    let seats = sit_down(&mut white, &mut black).await;

    let mut second_tab = hub.extended_wire(Some(&own)).await;
    for wire in [&mut white, &mut black, &mut second_tab] {
        assert_eq!(wire.analyse(json!({ "depth": 1 })).await.error().0, "forbidden");
    }
    let fen = outpost_protocol::STANDARD_FEN;
    second_tab.send(json!({ "type": "review.run", "reviewId": 1, "engine": "outpost", "fen": fen, "moves": ["e2e4"], "depth": 1 })).await;
    assert!(second_tab.receive_a("review.failed").await.to_string().contains("forbidden"));
    hub.wire(Some(&shared)).await.analyse(json!({ "depth": 1 })).await.best();

    drop(white);
    state_where(&mut black, |state| {
        state["claimableAt"].as_u64().is_some_and(|at| Some(at) <= state["serverTime"].as_u64())
    })
    .await;
    assert_eq!(second_tab.analyse(json!({ "depth": 1 })).await.error().0, "forbidden");
    black.send(json!({ "type": "room.claim", "roomId": seats[1]["roomId"] })).await;
    state_where(&mut black, |state| state["reason"] == "abandoned").await;
    second_tab.analyse(json!({ "depth": 1 })).await.best();
}
