//! Engines that die, hang, flood or talk nonsense cost one search, and nothing more.

use outpost_protocol::{client::EndReason, link::Failure};
use serde_json::json;

use crate::support::{NodeSetup, StandIn, eventually, exact, signal, tuned};

const GOOD: &str = "echo info depth 1 score cp 5 pv e2e4; echo bestmove e2e4";

/// Runs a stand-in that is well behaved from the start position only.
fn failure_of(behaviour: &str) -> String {
    let go = format!("case $position in *moves*) {behaviour} ;; *) {GOOD} ;; esac");
    let (_node, mut hub) = NodeSetup::new().stand_in("stub", StandIn::runs(&go)).link();
    let game = json!({"fen": crate::support::START, "moves": ["a2a3"]});
    let outcome = hub.run(exact(1, "stub", json!({"game": game, "depth": 5})));
    assert_eq!(outcome.failed().cause, Failure::Crashed);
    assert_eq!(hub.run(exact(2, "stub", json!({"depth": 1}))).depths(), [1]);
    outcome.failed().detail.clone()
}

#[test]
fn an_engine_that_dies() {
    assert!(failure_of("exit 3").contains("it exited"));
}

#[test]
fn an_engine_that_hangs() {
    assert_eq!(failure_of("exec sleep 100"), "stub: it stopped answering");
}

#[test]
fn an_engine_that_never_ends_its_line() {
    assert!(failure_of("exec cat /dev/zero").contains("more than 64 KB"));
}

#[test]
fn an_engines_complaint_is_not_repeated() {
    assert_eq!(failure_of("echo \"error Bad $position\""), "stub: it reported an error");
}

#[test]
fn an_engine_that_is_deaf_to_isready_while_it_searches_is_not_taken_for_hung() {
    let go = "for move in a2a3 g7g8; do echo info depth 1 score cp 0 pv $move; done
        case $line in *movetime*) sleep 0.6 ;; esac
        case $line in *infinite) ;; *) echo bestmove ;; esac";
    let setup = NodeSetup::new().stand_in("stub", StandIn::runs(go).on_stop("echo bestmove a2a3"));
    std::fs::write(setup.path().join("armed"), "").unwrap();
    let (node, mut hub) = setup.env("MAX_MOVETIME_MS", 3300).link();
    assert_eq!(hub.run(tuned(1, "stub", json!({}))).reason(), EndReason::Limit);
    assert!(node.heard_by("stub").join("; ").ends_with("go infinite; stop"));
}

#[test]
fn a_flood_is_thinned_and_ends_on_time() {
    let flood = StandIn::runs("exec yes 'info depth 3 score cp 5 nodes 9 pv e2e4'");
    let (_node, mut hub) = NodeSetup::new().stand_in("stub", flood).link();
    let outcome = hub.run(tuned(1, "stub", json!({"movetime": 100})));
    assert_eq!(outcome.reason(), EndReason::Completed);
    assert!((1..100).contains(&outcome.blocks.len()), "{} reports", outcome.blocks.len());
}

#[test]
fn a_flood_holds_up_neither_the_link_nor_another_search() {
    let flood = StandIn::runs("exec yes 'info depth 3 score cp 5 nodes 9 pv e2e4'");
    let setup = NodeSetup::new().env("NODE_CPUS", 2).stand_in("flood", flood);
    let (_node, mut hub) = setup.stand_in("stub", StandIn::runs(GOOD)).link();
    hub.send(tuned(1, "flood", json!({})));
    hub.report_of(1);
    assert_eq!(hub.run(tuned(2, "stub", json!({"depth": 1}))).depths(), [1]);
    hub.control("stop", 1);
    assert_eq!(hub.outcome_of(1).reason(), EndReason::Stopped);
}

#[test]
fn nonsense_and_leftovers_reach_no_search() {
    let go = format!(
        r"printf '\377\376\000 junk\r\ninfo depth x score cp pv\n\n'; {GOOD}
          echo info depth 1 score cp 999 pv a2a3; echo bestmove a2a3"
    );
    let (_node, mut hub) = NodeSetup::new().stand_in("stub", StandIn::runs(&go)).link();
    for id in 1..=2 {
        assert_eq!(hub.run(tuned(id, "stub", json!({"depth": 1}))).text(), ["1 +0.05 e2e4"]);
    }
}

#[test]
fn an_engine_that_ignores_stop_is_killed_and_its_slot_passed_on() {
    let deaf = StandIn::endless().on_stop(":");
    let (node, mut hub) = NodeSetup::new().env("NODE_CPUS", 1).stand_in("stub", deaf).link();
    hub.send(tuned(1, "stub", json!({})));
    hub.report_of(1);
    let first = node.engines()[0];
    hub.control("cancel", 1);
    hub.send(tuned(2, "stub", json!({})));
    hub.report_of(2);
    eventually("the first engine to die", || (!first.is_running()).then_some(()));
    hub.control("stop", 2);
    assert_eq!(hub.outcome_of(2).reason(), EndReason::Stopped);
    eventually("the second engine to die", || node.engines().is_empty().then_some(()));
}

#[test]
fn an_engine_that_died_while_idle_costs_nothing() {
    let (node, mut hub) = NodeSetup::new().stand_in("stub", StandIn::runs(GOOD)).link();
    hub.run(tuned(1, "stub", json!({"depth": 1}))).done();
    let engine = node.engines()[0];
    signal(engine.0, "KILL");
    eventually("the engine to die", || (!engine.is_running()).then_some(()));
    hub.run(tuned(2, "stub", json!({"depth": 1}))).done();
}

#[test]
fn an_engine_that_does_not_start_is_left_out_with_the_cause() {
    let setup = NodeSetup::new()
        .engine(json!({"id": "absent", "binary": "bin/absent"}))
        .engine(json!({"id": "mute", "binary": "true"}));
    let (node, hub) = setup.link();
    assert_eq!(hub.hello.offer.engines.len(), 1);
    assert!(node.log().contains("absent is left out: cannot read"));
    assert!(node.log().contains("mute is left out: /usr/bin/true: it exited"));
}
