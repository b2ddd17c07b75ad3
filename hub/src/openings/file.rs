//! Reads the rows of a file of openings.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use outpost_formats::{text::Encoding, unpack::unpack};

use super::row::{InvalidOpening, parse};
use crate::{
    store::Opening,
    table::{EXTENSIONS, TableFormat, TableReader, TableRow, TableStart, is_named},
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

/// The rows, and the encoding if it had to be guessed. The file may be compressed.
pub fn read(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<(Vec<OpeningRow>, Option<&'static Encoding>)> {
    let mut text = Vec::new();
    unpack(bytes, &EXTENSIONS)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut text)?;
    ensure!(text.len() <= MAX_FILE_BYTES, "it unpacks to over {} MB", MAX_FILE_BYTES >> 20);
    let table = TableReader::open(Box::new(&text[..]), encoding, &FORMAT)?;
    let mut table = table.context("it has no header with the columns eco, name and pgn")?;
    let mut rows = Vec::new();
    while let Some(TableRow { line, cells }) = table.next_row()? {
        let cells = cells.unwrap_or_default();
        let [eco, name, pgn] = std::array::from_fn(|column| table.cell(&cells, column));
        rows.push(OpeningRow { line, opening: parse(eco, name, pgn) });
    }
    Ok((rows, table.guessed_encoding()))
}

fn start(cells: &[String]) -> Result<Option<TableStart>> {
    let has = |name: &&str| cells.iter().any(|cell| is_named(cell, name));
    Ok(FORMAT.columns.iter().all(has).then_some(TableStart::Header))
}

#[cfg(test)]
mod tests {
    use outpost_formats::text::{UTF_8, encoding_named};

    use super::*;

    const PLAIN: &str = "eco\tname\tpgn\nA09\tRéti: Advance, Early\t1. Nf3 d5 2. c4 d4\n";

    fn openings(bytes: impl AsRef<[u8]>) -> Vec<Opening> {
        read(bytes.as_ref(), None).unwrap().0.into_iter().map(|row| row.opening.unwrap()).collect()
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
        let rows =
            read(b"eco\tname\tpgn\r\nA00\t\"Open\t1. a3\r\n\r\nA00\tWare\t1. a4", None).unwrap().0;
        assert_eq!(rows[0], OpeningRow { line: 2, opening: Err(InvalidOpening::Length) });
        assert_eq!(rows[1], OpeningRow { line: 4, opening: parse("A00", "Ware", "a4") });
    }

    #[test]
    fn a_file_that_is_no_table_is_refused_with_the_cause() {
        let cause = |bytes: &[u8]| read(bytes, None).unwrap_err().to_string();
        assert!(cause(b"<html>").contains("no header with the columns"));
        assert!(
            format!("{:#}", read(b"a\0\0\x01b\n", Some(UTF_8)).unwrap_err()).contains("not text")
        );
    }

    #[test]
    fn the_encoding_is_guessed_unless_it_is_named() {
        let file = b"eco;name;pgn\nA04;R\xe9ti Opening;1. Nf3";
        for (named, name) in
            [(None, "Réti Opening"), (encoding_named("cp1251").ok(), "Rйti Opening")]
        {
            let (rows, guessed) = read(file, named).unwrap();
            assert_eq!(rows[0].opening.as_ref().unwrap().name, name);
            assert_eq!(guessed.is_some(), named.is_none());
        }
    }

    #[test]
    fn a_compressed_file_is_read_within_the_limit() {
        let packed = |text: &str| zstd::encode_all(text.as_bytes(), 1).unwrap();
        assert_eq!(openings(packed(PLAIN)), openings(PLAIN));
        let error = read(&packed(&"\n".repeat(MAX_FILE_BYTES + 1)), None).unwrap_err();
        assert_eq!(error.to_string(), "it unpacks to over 4 MB");
    }
}
