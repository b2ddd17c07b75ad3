//! Reads the rows of a puzzle file.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use outpost_formats::unpack::unpack;

use crate::table::{EXTENSIONS, TableFormat, TableReader, TableRow, TableStart, is_named};

const MAX_LINE_BYTES: usize = 8192;
const MAX_LINES_ABOVE_HEADER: u64 = 100;

const FORMAT: TableFormat = TableFormat {
    columns: &NAMES,
    marker_column: PuzzleColumn::Fen as usize,
    delimiters: b",;\t|",
    starts_within_lines: MAX_LINES_ABOVE_HEADER + 1,
    max_line_bytes: MAX_LINE_BYTES,
    start,
};

/// In Lichess's order, which a file with no header is taken to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PuzzleColumn {
    PuzzleId,
    Fen,
    Moves,
    Rating,
    RatingDeviation,
    Popularity,
    #[expect(dead_code, reason = "it only holds its place")]
    NbPlays,
    Themes,
    GameUrl,
    OpeningTags,
}

const NAMES: [&str; 10] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
];
const REQUIRED: usize = 4;

impl PuzzleColumn {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// A row's cells, in the order of [`PuzzleColumn`]. A column that the file lacks is empty.
#[derive(Debug)]
pub struct PuzzleCells([String; NAMES.len()]);

impl PuzzleCells {
    pub fn get(&self, column: PuzzleColumn) -> &str {
        &self.0[column as usize]
    }
}

pub struct PuzzleFile<'a>(TableReader<'a>);

impl<'a> PuzzleFile<'a> {
    /// Reads as far as the header. The file may be compressed.
    pub fn open(file: impl Read + Send + 'a) -> Result<Self> {
        TableReader::open(unpack(file, &EXTENSIONS)?, None, &FORMAT)?.map(Self).with_context(|| {
            format!(
                "it has no header in its first {MAX_LINES_ABOVE_HEADER} lines. It should be CSV, \
                 plain or compressed, with at least the columns {}",
                NAMES[..REQUIRED].join(", ")
            )
        })
    }

    pub fn has(&self, column: PuzzleColumn) -> bool {
        self.0.place(column as usize).is_some()
    }

    /// The next row's line number, and its cells or why it has none.
    pub fn next_row(&mut self) -> Result<Option<(u64, Result<PuzzleCells, String>)>> {
        Ok(self.0.next_row()?.map(|TableRow { line, cells }| (line, self.arrange(cells))))
    }

    fn arrange(&self, cells: Option<Vec<String>>) -> Result<PuzzleCells, String> {
        let cells = cells.ok_or_else(|| format!("it is over {MAX_LINE_BYTES} bytes long"))?;
        // Some files leave off empty cells at the end; a row that lacks more than those was cut.
        let needed =
            (0..PuzzleColumn::GameUrl as usize).filter_map(|column| self.0.place(column)).max();
        if needed.is_some_and(|last| cells.len() <= last) {
            return Err(format!("it has too few cells ({})", cells.len()));
        }
        if let Some(width) = self.0.width()
            && cells.iter().skip(width).any(|cell| !cell.is_empty())
        {
            return Err(format!("it has {} cells, but the header {width}", cells.len()));
        }
        Ok(PuzzleCells(std::array::from_fn(|column| self.0.cell(&cells, column).to_owned())))
    }
}

