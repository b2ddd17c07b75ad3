//! Reads a stored game back.

use anyhow::Context;
use outpost_formats::pgn::{PgnGame, PgnReader, ReadOptions};

/// Reads back the PGN that a job stored as its item `number`.
pub fn read_stored_pgn(pgn: &str, number: u64) -> anyhow::Result<PgnGame> {
    let mut games = PgnReader::new(pgn.as_bytes(), ReadOptions::default())?;
    let mut game = games.next().context("a stored game is empty")???;
    game.number = usize::try_from(number)?;
    Ok(game)
}
