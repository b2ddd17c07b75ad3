//! Word searches: every cell, in every direction.

use std::{fmt, iter::successors};

use serde::Serialize;

use crate::{
    Cell, Result,
    grid::{DIRECTIONS, Grid},
    refuse,
};

const MAX_SIDE: usize = 50;
const MAX_WORDS: usize = 200;
/// In the order of [`DIRECTIONS`].
const COMPASS: [&str; 8] = ["E", "S", "W", "N", "SE", "SW", "NW", "NE"];

#[derive(Debug, Serialize)]
pub struct FoundWords {
    pub words: Vec<FoundWord>,
}

#[derive(Debug, Serialize)]
pub struct FoundWord {
    pub word: String,
    pub places: Vec<Place>,
}

#[derive(Debug, Serialize)]
pub struct Place {
    pub start: Cell,
    pub end: Cell,
    pub direction: &'static str,
}

fn folded(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// The grid comes first, then an empty line, then the words.
pub fn solve(text: &str) -> Result<FoundWords> {
    let mut lines = text.trim().lines();
    let grid = Grid::dense(lines.by_ref().take_while(|line| !line.trim().is_empty()), MAX_SIDE)?;
    let list = Vec::from_iter(lines).join("\n");
    // Spaces part the words only if nothing else does.
    let separators: &[char] =
        if list.trim().contains([',', ';', '\n']) { &[',', ';', '\n'] } else { &[' ', '\t'] };
    let words = Vec::from_iter(
        list.split(separators).map(str::trim).filter(|word| word.contains(char::is_alphanumeric)),
    );
    match words.len() {
        0 => refuse("give the words after the grid and an empty line"),
        1..=MAX_WORDS => {
            Ok(FoundWords { words: words.into_iter().map(|word| find(&grid, word)).collect() })
        }
        _ => refuse(format!("there may be {MAX_WORDS} words")),
    }
}

fn find(grid: &Grid, word: &str) -> FoundWord {
    let letters =
        Vec::from_iter(word.chars().filter(|letter| letter.is_alphanumeric()).map(folded));
    let directions =
        DIRECTIONS.into_iter().zip(COMPASS).take(if letters.len() == 1 { 1 } else { 8 });
    let starts =
        (0..grid.cells.len()).flat_map(|start| directions.clone().map(move |it| (start, it)));
    let places = starts.filter_map(|(start, (step, direction))| {
        let mut cells = successors(Some(start), |&cell| grid.step(cell, step));
        let matched =
            |_, letter: &char| cells.next().filter(|&cell| folded(grid.cells[cell]) == *letter);
        let end = letters.iter().try_fold(start, matched)?;
        Some(Place { start: grid.cell(start), end: grid.cell(end), direction })
    });
    FoundWord { word: word.to_owned(), places: places.collect() }
}

impl fmt::Display for FoundWords {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = |FoundWord { word, places }: &FoundWord| {
            let places = Vec::from_iter(
                places.iter().map(|it| format!("{}, going {}", it.start, it.direction)),
            );
            let places = if places.is_empty() { "not there".to_owned() } else { places.join("; ") };
            format!("{}: {places}", word.replace(char::is_control, ""))
        };
        f.write_str(&Vec::from_iter(self.words.iter().map(line)).join("\n"))
    }
}
