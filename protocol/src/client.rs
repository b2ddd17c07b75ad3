//! The client protocol: DaisyChess v1, and Outpost's extensions for clients that ask for them.

mod analyze;
mod error;
mod hello;
mod parse;
mod reply;
mod welcome;

use serde::{Deserialize, Serialize};

pub use self::{
    analyze::Analyze,
    error::{ErrorCode, ErrorMessage},
    hello::{ClientInfo, Dialect, Hello},
    parse::InvalidMessage,
    reply::{BestMove, Budget, EndReason, Info, Queued, SearchEnd},
    welcome::{Capabilities, Denial, Engine, EngineDefaults, Limits, NodeInfo, Style, Welcome},
};
use crate::{SessionId, wire::to_json};

/// The only version of the protocol.
pub const PROTOCOL_VERSION: u64 = 1;

/// The longest ordinary frame, in UTF-16 units.
pub const MAX_FRAME_UNITS: usize = 16_384;

/// A frame of more bytes than this closes its socket.
pub const MAX_FRAME_BYTES: usize = 1_179_648;

/// What a client sends. A hub reads it with [`ClientMessage::parse`].
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize)]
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
        t: Option<serde_json::Number>,
    },
}

/// What a hub sends.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// A refusal or a failure. With both ids it is the end of that search.
    Error(ErrorMessage),
    /// Answers `ping`.
    Pong {
        /// The number in the `ping`.
        t: Option<serde_json::Number>,
    },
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
