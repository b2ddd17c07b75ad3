//! Hands finished rated games to their players' jobs, which keep and review them.

use outpost_formats::pgn::{PgnReader, ReadOptions};

use super::{file::item_bytes, item::searches_of};
use crate::{
    library::Indexer,
    store::{self, FiledGame, Store},
};

/// Any hub may, whichever the games were played at. An operator's jobs may take `max_bytes`.
pub(super) async fn file_finished(store: &Store, max_bytes: u64) -> store::Result<()> {
    let games = store.unfiled_games().await?;
    if games.is_empty() {
        return Ok(());
    }
    let indexer = Indexer::new(store.openings().await?);
    for (room, pgn) in games {
        store.file_game(&room, read(pgn, &indexer), max_bytes).await?;
    }
    Ok(())
}

fn read(pgn: String, indexer: &Indexer) -> Option<FiledGame> {
    let game = PgnReader::new(pgn.as_bytes(), ReadOptions::default()).ok()?.next()?.ok()?;
    let game =
        game.inspect_err(|it| tracing::warn!("a rated game cannot be read: {}", it.reason)).ok()?;
    let searches = searches_of(&game.game) as u64;
    let bytes = item_bytes(&pgn, searches, Some(&game));
    Some(FiledGame { index: indexer.index(&game), searches, bytes, pgn: game.to_pgn() })
}
