//! The solvers as a program.

use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
    time::Duration,
};

use clap::{Parser, value_parser};
use outpost_formats::text::read_text;
use outpost_solvers::{Kind, MAX_INPUT_BYTES};

/// Solves the puzzle on standard input. docs/solvers.md shows how to write each kind.
#[derive(Parser)]
#[command(name = "outpost-solve", version)]
struct Cli {
    kind: Kind,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Milliseconds for connect4 [default: 1000], or for the shortest 15-puzzle [default: 100]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=3_600_000))]
    time: Option<u64>,
}

fn run(Cli { kind, json, time }: Cli) -> Result<(), Box<dyn Error>> {
    let text = read_text(io::stdin(), MAX_INPUT_BYTES)?;
    let solved = outpost_solvers::solve(kind, &text, time.map(Duration::from_millis))?;
    let answer = if json { solved.json.to_string() } else { solved.text };
    Ok(writeln!(io::stdout(), "{answer}")?)
}

fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
