//! Opening books: one FEN or EPD position a line.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, bail, ensure};
use shakmaty::{CastlingMode, Chess, Position, fen::Fen};

const MAX_BYTES: u64 = 1 << 28;

pub fn load(path: &Path, mode: CastlingMode) -> Result<Vec<Chess>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
        parse(&bytes, mode)
    };
    read().with_context(|| format!("cannot read the book {}", path.display()))
}

fn parse(bytes: &[u8], mode: CastlingMode) -> Result<Vec<Chess>> {
    if bytes.contains(&0) {
        bail!("it is binary or UTF-16; save it as UTF-8 text with one position a line");
    }
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    let openings: Vec<Chess> = (1..)
        .zip(lines)
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| position(line, mode).with_context(|| format!("line {number}")))
        .collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "it has no positions");
    Ok(openings)
}

/// Four fields, then two counters or any EPD operations.
fn position(line: &str, mode: CastlingMode) -> Result<Chess> {
    let fields = line.split(';').next().unwrap_or_default().split_whitespace().enumerate();
    let fields =
        fields.take_while(|&(index, field)| index < 4 || index < 6 && field.parse::<u32>().is_ok());
    let fen: Fen = fields.map(|(_, field)| field).collect::<Vec<_>>().join(" ").parse()?;
    let position: Chess = fen.into_position(mode)?;
    ensure!(!position.is_game_over(), "the game is already over");
    Ok(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_fen_and_epd_as_editors_save_them() {
        let text = "\u{feff}# book\r\n4k3/8/8/8/8/8/8/R3K3 w Q - 3 9\r\n\r\n 4k3/8/8/8/8/8/8/R3K3  b - - id \"a\";";
        let book = parse(text.as_bytes(), CastlingMode::Standard).unwrap();
        assert_eq!(book.iter().map(Chess::halfmoves).collect::<Vec<_>>(), [3, 0]);
    }

    #[test]
    fn names_the_bad_line() {
        let error = parse(b"\n\n4k3/8/8/8/8/8/8/8 w - -", CastlingMode::Standard).unwrap_err();
        assert!(format!("{error:#}").starts_with("line 3: illegal position"), "{error:#}");
    }
}
