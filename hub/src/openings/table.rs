//! Reads a table of openings, as Lichess publishes it or as a spreadsheet saves it.

use anyhow::{Context, Result, bail};

use super::{Fault, Opening};
use crate::csv_line::split;

const COLUMNS: [&str; 3] = ["eco", "name", "pgn"];
const DELIMITERS: [u8; 3] = *b"\t;,";
/// A title may stand above the header.
const HEADER_WITHIN_LINES: usize = 20;

/// A row under the header that is not empty.
#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    /// Where it is in the file, from 1.
    pub line: usize,
    pub opening: Result<Opening, Fault>,
}

/// Which cells of a row hold the [`COLUMNS`].
#[derive(Debug, Clone, Copy)]
struct Layout {
    delimiter: u8,
    places: [usize; 3],
}

/// The text is UTF-8, or UTF-16 with a byte-order mark. A row is one line, so that a stray quote
/// spoils no other.
pub fn read(bytes: &[u8]) -> Result<Vec<Row>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n");
    let mut lines = (1..).zip(text.split(['\n', '\r']));
    if malformed && let Some((line, _)) = lines.find(|(_, text)| text.contains('\u{fffd}')) {
        bail!("line {line} is not UTF-8 text: save the file as UTF-8");
    }
    let layout = lines.by_ref().take(HEADER_WITHIN_LINES).find_map(|(_, text)| Layout::of(text));
    let layout = layout.context("it has no header with the columns eco, name and pgn")?;
    Ok(lines.filter_map(|(line, text)| Some(Row { line, opening: layout.read(text)? })).collect())
}

impl Layout {
    fn of(header: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let names = split(header.as_bytes(), delimiter);
            let place = |column| names.iter().position(|name| name.eq_ignore_ascii_case(column));
            let [eco, name, pgn] = COLUMNS.map(place);
            Some(Self { delimiter, places: [eco?, name?, pgn?] })
        })
    }

    /// Nothing for an empty row, or for the header again, as in files that were joined.
    fn read(self, text: &str) -> Option<Result<Opening, Fault>> {
        let cells = split(text.as_bytes(), self.delimiter);
        let [eco, name, pgn] = self.places.map(|place| cells.get(place).map_or("", AsRef::as_ref));
        let is_row = cells.iter().any(|cell| !cell.is_empty()) && !pgn.eq_ignore_ascii_case("pgn");
        is_row.then(|| Opening::new(eco, name, pgn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "eco\tname\tpgn\nA09\tRéti: Advance, Early\t1. Nf3 d5 2. c4 d4\n";

    fn openings(bytes: impl AsRef<[u8]>) -> Vec<Opening> {
        read(bytes.as_ref()).unwrap().into_iter().map(|row| row.opening.unwrap()).collect()
    }

    #[test]
    fn a_spreadsheets_file_gives_the_same_openings() {
        let wanted = openings(PLAIN);
        assert_eq!(wanted[0].name, "Réti: Advance, Early");
        let saved = "\u{feff}My openings;;\r\n;;\r\nPGN;Notes; Name;ECO\r\n\r\n\
            1. Nf3 d5 2. c4 d4;;Réti: Advance, Early;A09\r\n;;;\r\n";
        assert_eq!(openings(saved), wanted);
        let commas = "eco,name,pgn\rA09,\"Réti: Advance, Early\",1. Nf3 d5 2. c4 d4";
        assert_eq!(openings(commas), wanted);
        let utf16 = "\u{feff}".encode_utf16().chain(PLAIN.encode_utf16());
        assert_eq!(openings(utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), wanted);
        assert_eq!(openings(PLAIN.repeat(2)).len(), 2);
    }

    #[test]
    fn a_bad_row_spoils_no_other() {
        let rows = read(b"eco\tname\tpgn\r\nA00\t\"Open\t1. a3\r\n\r\nA00\tWare\t1. a4").unwrap();
        assert_eq!(rows[0], Row { line: 2, opening: Err(Fault::Length) });
        assert_eq!(rows[1], Row { line: 4, opening: Opening::new("A00", "Ware", "a4") });
    }

    #[test]
    fn a_file_that_is_no_table_is_refused_with_the_cause() {
        let cause = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
        assert!(cause(b"<html>").contains("no header with the columns"));
        assert!(cause(b"eco\tname\tpgn\nA09\tR\xe9ti\t1. Nf3").starts_with("line 2 is not UTF-8"));
    }
}
