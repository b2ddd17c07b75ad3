//! Tablebases, and winning without them.

use outpost_engine::board::Position;
use outpost_engine::syzygy::Tablebases;
use outpost_test_support::{data, data_text};
use shakmaty::Position as _;

use crate::support::{EngineUnderTest, play, referee};

fn engine_with_tablebases() -> Option<EngineUnderTest> {
    let mut engine = EngineUnderTest::start();
    assert!(
        engine
            .set("SyzygyPath", data("syzygy")?.display())
            .sync()
            .contains("found 70 tablebase files")
    );
    Some(engine)
}

/// Whether the engine, playing both sides, mates before the fifty-move rule.
fn converts(engine: &mut EngineUnderTest, fen: &str, limits: &str) -> bool {
    let mut moves = Vec::new();
    engine.send("ucinewgame");
    loop {
        let position = play(referee(fen), &moves);
        if position.is_game_over() || position.halfmoves() >= 100 {
            return position.is_checkmate();
        }
        let commands = format!("position fen {fen} moves {}\ngo {limits}", moves.join(" "));
        moves.push(engine.send(&commands).answer().best);
    }
}

#[test]
fn answers_match_the_expected_ones() {
    let Some(mut engine) = engine_with_tablebases() else { return };
    let tablebases = Tablebases::open(data("syzygy").unwrap().to_str().unwrap()).unwrap();
    let mut checked = 0;
    for row in data_text("syzygy/expected.csv").unwrap().lines().skip(1) {
        let [fen, wdl, dtz] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (position, wdl) = (fen.parse::<Position>().unwrap(), wdl.parse::<i32>().unwrap());
        if position.occupied().size() > 4 {
            continue;
        }
        checked += 1;
        assert_eq!(
            tablebases.verdict(&position).map(|verdict| verdict as i32 - 2),
            Some(wdl),
            "{row}"
        );
        assert_eq!(tablebases.distance_to_zeroing(&position), dtz.parse().ok(), "{row}");
        if position.can_move() {
            let answer = engine.search(fen, "depth 2");
            let shown = answer
                .last()
                .mate()
                .map(i32::signum)
                .or(answer.last().centipawns().map(|cp| cp / 20_000));
            assert_eq!(shown, Some(wdl / 2), "{row}: {answer:?}");
            let after = position.after(position.parse_move(&answer.best).unwrap());
            assert_eq!(
                tablebases.verdict(&after).map(|verdict| 2 - verdict as i32),
                Some(wdl),
                "{row}"
            );
        }
    }
    assert_eq!(checked, 200);
}

#[test]
fn the_search_steers_into_a_won_table() {
    let Some(mut engine) = engine_with_tablebases() else { return };
    let answer = engine.search("8/8/3k4/8/1n6/8/3B4/K6N w - -", "depth 4");
    assert_eq!((answer.best.as_str(), answer.last().score.as_str()), ("d2b4", "cp 19999"));
    assert!(!answer.lines[answer.lines.len() - 2].contains("tbhits 0"));
}

#[test]
fn tables_win_hard_endings_at_depth_one() {
    let Some(mut engine) = engine_with_tablebases() else { return };
    for fen in
        ["8/8/8/4k3/8/8/8/KBN5 w - -", "8/8/2r5/3k4/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -"]
    {
        assert!(converts(&mut engine, fen, "depth 1"), "{fen}");
    }
}

#[test]
fn a_lone_king_is_mated_without_tables() {
    let mut engine = EngineUnderTest::start();
    for pieces in ["KQ6", "KR6", "KBB5"] {
        assert!(
            converts(&mut engine, &format!("8/8/8/4k3/8/8/8/{pieces} w - -"), "nodes 30000"),
            "{pieces}"
        );
    }
}

#[test]
fn two_knights_are_no_win() {
    let answer = EngineUnderTest::start().search("8/8/3k4/8/8/2N5/2N5/2K5 w - -", "depth 8");
    assert!(answer.last().centipawns().unwrap().abs() < 50, "{answer:?}");
}

#[test]
fn a_damaged_table_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("KRvK.rtbw"), [7; 80]).unwrap();
    let answer = EngineUnderTest::start()
        .set("SyzygyPath", folder.path().display())
        .search("7k/8/6K1/8/8/8/8/R7 w - -", "depth 4");
    assert_eq!(answer.best, "a1a8");
}
