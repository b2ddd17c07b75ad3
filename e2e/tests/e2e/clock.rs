//! A hub whose system clock is set forwards and back.

use std::{fs, process::Command, time::Duration};

use outpost_e2e::{RawSocket, TestHub, eventually, tool};
use serde_json::{Value, json};

const DAY_MS: u64 = 86_400_000;

async fn server_time(wire: &mut RawSocket, room: &Value) -> u64 {
    // Within the limit on room frames.
    tokio::time::sleep(Duration::from_millis(100)).await;
    wire.send(json!({ "type": "room.join", "roomId": room })).await;
    loop {
        let frame = wire.receive().await;
        if frame["status"] == "waiting" {
            return frame["serverTime"].as_u64().unwrap();
        }
    }
}

#[tokio::test]
async fn timers_run_on_and_expiries_follow_a_clock_that_is_put_right() {
    let Some(faketime) = tool("faketime") else { return };
    let library =
        Command::new(faketime).args(["-m", "-f", "+0", "printenv", "LD_PRELOAD"]).output();
    let library = String::from_utf8(library.unwrap().stdout).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let (offset, next) = (folder.path().join("offset"), folder.path().join("next"));
    let set_clock = |to| fs::write(&next, to).and_then(|()| fs::rename(&next, &offset)).unwrap();
    set_clock("+0");
    let hub = TestHub::bare(&[
        ("LD_PRELOAD", library.trim()),
        ("FAKETIME_TIMESTAMP_FILE", offset.to_str().unwrap()),
        ("FAKETIME_NO_CACHE", "1"),
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
        ("ROOM_WAITING_MS", "86400000"),
    ])
    .await;
    let node = hub.add_node("ann", &[]);
    let player = hub.add_token("ann", &["--node", &node.id, "--expires-in", "1h"]);
    let mut wire = hub.wire(None).await;
    wire.send(json!({ "type": "room.create", "nick": "Ann", "color": "white", "clock": null }))
        .await;
    let state = wire.receive_a("room.state").await;
    let (room, start) = (&state["roomId"], state["serverTime"].as_u64().unwrap());

    set_clock("+12h");
    assert_eq!(hub.wire(Some(&player)).await.welcome["analysisDenied"], "expired");
    let has_followed = async || server_time(&mut wire, room).await > start + DAY_MS / 2;
    eventually("the hub to follow its clock", has_followed).await;

    set_clock("+0");
    let (first, second) = (server_time(&mut wire, room).await, server_time(&mut wire, room).await);
    assert!(start + DAY_MS / 2 < first && first < second, "{start} {first} {second}");

    // Only a timer ends the search of a node that ignores `stop`.
    let mut link = crate::bad_input::scripted_node(&hub, &node).await;
    let mut wire = hub.wire(Some(&player)).await;
    assert_eq!(wire.welcome["capabilities"]["analysis"], true);
    wire.start(json!({})).await;
    link.receive_a("start").await;
    wire.stop().await;
    link.receive_a("stop").await;
    link.receive_a("cancel").await;
}
