//! Turns a row's cells into an opening whose every move is legal.

use outpost_formats::pgn::{PgnReader, ReadOptions};
use outpost_protocol::{
    Game, display_text,
    shakmaty::{EnPassantMode, fen::Epd},
};

use crate::store::Opening;

const MAX_NAME_CHARS: usize = 200;
const MAX_PLIES: usize = 80;
/// How much of a bad cell an error repeats.
const QUOTED_CHARS: usize = 20;

/// Why a row is not an opening.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidOpening {
    #[error("{0:?} is not an ECO code from A00 to E99")]
    Eco(String),
    #[error("the name must have 1 to {MAX_NAME_CHARS} characters")]
    Name,
    #[error("{0}")]
    Moves(String),
    #[error("the line must have 1 to {MAX_PLIES} plies")]
    Length,
}

/// The opening in the cells of a row. `pgn` is read as a game's moves are.
pub fn parse(eco: &str, name: &str, pgn: &str) -> Result<Opening, InvalidOpening> {
    let code = eco.trim().to_ascii_uppercase();
    if !matches!(code.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']) {
        return Err(InvalidOpening::Eco(display_text(eco, QUOTED_CHARS)));
    }
    // A typographer's apostrophe would split a family of openings in two.
    let name = display_text(name, usize::MAX).replace('’', "'");
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Err(InvalidOpening::Name);
    }
    let game = play(pgn)?;
    let moves: Vec<_> = game.uci_moves().iter().map(ToString::to_string).collect();
    let epd = Epd::from_position(game.position(), EnPassantMode::Legal).to_string();
    Ok(Opening { eco: code, name, moves: moves.join(" "), epd })
}

fn play(pgn: &str) -> Result<Game, InvalidOpening> {
    // After a tag, nothing in the cell is passed over as prose.
    let text = format!("[Event \"\"] {pgn}");
    let games = PgnReader::new(text.as_bytes(), ReadOptions::default()).into_iter().flatten();
    match &games.flatten().take(2).collect::<Vec<_>>()[..] {
        [Err(rejected), ..] => Err(InvalidOpening::Moves(rejected.reason.to_string())),
        [Ok(pgn)] if pgn.game.truncated(0) == Game::default() => {
            let fits = (1..=MAX_PLIES).contains(&pgn.game.moves().len());
            if fits { Ok(pgn.game.clone()) } else { Err(InvalidOpening::Length) }
        }
        _ => Err(InvalidOpening::Moves("it is not one line from the standard start".to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_read_with_or_without_numbers() {
        let berlin = parse(" c65", "Berlin’s ", "1. e4 e5 2.Nf3 2...Nc6 Bb5 Nf6 4. O-O");
        let berlin = berlin.unwrap();
        assert_eq!((&*berlin.eco, &*berlin.name), ("C65", "Berlin's"));
        assert_eq!(berlin.moves, "e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1");
    }

    #[test]
    fn a_line_may_be_written_as_in_any_game() {
        let plain = parse("A05", "x", "Nf3 Nf6 g3 g6 Bg2 Bg7 O-O");
        assert!(plain.is_ok());
        assert_eq!(parse("A05", "x", "1. ♘f3! Ng8-f6 2. g3 {quiet} g6 3. Bg2 Bg7 4. 0-0 *"), plain);
    }

    #[test]
    fn a_bad_row_is_refused_with_the_cause() {
        let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(21);
        for (eco, name, pgn, error) in [
            ("F00", "x", "e4", InvalidOpening::Eco("F00".into())),
            ("A00", "\u{202e} ", "e4", InvalidOpening::Name),
            ("A00", &"x".repeat(201), "e4", InvalidOpening::Name),
            ("A00", "x", "1. e4 e4", InvalidOpening::Moves("1... e4 is not a legal move".into())),
            (
                "A00",
                "x",
                "1. e4 e5 3. d4",
                InvalidOpening::Moves("move 3 stands where move 2 should be".into()),
            ),
            (
                "A00",
                "x",
                "1. e4 * 1. d4",
                InvalidOpening::Moves("it is not one line from the standard start".into()),
            ),
            ("A00", "x", "1.", InvalidOpening::Length),
            ("A00", "x", &shuffle, InvalidOpening::Length),
        ] {
            assert_eq!(parse(eco, name, pgn), Err(error));
        }
    }
}
