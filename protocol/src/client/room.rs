//! Rooms: a game between two people, with the rules and clocks kept by the hub.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{InvalidId, RoomId, Secret, Uci, review::Side, wire::not_null};

const MAX_RAW_NICK: usize = 100;
const MAX_NICK: usize = 20;

/// What a client asks of a room.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomRequest"))]
#[serde(tag = "type", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Request {
    /// Opens a room and takes a seat in it.
    #[serde(rename = "room.create")]
    Create {
        nick: Nick,
        color: ColorChoice,
        #[serialize_always]
        #[serde(deserialize_with = "Option::deserialize")]
        clock: Option<TimeControl>,
    },
    /// Takes the free seat if a nick is given and there is one; otherwise watches.
    #[serde(rename = "room.join")]
    Join {
        room_id: RoomId,
        #[serde(default, deserialize_with = "not_null")]
        #[cfg_attr(test, ts(optional))]
        nick: Option<Nick>,
    },
    /// Returns to a seat; whoever held it becomes a spectator.
    #[serde(rename = "room.attach")]
    Attach { room_id: RoomId, player_token: Secret },
    /// Plays a move, which also clears any draw offer.
    #[serde(rename = "room.move")]
    Move { room_id: RoomId, uci: Uci },
    /// Offers, accepts or declines a draw.
    #[serde(rename = "room.draw")]
    Draw { room_id: RoomId, action: DrawAction },
    /// Gives up.
    #[serde(rename = "room.resign")]
    Resign { room_id: RoomId },
    /// Calls the game off before Black has moved.
    #[serde(rename = "room.abort")]
    Abort { room_id: RoomId },
    /// Ends a game whose other player has been away too long.
    #[serde(rename = "room.claim")]
    Claim { room_id: RoomId },
    /// Leaves, as a disconnection would; the seat is kept.
    #[serde(rename = "room.leave")]
    Leave { room_id: RoomId },
    /// After a game, asks for another or calls the offer off. Once both players have asked, the
    /// room starts again with their colours changed. An extension.
    #[serde(rename = "room.rematch")]
    Rematch { room_id: RoomId, wanted: bool },
    /// Lets spectators see an engine's evaluation while the game lasts, or no longer. An extension.
    #[serde(rename = "room.allow")]
    Allow { room_id: RoomId, evaluation: bool },
}

/// A player's name: 1 to 20 characters once cleaned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "String")]
pub struct Nick(String);

impl TryFrom<String> for Nick {
    type Error = InvalidId;

    fn try_from(raw: String) -> Result<Self, InvalidId> {
        let is_hidden = |c: char| {
            c.is_control()
                || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2064}' | '\u{feff}')
        };
        let nick = raw.replace(is_hidden, "").split_whitespace().collect::<Vec<_>>().join(" ");
        if raw.chars().count() <= MAX_RAW_NICK && (1..=MAX_NICK).contains(&nick.chars().count()) {
            Ok(Self(nick))
        } else {
            Err(InvalidId("a nick of 1 to 20 visible characters"))
        }
    }
}

impl fmt::Display for Nick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The side that a room's creator wants.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ColorChoice {
    /// White.
    White,
    /// Black.
    Black,
    /// The hub tosses a coin.
    Random,
}

/// The time that each player has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TimeControl {
    /// At the start: 15,000 to 10,800,000.
    pub initial_ms: u64,
    /// Added for each move after the first: 0 to 60,000.
    pub increment_ms: u64,
}

impl TimeControl {
    /// What `initial_ms` may be.
    pub const INITIAL_MS: RangeInclusive<u64> = 15_000..=10_800_000;
    /// What `increment_ms` may be.
    pub const INCREMENT_MS: RangeInclusive<u64> = 0..=60_000;
}

/// What a player does about a draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum DrawAction {
    /// Offers one; crossed offers agree.
    Offer,
    /// Accepts the other player's offer.
    Accept,
    /// Declines the other player's offer, or withdraws one's own.
    Decline,
}

/// A seat, with the secret that returns to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomSeat"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Seat {
    /// The room.
    pub room_id: RoomId,
    /// For `room.attach`.
    pub player_token: Secret,
    /// The side.
    pub color: Side,
}

/// All of a room, as one member sees it.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields, rename = "RoomState"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct State {
    /// The room.
    pub room_id: RoomId,
    /// How far the game is.
    pub status: Status,
    /// Who is seated.
    pub players: Players,
    /// The member's own part.
    pub you: Role,
    /// How many are watching.
    pub spectators: u64,
    /// The standard start position.
    pub start_fen: String,
    /// The position now.
    pub fen: String,
    /// The moves so far.
    pub moves: Vec<Uci>,
    /// None in a game without one.
    #[serialize_always]
    #[cfg_attr(test, ts(optional = false))]
    pub clock: Option<Clock>,
    /// Whose offer stands.
    pub draw_offer: Option<Side>,
    /// When the player who stayed may claim the game, in milliseconds since 1970.
    pub claimable_at: Option<u64>,
    /// When the clock was read, in milliseconds since 1970.
    pub server_time: u64,
    /// None until the end, and for a game that did not count.
    pub result: Option<GameResult>,
    /// Why it ended.
    pub reason: Option<Reason>,
    /// Who has asked for another game.
    pub rematch_offer: Option<Side>,
    /// How many games the room has had before this one; none for its first.
    pub earlier_games: Option<u32>,
    /// True for a rated game, whose seats are kept for two player tokens.
    pub rated: Option<bool>,
}

