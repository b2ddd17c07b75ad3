//! The games that jobs have kept: how they are indexed, found and read back.

pub mod explorer;
mod index;
mod report;
mod stored;

use outpost_protocol::library::LibraryGame;

pub use self::{
    index::Indexer,
    report::{ReportError, ReportScope, Reporter, players_csv},
    stored::read_stored_pgn,
};
use crate::{
    registry::Registry,
    store::{self, JobOwner, JobReader, StoredGame},
};

/// A game as `reader` may see it.
pub fn open_game(stored: StoredGame, reader: &JobReader) -> anyhow::Result<LibraryGame> {
    let pgn = read_stored_pgn(&stored.pgn, stored.summary.number)?;
    let own = reader.owner() == Some(stored.owner);
    let game = LibraryGame::builder()
        .summary(stored.summary)
        .tags(pgn.tags())
        .fen(pgn.game.start_fen())
        .chess960(pgn.game.is_chess960())
        .pgn(stored.pgn)
        .maybe_review(stored.review.as_deref().map(serde_json::from_str).transpose()?)
        .own(own)
        .maybe_link(stored.link.filter(|_| own));
    Ok(game.build())
}

/// The names under which `owner` plays. A token that has given none goes by its label.
pub async fn names_of(registry: &Registry, owner: JobOwner) -> store::Result<Vec<String>> {
    let mut names = registry.store().player_names(owner).await?;
    if let Some((token, _)) = owner.token().filter(|_| names.is_empty()) {
        names.extend(registry.directory().tokens.get(&token).map(|entry| entry.label.clone()));
    }
    Ok(names)
}

/// The key of a new unlisted link.
pub fn new_link_key() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

/// The group of tokens with which `owner` can share jobs.
pub fn group_of(registry: &Registry, owner: JobOwner) -> Option<String> {
    registry.directory().tokens.get(&owner.token()?.0)?.group.clone()
}
