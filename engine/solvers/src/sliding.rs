//! The 8-puzzle and the 15-puzzle: IDA* for a shortest solution, and a beam search if that takes
//! too long.

use std::{collections::HashSet, fmt, time::Duration};

use serde::Serialize;

use crate::{Deadline, Result, grid::is_rule, refuse};

pub const TIME: Duration = Duration::from_millis(100);

/// Positions kept at each depth.
const BEAM_WIDTH: usize = 1000;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Slides {
    pub solvable: bool,
    /// The tiles to slide, in order.
    pub moves: Vec<u8>,
    pub shortest: bool,
    /// No solution has fewer moves.
    pub at_least: usize,
}

/// The gap is 0, and belongs in the last cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tiles<const SIDE: usize> {
    cells: [u8; 16],
    gap: usize,
}

impl<const SIDE: usize> Tiles<SIDE> {
    /// Each tile that can slide, and what that leads to.
    fn moves(self) -> impl Iterator<Item = (u8, Self)> {
        let (gap, column) = (self.gap, self.gap % SIDE);
        let beside = [
            (gap >= SIDE, gap.wrapping_sub(SIDE)),
            (gap + SIDE < SIDE * SIDE, gap + SIDE),
            (column > 0, gap.wrapping_sub(1)),
            (column + 1 < SIDE, gap + 1),
        ];
        beside.into_iter().filter(|&(exists, _)| exists).map(move |(_, cell)| {
            let mut next = Self { gap: cell, ..self };
            next.cells.swap(gap, cell);
            (self.cells[cell], next)
        })
    }

    /// Never more than the moves needed: each tile's distance, and two for each that must leave its
    /// own row or column to let others pass.
    fn estimate(&self) -> usize {
        // For each row and then column, the smallest ends of its rising runs of tiles that belong there.
        let (mut moves, mut rising) = (0, [[0_u8; SIDE]; 2]);
        for (cell, &tile) in
            self.cells[..SIDE * SIDE].iter().enumerate().filter(|(_, tile)| **tile > 0)
        {
            let home = usize::from(tile) - 1;
            let (at, goal) = ([cell / SIDE, cell % SIDE], [home / SIDE, home % SIDE]);
            for axis in 0..2 {
                moves += at[axis].abs_diff(goal[axis]);
                if at[axis] == goal[axis] {
                    let (ends, place) = (&mut rising[axis][at[axis]], 1 << goal[1 - axis]);
                    let larger = *ends & !(place - 1);
                    *ends = *ends & !(larger & larger.wrapping_neg()) | place;
                    moves += 2 * usize::from(larger != 0);
                }
            }
        }
        moves
    }

    fn is_solvable(&self) -> bool {
        let tiles = Vec::from_iter(self.cells.into_iter().filter(|&tile| tile > 0));
        let smaller_later =
            |(at, tile): (usize, &u8)| tiles[at..].iter().filter(|it| *it < tile).count();
        let inversions: usize = tiles.iter().enumerate().map(smaller_later).sum();
        (inversions + (SIDE - 1) * (SIDE - 1 - self.gap / SIDE)).is_multiple_of(2)
    }

    /// Extends `path` to a solution of at most `bound` moves, if there is one and time for it.
    fn search(self, bound: usize, path: &mut Vec<u8>, deadline: &mut Deadline) -> bool {
        let estimate = self.estimate();
        if estimate == 0 || path.len() + estimate > bound || deadline.step() {
            return estimate == 0;
        }
        let last = path.last().copied();
        self.moves().filter(|&(tile, _)| Some(tile) != last).any(|(tile, next)| {
            path.push(tile);
            next.search(bound, path, deadline) || path.pop().is_none()
        })
    }

