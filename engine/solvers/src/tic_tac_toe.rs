//! Tic-tac-toe, by playing out every game.

use std::fmt;

use serde::Serialize;

use crate::{
    Cell, Result,
    grid::{BLANKS, Grid},
    refuse,
};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const FULL: u16 = 0o777;

/// The end of a game of two players, for the one to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    Loss,
    Draw,
    Win,
}

impl Value {
    pub(crate) fn of_sign(score: i32) -> Self {
        [Self::Loss, Self::Draw, Self::Win][(score.signum() + 1) as usize]
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["loses", "draws", "wins"][*self as usize])
    }
}

#[derive(Debug, Serialize)]
pub struct ValuedMoves {
    pub turn: char,
    pub value: Value,
    /// Best first; none if the game is over.
    pub moves: Vec<ValuedMove>,
}

#[derive(Debug, Serialize)]
pub struct ValuedMove {
    #[serde(flatten)]
    pub cell: Cell,
    pub value: Value,
    /// Until the end, with this one, if the winner hurries and the loser delays.
    pub plies: u32,
}

fn has_line(marks: u16) -> bool {
    LINES.iter().any(|line| marks & line == *line)
}

fn free_cells(taken: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |cell| taken >> cell & 1 == 0)
}

/// Positive if the mover wins, and larger the more cells are then free.
fn score(own: u16, other: u16) -> i32 {
    if has_line(other) {
        return -1 - (FULL & !(own | other)).count_ones() as i32;
    }
    free_cells(own | other).map(|cell| -score(other, own | 1 << cell)).max().unwrap_or(0)
}

pub fn solve(text: &str) -> Result<ValuedMoves> {
    let grid = Grid::of_size(text, 3, 3)?;
    // Beside other blanks, a zero is an O.
    let has_blanks = grid.cells.iter().any(|sign| *sign != '0' && BLANKS.contains(sign));
    let marks = grid.read("X, O or a dot", |sign| match sign {
        'X' | 'O' => Some(sign),
        '0' if has_blanks => Some('O'),
        _ => BLANKS.contains(&sign).then_some('.'),
    })?;
    let of =
        |player| marks.iter().rev().fold(0_u16, |set, &mark| set << 1 | u16::from(mark == player));
    let (x, o) = (of('X'), of('O'));
    let (turn, own, other) = match x.count_ones() as i32 - o.count_ones() as i32 {
        0 if has_line(x) => ('O', o, x),
        -1 | 0 => ('X', x, o),
        1 => ('O', o, x),
        _ => {
            return refuse(format!(
                "X has {} marks and O has {}, but they take turns",
                x.count_ones(),
                o.count_ones()
            ));
        }
    };
    if has_line(own) {
        return refuse("play has gone on after the game was won");
    }
    let free = free_cells(x | o).count() as u32;
    let open = free_cells(x | o).filter(|_| !has_line(other));
    let mut scored = Vec::from_iter(open.map(|cell| (-score(other, own | 1 << cell), cell)));
    scored.sort_by_key(|&(score, _)| -score);
    let moves = scored.into_iter().map(|(score, cell)| ValuedMove {
        cell: grid.cell(cell),
        value: Value::of_sign(score),
        plies: free - score.unsigned_abs().saturating_sub(1),
    });
    Ok(ValuedMoves { turn, value: Value::of_sign(score(own, other)), moves: moves.collect() })
}

impl fmt::Display for ValuedMoves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let state = if self.moves.is_empty() { "The game is over" } else { "With best play" };
        write!(f, "{state}: {} {}.", self.turn, self.value)?;
        self.moves.iter().try_for_each(|it| write!(f, "\n{}: {}", it.cell, it.value))
    }
}
