//! The games that jobs have kept, as the HTTP API under `/api/v1/games` takes and gives them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    EngineId,
    jobs::Job,
    review::{Review, Sides},
};

/// Which games. Text matches if the field has each of its words, whatever their case and accents.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct GameFilter {
    /// Only those of this job.
    pub job: Option<String>,
    /// Words of the players' names.
    pub player: Option<String>,
    /// Only those played under one of the token's names.
    pub mine: Option<bool>,
    /// Words of the event.
    pub event: Option<String>,
    /// Words of the opening's name or code.
    pub opening: Option<String>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: Option<String>,
    /// The first year, month or day, such as `2024` or `2024-03-09`.
    pub from: Option<String>,
    /// The last.
    pub to: Option<String>,
    /// How many to skip.
    pub offset: Option<u64>,
    /// How many to give: 50, and at most 200.
    pub limit: Option<u64>,
}

/// A game in a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GameSummary {
    /// Its id.
    pub id: String,
    /// The job that brought it.
    pub job: String,
    /// Its place in that job's file, from 1.
    pub number: u64,
    /// White's name, or `?`.
    pub white: String,
    /// Black's name, or `?`.
    pub black: String,
    /// `1-0`, `0-1`, `1/2-1/2`, `*`, or `0-0` if both players forfeited.
    pub result: String,
    /// Its event.
    pub event: Option<String>,
    /// As much as is known: `2024`, `2024-03` or `2024-03-09`.
    pub date: Option<String>,
    /// Its opening's code.
    pub eco: Option<String>,
    /// Its opening's name, from the hub's list or else from its tags.
    pub opening: Option<String>,
    /// How many moves it has, counting both players'.
    pub plies: u64,
    /// None until it is reviewed.
    pub accuracy: Option<Sides<Option<f64>>>,
}

/// Some of the games that match a filter, latest first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GamePage {
    /// This page's.
    pub games: Vec<GameSummary>,
    /// How many match.
    pub total: u64,
}

/// A whole game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LibraryGame {
    /// What a list shows of it.
    pub summary: GameSummary,
    /// Its PGN tags.
    pub tags: BTreeMap<String, String>,
    /// The start position.
    pub fen: String,
    /// Whether castling follows Chess960.
    pub chess960: bool,
    /// The game with its own comments and side lines, and without this review.
    pub pgn: String,
    /// None until it is reviewed.
    pub review: Option<Review>,
    /// Whether it belongs to the token that asks, which alone may change it.
    pub own: bool,
    /// The key of its unlisted link. Only its owner sees it.
    pub link: Option<String>,
}

/// A line of `outpost review --json`, or of a job's result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[non_exhaustive]
pub struct ReviewedGame {
    /// Its file or job.
    pub source: String,
    /// Its place there, from 1.
    pub game: usize,
    /// White's name, or `?`.
    pub white: String,
    /// Black's name, or `?`.
    pub black: String,
    /// `1-0`, `0-1`, `1/2-1/2`, `*`, or `0-0` if both players forfeited.
    pub result: String,
    /// The start position.
    pub fen: String,
    /// Its PGN tags.
    pub tags: BTreeMap<String, String>,
    /// How many side lines it has. A review leaves them out.
    #[serde(default, rename = "sideLines")]
    #[builder(default)]
    pub side_lines: usize,
    /// None for an imported game.
    pub engine: Option<EngineId>,
    /// None for an imported game.
    #[serde(flatten)]
    pub review: Option<Review>,
}

/// What an unlisted link leads to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Linked {
    /// A job, with its games and reports.
    Job(Box<Job>),
    /// One game.
    Game(Box<LibraryGame>),
}

/// The names under which a token's holder plays.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlayerNames {
    /// At most 10. A token that has none goes by its label.
    pub names: Vec<String>,
    /// The token's group, with which its jobs can be shared. It cannot be set here.
    #[serde(default)]
    pub group: Option<String>,
}
