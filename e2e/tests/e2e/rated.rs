//! Rated games between the holders of tokens.

use outpost_e2e::{Credential, JobsApi, RawSocket, TestHub, eventually};
use serde_json::{Value, json};

use crate::{
    cluster::TestCluster,
    rooms::{play, state_where},
};

const FOOLS_MATE: [&str; 4] = ["f2f3", "e7e5", "g2g4", "d8h4"];

fn member(hub: &TestHub, name: &str) -> Credential {
    hub.command().args(["admin", "operator", "add", "club"]).output().unwrap();
    let added = hub.admin(&["token", "add", name, "--operator", "club", "--pool"]);
    let text = |field: &str| added[field].as_str().unwrap().to_owned();
    Credential { id: text("id"), token: text("token") }
}

async fn try_seek(api: &JobsApi, minutes: u64, opponent: Option<&str>) -> Value {
    let clock = json!({ "initialMs": minutes * 60_000, "incrementMs": 0 });
    let seek = json!({ "clock": clock, "opponent": opponent });
    JobsApi::send(api.request("PUT /rated/seek").json(&seek)).await.1
}

/// Takes a token's seat, and gives the socket with the `room.seat`.
async fn arrive(hub: &TestHub, token: &Credential, room: &Value) -> (RawSocket, Value) {
    let mut wire = hub.wire(Some(token)).await;
    wire.send(json!({ "type": "room.join", "roomId": room, "nick": "anything" })).await;
    let seat = wire.receive_a("room.seat").await;
    (wire, seat)
}

/// Gives the room of the two players, each at their hub.
async fn pair(hubs: [&TestHub; 2], tokens: &[Credential; 2]) -> Value {
    let apis = [0, 1].map(|side| hubs[side].api(Some(&tokens[side])));
    assert_eq!(try_seek(&apis[0], 10, None).await["roomId"], Value::Null);
    let room = try_seek(&apis[1], 10, None).await["roomId"].take();
    assert_eq!(try_seek(&apis[0], 10, None).await["roomId"], room);
    room
}

/// Both players, White first, and how many plies their game has.
async fn sit_down(
    hubs: [&TestHub; 2],
    tokens: &[Credential; 2],
    room: &Value,
) -> ([(RawSocket, Value); 2], usize) {
    let mut seats =
        [arrive(hubs[0], &tokens[0], room).await, arrive(hubs[1], &tokens[1], room).await];
    let mut plies = 0;
    for (wire, _) in &mut seats {
        let state = state_where(wire, |state| state["status"] != "waiting").await;
        plies = state["moves"].as_array().unwrap().len();
    }
    seats.sort_by_key(|(_, seat)| seat["color"] == "black");
    (seats, plies)
}

/// Each player's rating, once they have exactly one game, lowest first.
async fn ratings_after_one_game(hub: &TestHub, tokens: &[Credential; 2]) -> Vec<Value> {
    let mut ratings = Vec::new();
    for api in tokens.iter().map(|token| hub.api(Some(token))) {
        eventually("a job with the game", async || {
            api.call("GET /rated/history").await["job"].is_string()
        })
        .await;
        assert_eq!(api.call("GET /rated/history").await["games"].as_array().unwrap().len(), 1);
        let lobby = api.call("GET /rated").await;
        assert_eq!((&lobby["you"]["games"], &lobby["roomId"]), (&json!(1), &Value::Null));
        ratings.push(lobby["you"]["rating"].clone());
    }
    ratings.sort_by_key(Value::as_u64);
    ratings
}

