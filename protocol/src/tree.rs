//! What a job of the kind `tree` grows, and how it is steered.

use serde::{Deserialize, Serialize};

use crate::{Game, GameError, Score, Uci, client::Verification};

/// The positions of a tree that names no number.
pub const DEFAULT_POSITIONS: u64 = 1000;

/// The most that a tree may have.
pub const MAX_POSITIONS: u64 = 20_000;

/// What a tree grows from, and where.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TreeOptions {
    /// The position before `moves`.
    pub fen: String,
    /// The moves that lead to its root.
    pub moves: Vec<Uci>,
    /// Whether castling follows Chess960.
    pub chess960: bool,
    /// How many positions it is to have.
    pub positions: u64,
    /// Whether it runs only on idle nodes, to fill the hub's store.
    pub standing: bool,
    /// Lines from the root after which it grows first.
    #[builder(default)]
    pub more: Vec<Vec<Uci>>,
    /// Lines from the root after which it does not grow. Their scores still count.
    #[builder(default)]
    pub none: Vec<Vec<Uci>>,
}

impl TreeOptions {
    /// The game whose last position is the root.
    pub fn root(&self) -> Result<Game, GameError> {
        Game::new(&self.fen, &self.moves, self.chess960)
    }
}

/// Changes to a tree's [`TreeOptions`]. What is left out stays.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Steering {
    /// A line from the root, after which it is to grow first.
    pub more: Option<Vec<Uci>>,
    /// One after which it is not to grow.
    pub none: Option<Vec<Uci>>,
    /// One that is to be like any other again.
    pub normal: Option<Vec<Uci>>,
    /// How many positions it is to have in all. A finished tree goes on.
    pub positions: Option<u64>,
}

/// A move of a tree. A tree job's result has a line for each at the root, best first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TreeMove {
    /// As UCI writes it.
    pub uci: Uci,
    /// In standard algebraic notation.
    pub san: String,
    /// Backed up from the leaves, for the side that plays it.
    pub score: Score,
    /// The best line, which begins with it.
    pub pv: Vec<Uci>,
    /// How many searched positions follow it. One that several moves lead to counts for each.
    pub positions: u64,
    /// The engine's name and version.
    #[builder(name = engine_build)]
    pub build: Option<String>,
    /// The weakest among the searches along `pv`.
    pub verification: Verification,
}
