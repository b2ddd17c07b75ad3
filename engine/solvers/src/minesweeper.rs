//! Minesweeper, by counting every way to place the mines.
//!
//! The covered cells beside a number are decided one by one. Placements that agree on the numbers
//! still open, and on how many mines they have used, are counted together.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use crate::{
    Cell, Result,
    grid::{DIRECTIONS, Grid},
    refuse,
};

/// With more, the number of placements would not fit a float.
const MAX_SIDE: usize = 30;
const MAX_PARTIALS: usize = 1_000_000;

#[derive(Debug, Serialize)]
pub struct Deductions {
    pub safe: Vec<Cell>,
    pub mines: Vec<Cell>,
    /// Safest first.
    pub uncertain: Vec<Chance>,
}

#[derive(Debug, Serialize)]
pub struct Chance {
    #[serde(flatten)]
    pub cell: Cell,
    pub probability: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Square {
    Covered,
    Flag,
    Number(usize),
}

/// A number, as the covered cells around it and the mines among them.
struct Clue {
    cells: Vec<usize>,
    mines: usize,
}

/// What a placement of the first cells means for the rest.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    mines: usize,
    /// The mines that each clue with undecided cells has so far, unless that is none.
    placed: BTreeMap<usize, usize>,
}

pub fn solve(text: &str) -> Result<Deductions> {
    let (counts, rows): (Vec<_>, Vec<_>) =
        text.lines().partition(|line| line.to_lowercase().contains("mine"));
    let left = counts.concat().trim_matches(|sign: char| !sign.is_ascii_digit()).parse();
    let Ok(left) = left else {
        return refuse("say how many mines are left, in a line such as `mines 10`");
    };
    let grid = Grid::dense(rows.into_iter(), MAX_SIDE)?;
    let dot = if grid.cells.iter().any(|sign| "?#".contains(*sign)) {
        Square::Number(0)
    } else {
        Square::Covered
    };
    let squares = grid.read("0 to 8, ? or F", |sign| match sign {
        '?' | '#' => Some(Square::Covered),
        'F' | '*' | '!' => Some(Square::Flag),
        '.' | '_' | '-' => Some(dot),
        _ => sign.to_digit(9).map(|count| Square::Number(count as usize)),
    })?;
    let clues = clues(&grid, &squares)?;
    let border = border(&clues);
    let inner = (0..squares.len())
        .filter(|cell| squares[*cell] == Square::Covered && !border.contains(cell));
    let inner = Vec::from_iter(inner);
    let (by_cell, of_inner) = count(&clues, &border, inner.len(), left)?;

    let mut answer = Deductions { safe: Vec::new(), mines: Vec::new(), uncertain: Vec::new() };
    let weights =
        border.into_iter().zip(by_cell).chain(inner.into_iter().map(|cell| (cell, of_inner)));
    for (index, [empty, mined]) in BTreeMap::from_iter(weights) {
        match (grid.cell(index), empty > 0.0, mined > 0.0) {
            (cell, _, false) => answer.safe.push(cell),
            (cell, false, _) => answer.mines.push(cell),
            (cell, ..) => {
                answer.uncertain.push(Chance { cell, probability: mined / (empty + mined) })
            }
        }
    }
    answer.uncertain.sort_by(|a, b| a.probability.total_cmp(&b.probability));
    Ok(answer)
}

fn clues(grid: &Grid, squares: &[Square]) -> Result<Vec<Clue>> {
    let mut clues = Vec::new();
    for (index, &square) in squares.iter().enumerate() {
        let Square::Number(number) = square else { continue };
        let around = |kind| {
            DIRECTIONS
                .iter()
                .filter_map(move |&it| grid.step(index, it))
                .filter(move |&it| squares[it] == kind)
        };
        let cells = Vec::from_iter(around(Square::Covered));
        match number.checked_sub(around(Square::Flag).count()).filter(|&mines| mines <= cells.len())
        {
            Some(mines) => clues.push(Clue { cells, mines }),
            None => {
                return refuse(format!(
                    "the {number} in {} does not fit its neighbours",
                    grid.cell(index)
                ));
            }
        }
    }
    Ok(clues)
}