#[tokio::test]
async fn a_game_counts_once_however_the_hub_is_killed_and_both_libraries_review_it() {
    let mut hub = TestHub::start(&[]).await;
    let tokens = ["Ann", "Bo"].map(|name| member(&hub, name));
    let room = pair([&hub, &hub], &tokens).await;
    let (mut seats, mut played) = sit_down([&hub, &hub], &tokens, &room).await;
    let mut second_tab = hub.wire(Some(&tokens[0])).await;
    assert_eq!(second_tab.analyse(json!({ "depth": 1 })).await.error().0, "forbidden");

    // The hub is killed after the second move and the moment the game ends. A move that it had
    // not stored is played again.
    for (goal, is_killed) in [(2, true), (4, true), (4, false)] {
        for ply in played..goal {
            let (wire, seat) = &mut seats[ply % 2];
            play(wire, seat, FOOLS_MATE[ply]).await;
        }
        if is_killed {
            hub.restart("KILL").await;
            (seats, played) = sit_down([&hub, &hub], &tokens, &room).await;
        }
    }
    assert_eq!(ratings_after_one_game(&hub, &tokens).await, [1338, 1662]);
    hub.restart("KILL").await;
    assert_eq!(ratings_after_one_game(&hub, &tokens).await, [1338, 1662]);

    for api in tokens.iter().map(|token| hub.api(Some(token))) {
        let history = api.call("GET /rated/history").await;
        let job = history["job"].as_str().unwrap();
        api.finish(job).await;
        let pgn = api.result(job, "pgn").await;
        assert!(pgn.matches("[Event ").count() == 1 && pgn.contains("[%eval"), "{pgn}");
    }
}

#[tokio::test]
async fn players_at_two_hubs_are_paired_and_a_third_counts_their_game_once() {
    let Some(cluster) = TestCluster::start(&[]).await else { return };
    let tokens = ["Ann", "Bo"].map(|name| member(&cluster.hubs[0], name));
    let hubs = [&cluster.hubs[0], &cluster.hubs[1]];
    let (mut seats, _) = sit_down(hubs, &tokens, &pair(hubs, &tokens).await).await;
    for (ply, uci) in FOOLS_MATE.into_iter().enumerate() {
        let (wire, seat) = &mut seats[ply % 2];
        play(wire, seat, uci).await;
    }
    assert_eq!(ratings_after_one_game(&cluster.hubs[2], &tokens).await, [1338, 1662]);
}

#[tokio::test]
async fn a_seek_meets_only_its_clock_and_a_challenge_only_its_opponent() {
    let hub = TestHub::bare(&[]).await;
    let tokens = ["Ann Lee", "Bo", "Cy"].map(|name| member(&hub, name));
    let [ann, bo, cy] = tokens.each_ref().map(|token| hub.api(Some(token)));
    let guest = hub.api(None);
    let stranger = hub.api(Some(&hub.add_token("other", &["--pool"])));
    let refusal =
        async |api, minutes, name| try_seek(api, minutes, name).await["error"].to_string();
    assert!(refusal(&guest, 5, None).await.contains("token"));
    assert!(refusal(&bo, 0, None).await.contains("15 s to 3 h"));
    assert!(refusal(&stranger, 5, Some("Ann Lee")).await.contains("nobody else in your club"));

    try_seek(&bo, 5, Some(" lee, ANN ")).await;
    try_seek(&stranger, 3, None).await;
    let lobby = try_seek(&cy, 5, None).await;
    assert_eq!((&lobby["roomId"], lobby["seeks"].as_array().unwrap().len()), (&Value::Null, 1));
    cy.call("DELETE /rated/seek").await;

    let seeks = ann.call("GET /rated").await["seeks"].take();
    assert_eq!((&seeks[0]["player"]["name"], seeks.as_array().unwrap().len()), (&json!("Bo"), 2));
    let room = try_seek(&ann, 5, seeks[0]["challenger"].as_str()).await["roomId"].take();
    assert!(room.is_string() && bo.call("GET /rated").await["roomId"] == room);

    let mut intruder = hub.wire(Some(&tokens[2])).await;
    intruder.send(json!({ "type": "room.join", "roomId": room, "nick": "Bo" })).await;
    assert_eq!(intruder.receive().await["you"], "spectator");
}
