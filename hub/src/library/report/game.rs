//! A stored game, as a report reads it.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
};

use outpost_protocol::{
    Game,
    library::GameSummary,
    review::{Review, ReviewedMove, Side},
};

use crate::{
    library::stored::read_stored_pgn,
    store::{GameText, SearchWords},
};

pub struct ReportedGame {
    pub summary: GameSummary,
    pub game: Game,
    pub review: Option<Review>,
    /// The players' names as they are compared.
    pub white: SearchWords,
    pub black: SearchWords,
}

impl ReportedGame {
    pub fn read(summary: GameSummary, text: &GameText) -> anyhow::Result<Self> {
        Ok(Self {
            game: read_stored_pgn(&text.pgn, summary.number)?.game,
            review: text.review.as_deref().map(serde_json::from_str).transpose()?,
            white: SearchWords::of(&summary.white),
            black: SearchWords::of(&summary.black),
            summary,
        })
    }

    /// Each named player. One who has both colours counts as White.
    pub fn players(&self) -> impl Iterator<Item = (Side, &SearchWords, &str)> {
        let white = (Side::White, &self.white, self.summary.white.as_str());
        let black = (Side::Black, &self.black, self.summary.black.as_str());
        let players = [white].into_iter().chain((self.black != self.white).then_some(black));
        players.filter(|(_, words, _)| !words.words().is_empty())
    }

    /// None until it is reviewed.
    pub fn moves_of(&self, side: Side) -> impl Iterator<Item = &ReviewedMove> {
        self.review.iter().flat_map(|review| &review.moves).filter(move |m| m.side == side)
    }

    pub fn accuracy_of(&self, side: Side) -> Option<f64> {
        let accuracy = self.review.as_ref()?.accuracy;
        if side == Side::White { accuracy.white } else { accuracy.black }
    }
}

/// Tells a game from its copies in other jobs. Within one file, equal games are different games.
#[derive(Default)]
pub struct CountedGames {
    hasher: RandomState,
    job_by_game: HashMap<u64, u64>,
}

impl CountedGames {
    pub fn is_new(&mut self, game: &ReportedGame) -> bool {
        let GameSummary { job, date, result, .. } = &game.summary;
        let moves = (game.game.start_fen(), game.game.uci_moves());
        let key = self.hasher.hash_one((&game.white, &game.black, date, result, moves));
        let job = self.hasher.hash_one(job);
        *self.job_by_game.entry(key).or_insert(job) == job
    }
}