/// The table starts with a row that has a FEN, or with a header that names two of the columns.
fn start(cells: &[String]) -> Result<Option<TableStart>> {
    if cells.get(PuzzleColumn::Fen as usize).is_some_and(|fen| fen.matches('/').count() == 7) {
        return Ok(Some(TableStart::FirstRow));
    }
    let count = |name| cells.iter().filter(|cell| is_named(cell, name)).count();
    if NAMES.iter().filter(|name| count(name) > 0).count() < 2 {
        return Ok(None);
    }
    for (index, name) in NAMES.iter().enumerate() {
        ensure!(count(name) > 0 || index >= REQUIRED, "its header has no column {name}");
        ensure!(count(name) < 2, "its header has the column {name} twice");
    }
    Ok(Some(TableStart::Header))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "8/8/8/8/8/8/8/K6k w - - 0 1";

    /// Each row as its line's number and its id, FEN and rating, or its fault.
    fn read(file: impl AsRef<[u8]>) -> Result<Vec<String>> {
        let (mut reader, mut rows) = (PuzzleFile::open(file.as_ref())?, Vec::new());
        while let Some((line, cells)) = reader.next_row()? {
            let columns = [PuzzleColumn::PuzzleId, PuzzleColumn::Fen, PuzzleColumn::Rating];
            let text = cells.map(|cells| columns.map(|column| cells.get(column)).join("+"));
            rows.push(format!("{line}: {}", text.unwrap_or_else(|cause| cause).replace(FEN, "F")));
        }
        Ok(rows)
    }

    #[test]
    fn columns_are_found_by_name_however_the_file_was_saved() {
        for (file, line) in [
            (format!("PuzzleId,FEN,Moves,Rating\na,{FEN},m,9"), 2),
            (
                format!(
                    "\u{feff}My puzzles;;\r\n;;\r\nRating;puzzle id;fen;moves\r\n9;a;{FEN};m\r\n;;;"
                ),
                4,
            ),
            (format!("Note\tPuzzleId\tFEN\tMoves\tRating\r\r\"x\t\"\"y\"\ta\t {FEN} \tm\t9\r"), 3),
            (format!("\u{feff}a,{FEN},m,9,80,90,100,fork,https://lichess.org/x\n"), 1),
        ] {
            assert_eq!(read(&file).unwrap(), [format!("{line}: a+F+9")], "{file}");
        }
    }

    #[test]
    fn a_bad_line_costs_only_itself() {
        let (header, long) = ("PuzzleId,FEN,Moves,Rating", "x".repeat(100_000));
        let file =
            format!("{header}\n\"a,{FEN},m,9\n{long}\nb,{FEN},m,1,500\n{header}\nc,{FEN},m,9");
        let bad_rows = ["2: it has too few cells (1)", "3: it is over 8192 bytes long"];
        assert_eq!(
            read(file).unwrap(),
            [bad_rows, ["4: it has 5 cells, but the header 4", "6: c+F+9"]].concat()
        );
    }

    #[test]
    fn utf_16_and_gzip_are_read() {
        let text = format!("\u{feff}PuzzleId,FEN,Moves,Rating\r\na,{FEN},m,900\r\n");
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut gzip = Vec::new();
        flate2::read::GzEncoder::new(&utf16[..], Default::default())
            .read_to_end(&mut gzip)
            .unwrap();
        assert_eq!(read(&utf16).unwrap(), ["2: a+F+900"]);
        assert_eq!(read(&gzip).unwrap(), ["2: a+F+900"]);
    }

    #[test]
    fn zstd_is_read_in_frames_and_a_cut_file_is_an_error() {
        let frame = |text: String| zstd::encode_all(text.as_bytes(), 1).unwrap();
        let skipped = vec![0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 7];
        let frames =
            [frame("PuzzleId,FEN,Moves,Rating\na,".into()), frame(format!("{FEN},m,900\n"))];
        let file = [skipped, frames.concat()].concat();
        assert_eq!(read(&file).unwrap(), ["2: a+F+900"]);
        assert_eq!(
            read(&file[..file.len() - 2]).unwrap_err().to_string(),
            "it breaks off at line 2"
        );
    }

    #[test]
    fn a_file_that_is_not_puzzles_is_refused_with_the_cause() {
        for (file, cause) in [
            (&b""[..], "no header"),
            (b"[Event \"?\"]\n1. e4", "no header"),
            (b"PuzzleId,FEN,Rating", "no column Moves"),
            (b"PuzzleId,FEN,Moves,Rating,rating", "Rating twice"),
            (b"Rar!\x1a\x07", "unpack it first"),
        ] {
            assert!(read(file).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
