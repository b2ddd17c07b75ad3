//! Reads the rows of a puzzle file, as Lichess publishes it or a spreadsheet saves it.
//!
//! No column can hold a line break, so each line is a row. A stray quote then costs one row, where
//! a general CSV reader would take the rest of the file for one cell.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
};

use anyhow::{Context, Result, bail, ensure};

use crate::csv_line::split;

const MAX_LINE_BYTES: usize = 8192;
const MAX_LINES_ABOVE_HEADER: u64 = 100;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// In Lichess's order, which a file with no header is taken to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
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

impl Column {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// A row's cells, in the order of [`Column`]. A column that the file lacks is empty.
#[derive(Debug)]
pub struct Cells([String; NAMES.len()]);

impl Cells {
    pub fn get(&self, column: Column) -> &str {
        &self.0[column as usize]
    }
}

/// A line that is not blank, with its number: its cells, or why it has none.
pub type Row = (u64, Result<Cells, String>);

/// Where a file has each column.
struct Layout {
    separator: u8,
    places: [Option<usize>; NAMES.len()],
    width: usize,
}

pub struct Sheet<'a> {
    lines: Lines<'a>,
    layout: Layout,
    /// Whether the line that `lines` holds is a row still to be given.
    is_pending: bool,
}

impl<'a> Sheet<'a> {
    /// Reads as far as the header. The file may be compressed with zstd.
    pub fn open(file: impl Read + Send + 'a) -> Result<Self> {
        let mut lines = Lines { source: unpack(file)?, line: Vec::new(), number: 0 };
        while lines.number <= MAX_LINES_ABOVE_HEADER && lines.advance()? {
            for separator in SEPARATORS {
                let cells = split(&lines.line, separator);
                let is_pending = cells.get(1).is_some_and(|fen| fen.matches('/').count() == 7);
                let layout = if is_pending {
                    Some(Layout { separator, places: std::array::from_fn(Some), width: usize::MAX })
                } else {
                    Layout::of_header(&cells, separator)?
                };
                if let Some(layout) = layout {
                    return Ok(Self { lines, layout, is_pending });
                }
            }
        }
        bail!(
            "it has no header in its first {MAX_LINES_ABOVE_HEADER} lines. It should be CSV, plain \
             or compressed with zstd, with at least the columns {}",
            NAMES[..REQUIRED].join(", ")
        )
    }

    pub fn has(&self, column: Column) -> bool {
        self.layout.places[column as usize].is_some()
    }

    /// The next row, passing over blank ones and repeats of the header.
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        while std::mem::take(&mut self.is_pending) || self.lines.advance()? {
            let Lines { line, number, .. } = &self.lines;
            if line.len() > MAX_LINE_BYTES {
                return Ok(Some((*number, Err(format!("it is over {MAX_LINE_BYTES} bytes long")))));
            }
            let cells = split(line, self.layout.separator);
            let fen = self.layout.places[Column::Fen as usize].and_then(|place| cells.get(place));
            let is_header = fen.is_some_and(|cell| is_named(cell, "FEN"));
            if !is_header && cells.iter().any(|cell| !cell.is_empty()) {
                return Ok(Some((*number, self.layout.arrange(&cells))));
            }
        }
        Ok(None)
    }
}

impl Layout {
    /// A line that names two of the columns is the header.
    fn of_header(cells: &[Cow<str>], separator: u8) -> Result<Option<Self>> {
        let count = |name| cells.iter().filter(|cell| is_named(cell, name)).count();
        if NAMES.iter().filter(|name| count(name) > 0).count() < 2 {
            return Ok(None);
        }
        for (index, name) in NAMES.iter().enumerate() {
            ensure!(count(name) > 0 || index >= REQUIRED, "its header has no column {name}");
            ensure!(count(name) < 2, "its header has the column {name} twice");
        }
        let places = NAMES.map(|name| cells.iter().position(|cell| is_named(cell, name)));
        Ok(Some(Self { separator, places, width: cells.len() }))
    }

    fn arrange(&self, cells: &[Cow<str>]) -> Result<Cells, String> {
        // Some files leave off empty cells at the end; a row that lacks more than those was cut.
        let needed = self.places[..Column::GameUrl as usize].iter().flatten().max();
        if needed.is_some_and(|&last| cells.len() <= last) {
            return Err(format!("it has too few cells ({})", cells.len()));
        }
        if cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(format!("it has {} cells, but the header {}", cells.len(), self.width));
        }
        let cell = |place: Option<usize>| Some(cells.get(place?)?.to_string());
        Ok(Cells(self.places.map(|place| cell(place).unwrap_or_default())))
    }
}

/// `Puzzle ID` and `puzzle_id` are `PuzzleId`.
fn is_named(cell: &str, name: &str) -> bool {
    let letters = cell.bytes().filter(u8::is_ascii_alphanumeric);
    letters
        .map(|letter| letter.to_ascii_lowercase())
        .eq(name.bytes().map(|letter| letter.to_ascii_lowercase()))
}

fn unpack<'a>(mut file: impl Read + Send + 'a) -> Result<Box<dyn BufRead + Send + 'a>> {
    let mut start = Vec::new();
    file.by_ref().take(4).read_to_end(&mut start)?;
    let is_zstd = match start[..] {
        // Lichess's files begin with a frame that is to be skipped.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => true,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => bail!("it is in UTF-16: save it as CSV in UTF-8"),
        _ => false,
    };
    let file = io::Cursor::new(start).chain(file);
    Ok(if is_zstd {
        Box::new(BufReader::new(zstd::Decoder::new(file)?))
    } else {
        Box::new(BufReader::new(file))
    })
}

/// Lines that end in LF, CRLF or CR. Of one that is too long, only enough is kept to show that.
struct Lines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    line: Vec<u8>,
    number: u64,
}

impl Lines<'_> {
    fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        self.number += 1;
        self.read().with_context(|| format!("it breaks off at line {}", self.number))
    }

    fn read(&mut self) -> io::Result<bool> {
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok(!self.line.is_empty());
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (length, room) =
                (end.unwrap_or(buffer.len()), MAX_LINE_BYTES + 1 - self.line.len());
            self.line.extend_from_slice(&buffer[..length.min(room)]);
            let ending = buffer.get(length).copied();
            self.source.consume(length + usize::from(ending.is_some()));
            if ending == Some(b'\r') && self.source.fill_buf()?.starts_with(b"\n") {
                self.source.consume(1);
            }
            if ending.is_some() {
                return Ok(true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "8/8/8/8/8/8/8/K6k w - - 0 1";

    /// Each row as its line's number and its id, FEN and rating, or its fault.
    fn read(file: impl AsRef<[u8]>) -> Result<Vec<String>> {
        let (mut sheet, mut rows) = (Sheet::open(file.as_ref())?, Vec::new());
        while let Some((line, cells)) = sheet.next_row()? {
            let columns = [Column::PuzzleId, Column::Fen, Column::Rating];
            let text = cells.map(|cells| columns.map(|column| cells.get(column)).join("+"));
            rows.push(format!("{line}: {}", text.unwrap_or_else(|fault| fault).replace(FEN, "F")));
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
        let faults = ["2: it has too few cells (1)", "3: it is over 8192 bytes long"];
        assert_eq!(
            read(file).unwrap(),
            [faults, ["4: it has 5 cells, but the header 4", "6: c+F+9"]].concat()
        );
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
            (b"\xff\xfeP\0u\0", "UTF-16"),
        ] {
            assert!(read(file).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
