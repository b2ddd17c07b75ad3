//! Holding the link.

use outpost_protocol::link::NodeMessage;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Setup, StandIn, TOKEN, eventually, exact, tuned};

#[test]
fn the_hello_offers_the_owners_limits() {
    let setup = Setup::new().env("NODE_CPUS", 4).env("MAX_SESSIONS", 3).env("MAX_THREADS", 9);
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
        Setup::new().env("NODE_CPUS", 1).stand_in("stub", StandIn::endless()).link();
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
    let node = Setup::new().spawn();
    let mut silent = node.setup.hub.accept();
    silent.welcome(400);
    let _next = node.setup.hub.welcome();
    assert!(matches!(silent.socket.read(), Ok(Message::Ping(_))));
    assert!(node.log().contains("the hub has gone silent"));
}

#[test]
fn the_health_file_follows_the_link() {
    let setup = Setup::new();
    let file = setup.path().join("healthy");
    let (_node, hub) = setup.env("NODE_HEALTH_FILE", file.display()).link();
    eventually("the file to appear", || file.exists().then_some(()));
    drop(hub);
    eventually("the file to go", || (!file.exists()).then_some(()));
}

#[test]
fn a_refused_token_ends_the_node() {
    let mut node = Setup::new().spawn();
    let mut hub = node.setup.hub.accept();
    hub.send(json!({"type": "error", "code": "unauthorized", "message": "revoked\u{1b}[2J"}));
    assert_eq!(node.exit_status().code(), Some(78));
    assert!(node.log().ends_with("error: the hub says: revoked[2J\n"));
}

#[test]
fn frames_that_make_no_sense_are_passed_over() {
    let (_node, mut hub) = Setup::new().link();
    for frame in [Message::text("{"), Message::text("[1]"), Message::binary(vec![0xff])] {
        hub.socket.send(frame).unwrap();
    }
    hub.send(json!({"type": "from-the-future", "id": 1}));
    hub.order("stop", 99);
    hub.order("cancel", 99);
    hub.run(exact(1, "outpost", json!({"depth": 1, "novelty": true}))).done();
}

#[test]
fn a_hub_that_floods_the_node_is_refused_not_queued() {
    let (node, mut hub) =
        Setup::new().env("NODE_CPUS", 1).stand_in("stub", StandIn::endless()).link();
    hub.send(tuned(1, "stub", json!({})));
    hub.report_of(1);
    (2..=40).for_each(|id| hub.send(tuned(id, "stub", json!({}))));
    assert!(
        matches!(hub.next(), NodeMessage::Failed(failed) if failed.detail.contains("too many"))
    );
    assert_eq!(node.engines().len(), 1);
}

#[test]
fn field_case_8_each_change_of_status_is_logged_once() {
    let (node, mut hub) = Setup::new().link();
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
