//! Reads a table that is imported, as Lichess publishes it or a spreadsheet saves it.
//!
//! No cell can hold a line break, so `csv` is given one line at a time. A stray quote then costs
//! one row, and not the rest of the file.

use std::io::{self, BufRead, Cursor, SeekFrom};

use anyhow::{Context, Result};
use csv::{ByteRecord, Position, ReaderBuilder};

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
    lines: LineReader<'a>,
    splitter: CellSplitter,
    header: Option<Vec<String>>,
    places: Vec<Option<usize>>,
    /// Whether the line that `lines` holds is a row still to be given.
    is_pending: bool,
}

impl<'a> TableReader<'a> {
    /// Reads as far as the start of the table; none if there is no table.
    pub fn open(
        source: Box<dyn BufRead + Send + 'a>,
        format: &'static TableFormat,
    ) -> Result<Option<Self>> {
        let max_bytes = format.max_line_bytes;
        let mut lines = LineReader { source, max_bytes, line: Vec::new(), number: 0 };
        while lines.number < format.starts_within_lines && lines.advance()? {
            for &delimiter in format.delimiters {
                let mut splitter = CellSplitter::new(delimiter);
                let cells = splitter.split(&lines.line)?;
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

    /// How many cells the header has, if there is one.
    pub fn width(&self) -> Option<usize> {
        self.header.as_ref().map(Vec::len)
    }

    /// The next row, passing over blank ones and repeats of the header.
    pub fn next_row(&mut self) -> Result<Option<TableRow>> {
        let &TableFormat { columns, marker_column, max_line_bytes, .. } = self.format;
        while std::mem::take(&mut self.is_pending) || self.lines.advance()? {
            let line = self.lines.number;
            if self.lines.line.len() > max_line_bytes {
                return Ok(Some(TableRow { line, cells: None }));
            }
            let cells = self.splitter.split(&self.lines.line)?;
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
    record: ByteRecord,
}

impl CellSplitter {
    fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(Cursor::default()), record: ByteRecord::new() }
    }

    fn split(&mut self, line: &[u8]) -> csv::Result<Vec<String>> {
        line.clone_into(self.reader.get_mut().get_mut());
        self.reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        self.reader.read_byte_record(&mut self.record)?;
        Ok(self.record.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect())
    }
}

/// Lines that end in LF, CRLF or CR. Of one that is too long, only enough is kept to show that.
struct LineReader<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    max_bytes: usize,
    line: Vec<u8>,
    number: u64,
}

impl LineReader<'_> {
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
                (end.unwrap_or(buffer.len()), self.max_bytes + 1 - self.line.len());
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

    #[test]
    fn no_line_leaves_anything_behind_for_the_next() {
        let mut splitter = CellSplitter::new(b',');
        let mut split = |line: &[u8]| splitter.split(line).unwrap();
        assert_eq!(split("\u{feff}\"a,b\", c ".as_bytes()), ["a,b", "c"]);
        assert_eq!(split(b"\"open,quote"), ["open,quote"]);
        assert!(split(b"").is_empty());
        assert_eq!(split(b"\xef\xbb\xbfa,\xff,"), ["a", "\u{fffd}", ""]);
    }
}