/// The cells of the clues, in an order that keeps few clues open at once.
fn border(clues: &[Clue]) -> Vec<usize> {
    let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(clues));
    while !waiting.is_empty() {
        let first_cell = |clue: &Clue| order.iter().position(|cell| clue.cells.contains(cell));
        let next =
            (0..waiting.len()).min_by_key(|&it| first_cell(waiting[it]).unwrap_or(usize::MAX));
        let mut cells = waiting.remove(next.unwrap_or(0)).cells.clone();
        cells.retain(|cell| !order.contains(cell));
        order.extend(cells);
    }
    order
}

/// For each cell of the border, and for any one of the `inner` others, how many placements leave it
/// empty and how many mine it.
fn count(
    clues: &[Clue],
    border: &[usize],
    inner: usize,
    mines: usize,
) -> Result<(Vec<[f64; 2]>, [f64; 2])> {
    // For each cell of the border, its clues with how many of their cells come after it.
    let touched = Vec::from_iter(border.iter().enumerate().map(|(at, cell)| {
        let later =
            |clue: &Clue| clue.cells.iter().filter(|it| border[at + 1..].contains(it)).count();
        let own = clues.iter().enumerate().filter(|(_, clue)| clue.cells.contains(cell));
        Vec::from_iter(own.map(|(index, clue)| (index, later(clue))))
    }));
    let extend = |partial: &Partial, at: usize, mine: usize| {
        let mut next = Partial { mines: partial.mines + mine, placed: partial.placed.clone() };
        for &(clue, later) in &touched[at] {
            let placed = next.placed.remove(&clue).unwrap_or(0) + mine;
            clues[clue].mines.checked_sub(placed).filter(|&missing| missing <= later)?;
            next.placed.extend((later > 0 && placed > 0).then_some((clue, placed)));
        }
        (next.mines <= mines).then_some(next)
    };

    let (mut layers, mut size) = (vec![BTreeMap::from([(Partial::default(), 1.0)])], 0);
    for at in 0..border.len() {
        let mut layer = BTreeMap::new();
        for (partial, ways) in &layers[at] {
            for next in [0, 1].into_iter().filter_map(|mine| extend(partial, at, mine)) {
                *layer.entry(next).or_default() += ways;
            }
        }
        size += layer.len();
        if size > MAX_PARTIALS {
            return refuse("the numbers leave too many arrangements to count");
        }
        layers.push(layer);
    }

    let (mut completions, mut of_inner, mut total) = (BTreeMap::new(), [0.0; 2], 0.0);
    for (partial, ways) in &layers[border.len()] {
        let left = mines - partial.mines;
        let all = choose(inner, left);
        completions.insert(partial, all);
        total += ways * all;
        of_inner[0] += ways * all * inner.saturating_sub(left) as f64;
        of_inner[1] += ways * all * left as f64;
    }
    if total == 0.0 {
        return refuse("no arrangement of the mines that are left fits the numbers");
    }
    let mut by_cell = vec![[0.0; 2]; border.len()];
    for at in (0..border.len()).rev() {
        let mut earlier = BTreeMap::new();
        for (partial, ways) in &layers[at] {
            let after =
                [0, 1].map(|mine| extend(partial, at, mine).map_or(0.0, |next| completions[&next]));
            by_cell[at] = [0, 1].map(|mine| by_cell[at][mine] + ways * after[mine]);
            earlier.insert(partial, after[0] + after[1]);
        }
        completions = earlier;
    }
    Ok((by_cell, of_inner))
}

fn choose(cells: usize, mines: usize) -> f64 {
    if mines > cells {
        return 0.0;
    }
    (0..mines).map(|taken| (cells - taken) as f64 / (taken + 1) as f64).product()
}

impl fmt::Display for Deductions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} safe, {} mined, {} uncertain",
            self.safe.len(),
            self.mines.len(),
            self.uncertain.len()
        )?;
        self.safe.iter().try_for_each(|cell| write!(f, "\n{cell}: safe"))?;
        self.mines.iter().try_for_each(|cell| write!(f, "\n{cell}: a mine"))?;
        self.uncertain
            .iter()
            .try_for_each(|it| write!(f, "\n{}: {:.2}%", it.cell, it.probability * 100.0))
    }
}
