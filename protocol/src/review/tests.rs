use serde_json::{Value, json};

use super::*;
use crate::{STANDARD_FEN, Score::*};

fn game(fen: &str, sans: &str) -> Game {
    let mut game = Game::new(fen, &[], false).unwrap();
    for san in sans.split_whitespace() {
        let m = san.parse::<SanPlus>().unwrap().san.to_move(game.position()).unwrap();
        game.play(game.spell(m)).unwrap();
    }
    game
}

fn evaluation(score: Score, pv: &str) -> Evaluation {
    Evaluation::new(Some(score), pv.split_whitespace().map(|uci| uci.parse().unwrap()).collect())
}

#[test]
fn the_fools_mate_is_explained() {
    let game = game(STANDARD_FEN, "f3 e5 g4 Qh4#");
    let evaluations = [
        evaluation(Cp(20), "e2e4 e7e5"),
        evaluation(Cp(60), "e7e5"),
        evaluation(Cp(-90), "b1c3 b8c6"),
        evaluation(Mate(1), "d8h4"),
        Evaluation::of_finished(game.position()).unwrap(),
    ];
    let review = Review::new(&game, &evaluations, None);
    let labels: Vec<_> = review.moves.iter().map(|m| m.label.unwrap()).collect();
    assert_eq!(labels, [Label::Inaccuracy, Label::Best, Label::Blunder, Label::Best]);
    let scores: Vec<_> = review.moves.iter().map(|m| m.score.unwrap()).collect();
    assert_eq!(scores, [Cp(-60), Cp(-90), Mate(-1), Mate(0)]);
    assert_eq!(review.key_moments, [1, 3]);
    assert_eq!(review.moves[2].better.as_ref().unwrap().san, ["Nc3", "Nc6"]);
    let explanations: Vec<_> = review.moves.iter().map(|m| m.explanation.as_deref()).collect();
    assert_eq!(explanations, [None, None, Some("It allows mate with Qh4#."), None]);
    assert_eq!(review.moves[3].loss, Some(0.0));
    assert_eq!(review.accuracy.black, Some(100.0));
    assert_eq!(review.counts.white[&Label::Blunder], 1);
}

#[test]
fn a_missing_score_stays_missing_unless_the_move_is_forced() {
    let game = game("7k/8/8/8/8/8/8/K5R1 b - - 0 1", "Kh7 Kb2");
    let evaluations = [Evaluation::default(), evaluation(Cp(900), "g1g5"), Evaluation::default()];
    let review = Review::new(&game, &evaluations, None);
    assert_eq!((review.start_score, review.moves[0].label), (Some(Cp(900)), Some(Label::Forced)));
    let last = json!(review.moves[1]);
    assert_eq!((last.get("score"), last.get("label")), (Some(&json!(null)), Some(&json!(null))));
    assert_eq!(review.accuracy.white, None);
}

/// White's time spent, time left and time trouble, in seconds, over three moves.
fn whites_time(periods: Value, field: &str, seconds: [u64; 3]) -> Vec<(Option<u64>, u64, bool)> {
    let moves: Vec<_> =
        seconds.iter().flat_map(|s| [json!({field: s * 1000}), json!({})]).collect();
    let clocks = serde_json::from_value(json!({"periods": periods, "moves": moves})).unwrap();
    let review = Review::new(&game(STANDARD_FEN, "e4 e5 Nf3 Nc6 Bb5 a6"), &[], Some(&clocks));
    assert!(review.moves.iter().skip(1).step_by(2).all(|m| m.left_ms.is_none()));
    let time = |m: &ReviewedMove| {
        (m.spent_ms.map(|ms| ms / 1000), m.left_ms.unwrap() / 1000, m.time_trouble)
    };
    review.moves.iter().step_by(2).map(time).collect()
}

#[test]
fn time_comes_from_either_kind_of_reading() {
    let blitz = json!([{"ms": 180_000, "incrementMs": 2000}]);
    assert_eq!(
        whites_time(blitz, "leftMs", [180, 30, 29]),
        [(Some(0), 180, false), (Some(152), 30, false), (Some(3), 29, true)]
    );
    let classical = json!([{"moves": 2, "ms": 600_000}, {"ms": 300_000}]);
    assert_eq!(
        whites_time(classical, "spentMs", [541, 9, 50]),
        [(Some(541), 59, true), (Some(9), 350, false), (Some(50), 300, false)]
    );
    assert_eq!(
        whites_time(json!([]), "leftMs", [900, 80, 500]),
        [(None, 900, false), (Some(820), 80, true), (None, 500, false)]
    );
}

#[test]
fn every_judgment_of_lichess_is_reproduced() {
    let Some(text) = outpost_test_support::data_text("pgn/real/lichess-analysed.ndjson") else {
        return;
    };
    let mut judgments = 0;
    for line in text.lines() {
        let lichess = &serde_json::from_str::<Value>(line).unwrap()["game"];
        let game = game(STANDARD_FEN, lichess["moves"].as_str().unwrap());
        let analysis = lichess["analysis"].as_array().unwrap();
        let scores = analysis.iter().map(|ply| match ply["eval"].as_i64() {
            Some(cp) => Cp(cp as i32),
            None => Mate(ply["mate"].as_i64().unwrap() as i32),
        });
        let turns = [Color::White, Color::Black].into_iter().cycle();
        let evaluations: Vec<_> = ([OPENING_EDGE].into_iter().chain(scores).zip(turns))
            .map(|(score, turn)| evaluation(flip(turn, score), ""))
            .collect();
        for (ours, theirs) in Review::new(&game, &evaluations, None).moves.iter().zip(analysis) {
            if let Some(name) = theirs["judgment"]["name"].as_str() {
                let label = ours.label.unwrap().to_string();
                assert_eq!(label, name.to_lowercase(), "{} ply {}", lichess["id"], ours.ply);
                judgments += 1;
            }
        }
    }
    assert_eq!(judgments, 1762);
}
