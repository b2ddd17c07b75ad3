//! Trains and measures Outpost's native engine. Internal: only the command line is an interface.

mod data;
mod datagen;
mod optimiser;
mod progress;
mod train;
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
    /// Generate training positions by self-play
    Datagen(datagen::Args),
    /// Tune the hand-written evaluation
    Tune(tune::Args),
    /// Train a network
    Train(train::Args),
}

fn print(result: impl Display + Serialize, json: bool) -> Result<()> {
    println!("{}", if json { serde_json::to_string(&result)? } else { result.to_string() });
    Ok(())
}

fn run(Cli { json, command }: Cli) -> Result<()> {
    match command {
        Command::Datagen(args) => print(datagen::run(&args)?, json),
        Command::Tune(args) => print(tune::run(&args)?, json),
        Command::Train(args) => print(train::run(&args)?, json),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