/// How far a game is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomStatus"))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// A seat is free.
    Waiting,
    /// Both seats are taken.
    Playing,
    /// It is over.
    Finished,
}

/// Who is seated.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields, rename = "RoomPlayers"))]
pub struct Players {
    /// White.
    pub white: Option<Player>,
    /// Black.
    pub black: Option<Player>,
}

/// Someone seated.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields, rename = "RoomPlayer"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Player {
    /// Their name.
    pub nick: Nick,
    /// Whether a socket holds their seat.
    pub connected: bool,
    /// In a rated game, their rating before it.
    pub rating: Option<u32>,
    /// True if they let spectators see an evaluation. Both must, unless the game is over.
    pub allows_evaluation: Option<bool>,
}

/// A member's part in a room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomRole"))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Playing White.
    White,
    /// Playing Black.
    Black,
    /// Watching.
    Spectator,
}

/// The clock at `server_time`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomClock"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Clock {
    /// As in [`TimeControl`].
    pub initial_ms: u64,
    /// As in [`TimeControl`].
    pub increment_ms: u64,
    /// White's milliseconds.
    pub white: u64,
    /// Black's milliseconds.
    pub black: u64,
    /// Whose time is running.
    pub running: Option<Side>,
}

/// Who won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum GameResult {
    /// White.
    #[serde(rename = "1-0")]
    WhiteWins,
    /// Black.
    #[serde(rename = "0-1")]
    BlackWins,
    /// Neither.
    #[serde(rename = "1/2-1/2")]
    Draw,
}

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomReason"))]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// Mate.
    Checkmate,
    /// No legal move.
    Stalemate,
    /// Threefold repetition, fifty moves, too little material, or 1,000 plies.
    Draw,
    /// A player gave up.
    Resign,
    /// A flag fell.
    Timeout,
    /// It was called off.
    Abort,
    /// A player stayed away, or nobody came or moved.
    Abandoned,
    /// The players agreed a draw.
    Agreement,
}

/// A request that a room refused.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields, rename = "RoomError"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Error {
    /// The room, if the request named one.
    pub room_id: Option<RoomId>,
    /// The kind, for programs.
    pub code: ErrorCode,
    /// The cause, for people.
    #[builder(into)]
    pub message: String,
}

/// The kinds of [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomErrorCode"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// There is no such room, or no longer.
    RoomNotFound,
    /// No more spectators fit.
    RoomFull,
    /// The secret is not that of a seat here.
    BadToken,
    /// This socket holds no seat here.
    NotAPlayer,
    /// It is the other player's move.
    NotYourTurn,
    /// The move is illegal.
    IllegalMove,
    /// Not at this stage of the game.
    BadState,
    /// The hub or this address has too many rooms.
    TooManyRooms,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::{ClientMessage, Dialect};

    #[test]
    fn a_nick_is_cleaned_before_it_is_measured() {
        let nick = |raw: &str| Nick::try_from(raw.to_owned()).ok().map(|nick| nick.to_string());
        assert_eq!(nick("  An\u{202e}n \u{a0} Lee\n").as_deref(), Some("Ann Lee"));
        assert_eq!(nick(&"♞".repeat(20)), Some("♞".repeat(20)));
        for bad in ["", " \u{200b} ", &"x".repeat(21), &format!("x{}", " ".repeat(100))] {
            assert_eq!(nick(bad), None, "{bad:?}");
        }
    }

    #[test]
    fn a_new_room_states_its_clock_within_bounds() {
        let create = |clock: &str| {
            let frame = format!(r#"{{"type":"room.create","nick":"a","color":"random"{clock}}}"#);
            ClientMessage::parse(&frame, Dialect::V1)
                .map(|message| assert_eq!(message.to_json(), frame))
        };
        assert!(create(r#","clock":null"#).is_ok());
        assert!(create(r#","clock":{"initialMs":15000,"incrementMs":60000}"#).is_ok());
        assert!(create(r#","clock":{"initialMs":14999,"incrementMs":0}"#).is_err());
        assert!(create("").is_err());
    }

    #[test]
    fn a_rematch_is_an_extension() {
        let frame = r#"{"type":"room.rematch","roomId":"0123456789abcdef","wanted":true}"#;
        assert_eq!(ClientMessage::parse(frame, Dialect::Extended).unwrap().to_json(), frame);
        assert!(ClientMessage::parse(frame, Dialect::V1).is_err());
    }
}
