//! Move generation and FEN.

use outpost_engine::board::{Color, Position, PositionError};
use outpost_engine::random::Random;
use outpost_test_support::data_text;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, fen::Fen};

use crate::support::{EngineUnderTest, KIWIPETE, play, referee};

/// Every count in the perft files, as (position, depth, nodes).
fn perft_cases() -> Option<Vec<(String, u8, u64)>> {
    let mut cases = Vec::new();
    for file in ["standard.epd", "chess960.epd"] {
        for line in data_text(&format!("perft/{file}"))?.lines() {
            let mut parts = line.split(';');
            let fen = parts.next().unwrap();
            for (depth, nodes) in parts.filter_map(|part| part.trim()[1..].split_once(' ')) {
                cases.push((fen.into(), depth.parse().unwrap(), nodes.parse().unwrap()));
            }
        }
    }
    for file in ["tricky.perft", "random.perft"] {
        let (text, mut fen) = (data_text(&format!("perft/{file}"))?, String::new());
        for line in text.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["epd", ref fields @ ..] => fen = fields.join(" "),
                ["perft", depth, nodes] => {
                    cases.push((fen.clone(), depth.parse().unwrap(), nodes.parse().unwrap()))
                }
                _ => {}
            }
        }
    }
    Some(cases)
}

fn check_perft(max_nodes: u64) {
    let Some(cases) = perft_cases() else { return };
    assert!(cases.len() > 40_000);
    for (fen, depth, nodes) in cases.into_iter().filter(|case| case.2 <= max_nodes) {
        match fen.parse::<Position>() {
            Ok(position) => assert_eq!(position.perft(depth), nodes, "{fen} at depth {depth}"),
            // Only a position that no game can reach may be refused.
            Err(error) => {
                let strict =
                    fen.parse::<Fen>().unwrap().into_position::<Chess>(CastlingMode::Chess960);
                assert!(strict.is_err(), "{fen}: {error}");
            }
        }
    }
}

#[test]
fn perft_matches_the_references() {
    check_perft(300_000);
}

#[test]
#[ignore = "takes minutes"]
fn deep_perft_matches_the_references() {
    check_perft(20_000_000);
}

