//! Connect Four, by alpha-beta search on bitboards, deeper and deeper until the time is up.
//!
//! Each column is 7 bits from the bottom up, of which the last stays clear, so that no line wraps.

use std::{fmt, time::Duration};

use serde::Serialize;

use crate::{
    Deadline, Result,
    grid::{BLANKS, Grid},
    refuse,
    tic_tac_toe::Value,
};

pub const TIME: Duration = Duration::from_secs(1);

const BOTTOM: u64 = 0x0000_0408_1020_4081;
const BOARD: u64 = BOTTOM * 0x3f;
const CENTRE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];
/// A win scores this, less the discs on the board at its end. Estimates stay far below.
const WIN: i32 = 1000;
const TABLE_ENTRIES: usize = 1 << 20;

#[derive(Debug, Serialize)]
pub struct BestColumn {
    pub turn: char,
    /// From 1; none if the game is over.
    pub column: Option<usize>,
    pub exact: bool,
    /// Only if it is exact.
    pub value: Option<Value>,
    /// The plies that were searched.
    pub depth: u32,
}

#[derive(Clone, Copy, Default)]
struct Position {
    /// The discs of the player to move.
    own: u64,
    all: u64,
}

fn column_cells(column: usize) -> u64 {
    0x3f << (7 * column)
}

/// The cells, free or not, that would make four with `discs`.
fn completing(discs: u64) -> u64 {
    [1, 6, 7, 8].into_iter().fold(0, |cells, step: u32| {
        let [a, b, c] = [1, 2, 3].map(|far| discs << (far * step));
        let [x, y, z] = [1, 2, 3].map(|far| discs >> (far * step));
        cells | a & b & (c | x) | x & y & (z | a)
    }) & BOARD
}

fn has_four(discs: u64) -> bool {
    completing(discs) & discs != 0
}

impl Position {
    fn other(self) -> u64 {
        self.own ^ self.all
    }

    fn playable(self) -> u64 {
        (self.all + BOTTOM) & BOARD
    }

    fn after(self, cell: u64) -> Self {
        Self { own: self.other(), all: self.all | cell }
    }

    fn threats(self, discs: u64) -> u64 {
        completing(discs) & !self.all
    }

    fn estimate(self) -> i32 {
        let worth =
            |discs| 4 * self.threats(discs).count_ones() + (discs & column_cells(3)).count_ones();
        worth(self.own) as i32 - worth(self.other()) as i32
    }
}

/// What a search of one depth has proved about a position's score.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    lowest: i16,
    highest: i16,
    depth: u8,
    column: u8,
}

struct Search {
    table: Vec<Entry>,
    deadline: Deadline,
}

impl Search {
    /// The score, which is a bound outside the window, and the column that gives it.
    fn best(&mut self, position: Position, depth: u32, alpha: i32, beta: i32) -> (i32, usize) {
        let (playable, discs) = (position.playable(), position.all.count_ones() as i32);
        let column_of = |cells: u64| cells.trailing_zeros() as usize / 7;
        let (winning, threats) =
            (playable & position.threats(position.own), position.threats(position.other()));
        if winning != 0 {
            return (WIN - discs - 1, column_of(winning));
        }
        if discs >= 41 {
            return (0, column_of(playable));
        }
        let forced = if playable & threats == 0 { playable } else { playable & threats };
        let safe = forced & !(threats >> 1);
        if safe == 0 || (playable & threats).count_ones() > 1 {
            return (discs + 2 - WIN, column_of(forced));
        }
        if depth == 0 || self.deadline.step() {
            return (position.estimate(), column_of(safe));
        }

        let key = position.own + position.all + BOTTOM;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % TABLE_ENTRIES;
        let known = Some(self.table[slot]).filter(|entry| entry.key == key);
        if let Some(Entry { lowest, highest, column, .. }) =
            known.filter(|it| u32::from(it.depth) == depth)
        {
            let (lowest, highest) = (i32::from(lowest), i32::from(highest));
            if lowest >= beta || highest <= alpha {
                return (if lowest >= beta { lowest } else { highest }, column.into());
            }
        }
        let mut columns = CENTRE_FIRST;
        columns.sort_by_key(|&column| {
            let made = position.threats(position.own | safe & column_cells(column)).count_ones();
            (known.is_none_or(|entry| usize::from(entry.column) != column), !made)
        });
        let mut best = (-WIN, 0);
        for column in columns.into_iter().filter(|&column| safe & column_cells(column) != 0) {
            let next = position.after(safe & column_cells(column));
            let score = -self.best(next, depth - 1, -beta, -alpha.max(best.0)).0;
            best = if score > best.0 { (score, column) } else { best };
            if score >= beta {
                break;
            }
        }
        let lowest = if best.0 > alpha { best.0 } else { -WIN } as i16;
        let highest = if best.0 < beta { best.0 } else { WIN } as i16;
        self.table[slot] = Entry { key, lowest, highest, depth: depth as u8, column: best.1 as u8 };
        best
    }
}