    /// A short solution, unless every line that it keeps comes to a dead end.
    fn beam(self, width: usize) -> Option<Vec<u8>> {
        // Each entry is an estimate, a position, and the entry and tile that led to it.
        let (mut layers, mut seen) =
            (vec![vec![(self.estimate(), self, 0, 0)]], HashSet::from([self]));
        while layers.last()?.first()?.0 > 0 {
            let mut layer = Vec::new();
            for (parent, &(_, tiles, ..)) in layers.last()?.iter().enumerate() {
                let fresh = tiles.moves().filter(|&(_, next)| seen.insert(next));
                layer.extend(fresh.map(|(tile, next)| (next.estimate(), next, parent, tile)));
            }
            layer.sort_by_key(|entry| entry.0);
            layer.truncate(width);
            layers.push(layer);
        }
        let (mut moves, mut at) = (Vec::new(), 0);
        for layer in layers[1..].iter().rev() {
            moves.insert(0, layer[at].3);
            at = layer[at].2;
        }
        Some(moves)
    }

    fn solve(tiles: &[u8], time: Duration) -> Slides {
        let cells = std::array::from_fn(|cell| tiles.get(cell).copied().unwrap_or(0));
        let start = Self { cells, gap: cells.iter().position(|&tile| tile == 0).unwrap_or(0) };
        if !start.is_solvable() {
            return Slides { solvable: false, moves: Vec::new(), shortest: false, at_least: 0 };
        }
        let (mut at_least, mut moves, mut deadline) =
            (start.estimate(), Vec::new(), Deadline::after(time));
        while !start.search(at_least, &mut moves, &mut deadline) {
            if deadline.has_passed {
                moves = (0..).find_map(|tries| start.beam(BEAM_WIDTH << tries)).unwrap_or_default();
                break;
            }
            // Every solution has the estimate's parity.
            at_least += 2;
        }
        Slides { solvable: true, shortest: moves.len() == at_least, moves, at_least }
    }
}

pub fn solve(text: &str, time: Duration) -> Result<Slides> {
    let tiles = read(text)?;
    Ok(match tiles.len() {
        9 => Tiles::<3>::solve(&tiles, Duration::MAX),
        _ => Tiles::<4>::solve(&tiles, time),
    })
}

fn read(text: &str) -> Result<Vec<u8>> {
    let text = Vec::from_iter(text.lines().filter(|line| !is_rule(line, &[]))).join("\n");
    let is_separator = |sign: char| sign.is_whitespace() || ",;|│/[]\u{feff}".contains(sign);
    let mut words =
        Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty()).map(str::to_owned));
    // The tiles of an 8-puzzle need nothing between them.
    if words.concat().chars().count() == 9 {
        words = words.concat().chars().map(String::from).collect();
    }
    if ![9, 16].contains(&words.len()) {
        return refuse(format!(
            "there are {} tiles; give 9 or 16, with 0 or a dot for the gap",
            words.len()
        ));
    }
    let mut tiles = Vec::new();
    for word in &words {
        let is_gap = word.chars().all(|sign| "._-*xX".contains(sign));
        match if is_gap { Some(0) } else { word.parse::<u8>().ok() }
            .filter(|&it| usize::from(it) < words.len())
        {
            Some(tile) if tiles.contains(&tile) => {
                return refuse(format!("the tile {tile} is there twice"));
            }
            Some(tile) => tiles.push(tile),
            None => {
                return refuse(format!(
                    "{:.12} is not a tile of this puzzle",
                    word.escape_debug().to_string()
                ));
            }
        }
    }
    Ok(tiles)
}

impl fmt::Display for Slides {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (count, moves) =
            (self.moves.len(), Vec::from_iter(self.moves.iter().map(u8::to_string)).join(" "));
        match (self.solvable, self.shortest) {
            (false, _) => {
                f.write_str("This start is unsolvable: two tiles would have to be swapped.")
            }
            _ if count == 0 => f.write_str("It is solved already."),
            (_, true) => write!(f, "Slide {moves}\nThese {count} moves are the fewest."),
            _ => write!(
                f,
                "Slide {moves}\nThese {count} moves may not be the fewest; at least {} are needed.",
                self.at_least
            ),
        }
    }
}
