use serde::{Deserialize, Serialize};

use crate::{
    EngineId, Game, GameError, SearchId, SessionId, Uci,
    wire::{is_default, not_null},
};

/// A request for a search. With no depth, movetime or nodes it runs until stopped.
///
/// A hub honours the fields that are extensions on any socket.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Analyze {
    /// The session, which its first `analyze` opens.
    pub session_id: SessionId,
    /// Echoed in every reply.
    pub search_id: SearchId,
    /// One of the engines in `welcome`.
    pub engine: EngineId,
    /// The position, or with `moves` the one they start from.
    #[builder(into)]
    pub fen: String,
    /// How many lines; 1 if absent.
    pub multipv: Option<u32>,
    /// Stop after this iteration.
    pub depth: Option<u32>,
    /// Stop after this many milliseconds.
    pub movetime: Option<u64>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Threads wanted; a busy node gives fewer.
    pub threads: Option<u32>,
    /// Hash table wanted, in MB.
    pub hash: Option<u32>,
    /// For a human-style engine: up to 4 moves whose probability is wanted beside the top five.
    pub policy_moves: Option<Vec<Uci>>,
    /// Extension: moves played from `fen`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub moves: Vec<Uci>,
    /// Extension: castling follows Chess960 and is spelled as king takes rook.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub chess960: bool,
    /// Extension: search only these first moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Uci>>"))]
    pub searchmoves: Vec<Uci>,
    /// Extension: play at about this rating.
    pub elo: Option<u32>,
    /// Extension: with `elo`, makes the choice of move repeatable.
    pub seed: Option<u32>,
    /// Extension: end only with a `trusted` or `agreed` result, which may take two machines.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    pub verify: bool,
}

impl Analyze {
    /// The game that it asks about.
    pub fn game(&self) -> Result<Game, GameError> {
        Game::new(&self.fen, &self.moves, self.chess960)
    }
}
