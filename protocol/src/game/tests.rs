use proptest::{prelude::*, test_runner::RngSeed};
use shakmaty::Color;

use super::*;

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

fn game(fen: &str, moves: &str, chess960: bool) -> Result<Game, GameError> {
    let moves: Vec<Uci> = moves.split_whitespace().map(|m| m.parse().unwrap()).collect();
    Game::new(fen, &moves, chess960)
}

#[test]
fn illegal_positions_name_their_reason() {
    let cases = [
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", GameError::MissingKing(Color::White)),
        ("4k2k/8/8/8/8/8/8/K7 w - - 0 1", GameError::ExtraKing(Color::Black)),
        ("4k3/8/8/8/8/8/8/4RK2 w - - 0 1", GameError::WaitingSideInCheck(Color::Black)),
        ("4k3/8/8/8/8/8/8/P3K3 w - - 0 1", GameError::PawnOnBackRank),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", GameError::TooMuchMaterial),
        ("R3k2R/8/8/8/8/8/4R3/4K3 b - - 0 1", GameError::ImpossibleCheck),
    ];
    for (fen, reason) in cases {
        assert_eq!(game(fen, "", false), Err(reason), "{fen}");
    }
    for fen in ["", "hello", "8/8/8 w", &STANDARD_FEN.replace(" w ", " x "), &" ".repeat(300)] {
        assert!(matches!(game(fen, "", false), Err(GameError::Syntax(_))), "{fen}");
    }
}

#[test]
fn harmless_mistakes_are_mended() {
    let bare = "4k3/8/8/8/8/8/8/4K2R w - - 0 1";
    let cases = [
        ("\u{feff} 4k3/8/8/8/8/8/8/4K2R \t w\u{a0}-  - 0 1\r\n", bare),
        ("4k3/8/8/8/8/8/8/4K2R w - -", bare),
        ("4k3/8/8/8/8/8/8/4K2R", bare),
        ("4k3/8/8/8/8/8/8/4K2R w - e6 0 0", bare),
        ("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        ("4k3/8/8/8/8/8/8/3K3R w K - 0 1", "4k3/8/8/8/8/8/8/3K3R w - - 0 1"),
        ("4k3/8/8/3p4/8/8/8/r3K3 w - d6 0 1", "4k3/8/8/3p4/8/8/8/r3K3 w - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 9999 99999", "4k3/8/8/8/8/8/8/4K2R w - - 100 9999"),
    ];
    for (typed, mended) in cases {
        assert_eq!(game(typed, "", false).unwrap().fen(), mended, "{typed:?}");
    }
}

#[test]
fn castling_has_two_spellings_and_one_meaning() {
    for fen in [CASTLING, &CASTLING.replace("KQkq", "AHah")] {
        for typed in ["e1g1", "e1h1"] {
            for (chess960, spelled) in [(false, "e1g1"), (true, "e1h1")] {
                let game = game(fen, typed, chess960).unwrap();
                assert_eq!(game.fen(), "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1");
                assert_eq!(game.uci_moves()[0].to_string(), spelled);
            }
        }
    }
}

#[test]
fn rights_that_name_unusual_files_mean_chess960() {
    let game = game("1r1k2r1/8/8/8/8/8/8/1R1K2R1 w GBgb - 0 1", "d1b1", false).unwrap();
    assert!(game.is_chess960());
    assert_eq!(game.fen(), "1r1k2r1/8/8/8/8/8/8/2KR2R1 b kq - 1 1");
}

#[test]
fn an_illegal_move_is_named_with_its_place() {
    let error = game(STANDARD_FEN, "e2e4 e7e4", false).unwrap_err();
    assert_eq!(error.to_string(), "move 2 of the list, e7e4, is illegal");
    let endless = "g1f3 g8f6 f3g1 f6g8 ".repeat(251);
    assert_eq!(game(STANDARD_FEN, &endless, false), Err(GameError::TooLong));
}

#[test]
fn recent_history_starts_at_the_last_irreversible_move() {
    let game = game(STANDARD_FEN, "e2e4 e7e5 g1f3 b8c6", false).unwrap();
    assert_eq!(game.recent(0).start_fen(), game.truncated(2).fen());
    assert_eq!(game.recent(3).moves().len(), 3);
    assert_eq!(game.recent(7), game);
}

#[test]
fn a_named_en_passant_square_is_kept_until_it_is_no_longer_the_start() {
    let named = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3 0 1";
    let (bare, unnamed) = (game(named, "", false).unwrap(), named.replace("d3", "-"));
    assert_eq!((bare.start_fen().as_str(), bare.fen()), (named, unnamed.clone()));
    assert_eq!(serde_json::from_value::<Game>(serde_json::json!(bare)).unwrap(), bare);
    assert_ne!(bare, game(&unnamed, "", false).unwrap());
    assert_eq!(bare.without_passed_square(), game(&unnamed, "", false).unwrap());

    let longer = game(named, "h7h5 g1f3", false).unwrap();
    assert_eq!(longer.truncated(1).start_fen(), named);
    assert!(longer.recent(0).start_fen().ends_with("KQkq - 0 2"));
}

#[test]
fn a_clone_does_not_see_later_moves() {
    let mut game = Game::default();
    let earlier = game.clone();
    game.play("e2e4".parse().unwrap()).unwrap();
    assert_eq!((earlier.fen().as_str(), game.moves().len()), (STANDARD_FEN, 1));
}

#[test]
fn only_mate_and_stalemate_leave_no_legal_move() {
    let cases = [
        (STANDARD_FEN, true),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1", true),
        ("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3", false),
        ("k7/8/8/3b4/8/8/6P1/r6K w - - 0 1", true),
        ("k7/8/8/3b4/8/8/5nPP/6RK w - - 0 1", false),
        ("k7/P7/K7/8/8/7p/7P/8 b - - 0 1", false),
    ];
    for (fen, expected) in cases {
        assert_eq!(game(fen, "", false).unwrap().has_legal_move(), expected, "{fen}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..<_>::default() })]

    #[test]
    fn every_part_of_a_game_crosses_the_wire(
        picks in prop::collection::vec(any::<usize>(), 0..120),
        chess960: bool,
    ) {
        let mut game = game(STANDARD_FEN, "", chess960).unwrap();
        for pick in picks {
            let legal = game.position().legal_moves();
            let Some(&m) = legal.get(pick % legal.len().max(1)) else { break };
            game.play(game.spell(m)).unwrap();
            let recent = game.recent(0);
            let sent: Game = serde_json::from_str(&serde_json::to_string(&recent).unwrap()).unwrap();
            prop_assert_eq!(sent.fen(), game.fen());
            prop_assert_eq!(sent.is_chess960(), chess960);
            prop_assert_eq!(sent, recent);
        }
    }

    #[test]
    fn no_text_panics(fen in "[rnbqkpKQ1-8/ wb\\-a-h~\\[\\]+]{0,80}") {
        if let Ok(game) = game(&fen, "", false) {
            prop_assert_eq!(game.position().board().kings().count(), 2);
        }
    }
}
