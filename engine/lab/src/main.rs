//! Trains and measures Outpost's native engine. Internal: only the command line is an interface.

mod arena;
mod data;
mod datagen;
mod dataset;
mod measure;
mod optimiser;
mod progress;
mod puzzles;
mod statistics;
mod train;
mod tree_engine;
mod tune;

use std::{fmt::Display, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde::Serialize;

/// Trains and measures Outpost's native engine.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Print the result as JSON
    #[arg(long, global = true, env = "LAB_JSON")]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play two UCI engines against each other
    Match(measure::MatchArgs),
    /// Rate a UCI engine against opponents of known rating
    Rating(measure::RatingArgs),
    /// Generate training positions by self-play
    Datagen(datagen::Args),
    /// Tune the hand-written evaluation
    Tune(tune::Args),
    /// Train a network
    Train(train::Args),
    /// Mine puzzles from self-play and from the exact endgames
    Puzzles(puzzles::Args),
    /// Fit the estimate of a puzzle's rating to Lichess's ratings
    PuzzleRatings(puzzles::rating::Args),
    /// Speak UCI as the native engine: `outpost-lab,arg=engine` in a match
    Engine,
    /// Speak UCI as an engine that grows a tree: `outpost-lab,arg=tree-engine` in a match
    TreeEngine(tree_engine::Args),
}

fn print(result: impl Display + Serialize, json: bool) -> Result<()> {
    println!("{}", if json { serde_json::to_string(&result)? } else { result.to_string() });
    Ok(())
}

fn run(Cli { json, command }: Cli) -> Result<ExitCode> {
    match command {
        Command::Match(args) => print(measure::play_match(&args)?, json),
        Command::Rating(args) => print(measure::rate(&args)?, json),
        Command::Datagen(args) => print(datagen::run(&args)?, json),
        Command::Tune(args) => print(tune::run(&args)?, json),
        Command::Train(args) => print(train::run(&args)?, json),
        Command::Puzzles(args) => print(puzzles::run(&args)?, json),
        Command::PuzzleRatings(args) => print(puzzles::rating::fit(&args)?, json),
        Command::TreeEngine(args) => tree_engine::run(args),
        Command::Engine => return Ok(outpost_engine::run_uci()),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
