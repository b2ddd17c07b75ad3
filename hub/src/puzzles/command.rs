//! `outpost-hub puzzles`.

use std::time::Instant;

use anyhow::Result;
use clap::Subcommand;
use serde_json::json;

use super::import::{PuzzleImport, pause_for_other_writers};
use crate::{config::Settings, store::Store};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Add the puzzles in a CSV file with Lichess's columns, proving the mates
    Import(PuzzleImport),
    /// Delete every imported puzzle; the built-in ones stay
    Clear,
}

pub async fn run(command: Command, settings: &Settings, json: bool) -> Result<()> {
    let store = Store::open(&settings.store()?).await?;
    let outcome = match command {
        Command::Import(import) => import.run(&store, json).await,
        Command::Clear => clear(&store, json).await,
    };
    store.close().await;
    outcome
}

async fn clear(store: &Store, json: bool) -> Result<()> {
    let mut deleted = 0;
    loop {
        let start = Instant::now();
        let Some(puzzles) = store.delete_some_puzzles().await? else { break };
        deleted += puzzles;
        pause_for_other_writers(start).await;
    }
    if json {
        println!("{}", json!({ "deleted": deleted }));
    } else {
        println!("Deleted {deleted} imported puzzles.");
    }
    Ok(())
}
