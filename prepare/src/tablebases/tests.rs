use outpost_protocol::review::{Label, Review};
use outpost_test_support::{data, data_text};

use super::*;

fn game(fen: &str, moves: &str) -> Game {
    let moves: Vec<_> = moves.split_whitespace().map(|uci| uci.parse().unwrap()).collect();
    Game::new(fen, &moves, false).unwrap()
}

/// Plays the first move for both sides, and gives the number of plies until mate.
fn play_out(tables: &Tablebases, mut game: Game) -> usize {
    while let Some(best) = tables.answer(&game).moves.first() {
        assert!(game.position().halfmoves() < 100, "{}", game.start_fen());
        game.play(best.uci).unwrap();
    }
    assert!(game.position().is_checkmate(), "{}", game.start_fen());
    game.moves().len()
}

#[test]
fn verdicts_match_the_published_ones_and_every_win_is_played_to_mate() {
    let Some(expected) = data_text("syzygy/expected.csv") else { return };
    let tables = Tablebases::open(data("syzygy").unwrap().as_os_str()).unwrap();
    let (mut compared, mut built_in) = (0, 0);
    for row in expected.lines().skip(1) {
        let [epd, wdl, dtz] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let game = game(&format!("{epd} 0 1"), "");
        let TableVerdict { category, dtz: found, .. } = tables.answer(&game).verdict;
        if category == Category::Unknown {
            assert!(game.position().board().occupied().count() > 4, "{row}");
            continue;
        }
        let names = [
            Category::Loss,
            Category::BlessedLoss,
            Category::Draw,
            Category::CursedWin,
            Category::Win,
        ];
        assert_eq!(category, names[(wdl.parse::<i32>().unwrap() + 2) as usize], "{row}");
        assert_eq!(found, dtz.parse().ok(), "{row}");
        let without_files = Tablebases::default().verdict(game.position()).category;
        assert!([category, Category::Unknown].contains(&without_files), "{row}");
        built_in += usize::from(without_files == category);
        compared += 1;
        if category == Category::Win {
            play_out(&tables, game);
        }
    }
    println!("{compared} verdicts compared, {built_in} of them built in");
    assert!(compared > 100 && built_in > 0);
}

#[test]
fn the_built_in_endings_give_the_distance_to_mate_and_mind_the_clock() {
    let tables = Tablebases::default();
    let rook = |clock| game(&format!("8/8/8/8/8/2k5/1R6/K7 w - - {clock} 60"), "");
    assert_eq!(tables.score(rook(69).position()), Some(Score::Mate(16)));
    assert_eq!(play_out(&tables, rook(0)), 31);
    assert_eq!(tables.verdict(rook(70).position()).category, Category::CursedWin);
    assert_eq!(tables.score(rook(70).position()), Some(Score::Cp(0)));
    assert_eq!(tables.answer(&Game::default()).verdict.category, Category::Unknown);
}

#[test]
fn a_move_that_spoils_a_win_is_a_blunder_whatever_the_engine_thinks() {
    // Only the opposition wins.
    let game = game("8/4k3/8/8/4K3/8/4P3/8 w - - 0 1", "e4e3 e7e6 e3d3 e6d5 e2e4");
    let blind = |ply| {
        let played = game.uci_moves().into_iter().skip(ply).collect();
        Tablebases::default()
            .exact(&game.truncated(ply))
            .unwrap()
            .correct(Evaluation::new(Some(Score::Cp(0)), played))
    };
    let review = Review::new(&game, &Vec::from_iter((0..=5).map(blind)), None);
    let errors: Vec<_> = review.moves.iter().filter(|m| m.is_error()).collect();
    assert!(matches!(review.start_score, Some(Score::Mate(1..))));
    assert_eq!(review.moves[4].score, Some(Score::Cp(0)));
    assert!(!errors.is_empty());
    assert!(errors.iter().all(|m| m.label == Some(Label::Blunder) && m.best != Some(m.uci)));
}
