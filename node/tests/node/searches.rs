//! What a node tells its engines, and which of their lines it reports.

use outpost_protocol::{client::EndReason, link::Failure};
use serde_json::json;

use crate::support::{NodeSetup, StandIn, exact, tuned, tuning};

/// Depth 3 is cut short, but prints what looks like a result.
const ABORTED: [&str; 8] = [
    "info depth 1 multipv 1 score cp 11 nodes 10 pv e2e4",
    "info depth 1 multipv 2 score cp 10 nodes 10 pv d2d4",
    "info depth 2 multipv 1 score cp 21 nodes 20 pv e2e4 e7e5",
    "info depth 2 multipv 2 score cp 20 nodes 20 pv d2d4",
    "info string depth 9",
    "info depth 3 multipv 1 score cp 31 nodes 30 pv d2d4",
    "info depth 3 multipv 2 score cp 30 nodes 30 pv e2e4",
    "bestmove d2d4",
];

#[test]
fn bestmove_releases_a_block_only_when_depth_was_the_sole_limit() {
    let (_node, mut hub) = NodeSetup::new().stand_in("stub", StandIn::says(&ABORTED)).link();
    let by_depth = hub.run(exact(1, "stub", json!({"depth": 3, "multipv": 2})));
    assert_eq!((by_depth.depths(), by_depth.reason()), (vec![1, 2, 3], EndReason::Completed));

    let by_nodes = hub.run(exact(2, "stub", json!({"nodes": 35, "multipv": 2})));
    assert_eq!(
        by_nodes.text(),
        ["1 +0.11 e2e4", "1 +0.10 d2d4", "2 +0.21 e2e4 e7e5", "2 +0.20 d2d4"]
    );
    assert_eq!((by_nodes.reason(), by_nodes.done().best), (EndReason::Completed, None));

    let private = hub.run(tuned(3, "stub", json!({"nodes": 35, "multipv": 2})));
    assert_eq!(private.depths(), [1, 2, 3]);
}

#[test]
fn a_stopped_exact_search_drops_what_it_was_holding() {
    let stub = StandIn::says(&ABORTED[..4]).on_stop("echo bestmove e2e4");
    let (_node, mut hub) = NodeSetup::new().stand_in("stub", stub).link();
    hub.send(exact(1, "stub", json!({"depth": 2, "multipv": 2})));
    assert_eq!(hub.report_of(1).lines[0].depth, 1);
    hub.control("stop", 1);
    let outcome = hub.outcome_of(1);
    assert_eq!((outcome.depths(), outcome.reason()), (vec![], EndReason::Stopped));
}

#[test]
fn broken_runs_of_lines_are_not_blocks() {
    let stub = StandIn::says(&[
        "info depth 1 multipv 1 score cp 1 pv e2e4",
        "info depth 1 multipv 2 score cp 1 upperbound pv d2d4",
        "info depth 2 multipv 1 score cp 2 pv e2e4",
        "info depth 1 multipv 2 score cp 2 pv d2d4",
        "info depth 3 multipv 1 score cp 3 pv e2e4",
        "info depth 3 multipv 2 score cp 3 pv e2e4",
        "info depth 4 multipv 1 score cp 999999 pv e2e4 e7e5 e4e5 a7a6",
        "info depth 4 currmove d2d4 currmovenumber 2",
        "info depth 4 multipv 2 score mate -3 pv d2d4",
        "info depth 5 multipv 1 score cp 5 pv e2e5",
        "info depth 5 multipv 2 score cp 5 pv d2d4",
        "bestmove e2e4",
    ]);
    let (_node, mut hub) = NodeSetup::new().stand_in("stub", stub).link();
    for job in [exact, tuned] {
        let outcome = hub.run(job(1, "stub", json!({"depth": 5, "multipv": 2})));
        assert_eq!(outcome.text(), ["4 +1000.00 e2e4 e7e5", "4 #-3 d2d4"]);
    }
}

#[test]
fn with_no_block_an_exact_search_runs_depth_one_from_a_cleared_hash() {
    let stub = StandIn::says(&["info depth 1 score cp 7 nodes 20 pv e2e4", "bestmove e2e4"]);
    let (node, mut hub) = NodeSetup::new().stand_in("stub", stub).link();
    let outcome = hub.run(exact(1, "stub", json!({"nodes": 500})));
    assert_eq!(
        (outcome.text(), outcome.reason()),
        (vec!["1 +0.07 e2e4".into()], EndReason::Completed)
    );
    let heard = node.heard_by("stub").join("; ");
    assert!(
        heard.ends_with("nodes 500; ucinewgame; position startpos; isready; go depth 1"),
        "{heard}"
    );
}

#[test]
fn a_job_stopped_before_it_began_still_ends() {
    let (_node, mut hub) =
        NodeSetup::new().env("NODE_CPUS", 1).stand_in("stub", StandIn::endless()).link();
    hub.send(tuned(1, "stub", json!({})));
    hub.report_of(1);
    hub.send(tuned(2, "outpost", json!({})));
    hub.send(exact(3, "outpost", json!({"depth": 30})));
    hub.control("stop", 2);
    hub.control("stop", 3);
    let private = hub.outcome_of(2);
    assert_eq!((private.depths(), private.reason()), (vec![], EndReason::Stopped));
    hub.control("cancel", 1);
    let replayable = hub.outcome_of(3);
    assert_eq!((replayable.depths(), replayable.reason()), (vec![1], EndReason::Stopped));
}

