//! The exact endgame tables, against published distances, Syzygy and their own definition.

use std::collections::HashSet;
use std::process::Command;

use outpost_engine::board::{Color, Move, Piece, Position, Square};
use outpost_engine::endgames::{Endgame, MateDistance, best_moves, probe, problems};
use outpost_engine::random::Random;
use outpost_engine::syzygy::{TablebaseVerdict, Tablebases};
use outpost_test_support::{data, data_text};

use crate::support::OUTPOST;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Legal positions of an ending, with either colour as the stronger side.
fn samples(ending: Endgame, count: usize) -> impl Iterator<Item = Position> {
    let (name, mut random) = (ending.to_string(), Random::new(1));
    let weaker_from = name.rfind('K').unwrap();
    let sample = move || {
        let stronger = Color::ALL[random.below(2)];
        let turn = Color::ALL[random.below(2)];
        let men = name.char_indices().map(|(at, letter)| {
            let role =
                Piece::ALL.into_iter().find(|piece| piece.letter() == letter).unwrap().role();
            let color = if at < weaker_from { stronger } else { !stronger };
            (Piece::new(color, role), Square::new(random.below(64)))
        });
        let position = Position::from_pieces(men, turn).ok()?;
        (position.occupied().size() == name.len()).then_some(position)
    };
    std::iter::repeat_with(sample).flatten().take(count)
}

/// Positive for a win, as EPD writes it.
fn signed_moves(position: &Position) -> i32 {
    match probe(position).unwrap() {
        MateDistance::Win(moves) => moves.into(),
        MateDistance::Draw => 0,
        MateDistance::Loss(moves) => -i32::from(moves),
    }
}

#[test]
fn the_longest_mates_are_the_known_ones() {
    assert_eq!(Endgame::ALL.map(Endgame::longest_mate), [10, 16, 28, 33, 29]);
    assert!(Endgame::ALL.into_iter().all(Endgame::is_built));
}

#[test]
fn distances_match_the_published_ones() {
    for (name, operation, covered) in
        [("epd/KRvK1000.epd", " bm #", 1000), ("epd/endgame-dm-4.epd", " dm ", 6)]
    {
        let Some(suite) = data_text(name) else { return };
        let cases = suite.lines().filter_map(|line| line.split_once(operation));
        let cases: Vec<_> =
            cases.filter(|(fen, _)| Endgame::of(&position(fen)).is_some()).collect();
        assert_eq!(cases.len(), covered);
        for (fen, moves) in cases {
            assert_eq!(
                Ok(signed_moves(&position(fen))),
                moves.trim_end_matches(';').parse(),
                "{fen}"
            );
        }
    }
}

#[test]
fn verdicts_match_syzygy() {
    let Some(folder) = data("syzygy") else { return };
    let syzygy = Tablebases::open(folder.to_str().unwrap()).unwrap();
    for position in Endgame::ALL.into_iter().flat_map(|ending| samples(ending, 5000)) {
        let verdict = match probe(&position).unwrap() {
            MateDistance::Win(_) => TablebaseVerdict::Win,
            MateDistance::Draw => TablebaseVerdict::Draw,
            MateDistance::Loss(_) => TablebaseVerdict::Loss,
        };
        assert_eq!(Some(verdict), syzygy.verdict(&position), "{position}");
    }
}

/// The tables have a move generator of their own, so the engine's is a second opinion.
#[test]
fn each_outcome_follows_from_those_a_move_later() {
    for position in Endgame::ALL.into_iter().flat_map(|ending| samples(ending, 20_000)) {
        let replies = position.legal_moves().into_iter().map(|mv| probe(&position.after(mv)));
        let best = replies.map(Option::unwrap).min_by_key(|reply| match *reply {
            MateDistance::Loss(moves) => i32::from(moves) - 1000,
            MateDistance::Draw => 0,
            MateDistance::Win(moves) => 1000 - i32::from(moves),
        });
        let expected = match best {
            None if position.in_check() => MateDistance::Loss(0),
            None | Some(MateDistance::Draw) => MateDistance::Draw,
            Some(MateDistance::Loss(moves)) => MateDistance::Win(moves + 1),
            Some(MateDistance::Win(moves)) => MateDistance::Loss(moves),
        };
        assert_eq!(probe(&position), Some(expected), "{position}");
    }
}

