//! Opening books: one FEN or EPD position a line.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use outpost_formats::{epd, text::read_text, unpack::unpack};
use shakmaty::{CastlingMode, Chess, Position, fen::Fen};

const MAX_BYTES: usize = 1 << 28;

pub fn load(path: &Path, mode: CastlingMode) -> Result<Vec<Chess>> {
    let read = || parse(unpack(File::open(path)?, &["epd", "fen", "txt"])?, mode);
    read().with_context(|| format!("cannot read the book {}", path.display()))
}

fn parse(book: impl Read, mode: CastlingMode) -> Result<Vec<Chess>> {
    let text = read_text(book, MAX_BYTES)?;
    let lines = text.lines().map(str::trim);
    let openings: Vec<Chess> = (1..)
        .zip(lines)
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| position(line, mode).with_context(|| format!("line {number}")))
        .collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "it has no positions");
    Ok(openings)
}

fn position(line: &str, mode: CastlingMode) -> Result<Chess> {
    let fen: Fen = epd::to_fen(line).parse()?;
    let position: Chess = fen.into_position(mode)?;
    ensure!(!position.is_game_over(), "the game is already over");
    Ok(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_fen_and_epd_as_editors_save_them() {
        let text = "\u{feff}# book\r\n4k3/8/8/8/8/8/8/R3K3 w Q - 3 9\r\n\r\n 4k3/8/8/8/8/8/8/R3K3  b - - id \"a\";\n4k3/8/8/8/8/8/8/R3K3 b - - hmvc 7;";
        let book = parse(text.as_bytes(), CastlingMode::Standard).unwrap();
        assert_eq!(book.iter().map(Chess::halfmoves).collect::<Vec<_>>(), [3, 0, 7]);
    }

    #[test]
    fn names_the_bad_line() {
        let error = parse(&b"\n\n4k3/8/8/8/8/8/8/8 w - -"[..], CastlingMode::Standard).unwrap_err();
        assert!(format!("{error:#}").starts_with("line 3: illegal position"), "{error:#}");
    }
}
