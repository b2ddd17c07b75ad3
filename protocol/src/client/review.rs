//! Extension: reviews that the hub runs.

use serde::{Deserialize, Serialize};

use super::{Budget, ErrorMessage};
use crate::{
    EngineId, Game, GameError, Score, SearchId, Uci,
    review::{Clocks, Review},
    wire::{is_default, not_null},
};

/// The most reviews that one socket may have unfinished.
pub const MAX_REVIEWS_PER_SOCKET: usize = 8;

/// Asks for a game's review. Each position is searched until the first of the limits that are
/// given; there must be one. It ends in one `review.done` or `review.failed`.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewRun {
    /// Echoed in every reply. It replaces an unfinished review with the same id.
    pub review_id: SearchId,
    /// One of the engines in `welcome`.
    pub engine: EngineId,
    /// The start position.
    #[builder(into)]
    pub fen: String,
    /// The moves played from it.
    pub moves: Vec<Uci>,
    /// Castling follows Chess960 and is spelled as king takes rook.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub chess960: bool,
    /// The depth of each search.
    pub depth: Option<u32>,
    /// The nodes of each search.
    pub nodes: Option<u64>,
    /// The milliseconds of each search.
    pub movetime: Option<u64>,
    /// The players' clocks.
    pub clocks: Option<Clocks>,
}

impl ReviewRun {
    /// The game that it asks about.
    pub fn game(&self) -> Result<Game, GameError> {
        Game::new(&self.fen, &self.moves, self.chess960)
    }
}

/// One more position is evaluated. They finish in any order, and a slow reader misses some.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewProgress {
    /// The review.
    pub review_id: SearchId,
    /// How many positions are evaluated.
    pub done: usize,
    /// How many there are: one more than the moves.
    pub total: usize,
    /// How many moves lead to this position.
    pub ply: usize,
    /// Its score, for White.
    pub score: Option<Score>,
}

/// A review waits for a slot. Its next progress ends the wait.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewWaiting {
    /// The review.
    pub review_id: SearchId,
    /// Why, for people.
    pub cause: String,
}

/// A finished review.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewDone {
    /// The review.
    pub review_id: SearchId,
    /// None if it was cancelled.
    pub review: Option<Review>,
    /// What is left today, where something limits it.
    pub budget: Option<Budget>,
}

/// A review that was refused or cannot be finished.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewFailed {
    /// The review.
    pub review_id: SearchId,
    /// The cause.
    pub error: ErrorMessage,
}

/// A finished review rests on a node that the hub no longer believes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewWithdrawn {
    /// The review.
    pub review_id: SearchId,
}
