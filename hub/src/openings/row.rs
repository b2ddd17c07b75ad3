//! Turns a row's cells into an opening whose every move is legal.

use outpost_protocol::{
    display_text,
    shakmaty::{CastlingMode, Chess, EnPassantMode, Position, fen::Epd, san::SanPlus},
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
    #[error("{0:?} is not a legal move where it stands")]
    Move(String),
    #[error("the line must have 1 to {MAX_PLIES} plies")]
    Length,
}

/// The opening in the cells of a row. `pgn` is SAN, with or without move numbers.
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
    let (position, moves) = play(pgn)?;
    let epd = Epd::from_position(&position, EnPassantMode::Legal).to_string();
    Ok(Opening { eco: code, name, moves: moves.join(" "), epd })
}

fn play(pgn: &str) -> Result<(Chess, Vec<String>), InvalidOpening> {
    let words = pgn.split(|c: char| c.is_whitespace() || c == '.');
    let sans = words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    let (mut position, mut moves) = (Chess::default(), Vec::new());
    for word in sans.take(MAX_PLIES + 1) {
        let san = word.parse::<SanPlus>().ok();
        let legal = san.and_then(|san| san.san.to_move(&position).ok());
        let legal = legal.ok_or_else(|| InvalidOpening::Move(display_text(word, QUOTED_CHARS)))?;
        moves.push(legal.to_uci(CastlingMode::Standard).to_string());
        position.play_unchecked(legal);
    }
    if (1..=MAX_PLIES).contains(&moves.len()) {
        Ok((position, moves))
    } else {
        Err(InvalidOpening::Length)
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
    fn a_bad_row_is_refused_with_the_cause() {
        let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(21);
        for (eco, name, pgn, error) in [
            ("F00", "x", "e4", InvalidOpening::Eco("F00".into())),
            ("A00", "\u{202e} ", "e4", InvalidOpening::Name),
            ("A00", &"x".repeat(201), "e4", InvalidOpening::Name),
            ("A00", "x", "1. e4 e4", InvalidOpening::Move("e4".into())),
            ("A00", "x", "1.", InvalidOpening::Length),
            ("A00", "x", &shuffle, InvalidOpening::Length),
        ] {
            assert_eq!(parse(eco, name, pgn), Err(error));
        }
    }
}
