//! Grids as people type them: with or without spaces, commas and rules between the cells.

use std::fmt;

use serde::Serialize;

use crate::{Result, refuse};

/// What stands for an empty cell.
pub const BLANKS: [char; 8] = [' ', '.', '0', '_', '-', '*', '?', '·'];
pub const DIRECTIONS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
const DELIMITERS: [char; 7] = ['\t', ',', ';', '|', '│', '┃', '║'];

/// A place in a grid, counted from 1 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// Cells, row by row.
#[derive(Debug)]
pub struct Grid {
    pub cells: Vec<char>,
    pub width: usize,
}

impl Grid {
    /// A grid of a known size. Spaces are empty cells only if it is too small without them.
    pub fn of_size(text: &str, width: usize, height: usize) -> Result<Self> {
        let is_row = |line: &&str| !line.is_empty() && !is_rule(line, &[width, width * height]);
        let read = |row: &dyn Fn(&str) -> Vec<char>| {
            Vec::from_iter(text.lines().filter(is_row).flat_map(row))
        };
        let readings =
            [read(&dense), read(&|line| delimited(line, width)), read(&|line| spaced(line, width))];
        let (found, wanted) = (readings[0].len(), width * height);
        match readings.into_iter().find(|cells| cells.len() == wanted) {
            Some(cells) => Ok(Self { cells, width }),
            None => refuse(format!("the grid has {found} cells, and should have {wanted}")),
        }
    }

    /// A grid of up to `max` rows and columns, in which spaces mean nothing.
    pub fn dense<'a>(lines: impl Iterator<Item = &'a str>, max: usize) -> Result<Self> {
        let rows = lines.filter(|line| !is_rule(line, &[])).map(dense);
        Self::of_rows(rows.filter(|row| !row.is_empty()).collect(), max)
    }

    pub fn of_rows(rows: Vec<Vec<char>>, max: usize) -> Result<Self> {
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 {
            return refuse("there is no grid");
        }
        if rows.len().max(width) > max {
            return refuse(format!("the grid may have {max} rows and {max} columns"));
        }
        match rows.iter().position(|row| row.len() != width) {
            Some(odd) => refuse(format!(
                "row {} has {} cells, but row 1 has {width}",
                odd + 1,
                rows[odd].len()
            )),
            None => Ok(Self { cells: rows.concat(), width }),
        }
    }

    /// Each cell as `meaning` reads it. `allowed` says what it can read.
    pub fn read<T>(&self, allowed: &str, meaning: impl Fn(char) -> Option<T>) -> Result<Vec<T>> {
        let read = |(index, &sign): (usize, &char)| match meaning(sign.to_ascii_uppercase()) {
            Some(value) => Ok(value),
            None => refuse(format!("{} holds {sign:?}; use {allowed}", self.cell(index))),
        };
        self.cells.iter().enumerate().map(read).collect()
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell { row: index / self.width + 1, column: index % self.width + 1 }
    }

    /// The next cell in a direction, if it is in the grid.
    pub fn step(&self, index: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row = (index / self.width).checked_add_signed(down)?;
        let column =
            (index % self.width).checked_add_signed(right).filter(|&it| it < self.width)?;
        Some(row * self.width + column).filter(|&next| next < self.cells.len())
    }
}

/// A line of dashes is a row of empty cells if it has one of `blank_lengths`.
pub fn is_rule(line: &str, blank_lengths: &[usize]) -> bool {
    let signs = dense(line);
    let is_ruling = |sign: &char| matches!(sign, '-' | '–' | '—' | '+' | '=' | '─'..='╿');
    let is_blanks = signs.iter().all(|&sign| sign == '-') && blank_lengths.contains(&signs.len());
    !signs.is_empty() && signs.iter().all(is_ruling) && !is_blanks
}

fn dense(line: &str) -> Vec<char> {
    let is_cell = |sign: &char| {
        !sign.is_whitespace() && !DELIMITERS.contains(sign) && !"[]/\u{feff}".contains(*sign)
    };
    // Word processors make one character of three dots.
    line.replace('…', "...").chars().filter(is_cell).collect()
}

/// Each cell between delimiters, as a spreadsheet copies them.
fn delimited(line: &str, width: usize) -> Vec<char> {
    let cells = Vec::from_iter(
        line.split(DELIMITERS).map(|cell| cell.trim().chars().next().unwrap_or(' ')),
    );
    let has_border = cells.len() == width + 2;
    if has_border { cells[1..=width].to_vec() } else { cells }
}

/// Editors drop the spaces at the end of a line.
fn spaced(line: &str, width: usize) -> Vec<char> {
    let mut cells = Vec::from_iter(line.chars().filter(|sign| !DELIMITERS.contains(sign)));
    cells.resize(cells.len().max(width), ' ');
    cells
}
