use serde::{Deserialize, Serialize};

use super::Budget;
use crate::{SearchId, SessionId, display_text, wire::not_null};

/// A refusal or a failure. With both ids it is the end of that search.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[error("{message}")]
#[non_exhaustive]
pub struct ErrorMessage {
    /// The kind, for programs.
    pub code: ErrorCode,
    /// The cause, for people.
    pub message: String,
    /// The session that it is about.
    pub session_id: Option<SessionId>,
    /// The search that it ends.
    pub search_id: Option<SearchId>,
    /// Extension: the budget that is spent.
    pub budget: Option<Budget>,
}

impl ErrorMessage {
    /// An error about no search in particular. `message` is cut to the protocol's bound.
    pub fn new(code: ErrorCode, message: impl AsRef<str>) -> Self {
        let message = display_text(message.as_ref(), 1000);
        Self { code, message, session_id: None, search_id: None, budget: None }
    }

    /// The same error as the end of a search.
    #[must_use]
    pub fn ending(self, session_id: SessionId, search_id: SearchId) -> Self {
        Self { session_id: Some(session_id), search_id: Some(search_id), ..self }
    }
}

/// The kinds of error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// A bad frame, an illegal position or a second `hello`.
    InvalidMessage,
    /// The protocol version is not 1.
    ProtocolMismatch,
    /// Something came before `hello`.
    HandshakeRequired,
    /// The engine is not offered to this token.
    UnknownEngine,
    /// The request is over a limit in `welcome`.
    LimitExceeded,
    /// No node can take the search, or the budget is spent.
    NoCapacity,
    /// `stop` named an unknown session.
    SessionNotFound,
    /// The engine or its node was lost, and no other could finish the search.
    EngineCrashed,
    /// Too many frames.
    RateLimited,
    /// A fault in the hub.
    InternalError,
    /// The token is missing, wrong, expired or revoked.
    Unauthorized,
    /// Not allowed on this socket now.
    Forbidden,
}
