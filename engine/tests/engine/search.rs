//! What the search finds.

use outpost_engine::endgames::{Endgame, problems};
use outpost_test_support::data_text;

use crate::support::{EngineUnderTest, KIWIPETE, check_mates, play, referee};

const QUEEN_DOWN: &str = "6k1/5ppp/8/8/1q6/7P/5PP1/6KN w - - 0 1";

#[test]
fn a_third_repetition_is_a_draw_and_a_second_is_not() {
    let mut engine = EngineUnderTest::start();
    let mut score = |moves: &str| {
        let answer = engine.search(&format!("{QUEEN_DOWN} moves {moves}"), "depth 6");
        answer.last().centipawns().unwrap()
    };
    assert!(score("h1g3 b4b5 g3h1 b5b4") < -300);
    assert_eq!(score("h1g3 b4b5 g3h1 b5b4 h1g3 b4b5 g3h1 b5b4"), 0);
}

#[test]
fn the_fiftieth_move_draws_unless_it_mates() {
    let mut engine = EngineUnderTest::start();
    assert_eq!(engine.search("7k/8/8/8/8/8/8/KQ6 w - - 99 90", "depth 6").last().score, "cp 0");
    assert_eq!(engine.search("7k/8/6K1/8/8/8/8/1Q6 w - - 99 90", "depth 6").last().score, "mate 1");
}

#[test]
fn one_legal_move_gives_one_scored_line() {
    let answer = EngineUnderTest::start()
        .set("MultiPV", 5)
        .search("7k/8/8/8/8/8/8/K5R1 b - - 0 1", "depth 5");
    assert_eq!((answer.trace.len(), answer.best.as_str()), (5, "h8h7"));
}

#[test]
fn searchmoves_restricts_the_lines() {
    let answer = EngineUnderTest::start()
        .set("MultiPV", 5)
        .search(KIWIPETE, "searchmoves a2a3 h1g1 a1a8 depth 4");
    assert_eq!(answer.trace.len(), 2 * 4);
    assert!(answer.trace.iter().all(|info| ["a2a3", "h1g1"].contains(&info.pv[0].as_str())));
    assert!(answer.mentions("'a1a8' is not legal"));
}

#[test]
fn go_mate_ends_on_the_mate() {
    let fen = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -";
    let answer = EngineUnderTest::start().search(fen, "mate 2 depth 40");
    assert_eq!((answer.best.as_str(), answer.last().mate()), ("g3g6", Some(2)));
    assert!(answer.last().depth < 40);
}

#[test]
fn every_mate_comes_with_a_line_that_mates() {
    let Some(suite) = data_text("epd/mates2000.epd") else { return };
    let (found, _) = check_mates(&mut EngineUnderTest::start(), &suite, "nodes 5000");
    assert!(found >= 50, "only {found} mates were checked");
}

#[test]
fn composed_mates_are_found_with_a_line_that_mates() {
    let composed = Endgame::ALL.into_iter().flat_map(|ending| problems(ending, 3, 1).take(6));
    let suite: String = composed.map(|problem| format!("{}\n", problem.position)).collect();
    assert_eq!(check_mates(&mut EngineUnderTest::start(), &suite, "nodes 100000"), (30, 30));
}

#[test]
fn several_threads_give_legal_lines() {
    let mut engine = EngineUnderTest::start();
    engine.set("Threads", 4).set("Hash", 1).set("MultiPV", 2);
    for fen in outpost_engine::bench::POSITIONS.lines() {
        let answer = engine.search(fen, "depth 7");
        assert_eq!(answer.trace.len(), 2 * 7);
        for info in &answer.trace {
            play(referee(fen), &info.pv);
        }
    }
}

#[test]
fn absurd_material_is_searched_safely() {
    let mut engine = EngineUnderTest::start();
    for use_network in [true, false] {
        engine.set("UseNNUE", use_network);
        for fen in [
            "QQQQQQbk/Q4Qbb/Q5QQ/Q6Q/Q6Q/8/8/2K5 b - -",
            "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
        ] {
            let answer = engine.search(fen, "depth 4");
            let score = answer.last().mate().or(answer.last().centipawns()).unwrap();
            assert_eq!(score > 0, fen.contains(" w "), "White wins {fen}");
            play(referee(fen), &answer.last().pv);
        }
    }
}
