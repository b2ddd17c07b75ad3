use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Line, SearchId, SessionId, Uci, wire::not_null};

/// A line of a running search. A slow reader misses superseded ones.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Info {
    /// The session.
    pub session_id: SessionId,
    /// The search.
    pub search_id: SearchId,
    /// The line.
    pub info: Line,
}

/// The `bestmove` frame that ends a search.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SearchEnd {
    /// The session.
    pub session_id: SessionId,
    /// The search.
    pub search_id: SearchId,
    /// None after mate or stalemate, or if the search was stopped before it began.
    #[serialize_always]
    #[cfg_attr(test, ts(optional = false))]
    pub best_move: Option<BestMove>,
    /// Why it ended.
    pub reason: EndReason,
    /// Extension: with [`EndReason::Limit`], which limit it met.
    pub limit: Option<LimitKind>,
    /// Extension: what is left today, where something limits it.
    pub budget: Option<Budget>,
    /// Extension: the name and version of the engine that found the result.
    #[builder(name = engine_build)]
    pub build: Option<String>,
    /// Extension: who vouches for the result.
    pub verification: Option<Verification>,
}

/// Extension: the result of an ended search rests on a node that the hub no longer believes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Withdrawn {
    /// The session.
    pub session_id: SessionId,
    /// The search.
    pub search_id: SearchId,
}

/// The move that a search chose.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct BestMove {
    /// The move.
    #[serde(rename = "move")]
    pub uci: Uci,
    /// The reply that the engine expects.
    pub ponder: Option<Uci>,
}

impl BestMove {
    /// The first two moves of a line.
    pub fn heading(pv: &[Uci]) -> Option<Self> {
        Some(Self { uci: *pv.first()?, ponder: pv.get(1).copied() })
    }
}

/// Why a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum EndReason {
    /// It reached the limit that was asked for.
    Completed,
    /// It was stopped or replaced.
    Stopped,
    /// It reached a limit of the hub or the node, or gave way to a waiting search.
    Limit,
}

/// Extension: how far a result can be believed, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verification {
    /// One volunteer says so.
    Unchecked,
    /// A volunteer of another operator, chosen by the hub, found the same.
    Agreed,
    /// A trusted node, or the asker's own, computed or replayed it.
    Trusted,
}

/// Extension: the limit that ended a search.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LimitKind {
    /// The time that its node, or the pool, allows one search.
    Time,
    /// The depth that its node allows.
    Depth,
    /// The engine ended it, as some do once they see a mate.
    Engine,
    /// The token's time for today.
    Budget,
    /// It gave way to a waiting search.
    Queue,
    /// One that the hub did not name, or from a later release.
    #[default]
    #[serde(other)]
    Unknown,
}

impl fmt::Display for LimitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "it reached the time limit of its node (MAX_MOVETIME_MS) or of the pool",
            Self::Depth => "it reached the depth limit of its node (MAX_DEPTH)",
            Self::Engine => "the engine had nothing more to search",
            Self::Budget => "today's search time is used up",
            Self::Queue => "others were waiting for its slot",
            Self::Unknown => "it met a limit, or others were waiting",
        })
    }
}

/// Extension: a search is waiting for a slot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Queued {
    /// The session.
    pub session_id: SessionId,
    /// The search.
    pub search_id: SearchId,
    /// Its place when it joined the queue; 1 is next.
    pub position: u32,
}

/// Extension: the search time left to a token today.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Budget {
    /// Thread-milliseconds left.
    pub remaining_ms: u64,
    /// When it is refilled, in milliseconds since 1970.
    pub resets_at: u64,
}
