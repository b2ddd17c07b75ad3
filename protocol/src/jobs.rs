//! Jobs, as the HTTP API under `/api/v1/jobs` takes and gives them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    EngineId,
    client::Budget,
    repertoire::{OwnSide, RepertoireOptions},
    tree::TreeOptions,
};

/// The nodes of each search of a job that names no limit.
pub const DEFAULT_NODES: u64 = 300_000;

/// The largest file that a job takes, as it is sent.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// What a job does with its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum JobKind {
    /// Reviews the games of a PGN file, and keeps them in the library.
    Review,
    /// Keeps the games of a PGN file in the library, without searching.
    Import,
    /// Searches each line of a FEN or EPD file.
    Positions,
    /// Looks for errors and gaps in every line of a PGN file.
    Repertoire,
    /// Grows a tree from one position. It takes no file.
    Tree,
}

impl JobKind {
    /// Whether its items are games, which the library keeps. Other jobs' are positions.
    pub fn has_games(self) -> bool {
        matches!(self, Self::Review | Self::Import)
    }
}

/// Where a job stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum JobState {
    /// No hub has begun it.
    Queued,
    /// A hub is working on it, or waiting for a node.
    Running,
    /// Its owner has paused it.
    Paused,
    /// It is finished. It runs again if one of its results is withdrawn.
    Done,
    /// It cannot go on, for the cause in `note`. It can be resumed.
    Failed,
    /// It was ended for good. What was finished stays.
    Cancelled,
}

impl JobState {
    /// Whether it goes on unaided.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Queued | Self::Running)
    }
}

impl fmt::Display for JobKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for JobState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The query that goes with a job's file.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewJob {
    /// What to do.
    pub kind: JobKind,
    /// The token's first full-strength engine if left out.
    pub engine: Option<EngineId>,
    /// The nodes of each search; 300,000 if there is no `depth`.
    pub nodes: Option<u64>,
    /// The depth of each search.
    pub depth: Option<u32>,
    /// What to call it, in at most 100 characters.
    pub name: Option<String>,
    /// The file's encoding, such as `windows-1251`; detected if left out.
    pub encoding: Option<String>,
    /// The language of the pieces' letters: `en`, `de`, `fr`, `nl`, `es` or `it`.
    pub notation: Option<String>,
    /// For a repertoire: whose it is.
    pub side: Option<OwnSide>,
    /// For a repertoire: the opponents' rating, at which a human-style engine guesses their moves.
    pub rating: Option<u32>,
    /// For a tree: the position before `moves`; the start position if left out.
    pub fen: Option<String>,
    /// For a tree: the moves to its root, as UCI writes them, joined by commas or spaces.
    pub moves: Option<String>,
    /// For a tree: whether castling follows Chess960.
    pub chess960: Option<bool>,
    /// For a tree: how many positions to add; 1,000 if left out.
    pub positions: Option<u64>,
    /// For an administrator's tree: run it only on idle nodes, to fill the hub's store.
    pub standing: Option<bool>,
}

/// A job.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Job {
    /// Its id.
    pub id: String,
    /// What it does.
    pub kind: JobKind,
    /// Where it stands.
    pub state: JobState,
    /// Its name.
    pub name: String,
    /// How many positions are evaluated; in an import, how many games are kept.
    pub done: u64,
    /// How many there are.
    pub total: u64,
    /// How many games, or lines of positions, are finished.
    pub items_done: u64,
    /// How many were read from the file.
    pub items: u64,
    /// How many could not be read or searched.
    pub rejected: u64,
    /// The first 100 of those. A list of jobs leaves them out.
    pub problems: Vec<JobProblem>,
    /// Why it waits, runs only as idle work, or has failed.
    pub note: Option<String>,
    /// At its recent speed, while it runs.
    pub seconds_left: Option<u64>,
    /// None for an import.
    pub engine: Option<EngineId>,
    /// The engine's name and version, once it has searched.
    #[builder(name = engine_build)]
    pub build: Option<String>,
    /// The nodes of each search.
    pub nodes: Option<u64>,
    /// The depth of each search.
    pub depth: Option<u32>,
    /// What its searches have cost, in thread-milliseconds.
    pub cost_ms: u64,
    /// When it was made, in milliseconds since 1970.
    pub created_at: u64,
    /// Whether it belongs to the token that asks, which alone may change it.
    pub own: bool,
    /// Whether the other tokens of its owner's group may read it.
    pub shared_with_group: bool,
    /// The key of its unlisted link. Only its owner sees it.
    pub link: Option<String>,
    /// How it checks a repertoire.
    pub repertoire: Option<RepertoireOptions>,
    /// What it grows a tree from.
    pub tree: Option<TreeOptions>,
}

/// A game or a position that was left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct JobProblem {
    /// Its place in the file, from 1.
    pub number: u64,
    /// The line of the file, where the fault is in the text.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

/// What a file would cost as a job.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JobEstimate {
    /// The games, or lines of positions, that can be read.
    pub items: u64,
    /// The positions to search.
    pub positions: u64,
    /// How many cannot be read.
    pub rejected: u64,
    /// The first 100 of those.
    pub problems: Vec<JobProblem>,
    /// Thread-milliseconds, at a million nodes a second. None for a depth limit.
    pub cost_ms: Option<u64>,
    /// How many searches the token can run at once now.
    pub slots: u64,
    /// What the token has left today, where something limits it.
    pub budget: Option<Budget>,
}

/// How a job's result is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ResultFormat {
    /// A line of JSON for each game or position.
    #[default]
    Jsonl,
    /// Annotated PGN.
    Pgn,
    /// A row for each game or position.
    Csv,
}