/// Each position aims at a rule that move generators get wrong.
#[test]
fn perft_matches_shakmaty_in_awkward_positions() {
    for (rule, fen, depth) in [
        ("the start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5),
        ("castling across attacks", "r3k2r/1p4p1/B7/8/8/b6n/1P4P1/R3K2R w KQkq -", 4),
        ("castling with check", "3k4/8/8/8/8/8/8/R3K2R w KQ -", 5),
        ("a rook that is captured at home", "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq -", 4),
        ("en passant that opens a rank", "7k/8/8/1K1pP2r/8/8/8/8 w - d6", 5),
        ("en passant that opens a diagonal", "1b5k/8/8/3pP3/8/6K1/8/8 w - d6", 5),
        ("en passant that ends a check", "7k/8/8/2PpP3/4K3/8/8/8 w - d6", 5),
        ("pins on every line", "b3r2k/8/2Q5/4R3/r1N1KB1q/8/2P5/1b6 w - -", 4),
        ("double check", "4r1k1/8/8/8/8/3n4/2Q5/R3K2R w KQ -", 4),
        ("promotion out of check", "1r4K1/P1P5/8/8/8/8/5p1p/k5N1 w - -", 5),
        ("Chess960: the king stays", "1r4kr/p6p/8/8/8/8/P6P/1R4KR w HBhb -", 4),
        ("Chess960: king and rook swap", "2rk3r/8/8/8/8/8/8/R4KR1 w GAhc -", 4),
        ("Chess960: the rook shields its king", "7k/8/8/8/8/8/8/rR1K4 w B -", 5),
        ("Chess960: the inner of two rooks", "rr2k3/8/8/8/8/8/8/3K1R1R w Fb -", 4),
        ("Chess960: a start", "nrkbbrqn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBRQN w FBfb -", 4),
    ] {
        let (ours, theirs) = (fen.parse::<Position>().unwrap(), referee(fen));
        for depth in 1..=depth {
            let expected = shakmaty::perft(&theirs, depth.into());
            assert_eq!(ours.perft(depth), expected, "{rule}, at depth {depth}");
        }
    }
}

#[test]
fn perft_matches_shakmaty_for_every_place_of_king_and_rooks() {
    for (left, right) in (0..8).flat_map(|left| (left..8).map(move |right| (left, right))) {
        for king in left + 1..right {
            let gaps = [left, king - left - 1, right - king - 1, 7 - right];
            let [a, b, c, d] = gaps.map(|gap| if gap > 0 { gap.to_string() } else { "".into() });
            let rank = format!("{a}r{b}k{c}r{d}");
            let rights = String::from_iter([right, left].map(|file| char::from(b'a' + file)));
            let (white_rank, white_rights) = (rank.to_uppercase(), rights.to_uppercase());
            let fen = format!("{rank}/8/8/8/8/8/8/{white_rank} w {white_rights}{rights} -");
            let expected = shakmaty::perft(&referee(&fen), 4);
            assert_eq!(fen.parse::<Position>().unwrap().perft(4), expected, "{fen}");
        }
    }
}

#[test]
fn go_perft_ends_in_the_total() {
    let lines = EngineUnderTest::start()
        .send(&format!("position fen {KIWIPETE}\ngo perft 4"))
        .until("Nodes");
    assert_eq!((lines.len(), lines[49].as_str()), (50, "Nodes searched: 4085603"));
}

#[test]
fn random_games_match_shakmaty() {
    let starts = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        KIWIPETE,
        "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBga -",
        "1rr2k1r/p1p1p1p1/8/1P1P1P1P/1p1p1p1p/8/P1P1P1P1/R3RKR1 b GEhc -",
    ];
    let mut random = Random::new(7);
    for start in starts.into_iter().cycle().take(160) {
        let (mut ours, mut theirs) = (start.parse::<Position>().unwrap(), referee(start));
        for _ in 0..200 {
            let fen = Fen::from_position(&theirs, EnPassantMode::Legal).to_string();
            assert_eq!(
                ours.to_string().rsplit_once(' ').unwrap().0,
                fen.rsplit_once(' ').unwrap().0
            );
            assert_eq!(ours.key(), fen.parse::<Position>().unwrap().key(), "{fen}");
            assert_eq!(ours.is_dead(), theirs.is_insufficient_material(), "{fen}");

            let mut moves: Vec<_> =
                ours.legal_moves().iter().map(|mv| mv.uci(true).to_string()).collect();
            let mut expected: Vec<_> = theirs
                .legal_moves()
                .iter()
                .map(|mv| mv.to_uci(CastlingMode::Chess960).to_string())
                .collect();
            moves.sort();
            expected.sort();
            assert_eq!(moves, expected, "{fen}");
            let Some(text) = moves.get(random.below(moves.len())) else { break };
            ours = ours.after(ours.parse_move(text).unwrap());
            theirs = play(theirs, std::slice::from_ref(text));
        }
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_reason() {
    let refusal = |fen: &str| fen.parse::<Position>().unwrap_err();
    assert_eq!(refusal("4k3/8/8/8/8/8/8/8 w - -"), PositionError::NoKing(Color::White));
    assert_eq!(refusal("3kk3/8/8/8/8/8/8/K7 w - -"), PositionError::SeveralKings(Color::Black));
    assert_eq!(
        refusal("4k3/8/8/8/8/8/8/4RK2 w - -"),
        PositionError::WaitingSideInCheck(Color::Black)
    );
    assert_eq!(refusal("4k3/8/8/8/8/8/8/P3K3 w - -").to_string(), "a pawn stands on a1");
    assert_eq!(
        refusal("k7/8/8/8/8/NNNNNNNN/NNNNNNNN/K7 w"),
        PositionError::TooManyPieces(Color::White)
    );
    for board in ["", "8/8", "k8/8/8/8/8/8/8/K7", "k7/8/8/8/8/8/8/K6é", "k7/8/8/8/8/8/8/K7/8"] {
        assert_eq!(refusal(board), PositionError::Board(board.into()));
    }
}

#[test]
fn rights_that_cannot_be_are_dropped() {
    let position: Position = "  r3k3/8/8/3P4/8/8/8/4K2R   w KQkq e6".parse().unwrap();
    assert_eq!(position.to_string(), "r3k3/8/8/3P4/8/8/8/4K2R w Kq - 0 1");
}

#[test]
fn castling_is_read_in_either_spelling_and_written_in_the_modes() {
    let mut engine = EngineUnderTest::start();
    for (rights, text) in [("KQkq", "e1g1"), ("KQkq", "e1h1"), ("AHah", "e1g1"), ("AHah", "e1h1")] {
        let fen = format!("r3k2r/8/8/8/8/8/8/R3K2R w {rights} - 0 1");
        let position: Position = fen.parse().unwrap();
        let after = position.after(position.parse_move(text).unwrap());
        assert_eq!(after.to_string(), "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1");
        for (chess960, spelling) in [(false, "e1g1"), (true, "e1h1")] {
            engine.set("UCI_Chess960", chess960);
            assert_eq!(engine.search(&fen, &format!("depth 1 searchmoves {text}")).best, spelling);
        }
    }
}
