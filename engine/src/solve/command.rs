//! `outpost-engine solve`.

use std::{error::Error, io::Write};

use clap::value_parser;

use super::{ChessProblem, SolverLimits};

/// The arguments of `solve`.
#[derive(clap::Args)]
pub struct Solve {
    /// The position, in quotes. The side to move begins
    fen: String,
    /// '#3' (mate in 3), 'h#2' (helpmate), 's#2' (selfmate), '=3', 'h=2' or 's=2' (stalemates)
    stipulation: String,
    /// Give up after trying this many moves
    #[arg(long, env = "SOLVE_NODES", default_value_t = 500_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The most moves in the tree, and the most solutions in help play
    #[arg(long, env = "SOLVE_BRANCHES", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    branches: u32,
    /// Print the result as JSON
    #[arg(long, env = "SOLVE_JSON")]
    json: bool,
}

impl Solve {
    /// Solves the problem and prints the report.
    pub fn run(&self, output: &mut impl Write) -> Result<(), Box<dyn Error>> {
        let limits = SolverLimits { nodes: self.nodes, branches: self.branches as usize };
        let report = ChessProblem::parse(&self.fen, &self.stipulation)?.solve(limits);
        let text = if self.json { serde_json::to_string(&report)? } else { report.to_string() };
        match writeln!(output, "{text}") {
            // A long tree is often piped to `head`.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
            outcome => Ok(outcome?),
        }
    }
}
