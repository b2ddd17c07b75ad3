//! Real engines: the native one and Debian's.

use std::fs;

use outpost_protocol::{
    client::EndReason,
    link::{Failure, NodeMessage},
};
use outpost_test_support::tool;
use serde_json::json;

use crate::support::{NodeLink, NodeSetup, StandIn, exact, tuned, tuning};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// However a search is cut short, and whatever ran before it, it is a prefix of the same trace.
fn assert_replays(hub: &mut NodeLink, engine: &str) {
    let job = |mut fields: serde_json::Value| {
        fields["game"] = json!({"fen": KIWIPETE});
        fields["multipv"] = json!(3);
        exact(1, engine, fields)
    };
    let whole = hub.run(job(json!({"depth": 9})));
    assert_eq!((whole.depths().last(), whole.reason()), (Some(&9), EndReason::Completed));
    let whole = whole.trace();
    hub.run(tuned(1, engine, json!({"depth": 6, "tuning": tuning(1, 2, 32)}))).done();

    let mut parts = Vec::new();
    for limit in [1, 900, 7000] {
        parts.push(hub.run(job(json!({"depth": 9, "nodes": limit}))));
    }
    for movetime in [1, 15] {
        parts.push(hub.run(job(json!({"depth": 9, "movetime": movetime}))));
    }
    hub.send(job(json!({"depth": 9})));
    hub.control("stop", 1);
    parts.push(hub.outcome_of(1));
    for part in parts {
        part.done();
        assert!(!part.blocks.is_empty() && whole.starts_with(&part.trace()), "{part:?}");
    }
}

fn link_debians(name: &str) -> Option<(crate::support::NodeProcess, NodeLink)> {
    Some(NodeSetup::new().engine(json!({"id": name, "binary": tool(name)?})).link())
}

#[test]
fn the_native_engine_replays() {
    let (_node, mut hub) = NodeSetup::new().link();
    assert_replays(&mut hub, "outpost");
}

#[test]
fn stockfish_is_found_with_no_setup_and_replays() {
    let Some(stockfish) = tool("stockfish") else { return };
    let setup = NodeSetup::new().env("PATH", stockfish.parent().unwrap().display());
    let (_node, mut hub) = setup.env("ENGINES_CONFIG", "").link();
    assert!(hub.engine("stockfish").rating > hub.engine("outpost").rating);
    assert_replays(&mut hub, "stockfish");

    let only = hub.run(exact(
        2,
        "stockfish",
        json!({"depth": 4, "multipv": 5, "searchmoves": ["h2h4", "h2h4"]}),
    ));
    assert!(
        only.blocks.iter().all(|block| block.len() == 1 && block[0].pv[0].to_string() == "h2h4")
    );
    assert_eq!(only.depths(), [1, 2, 3, 4]);
}

#[test]
fn fairy_stockfish_replays() {
    let Some((_node, mut hub)) = link_debians("fairy-stockfish") else { return };
    assert_replays(&mut hub, "fairy-stockfish");
}

#[test]
fn ethereal_replays() {
    let Some((_node, mut hub)) = link_debians("ethereal-chess") else { return };
    assert_replays(&mut hub, "ethereal-chess");
    let only = hub.run(exact(2, "ethereal-chess", json!({"depth": 4, "searchmoves": ["g2g4"]})));
    assert_eq!(only.failed().detail, "ethereal-chess: it does not support `searchmoves`");
}

#[test]
fn engines_that_do_not_repeat_serve_private_searches_only() {
    for name in ["toga2", "glaurung"] {
        let Some((node, mut hub)) = link_debians(name) else { return };
        assert!(hub.engine(name).private_only.as_ref().unwrap().contains("same answer twice"));
        assert!(node.log().contains(&format!("{name} is offered privately only")));
        assert_eq!(hub.run(exact(1, name, json!({"depth": 4}))).failed().cause, Failure::Refused);
        for limit in [json!({"depth": 5}), json!({"nodes": 5000}), json!({"movetime": 50})] {
            let outcome = hub.run(tuned(2, name, limit));
            assert_eq!(outcome.reason(), EndReason::Completed);
            assert!(outcome.depths().is_sorted() && !outcome.blocks.is_empty(), "{outcome:?}");
        }
    }
}

#[test]
fn the_trial_finds_an_engine_that_remembers() {
    let go = "n=$((n + 1))
        for move in a2a3 g7g8; do echo info depth 1 score cp $n pv $move; done; echo bestmove";
    let setup = NodeSetup::new().stand_in("stub", StandIn::runs(go));
    fs::write(setup.path().join("armed"), "").unwrap();
    let (_node, hub) = setup.link();
    assert!(hub.engine("stub").private_only.as_ref().unwrap().contains("same answer twice"));
    assert_eq!(hub.engine("stub").digest, None);
}

#[test]
fn engines_have_the_same_digest_exactly_if_they_answer_alike() {
    let answering = |fields: &str| {
        StandIn::runs(&format!(
            "for move in a2a3 g7g8; do echo info depth 1 {fields} pv $move; done; echo bestmove"
        ))
    };
    let setup = NodeSetup::new()
        .stand_in("original", answering("score cp 5 nodes 20 time 1"))
        .stand_in("slower", answering("score cp 5 nodes 20 time 90"))
        .stand_in("rescored", answering("score cp 6 nodes 20 time 1"))
        .stand_in("pruned", answering("score cp 5 nodes 19 time 1"));
    fs::write(setup.path().join("armed"), "").unwrap();
    let (_node, hub) = setup.link();
    let digest = |id| hub.engine(id).digest.clone().unwrap();
    assert_ne!(hub.engine("original").fingerprint, hub.engine("slower").fingerprint);
    assert_eq!(digest("original"), digest("slower"));
    for other in ["rescored", "pruned", "outpost"] {
        assert_ne!(digest("original"), digest(other), "{other}");
    }

    let (_second_node, second) = NodeSetup::new().link();
    assert_eq!(second.engine("outpost").digest, Some(digest("outpost")));
}

#[test]
fn a_weakened_search_names_its_own_move_and_repeats_with_its_seed() {
    let (_node, mut hub) = NodeSetup::new().link();
    let mut play = |seed: u32| {
        let mut tuning = tuning(1, 2, 16);
        tuning["strength"] = json!({"elo": 800, "seed": seed});
        hub.run(tuned(1, "outpost", json!({"depth": 4, "tuning": tuning}))).done().best.unwrap().uci
    };
    let moves: Vec<_> = (0..12).map(&mut play).collect();
    assert_eq!(moves, (0..12).map(play).collect::<Vec<_>>());
    assert!(moves.iter().any(|&uci| uci != moves[0]));
}

#[test]
fn an_engine_whose_file_changes_is_offered_anew_before_it_searches() {
    let stub = StandIn::says(&["info depth 1 score cp 1 pv e2e4", "bestmove e2e4"]);
    let setup = NodeSetup::new().stand_in("stub", stub.configured(json!({"weights": "net"})));
    fs::write(setup.path().join("net"), "old").unwrap();
    let (node, mut hub) = setup.link();
    fs::write(node.setup.path().join("net"), "newer").unwrap();
    let outcome = hub.run(exact(1, "stub", json!({"depth": 1})));
    assert_eq!((outcome.offers[0].engines.len(), outcome.failed().cause), (1, Failure::HandedBack));
    let NodeMessage::Offer(offer) = hub.next() else { panic!("expected an offer") };
    assert_ne!(offer.engines[1].fingerprint, hub.engine("stub").fingerprint);
    hub.run(exact(2, "stub", json!({"depth": 1}))).done();
}
