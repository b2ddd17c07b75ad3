//! Holding the link.

use std::{fmt::Write, fs};

use outpost_protocol::{
    Game, MAX_PV_LEN, client::EndReason, link::NodeMessage, shakmaty::Position,
};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{NodeSetup, StandIn, TOKEN, eventually, exact, tuned};

#[test]
fn the_hello_offers_the_owners_limits() {
    let setup = NodeSetup::new().env("NODE_CPUS", 4).env("MAX_SESSIONS", 3).env("MAX_THREADS", 9);
    let (node, hub) = setup.env("NODE_MEMORY_MB", 1000).env("NODE_POOL", "on").link();
    let offer = &hub.hello.offer;
    assert_eq!(hub.hello.token.expose(), TOKEN);
    assert_eq!((offer.cores, offer.slots, offer.pool_slots), (4, 3, 3));
    assert_eq!((offer.limits.max_threads, offer.limits.max_hash_mb), (4, 584));
    assert!(hub.engine("outpost").build.starts_with("Outpost"));
    node.wait_for_log("as attic");
}

#[test]
fn a_broken_link_ends_its_searches_and_is_made_again() {
    let (node, mut hub) =
        NodeSetup::new().env("NODE_CPUS", 1).stand_in("stub", StandIn::endless()).link();
    hub.send(tuned(1, "stub", json!({})));
    hub.report_of(1);
    drop(hub);
    let mut unwilling = node.setup.hub.accept();
    unwilling.send(json!({"type": "error", "code": "unavailable", "message": "I am full"}));
    let mut hub = node.setup.hub.welcome();
    // The same id again: nothing of the old job may be taken for the new one's.
    assert_eq!(hub.run(exact(1, "outpost", json!({"depth": 2}))).depths(), [1, 2]);
    assert_eq!(node.heard_by("stub").last().unwrap(), "stop");
    assert!(node.log().contains("the hub says: I am full"));
}

#[test]
fn a_silent_hub_is_pinged_and_then_given_up() {
    let node = NodeSetup::new().spawn();
    let mut silent = node.setup.hub.accept();
    silent.welcome(400);
    let _next = node.setup.hub.welcome();
    assert!(matches!(silent.socket.read(), Ok(Message::Ping(_))));
    assert!(node.log().contains("the hub has gone silent"));
}

/// Twenty longest lines at each of 99 depths, which make 4.3 MB of reports.
fn largest_analysis() -> String {
    let (game, mut output) = (Game::default(), String::new());
    for depth in 1..=99 {
        for (first, rank) in game.position().legal_moves().into_iter().zip(1..) {
            let first = game.spell(first).to_string();
            let shuffle = if first.starts_with("g1") || first.ends_with("f3") {
                " g8f6 b1c3 f6g8 c3b1"
            } else {
                " g8f6 g1f3 f6g8 f3g1"
            };
            let rest = shuffle.repeat(MAX_PV_LEN / 4);
            writeln!(output, "info depth {depth} multipv {rank} score cp 0 pv {first}{rest}")
                .unwrap();
        }
    }
    output + "bestmove e2e4\n"
}

#[test]
fn a_hub_that_stops_reading_does_not_delay_a_time_limit() {
    let setup = NodeSetup::new().env("NODE_CPUS", 1).env("MAX_MULTIPV", 20);
    fs::write(setup.path().join("analysis"), largest_analysis()).unwrap();
    // It waits until the node has all three jobs, and keeps talking so as not to seem hung.
    let verbose = "until [ -e queued ]; do echo info nodes 1; sleep 0.02; done; cat analysis";
    let setup = setup.stand_in("verbose", StandIn::runs(verbose));
    let (node, mut hub) = setup.stand_in("stub", StandIn::endless()).link();
    // These two fill Linux's largest default send buffer twice over before the third can start.
    for id in [1, 2] {
        hub.send(tuned(id, "verbose", json!({"depth": 99, "multipv": 20})));
    }
    hub.send(exact(3, "stub", json!({"movetime": 100})));
    hub.run(exact(4, "absent", json!({}))).failed();
    fs::write(node.setup.path().join("queued"), "").unwrap();

    let is_stopped = || node.heard_by("stub").last().is_some_and(|line| line == "stop");
    eventually("the time limit to stop the engine", || is_stopped().then_some(()));

    for id in [1, 2] {
        let moves: usize = hub.outcome_of(id).blocks.iter().flatten().map(|it| it.pv.len()).sum();
        assert_eq!(moves, 99 * 20 * MAX_PV_LEN);
    }
    assert_eq!(hub.outcome_of(3).reason(), EndReason::Completed);
}

