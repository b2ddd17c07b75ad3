//! Mazes, by breadth-first search.

use std::{collections::VecDeque, fmt, iter::successors};

use serde::Serialize;

use crate::{
    Cell, Result,
    grid::{DIRECTIONS, Grid},
    refuse,
};

const MAX_SIDE: usize = 201;

#[derive(Debug, Serialize)]
pub struct MazePath {
    /// Steps; none if there is no way.
    pub length: Option<usize>,
    /// With the start and the end.
    pub path: Vec<Cell>,
    /// The maze with the path drawn in.
    pub rows: Vec<String>,
}

pub fn solve(text: &str) -> Result<MazePath> {
    let grid = read(text)?;
    let mut signs = grid.read("#, a dot, S and E", |sign| match sign {
        'S' | 'A' => Some('S'),
        'E' | 'G' | 'F' | 'B' => Some('E'),
        '#' | '1' | 'X' | '+' | '-' | '|' | '─'..='▟' => Some('#'),
        ' ' | '.' | '0' | '_' => Some('.'),
        _ => None,
    })?;
    let only = |sign| match Vec::from_iter((0..signs.len()).filter(|&cell| signs[cell] == sign))[..]
    {
        [cell] => Ok(cell),
        ref cells => refuse(format!("the maze needs one {sign}, and has {}", cells.len())),
    };
    let (start, end) = (only('S')?, only('E')?);
    // From the end, so that following the links from the start gives the path in order.
    let (mut towards_end, mut queue) = (vec![None; signs.len()], VecDeque::from([end]));
    while let Some(cell) = queue.pop_front() {
        for next in DIRECTIONS[..4].iter().filter_map(|&direction| grid.step(cell, direction)) {
            if signs[next] != '#' && next != end && towards_end[next].is_none() {
                towards_end[next] = Some(cell);
                queue.push_back(next);
            }
        }
    }
    let path =
        Vec::from_iter(successors(towards_end[start].and(Some(start)), |&cell| towards_end[cell]));
    path.iter().filter(|cell| ![start, end].contains(cell)).for_each(|&cell| signs[cell] = '*');
    Ok(MazePath {
        length: path.len().checked_sub(1),
        path: path.into_iter().map(|cell| grid.cell(cell)).collect(),
        rows: signs.chunks(grid.width).map(String::from_iter).collect(),
    })
}

/// A space is floor, unless it only stands between the cells or indents the whole maze.
fn read(text: &str) -> Result<Grid> {
    let lines = text.trim_matches(['\n', '\r', '\u{feff}']).trim_end().lines();
    let mut rows = Vec::from_iter(
        lines.map(|line| Vec::from_iter(line.trim_end().replace(['\t', ','], " ").chars())),
    );
    let indent =
        rows.iter().filter_map(|row| row.iter().position(|&sign| sign != ' ')).min().unwrap_or(0);
    let is_spread =
        rows.iter().all(|row| row.iter().skip(indent + 1).step_by(2).all(|&sign| sign == ' '));
    let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(indent + 2 * MAX_SIDE + 1);
    for row in &mut rows {
        row.resize(width, ' ');
        *row = row.iter().copied().skip(indent).step_by(if is_spread { 2 } else { 1 }).collect();
    }
    Grid::of_rows(rows, MAX_SIDE)
}

impl fmt::Display for MazePath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.length {
            Some(steps) => {
                write!(f, "{}\nThe shortest path has {steps} steps.", self.rows.join("\n"))
            }
            None => f.write_str("There is no path from S to E."),
        }
    }
}
