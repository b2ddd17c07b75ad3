//! The client protocol: DaisyChess v1, and Outpost's extensions for clients that ask for them.

mod analysis;
mod analyze;
mod error;
mod hello;
mod parse;
mod reply;
mod review;
pub mod room;
pub mod store;
mod welcome;

use serde::{Deserialize, Serialize};

pub use self::{
    analysis::{Analysis, SanLine},
    analyze::Analyze,
    error::{ErrorCode, ErrorMessage},
    hello::{ClientInfo, Dialect, Hello},
    parse::{InvalidField, InvalidMessage},
    reply::{
        BestMove, Budget, EndReason, Info, LimitKind, Queued, SearchEnd, Verification, Withdrawn,
    },
    review::{
        MAX_REVIEWS_PER_SOCKET, ReviewDone, ReviewFailed, ReviewProgress, ReviewRun, ReviewWaiting,
        ReviewWithdrawn,
    },
    welcome::{
        Capabilities, Denial, EloRange, Engine, EngineDefaults, Limits, NodeInfo, Style, Welcome,
    },
};
use crate::{SearchId, SessionId, wire::to_json};

/// The only version of the protocol.
pub const PROTOCOL_VERSION: u64 = 1;

/// The longest ordinary frame, in UTF-16 units.
pub const MAX_FRAME_UNITS: usize = 16_384;

/// A frame of more bytes than this closes its socket.
pub const MAX_FRAME_BYTES: usize = 1_179_648;

/// What a client sends. A hub reads it with [`ClientMessage::parse`].
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum ClientMessage {
    /// Opens the conversation.
    Hello(Hello),
    /// Starts a search, replacing the session's last one.
    Analyze(Analyze),
    /// Ends the session's search.
    Stop {
        /// The session.
        session_id: SessionId,
    },
    /// Ends the session's search and forgets the session.
    Release {
        /// The session.
        session_id: SessionId,
    },
    /// Asks for a `pong`.
    Ping {
        /// Any number, which is echoed.
        #[cfg_attr(test, ts(optional, as = "Option<f64>"))]
        t: Option<serde_json::Number>,
    },
    /// Extension: starts a game's review.
    #[serde(rename = "review.run")]
    ReviewRun(ReviewRun),
    /// Extension: ends a review with a `review.done` that holds none.
    #[serde(rename = "review.cancel")]
    ReviewCancel {
        /// The review.
        review_id: SearchId,
    },
    /// Acts in a room.
    #[serde(untagged)]
    Room(room::Request),
    /// Reads or writes the review store.
    #[serde(untagged)]
    #[cfg_attr(test, ts(skip))]
    Store(store::Request),
}

/// What a hub sends.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum ServerMessage {
    /// Answers `hello`.
    Welcome(Welcome),
    /// A line of a running search.
    Info(Info),
    /// The end of a search.
    #[serde(rename = "bestmove")]
    End(SearchEnd),
    /// Extension: a search is waiting for a slot.
    Queued(Queued),
    /// Extension: an ended search's result is taken back.
    Withdrawn(Withdrawn),
    /// A refusal or a failure. With both ids it is the end of that search.
    Error(ErrorMessage),
    /// Answers `ping`.
    Pong {
        /// The number in the `ping`.
        #[cfg_attr(test, ts(optional, as = "Option<f64>"))]
        t: Option<serde_json::Number>,
    },
    /// Extension: a position of a review is evaluated.
    #[serde(rename = "review.progress")]
    ReviewProgress(ReviewProgress),
    /// Extension: none of a review's positions is being searched.
    #[serde(rename = "review.waiting")]
    ReviewWaiting(ReviewWaiting),
    /// Extension: a review is finished or cancelled.
    #[serde(rename = "review.done")]
    ReviewDone(Box<ReviewDone>),
    /// Extension: a review was refused or cannot be finished.
    #[serde(rename = "review.failed")]
    ReviewFailed(ReviewFailed),
    /// Extension: a finished review is taken back.
    #[serde(rename = "review.withdrawn")]
    ReviewWithdrawn(ReviewWithdrawn),
    /// Answers `review.get`.
    #[serde(rename = "review.record")]
    #[cfg_attr(test, ts(skip))]
    StoreRecord(store::Record),
    /// Answers `review.put`.
    #[serde(rename = "review.stored")]
    #[cfg_attr(test, ts(skip))]
    StoreStored(store::Stored),
    /// Answers `review.positions.get`.
    #[serde(rename = "review.positions")]
    #[cfg_attr(test, ts(skip))]
    StorePositions(store::Positions),
    /// Answers `review.positions.put`.
    #[serde(rename = "review.positions.stored")]
    #[cfg_attr(test, ts(skip))]
    StorePositionsStored(store::PositionsStored),
    /// Answers `review.stats.get`.
    #[serde(rename = "review.stats")]
    #[cfg_attr(test, ts(skip))]
    StoreStats(store::Stats),
    /// A seat in a room; its state follows.
    #[serde(rename = "room.seat")]
    RoomSeat(room::Seat),
    /// A room, after each change.
    #[serde(rename = "room.state")]
    RoomState(Box<room::State>),
    /// A room refused a request.
    #[serde(rename = "room.error")]
    RoomError(room::Error),
    /// A type from a later release, to be ignored.
    #[serde(other)]
    Unknown,
}

impl ClientMessage {
    /// The text of its frame.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

impl ServerMessage {
    /// The text of its frame.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}