#[test]
fn an_exact_search_undoes_the_owners_aids_and_whatever_ran_before() {
    let options = json!({"options": {"SyzygyPath": "/tables", "OwnBook": true, "Contempt": 5}});
    let stub = StandIn::says(&ABORTED).configured(options);
    let (node, mut hub) = NodeSetup::new().stand_in("stub", stub).link();
    let mut commands_for = |job| {
        let before = node.heard_by("stub").len();
        hub.run(job).done();
        let heard = node.heard_by("stub")[before..].join("; ");
        heard.replace("setoption name ", "").replace("position startpos; isready; ", "")
    };
    let private = || tuned(1, "stub", json!({"depth": 3, "tuning": tuning(7, 2, 64)}));
    assert_eq!(
        commands_for(private()),
        "uci; Contempt value 5; Hash value 64; SyzygyPath value /tables; Threads value 2; \
         ucinewgame; go depth 3"
    );
    assert_eq!(commands_for(private()), "go depth 3");
    assert_eq!(
        commands_for(exact(2, "stub", json!({"depth": 3, "movetime": 9000}))),
        "Hash value 16; OwnBook value false; SyzygyPath value <empty>; Threads value 1; \
         ucinewgame; go depth 3"
    );
    assert_eq!(commands_for(exact(3, "stub", json!({"depth": 3}))), "ucinewgame; go depth 3");
}

#[test]
fn the_owners_limits_refuse_exact_jobs_and_lower_tuned_ones() {
    let setup =
        NodeSetup::new().env("MAX_DEPTH", 4).env("MAX_MULTIPV", 2).env("MAX_MOVETIME_MS", 30_000);
    let (_node, mut hub) = setup.link();
    for beyond in [json!({"depth": 5}), json!({"multipv": 3}), json!({"movetime": 30_001})] {
        let outcome = hub.run(exact(1, "outpost", beyond));
        assert_eq!(outcome.failed().cause, Failure::Refused);
        assert!(outcome.failed().detail.contains("beyond this node's limit"), "{outcome:?}");
    }
    let greedy = json!({"depth": 50, "multipv": 9, "tuning": tuning(1, 64, 16)});
    for job in [
        exact(2, "outpost", json!({})),
        tuned(3, "outpost", json!({})),
        tuned(4, "outpost", greedy),
    ] {
        let outcome = hub.run(job);
        assert_eq!((outcome.depths().last(), outcome.reason()), (Some(&4), EndReason::Limit));
        assert!(outcome.blocks.iter().all(|block| block.len() <= 2));
    }
}

#[test]
fn time_ends_a_search_with_the_reason_of_whoever_set_it() {
    let setup = NodeSetup::new().env("MAX_MOVETIME_MS", 200).stand_in("stub", StandIn::endless());
    let (_node, mut hub) = setup.link();
    for job in [exact, tuned] {
        assert_eq!(hub.run(job(1, "stub", json!({}))).reason(), EndReason::Limit);
        assert_eq!(hub.run(job(2, "stub", json!({"depth": 9}))).reason(), EndReason::Limit);
        assert_eq!(hub.run(job(3, "stub", json!({"movetime": 20}))).reason(), EndReason::Completed);
    }
}

#[test]
fn castling_comes_back_in_the_games_spelling() {
    let stub = StandIn::says(&["info depth 1 score cp 0 pv e8a8 a1b1", "bestmove e8a8"]);
    let (node, mut hub) = NodeSetup::new().stand_in("stub", stub).link();
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    for (chess960, short, long) in [(false, "e1g1", "e8c8"), (true, "e1h1", "e8a8")] {
        let game = json!({"fen": fen, "moves": ["e1h1"], "chess960": chess960});
        let outcome = hub.run(exact(1, "stub", json!({"game": game, "depth": 1})));
        assert_eq!(outcome.text(), [format!("1 0.00 {long} a1b1")]);
        assert!(node.heard_by("stub").contains(&format!("position fen {fen} moves {short}")));
    }
}

#[test]
fn no_engine_sees_an_illegal_game() {
    let (node, mut hub) = NodeSetup::new().stand_in("stub", StandIn::says(&ABORTED)).link();
    for (fields, cause) in [
        (json!({"game": {"fen": "4k3/8/8/8/8/8/8/8 w - - 0 1"}}), "the white king is missing"),
        (json!({"game": {"fen": "4k3/8/8/8/8/8/8/4RK2 w - - 0 1"}}), "side to move may be wrong"),
        (json!({"searchmoves": ["e2e5"]}), "searchmoves is illegal"),
        (json!({"searchmoves": ["e2e4\nquit"]}), "cannot be read"),
        (json!({"engine": "../../bin/sh"}), "cannot be read"),
        (json!({"engine": "houdini"}), "does not offer"),
        (json!({"depth": 0}), "at least 1"),
        (json!({"pool": true}), "not in the pool"),
    ] {
        let outcome = hub.run(exact(1, "stub", fields));
        assert_eq!(outcome.failed().cause, Failure::Refused);
        assert!(outcome.failed().detail.contains(cause), "{outcome:?}");
    }
    let mated = json!({"game": {"fen": "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"}});
    assert_eq!(hub.run(exact(2, "stub", mated)).done().best, None);
    assert_eq!(node.heard_by("stub"), [""; 0]);
    hub.run(exact(3, "stub", json!({"depth": 3}))).done();
}

