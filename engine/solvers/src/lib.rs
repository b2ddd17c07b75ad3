//! Exact solvers for eight puzzles other than chess. Internal: only `outpost-solve` is an interface.
//!
//! Each module reads a puzzle as people type it, and gives an answer that prints as text or JSON.
#![expect(missing_docs, reason = "an answer's fields are described in docs/solvers.md")]

pub mod connect4;
pub mod crossword;
mod grid;
pub mod maze;
pub mod minesweeper;
pub mod sliding;
pub mod sudoku;
pub mod tic_tac_toe;
#[cfg(target_arch = "wasm32")]
mod web;
pub mod word_search;

#[cfg(not(target_arch = "wasm32"))]
use std::time::Instant;
use std::{fmt::Display, time::Duration};

#[cfg(target_arch = "wasm32")]
use outpost_web_host::Instant;
use serde::{Deserialize, Serialize};

pub use self::grid::Cell;

pub const MAX_INPUT_BYTES: usize = 64 * 1024;

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Sudoku,
    Minesweeper,
    TicTacToe,
    Connect4,
    Maze,
    Sliding,
    WordSearch,
    Crossword,
}

/// What is wrong with a puzzle.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

pub type Result<T> = std::result::Result<T, InputError>;

fn refuse<T>(cause: impl Into<String>) -> Result<T> {
    Err(InputError(cause.into()))
}

/// An answer of any kind.
#[derive(Debug)]
pub struct Solved {
    pub text: String,
    pub json: serde_json::Value,
}

/// `time` bounds the searches that may not finish: Connect Four, and the shortest 15-puzzle.
pub fn solve(kind: Kind, text: &str, time: Option<Duration>) -> Result<Solved> {
    fn solved(answer: impl Display + Serialize) -> Solved {
        Solved { text: answer.to_string(), json: serde_json::json!(answer) }
    }
    if text.len() > MAX_INPUT_BYTES {
        return refuse(format!("a puzzle may have {} KiB", MAX_INPUT_BYTES / 1024));
    }
    match kind {
        Kind::Sudoku => sudoku::solve(text).map(solved),
        Kind::Minesweeper => minesweeper::solve(text).map(solved),
        Kind::TicTacToe => tic_tac_toe::solve(text).map(solved),
        Kind::Connect4 => connect4::solve(text, time.unwrap_or(connect4::TIME)).map(solved),
        Kind::Maze => maze::solve(text).map(solved),
        Kind::Sliding => sliding::solve(text, time.unwrap_or(sliding::TIME)).map(solved),
        Kind::WordSearch => word_search::solve(text).map(solved),
        Kind::Crossword => crossword::solve(text).map(solved),
    }
}

/// Looks at the clock only now and then, since that costs more than a step of a search.
struct Deadline {
    start: Instant,
    limit: Duration,
    steps: u32,
    has_passed: bool,
}

impl Deadline {
    fn after(limit: Duration) -> Self {
        Self { start: Instant::now(), limit, steps: 0, has_passed: false }
    }

    /// Counts a step; true once the time is up.
    fn step(&mut self) -> bool {
        self.steps = self.steps.wrapping_add(1);
        self.has_passed |= self.steps.is_multiple_of(4096) && self.start.elapsed() >= self.limit;
        self.has_passed
    }
}
