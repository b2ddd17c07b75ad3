//! DaisyChess's review store: reviews and evaluations that clients compute and share.

#[expect(dead_code, reason = "these values are deserialized only to be checked")]
mod bounded;
#[expect(dead_code, reason = "these values are deserialized only to be checked")]
mod schema;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use shakmaty::san::SanPlus;

use crate::{Game, Score, Uci};

/// The most bytes of a review's record.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

/// A read or write of the store.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Request {
    /// Answered by [`Record`].
    #[serde(rename = "review.get")]
    Get(StoredGame),
    /// Answered by [`Stored`].
    #[serde(rename = "review.put")]
    Put {
        /// The game.
        #[serde(flatten)]
        game: StoredGame,
        /// How hard it was searched.
        preset: Preset,
        /// The review, with any fields that later clients add.
        record: Value,
    },
    /// Answered by [`Positions`].
    #[serde(rename = "review.positions.get")]
    GetPositions {
        /// The limit of the searches, such as `d:18` or `mt:300`.
        opts_key: String,
        /// The positions.
        fens: Vec<String>,
    },
    /// Answered by [`PositionsStored`].
    #[serde(rename = "review.positions.put")]
    PutPositions {
        /// The limit of the searches.
        opts_key: String,
        /// What they found.
        entries: Vec<Entry>,
    },
    /// Answered by [`Stats`].
    #[serde(rename = "review.stats.get")]
    GetStats,
}

impl Request {
    /// Checks a frame of type `kind` against the protocol's bounds; `None` if it is no request.
    pub(super) fn check(kind: &str, frame: &Value) -> Option<Result<(), String>> {
        schema::check(kind, frame)
    }
}

/// A game as the store names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct StoredGame {
    /// What the client takes [`Self::key`] to be.
    pub game_key: String,
    /// The start position.
    pub start_fen: String,
    /// In standard algebraic notation.
    pub moves: Vec<String>,
}

impl StoredGame {
    /// The hash of its start position and all its moves; none if the game is illegal.
    pub fn key(&self) -> Option<String> {
        let mut game = Game::new(&self.start_fen, &[], false).ok()?;
        for san in &self.moves {
            let m = san.parse::<SanPlus>().ok()?.san.to_move(game.position()).ok()?;
            game.play(game.spell(m)).ok()?;
        }
        let moves: Vec<String> = game.uci_moves().iter().map(Uci::to_string).collect();
        let text = format!("daisychess-review-v1\n{}\n{}", self.start_fen.trim(), moves.join(" "));
        Some(format!("{:x}", Sha256::digest(text)))
    }
}

/// How hard a game was searched. A review replaces one of the same or a lower preset.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// 300 ms a position.
    Fast,
    /// Depth 18.
    Deep,
}

/// A position and its evaluation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The position.
    pub fen: String,
    /// Its evaluation.
    pub result: PositionResult,
}

/// What a client's search found.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PositionResult {
    /// For White.
    pub eval: Score,
    /// The engine's move.
    pub best_move: Option<Uci>,
    /// The engine's line.
    pub pv: Option<Vec<Uci>>,
    /// The depth that it reached.
    pub depth: Option<u32>,
}

/// Why a write was refused, in the order of checking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The hub keeps no store.
    Disabled,
    /// Only a client that may analyse may write.
    Unauthorized,
    /// Too many writes.
    Quota,
    /// A move cannot be played.
    IllegalGame,
    /// The key is not this game's.
    KeyMismatch,
    /// The record is over [`MAX_RECORD_BYTES`], or larger than the store.
    TooLarge,
    /// A review of a higher preset is stored.
    Superseded,
    /// The database failed.
    StorageError,
}

/// A stored review, or a miss.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Record {
    /// As in the request.
    pub game_key: String,
    /// Whether the other fields are present.
    pub found: bool,
    /// How hard it was searched.
    pub preset: Option<Preset>,
    /// The review.
    pub record: Option<Value>,
    /// When it was stored, in milliseconds since 1970.
    pub created_at: Option<u64>,
}

/// Whether a review was stored.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stored {
    /// As in the request.
    pub game_key: String,
    /// Whether it was.
    pub stored: bool,
    /// Why not.
    pub reason: Option<Refusal>,
}

/// Stored evaluations.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Positions {
    /// As in the request.
    pub opts_key: String,
    /// By FEN; misses are left out.
    pub results: BTreeMap<String, PositionResult>,
}

/// Whether evaluations were stored.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PositionsStored {
    /// As in the request.
    pub opts_key: String,
    /// Whether they were.
    pub stored: bool,
    /// Why not.
    pub reason: Option<Refusal>,
}

/// The size of the store.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stats {
    /// Whether the hub keeps one.
    pub enabled: bool,
    /// Reviews held.
    pub reviews: u64,
    /// Evaluations held.
    pub positions: u64,
    /// Their size.
    pub bytes: u64,
    /// The size at which the least recently used go.
    pub max_bytes: u64,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::STANDARD_FEN;

    fn key(fen: &str, moves: &str) -> Option<String> {
        let moves = moves.split(' ').map(String::from).collect();
        StoredGame::builder().game_key("").start_fen(fen).moves(moves).build().key()
    }

    #[test]
    fn keys_are_daisychess_keys() {
        assert_eq!(
            key(STANDARD_FEN, "e4 e5").unwrap(),
            "02fa3b5518bb4c0847ddc69b6e971c5d8e59ad3177bdbbaaf1de8ee97f1116cc"
        );
        assert_eq!(
            key(STANDARD_FEN, "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O").unwrap(),
            "3805a54922dcc6f21115f770d8c00a1a0f339a49786ff3aa2a91ed823b174abf"
        );
        assert_eq!(
            key("8/P6k/8/8/8/8/8/K7 w - - 0 1", "a8=Q Kg6").unwrap(),
            "ece453d3f77109e4f6f235e7107f38d8f361ba8c1e51f666f5f234ac99fa2b1c"
        );
        assert_eq!(key(STANDARD_FEN, "e4 e4"), None);
    }
}