pub fn solve(text: &str, time: Duration) -> Result<BestColumn> {
    let (turn, position) = read(text)?;
    let free = 42 - position.all.count_ones();
    if has_four(position.own) {
        return refuse("play has gone on after the game was won");
    }
    if has_four(position.other()) || free == 0 {
        let value = if has_four(position.other()) { Value::Loss } else { Value::Draw };
        return Ok(BestColumn { turn, column: None, exact: true, value: Some(value), depth: 0 });
    }
    let mut search =
        Search { table: vec![Entry::default(); TABLE_ENTRIES], deadline: Deadline::after(time) };
    let mut answer = BestColumn { turn, column: None, exact: false, value: None, depth: 0 };
    while !answer.exact {
        let depth = answer.depth + 1;
        let (score, column) = search.best(position, depth, -WIN, WIN);
        if search.deadline.has_passed {
            break;
        }
        let exact = score.abs() > WIN / 2 || depth == free;
        answer = BestColumn {
            turn,
            column: Some(column + 1),
            exact,
            value: exact.then(|| Value::of_sign(score)),
            depth,
        };
    }
    Ok(answer)
}

/// A grid, or the columns played so far. X, or red, begins unless O has more discs.
fn read(text: &str) -> Result<(char, Position)> {
    let signs = Vec::from_iter(text.chars().filter(|&sign| !sign.is_whitespace() && sign != ','));
    if signs.iter().all(|sign| ('1'..='9').contains(sign)) {
        let position =
            signs.iter().enumerate().try_fold(Position::default(), |position, (ply, &sign)| {
                match position.playable() & column_cells(sign as usize - '1' as usize) {
                    _ if has_four(position.other()) => {
                        refuse("play has gone on after the game was won")
                    }
                    0 => refuse(format!(
                        "move {} is in column {sign}, which is full or not there",
                        ply + 1
                    )),
                    cell => Ok(position.after(cell)),
                }
            })?;
        return Ok((['X', 'O'][signs.len() % 2], position));
    }
    let is_legend =
        |line: &&str| line.replace(|sign: char| !sign.is_alphanumeric(), "") == "1234567";
    let grid = Grid::of_size(
        &Vec::from_iter(text.lines().filter(|line| !is_legend(line))).join("\n"),
        7,
        6,
    )?;
    let discs = grid.read("X, O or a dot", |sign| match sign {
        'X' | 'R' => Some([1, 0]),
        'O' | 'Y' => Some([0, 1]),
        _ => BLANKS.contains(&sign).then_some([0, 0]),
    })?;
    let of = |side: usize| {
        (0..42).fold(0_u64, |set, it| set | discs[it][side] << (it % 7 * 7 + 5 - it / 7))
    };
    let (x, o) = (of(0), of(1));
    if let Some(column) =
        (0..7).find(|&column| ((x | o) + BOTTOM) & (x | o) & column_cells(column) != 0)
    {
        return refuse(format!("column {} has a disc above an empty cell", column + 1));
    }
    match x.count_ones() as i32 - o.count_ones() as i32 {
        0 if has_four(x) => Ok(('O', Position { own: o, all: x | o })),
        -1 | 0 => Ok(('X', Position { own: x, all: x | o })),
        1 => Ok(('O', Position { own: o, all: x | o })),
        _ => refuse(format!(
            "X has {} marks and O has {}, but they take turns",
            x.count_ones(),
            o.count_ones()
        )),
    }
}

impl fmt::Display for BestColumn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { turn, depth, .. } = self;
        match (self.column, self.value) {
            (Some(column), Some(value)) => {
                write!(f, "{turn} plays column {column} and {value}. This is exact.")
            }
            (Some(column), None) => {
                write!(f, "{turn} plays column {column}. This is an estimate, {depth} plies deep.")
            }
            (None, value) => {
                write!(f, "The game is over: {turn} {}.", value.unwrap_or(Value::Draw))
            }
        }
    }
}
