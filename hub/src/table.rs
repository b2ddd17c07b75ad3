//! Reads a table that is imported, as Lichess publishes it or a spreadsheet saves it.
//!
//! No cell can hold a line break, so `csv` is given one line at a time. A stray quote then costs
//! one row, and not the rest of the file.

use std::io::{self, Cursor, Read, SeekFrom};

use anyhow::{Context, Result};
use csv::{Position, ReaderBuilder, StringRecord};
use outpost_formats::text::{Encoding, TextLines};

/// Those of the tables in a zip archive.
pub const EXTENSIONS: [&str; 3] = ["csv", "tsv", "txt"];

/// What one kind of table looks like.
#[derive(Debug)]
pub struct TableFormat {
    /// In the order that a table with no header has them.
    pub columns: &'static [&'static str],
    /// A row whose cell in this column is the column's name repeats the header.
    pub marker_column: usize,
    /// In the order in which they are tried.
    pub delimiters: &'static [u8],
    /// A title may stand above the table.
    pub starts_within_lines: u64,
    pub max_line_bytes: usize,
    /// Whether the table starts with these cells.
    pub start: fn(&[String]) -> Result<Option<TableStart>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableStart {
    Header,
    FirstRow,
}

/// A line that is neither blank nor the header.
#[derive(Debug)]
pub struct TableRow {
    /// From 1.
    pub line: u64,
    /// Unquoted and trimmed, in the file's order. None if the line is over the format's limit.
    pub cells: Option<Vec<String>>,
}

pub struct TableReader<'a> {
    format: &'static TableFormat,
    lines: LineCursor<'a>,
    splitter: CellSplitter,
    header: Option<Vec<String>>,
    places: Vec<Option<usize>>,
    /// Whether the line that `lines` holds is a row still to be given.
    is_pending: bool,
}

impl<'a> TableReader<'a> {
    /// Reads as far as the start of the table; none if there is no table.
    pub fn open(
        source: Box<dyn Read + Send + 'a>,
        encoding: Option<&'static Encoding>,
        format: &'static TableFormat,
    ) -> Result<Option<Self>> {
        let source = TextLines::new(source, encoding, format.max_line_bytes)?;
        let mut lines = LineCursor { source, line: None, number: 0 };
        while lines.number < format.starts_within_lines && lines.advance()? {
            for &delimiter in format.delimiters {
                let mut splitter = CellSplitter::new(delimiter);
                let cells = splitter.split(lines.line.as_deref().unwrap_or_default())?;
                let Some(start) = (format.start)(&cells)? else { continue };
                let header = (start == TableStart::Header).then_some(cells);
                let place = |(index, &name)| match &header {
                    Some(header) => header.iter().position(|cell| is_named(cell, name)),
                    None => Some(index),
                };
                let places = format.columns.iter().enumerate().map(place).collect();
                let is_pending = header.is_none();
                return Ok(Some(Self { format, lines, splitter, header, places, is_pending }));
            }
        }
        Ok(None)
    }

    /// Which cell of a row holds the format's `column`, if the table has it.
    pub fn place(&self, column: usize) -> Option<usize> {
        self.places[column]
    }

    /// The cell of the format's `column`; empty if the table or the row lacks it.
    pub fn cell<'c>(&self, cells: &'c [String], column: usize) -> &'c str {
        self.place(column).and_then(|place| cells.get(place)).map_or("", String::as_str)
    }

    /// The encoding that was last guessed, if any had to be.
    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.lines.source.guessed()
    }

    /// How many cells the header has, if there is one.
    pub fn width(&self) -> Option<usize> {
        self.header.as_ref().map(Vec::len)
    }

    /// The next row, passing over blank ones and repeats of the header.
    pub fn next_row(&mut self) -> Result<Option<TableRow>> {
        let &TableFormat { columns, marker_column, .. } = self.format;
        while std::mem::take(&mut self.is_pending) || self.lines.advance()? {
            let line = self.lines.number;
            let Some(text) = &self.lines.line else {
                return Ok(Some(TableRow { line, cells: None }));
            };
            let cells = self.splitter.split(text)?;
            let is_header = is_named(self.cell(&cells, marker_column), columns[marker_column]);
            if !is_header && cells.iter().any(|cell| !cell.is_empty()) {
                return Ok(Some(TableRow { line, cells: Some(cells) }));
            }
        }
        Ok(None)
    }
}

/// Whether a header's cell names a column. `Puzzle ID` and `puzzle_id` are `PuzzleId`.
pub fn is_named(cell: &str, name: &str) -> bool {
    let letters = cell.bytes().filter(u8::is_ascii_alphanumeric);
    letters
        .map(|letter| letter.to_ascii_lowercase())
        .eq(name.bytes().map(|letter| letter.to_ascii_lowercase()))
}

/// One CSV reader for every line, since making one takes longer than checking a row.
struct CellSplitter {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl CellSplitter {
    fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(Cursor::default()), record: StringRecord::new() }
    }

    fn split(&mut self, line: &str) -> csv::Result<Vec<String>> {
        line.as_bytes().clone_into(self.reader.get_mut().get_mut());
        self.reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        self.reader.read_record(&mut self.record)?;
        Ok(self.record.iter().map(|cell| cell.trim().to_owned()).collect())
    }
}

/// Lines, of which the last is kept.
struct LineCursor<'a> {
    source: TextLines<Box<dyn Read + Send + 'a>>,
    /// None if it is too long.
    line: Option<String>,
    number: u64,
}

impl LineCursor<'_> {
    fn advance(&mut self) -> Result<bool> {
        let Some(line) = self.source.next() else { return Ok(false) };
        self.number += 1;
        self.line = match line {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => None,
            line => Some(line.with_context(|| format!("it breaks off at line {}", self.number))?),
        };
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_leaves_anything_behind_for_the_next() {
        let mut splitter = CellSplitter::new(b',');
        let mut split = |line: &str| splitter.split(line).unwrap();
        assert_eq!(split("\u{feff}\"a,b\", c "), ["a,b", "c"]);
        assert_eq!(split("\"open,quote"), ["open,quote"]);
        assert!(split("").is_empty());
        assert_eq!(split("\u{feff}a,ÿ,"), ["a", "ÿ", ""]);
    }
}