#[test]
fn one_legal_move_is_one_line_and_no_score_is_none() {
    let (_node, mut hub) =
        NodeSetup::new().stand_in("stub", StandIn::says(&["bestmove h8h7"])).link();
    let fields =
        json!({"game": {"fen": "7k/8/8/8/8/8/8/K5R1 b - - 0 1"}, "multipv": 5, "depth": 3});
    for job in [exact, tuned] {
        let real = hub.run(job(1, "outpost", fields.clone()));
        assert_eq!(real.blocks.last().unwrap().len(), 1);
        let mute = hub.run(job(2, "stub", fields.clone()));
        assert_eq!(mute.blocks.len(), 0);
        assert_eq!(mute.done().best.unwrap().uci.to_string(), "h8h7");
    }
}

#[test]
fn an_exact_search_ends_with_its_line_and_a_private_one_with_the_engines_move() {
    let torn = StandIn::says(&[
        "info depth 1 score cp 20 pv e2e4",
        "info depth 2 score cp 300 lowerbound pv d2d4",
        "bestmove d2d4",
    ]);
    let setup = NodeSetup::new()
        .stand_in("torn", torn)
        .stand_in("wrong", StandIn::says(&["bestmove a1a1"]));
    let (_node, mut hub) = setup.link();
    for (job, best) in [exact, tuned].into_iter().zip([None, "d2d4".parse().ok()]) {
        let outcome = hub.run(job(1, "torn", json!({"depth": 2})));
        assert_eq!(outcome.text(), ["1 +0.20 e2e4"]);
        assert_eq!(outcome.done().best.map(|best| best.uci), best);
        let wrong = hub.run(job(2, "wrong", json!({"depth": 2})));
        assert_eq!(wrong.failed().cause, Failure::IllegalMove);
    }
}

#[test]
fn a_timed_private_search_is_told_only_a_depth_that_was_asked_for() {
    let setup = NodeSetup::new().env("MAX_DEPTH", 9).stand_in("stub", StandIn::says(&ABORTED));
    let (node, mut hub) = setup.link();
    for (limits, go) in [
        (json!({"movetime": 9000}), "go movetime 9000"),
        (json!({"movetime": 9000, "nodes": 99}), "go nodes 99 movetime 9000"),
        (json!({"movetime": 9000, "depth": 5}), "go depth 5 movetime 9000"),
        (json!({"nodes": 99}), "go depth 9 nodes 99"),
    ] {
        hub.run(tuned(1, "stub", limits)).done();
        assert_eq!(node.heard_by("stub").last().unwrap(), go);
    }
    let capped = hub.run(tuned(2, "outpost", json!({"movetime": 500_000})));
    assert_eq!((capped.depths().last(), capped.reason()), (Some(&9), EndReason::Limit));
}

#[test]
fn only_a_mate_that_still_stands_ends_a_search_that_gets_no_deeper() {
    let shows = |lines| StandIn::says(lines).on_stop("echo bestmove e2e4");
    let mate = "info depth 3 score mate 4 pv e2e4";
    let (standing, refuted) = ([mate], [mate, "info depth 3 score cp 50 pv e2e4"]);
    let setup = NodeSetup::new().env("MAX_MOVETIME_MS", 30_000).stand_in("mate", shows(&standing));
    let (_node, mut hub) = setup.stand_in("refuted", shows(&refuted)).link();
    hub.send(tuned(1, "refuted", json!({"depth": 30})));
    // Any end of job 1 would fail the wait for these.
    for limits in [json!({"depth": 30}), json!({})] {
        let outcome = hub.run(tuned(2, "mate", limits));
        assert_eq!((outcome.depths(), outcome.reason()), (vec![3], EndReason::Completed));
    }
    hub.control("stop", 1);
    assert_eq!(hub.outcome_of(1).reason(), EndReason::Stopped);
}

#[test]
fn large_seeds_differ_like_small_ones() {
    let (_node, mut hub) = NodeSetup::new().link();
    let mut play = |seed: u32| {
        let mut tuning = tuning(1, 1, 16);
        tuning["strength"] = json!({"elo": 800, "seed": seed});
        hub.run(tuned(1, "outpost", json!({"depth": 4, "tuning": tuning}))).done().best
    };
    let first = play(u32::MAX);
    assert_eq!(play(u32::MAX), first);
    assert!((1..9).any(|less| play(u32::MAX - less) != first));
}
