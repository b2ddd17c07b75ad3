//! Rated games between the holders of player tokens, as `/api/v1/rated` gives them.

use serde::{Deserialize, Serialize};

use crate::{Uci, client::room::TimeControl};

/// A wish for a game. It lapses unless it is repeated within 15 seconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Seek {
    /// The game's clock.
    pub clock: TimeControl,
    /// The label or id of another token of the same operator. Without it, anyone on the hub.
    pub opponent: Option<String>,
}

/// The holder of a token, with their Glicko-2 rating.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayerRating {
    /// The token's label; empty once it is deleted.
    pub name: String,
    /// 1500 at first.
    pub rating: u32,
    /// How unsure that is: 350 at first.
    pub deviation: u32,
    /// How many of their games have counted.
    pub games: u64,
}

/// Someone who waits for a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OpenSeek {
    /// Who.
    pub player: PlayerRating,
    /// The clock that they want.
    pub clock: TimeControl,
    /// If they have challenged you, the `opponent` that accepts.
    pub challenger: Option<String>,
}

/// What a player needs to get a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RatedLobby {
    /// The player.
    pub you: PlayerRating,
    /// The room of their unfinished game. `room.join` with any nick takes their seat.
    pub room_id: Option<String>,
    /// The seeks that they could accept, challenges first.
    pub seeks: Vec<OpenSeek>,
}

/// A game that counted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RatedGame {
    /// The other token's label; empty once it is deleted.
    pub opponent: String,
    /// The player's share of the point, in halves.
    pub half_points: u32,
    /// What it did to their rating.
    pub change: i64,
    /// When it began, in milliseconds since 1970.
    pub started_at: u64,
}

/// The players of a group or an operator, strongest first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ladder {
    /// None for all of the operator's tokens.
    pub group: Option<String>,
    /// Those with a game that counted; at most 200.
    pub players: Vec<PlayerRating>,
}

/// What has come of a player's games.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RatedHistory {
    /// The latest 20.
    pub games: Vec<RatedGame>,
    /// The ladders that they belong to.
    pub ladders: Vec<Ladder>,
    /// The job that keeps and reviews their games, once they have one.
    pub job: Option<String>,
}

/// A rated game in progress.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LiveGame {
    /// Where to watch it.
    pub room_id: String,
    /// White's name.
    pub white: String,
    /// Black's name.
    pub black: String,
    /// From the standard start.
    pub moves: Vec<Uci>,
    /// Whether both players let spectators see an evaluation.
    pub allows_evaluation: bool,
}
