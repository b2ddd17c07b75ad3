//! The limits on solving puzzles.

use clap::{Args, value_parser};

/// The limits on solving.
#[derive(Debug, Clone, Copy, Args)]
#[group(skip)]
#[command(next_help_heading = "Puzzles", about = None, long_about = None)]
pub struct PuzzleSettings {
    /// Problems and hard moves solved at once for the board
    #[arg(long, env = "PUZZLE_SOLVERS", value_name = "N", default_value_t = 1,
        value_parser = value_parser!(u16).range(1..=256))]
    pub puzzle_solvers: u16,

    /// Moves that the solver may try for one problem
    #[arg(long, env = "PUZZLE_SOLVER_NODES", value_name = "N", default_value_t = 10_000_000,
        value_parser = value_parser!(u64).range(1..))]
    pub puzzle_solver_nodes: u64,
}
