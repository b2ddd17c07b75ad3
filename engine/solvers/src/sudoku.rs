//! Sudoku, by placing whichever digit has the fewest alternatives.

use std::fmt;

use serde::Serialize;

use crate::{
    Cell, Result,
    grid::{BLANKS, Grid},
    refuse,
};

const ALL_DIGITS: u16 = 0b11_1111_1110;

#[derive(Debug, Serialize)]
pub struct SudokuSolution {
    pub solution: Option<String>,
    pub unique: bool,
    pub hint: Option<Hint>,
}

#[derive(Debug, Serialize)]
pub struct Hint {
    #[serde(flatten)]
    pub cell: Cell,
    pub digit: u8,
    pub reason: Reason,
    pub text: String,
}

/// Why a digit is forced: it is the cell's only one, has one place in a unit, or all else fails.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Cell,
    Row,
    Column,
    Box,
    Trial,
}

const UNIT_KINDS: [(Reason, &str); 3] =
    [(Reason::Row, "row"), (Reason::Column, "column"), (Reason::Box, "box")];

/// Rows are units 0 to 8, columns 9 to 17 and boxes 18 to 26.
fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn digits(set: u16) -> impl Iterator<Item = u8> {
    (1..=9).filter(move |digit| set >> digit & 1 == 1)
}

#[derive(Clone)]
struct Board {
    digits: [u8; 81],
    /// The digits in each unit, as bits.
    used: [u16; 27],
}

impl Board {
    fn with(&self, (cell, digit): (usize, u8)) -> Self {
        let mut next = self.clone();
        next.digits[cell] = digit;
        units_of(cell).into_iter().for_each(|unit| next.used[unit] |= 1 << digit);
        next
    }

    fn candidates(&self, cell: usize) -> u16 {
        units_of(cell).into_iter().fold(ALL_DIGITS, |free, unit| free & !self.used[unit])
    }

    fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..81).filter(|&cell| self.digits[cell] == 0)
    }

    /// The fewest placements of which one must be right; none if the board is full.
    fn alternatives(&self) -> Option<(Reason, Vec<(usize, u8)>)> {
        let cell = self.empty_cells().min_by_key(|&cell| self.candidates(cell).count_ones())?;
        let in_cell = Vec::from_iter(digits(self.candidates(cell)).map(|digit| (cell, digit)));
        if in_cell.len() <= 1 {
            return Some((Reason::Cell, in_cell));
        }
        let mut places = [[0; 10]; 27];
        for cell in self.empty_cells() {
            for digit in digits(self.candidates(cell)) {
                units_of(cell).into_iter().for_each(|unit| places[unit][usize::from(digit)] += 1);
            }
        }
        let missing =
            (0..27).flat_map(|unit| digits(!self.used[unit]).map(move |digit| (unit, digit)));
        let (count, unit, digit) =
            missing.map(|(unit, digit)| (places[unit][usize::from(digit)], unit, digit)).min()?;
        if count >= in_cell.len() {
            return Some((Reason::Cell, in_cell));
        }
        let fits = |&cell: &usize| {
            units_of(cell).contains(&unit) && self.candidates(cell) >> digit & 1 == 1
        };
        Some((
            UNIT_KINDS[unit / 9].0,
            self.empty_cells().filter(fits).map(|cell| (cell, digit)).collect(),
        ))
    }

    /// Adds solutions until there are `wanted`.
    fn search(&self, wanted: usize, found: &mut Vec<[u8; 81]>) {
        let Some((_, alternatives)) = self.alternatives() else { return found.push(self.digits) };
        for placement in alternatives {
            if found.len() < wanted {
                self.with(placement).search(wanted, found);
            }
        }
    }

    fn solutions(&self, wanted: usize) -> Vec<[u8; 81]> {
        let mut found = Vec::new();
        self.search(wanted, &mut found);
        found
    }

    fn forced(&self, solution: &[u8; 81]) -> Option<(usize, Reason)> {
        if let (reason, [(cell, _)]) =
            self.alternatives().as_ref().map(|(reason, it)| (*reason, &it[..]))?
        {
            return Some((*cell, reason));
        }
        let mut cells = Vec::from_iter(self.empty_cells());
        cells.sort_by_key(|&cell| self.candidates(cell).count_ones());
        let has_one_digit = |&cell: &usize| {
            let mut others = digits(self.candidates(cell)).filter(|&digit| digit != solution[cell]);
            others.all(|digit| self.with((cell, digit)).solutions(1).is_empty())
        };
        cells.into_iter().find(has_one_digit).map(|cell| (cell, Reason::Trial))
    }
}

pub fn solve(text: &str) -> Result<SudokuSolution> {
    let grid = Grid::of_size(text, 9, 9)?;
    let is_blank = |sign| BLANKS.contains(&sign) || sign == 'X';
    let given =
        grid.read(
            "1 to 9, or a dot",
            |sign| if is_blank(sign) { Some(0) } else { sign.to_digit(10) },
        )?;
    let mut board = Board { digits: [0; 81], used: [0; 27] };
    for (cell, digit) in given.into_iter().enumerate().filter(|&(_, digit)| digit > 0) {
        if let Some(unit) =
            units_of(cell).into_iter().find(|&unit| board.used[unit] >> digit & 1 == 1)
        {
            return refuse(format!(
                "{} {} has the digit {digit} twice",
                UNIT_KINDS[unit / 9].1,
                unit % 9 + 1
            ));
        }
        board = board.with((cell, digit as u8));
    }
    let solutions = board.solutions(2);
    let hint = solutions.first().and_then(|solution| {
        let (index, reason) = board.forced(solution)?;
        Some(hint(grid.cell(index), solution[index], reason))
    });
    let solution = solutions.first().map(|digits| digits.iter().map(u8::to_string).collect());
    Ok(SudokuSolution { solution, unique: solutions.len() == 1, hint })
}

fn hint(cell: Cell, digit: u8, reason: Reason) -> Hint {
    let why = match UNIT_KINDS.iter().find(|(kind, _)| *kind == reason) {
        Some((_, unit)) => format!("its {unit} has no other place for a {digit}"),
        None if reason == Reason::Cell => {
            "its row, column and box hold every other digit".to_owned()
        }
        None => "any other digit there leads to a contradiction".to_owned(),
    };
    Hint { cell, digit, reason, text: format!("The cell in {cell} is {digit}: {why}.") }
}

impl fmt::Display for SudokuSolution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(solution) = &self.solution else { return f.write_str("There is no solution.") };
        (0..9).try_for_each(|row| writeln!(f, "{}", &solution[row * 9..][..9]))?;
        f.write_str(if self.unique {
            "This is the only solution."
        } else {
            "There are other solutions."
        })?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n{}", hint.text))
    }
}
