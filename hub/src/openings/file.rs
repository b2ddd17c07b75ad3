//! Reads the rows of a file of openings.

use anyhow::{Context, Result, bail};

use super::row::{InvalidOpening, parse};
use crate::{
    store::Opening,
    table::{TableFormat, TableReader, TableRow, TableStart, is_named},
};

pub const MAX_FILE_BYTES: usize = 4 << 20;

const FORMAT: TableFormat = TableFormat {
    columns: &["eco", "name", "pgn"],
    marker_column: 2,
    delimiters: b"\t;,",
    starts_within_lines: 20,
    // Any line fits, even one that has grown from UTF-16.
    max_line_bytes: 2 * MAX_FILE_BYTES,
    start,
};

/// A row under the header that is not empty.
#[derive(Debug, PartialEq, Eq)]
pub struct OpeningRow {
    /// Where it is in the file, from 1.
    pub line: u64,
    pub opening: Result<Opening, InvalidOpening>,
}

/// The text is UTF-8, or UTF-16 with a byte-order mark.
pub fn read(bytes: &[u8]) -> Result<Vec<OpeningRow>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed && let Some((before, _)) = text.split_once('\u{fffd}') {
        let line = before.replace("\r\n", "\n").split(['\n', '\r']).count();
        bail!("line {line} is not UTF-8 text: save the file as UTF-8");
    }
    let table = TableReader::open(Box::new(text.as_bytes()), &FORMAT)?;
    let mut table = table.context("it has no header with the columns eco, name and pgn")?;
    let mut rows = Vec::new();
    while let Some(TableRow { line, cells }) = table.next_row()? {
        let cells = cells.unwrap_or_default();
        let [eco, name, pgn] = std::array::from_fn(|column| table.cell(&cells, column));
        rows.push(OpeningRow { line, opening: parse(eco, name, pgn) });
    }
    Ok(rows)
}

fn start(cells: &[String]) -> Result<Option<TableStart>> {
    let has = |name: &&str| cells.iter().any(|cell| is_named(cell, name));
    Ok(FORMAT.columns.iter().all(has).then_some(TableStart::Header))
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
        assert_eq!(rows[0], OpeningRow { line: 2, opening: Err(InvalidOpening::Length) });
        assert_eq!(rows[1], OpeningRow { line: 4, opening: parse("A00", "Ware", "a4") });
    }

    #[test]
    fn a_file_that_is_no_table_is_refused_with_the_cause() {
        let cause = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
        assert!(cause(b"<html>").contains("no header with the columns"));
        assert!(cause(b"eco\tname\tpgn\nA09\tR\xe9ti\t1. Nf3").starts_with("line 2 is not UTF-8"));
    }
}