#[test]
fn only_a_rook_avoids_stalemate() {
    let position = position("8/k1P5/2K5/8/8/8/8/8 w - -");
    assert_eq!(probe(&position), Some(MateDistance::Win(2)));
    assert_eq!(best_moves(&position), Some(vec![position.parse_move("c7c8r").unwrap()]));
}

#[test]
fn other_material_and_castling_rights_have_no_answer() {
    assert_eq!(probe(&position("4k3/8/8/8/8/8/8/4K2R w K -")), None);
    assert_eq!(probe(&position("4k3/8/8/8/8/8/8/2B1K2R w - -")), None);
    assert_eq!(probe(&position("4k1n1/8/8/8/8/8/8/2B1K3 w - -")), None);
    assert_eq!(probe(&position("4k3/8/8/8/8/8/8/2B1K3 w - -")), Some(MateDistance::Draw));
}

/// By trying everything, with no table.
fn keys(position: &Position, moves: u8) -> Vec<Move> {
    let is_doomed = |after: &Position| match &after.legal_moves()[..] {
        [] => after.in_check(),
        replies => {
            moves > 1 && replies.iter().all(|&mv| !keys(&after.after(mv), moves - 1).is_empty())
        }
    };
    position.legal_moves().into_iter().filter(|&mv| is_doomed(&position.after(mv))).collect()
}

#[test]
fn problems_have_one_key_and_no_shorter_mate() {
    for (ending, moves) in Endgame::ALL.into_iter().flat_map(|ending| [(ending, 2), (ending, 3)]) {
        let found: Vec<_> = problems(ending, moves, 7).take(8).collect();
        assert_eq!(found.iter().map(|found| found.position.key()).collect::<HashSet<_>>().len(), 8);
        for problem in found {
            assert_eq!(Endgame::of(&problem.position), Some(ending));
            assert_eq!(keys(&problem.position, moves), [problem.key], "{}", problem.position);
            assert_eq!(keys(&problem.position, moves - 1), [], "{}", problem.position);
        }
    }
}

#[test]
fn the_seed_chooses_the_problems() {
    let draw = |seed| problems(Endgame::Krk, 5, seed).take(10).collect::<Vec<_>>();
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
    assert_eq!(problems(Endgame::Krk, 17, 1).next(), None);
}

#[test]
fn compose_prints_problems_or_says_why_there_are_none() {
    let compose = |arguments: &str| {
        let output =
            Command::new(OUTPOST).arg("compose").args(arguments.split(' ')).output().unwrap();
        let said = if output.status.success() { output.stdout } else { output.stderr };
        (output.status.success(), String::from_utf8(said).unwrap())
    };
    let (json, epd) = (compose("KQK 2 --count 3 --json").1, compose("kqk 2 --count 3").1);
    assert_eq!((json.lines().count(), epd.lines().count()), (3, 3));
    for (json, epd) in json.lines().zip(epd.lines()) {
        let problem: serde_json::Value = serde_json::from_str(json).unwrap();
        let start = position(problem["fen"].as_str().unwrap());
        assert_eq!(keys(&start, 2), [start.parse_move(problem["key"].as_str().unwrap()).unwrap()]);
        assert!(position(epd) == start && epd.ends_with("; dm 2;"), "{epd}");
    }
    let refusal = "error: KQK has no mate in 11 with one key; its longest mate takes 10 moves\n";
    assert_eq!(compose("KQK 11"), (false, refusal.into()));
}