#[test]
fn the_health_file_follows_the_link() {
    let setup = NodeSetup::new();
    let file = setup.path().join("healthy");
    let (_node, hub) = setup.env("NODE_HEALTH_FILE", file.display()).link();
    eventually("the file to appear", || file.exists().then_some(()));
    drop(hub);
    eventually("the file to go", || (!file.exists()).then_some(()));
}

#[test]
fn a_refused_token_ends_the_node() {
    let mut node = NodeSetup::new().spawn();
    let mut hub = node.setup.hub.accept();
    hub.send(json!({"type": "error", "code": "unauthorized", "message": "revoked\u{1b}[2J"}));
    assert_eq!(node.exit_status().code(), Some(78));
    assert!(node.log().ends_with("error: the hub says: revoked[2J\n"));
}

#[test]
fn frames_that_make_no_sense_are_passed_over() {
    let (_node, mut hub) = NodeSetup::new().link();
    for frame in [Message::text("{"), Message::text("[1]"), Message::binary(vec![0xff])] {
        hub.socket.send(frame).unwrap();
    }
    hub.send(json!({"type": "from-the-future", "id": 1}));
    hub.control("stop", 99);
    hub.control("cancel", 99);
    hub.run(exact(1, "outpost", json!({"depth": 1, "novelty": true}))).done();
}

#[test]
fn a_hub_that_floods_the_node_is_refused_not_queued() {
    let (node, mut hub) =
        NodeSetup::new().env("NODE_CPUS", 1).stand_in("stub", StandIn::endless()).link();
    hub.send(tuned(1, "stub", json!({})));
    hub.report_of(1);
    (2..=100).for_each(|id| hub.send(tuned(id, "stub", json!({}))));
    assert!(
        matches!(hub.next(), NodeMessage::Failed(failed) if failed.detail.contains("too many"))
    );
    assert_eq!(node.engines().len(), 1);
}

#[test]
fn each_change_of_status_is_logged_once() {
    let (node, mut hub) = NodeSetup::new().link();
    let status = |pool: &str, reason: &str| {
        json!({
            "type": "status", "standing": "good", "pool": pool, "reason": reason,
            "engines": [{"engine": "outpost", "verdict": "other_version", "reason": "too old"}],
            "poolBuilds": ["Outpost 9.9.9"],
        })
    };
    hub.send(status("no_twin", "no engine has a twin"));
    hub.send(status("no_twin", "no engine has a twin"));
    hub.send(status("slow", "this node is too slow"));
    node.wait_for_log("this node is too slow");
    assert_eq!(node.log().matches("no engine has a twin").count(), 1);
    assert_eq!(node.log().matches("updating this node to release 9.9.9").count(), 1);
}

#[test]
fn a_hub_that_breaks_the_rules_of_websocket_is_told_the_code() {
    let (node, mut hub) = NodeSetup::new().link();
    for (frame, code) in [(&b"\x83\x00"[..], 1002), (b"\x81\x01\xff", 1007)] {
        std::io::Write::write_all(hub.socket.get_mut(), frame).unwrap();
        let close = loop {
            if let Message::Close(close) = hub.socket.read().unwrap() {
                break close.unwrap();
            }
        };
        assert_eq!(u16::from(close.code), code);
        hub = node.setup.hub.welcome();
    }
}
