//! A search as a node sees it. Nothing in it says who is asking.

use serde::{Deserialize, Serialize};

use crate::{
    EngineId, Game, Line, Uci,
    client::{BestMove, EndReason},
    wire::is_default,
};

/// The hash table of every exact search, in MB.
pub const POOL_HASH_MB: u32 = 16;

/// The most lines of an exact search.
pub const POOL_MAX_MULTIPV: u32 = 5;

/// Names a job. Each link counts for itself, so the number reveals nothing about the hub.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JobId(pub u64);

/// One search. With no depth, nodes or movetime it runs until stopped.
///
/// Without [`Tuning`] it is *exact*: one thread, a cleared hash of [`POOL_HASH_MB`], no
/// tablebases, book or strength limit, and only finished iterations reported, so that a twin
/// engine repeats it line for line. A node refuses an exact job rather than adjust it.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Job {
    /// Its name on this link.
    pub id: JobId,
    /// One of the engines that the node offers.
    pub engine: EngineId,
    /// The position and its history.
    pub game: Game,
    /// How many lines.
    #[builder(default = 1)]
    pub multipv: u32,
    /// Search only these first moves; all if empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub searchmoves: Vec<Uci>,
    /// Stop after this iteration.
    pub depth: Option<u32>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Stop after this many milliseconds.
    pub movetime: Option<u64>,
    /// Present on a private search that need not repeat.
    pub tuning: Option<Tuning>,
    /// Whether it counts against what the owner gives the pool.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub pool: bool,
    /// Run it in a newly started process. Only trusted nodes are asked to.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub fresh: bool,
}

/// The settings of a search that need not repeat. A node lowers them to its owner's limits.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Tuning {
    /// Jobs with the same number go to the same process while it is free, and keep its hash.
    pub affinity: u64,
    /// Threads.
    pub threads: u32,
    /// Hash table, in MB.
    pub hash_mb: u32,
    /// Play below full strength.
    pub strength: Option<Strength>,
}

/// A weakened engine, for play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strength {
    /// The rating to imitate.
    pub elo: u32,
    /// Makes its choices repeatable, where the engine can.
    pub seed: u32,
}

/// A finished iteration.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[non_exhaustive]
pub struct Report {
    /// The job.
    pub job: JobId,
    /// Legal lines of one depth, ranked from 1. An exact job has as many as `multipv` or, if
    /// fewer, as there are moves to choose from. A human-style engine's first line has the policy
    /// of every legal move.
    pub lines: Vec<Line>,
}

/// The end of a job.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[non_exhaustive]
pub struct Done {
    /// The job.
    pub job: JobId,
    /// `limit` means a limit of the node's owner.
    pub reason: EndReason,
    /// The engine's own choice, for a tuned search or one that reported no line. Otherwise the
    /// best move is the head of the last report.
    pub best: Option<BestMove>,
}

/// A job that cannot be finished here.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[non_exhaustive]
pub struct Failed {
    /// The job.
    pub job: JobId,
    /// The kind of failure.
    pub cause: Failure,
    /// For the hub's log; it never reaches a client and never holds a position.
    #[serde(default)]
    #[builder(into)]
    pub detail: String,
}

/// Why a job cannot be finished.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// The engine died, hung or answered nonsense during this search.
    Crashed,
    /// The node is stopping or its pool time is spent. A new offer that says so comes first.
    HandedBack,
    /// The engine chose a move that is not legal, and showed no line to take one from.
    IllegalMove,
    /// The job is invalid or beyond the owner's limits, or its engine does not start.
    #[serde(other)]
    Refused,
}
