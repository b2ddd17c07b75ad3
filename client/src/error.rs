//! What can go wrong between a client and its hub.

use outpost_protocol::{
    EngineId,
    client::{Budget, Denial, ErrorMessage},
};

/// Why a connection, a search or a review failed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No hub answered at the address.
    #[error("cannot reach a hub at {hub}: {cause}")]
    #[non_exhaustive]
    Unreachable {
        /// The address.
        hub: String,
        /// What happened instead.
        cause: String,
    },
    /// The hub gives this token no analysis now.
    #[error("{reason}")]
    #[non_exhaustive]
    Denied {
        /// Why not.
        reason: Denial,
        /// The token's budget, if it has one.
        budget: Option<Budget>,
    },
    /// The hub does not offer this engine to this token.
    #[error("this hub has no engine `{wanted}`; it offers {}", list(offered))]
    #[non_exhaustive]
    UnknownEngine {
        /// The engine that was asked for.
        wanted: EngineId,
        /// The engines on offer.
        offered: Vec<EngineId>,
    },
    /// The hub refused the request or could not finish it.
    #[error(transparent)]
    Hub(#[from] ErrorMessage),
    /// The hub does not speak the extension that the request needs.
    #[error("this hub does not support {0}")]
    Unsupported(&'static str),
    /// The socket closed. The [`Client`](crate::Client) is spent: connect again.
    #[error("the connection to the hub was lost: {0}")]
    Disconnected(String),
}

impl Error {
    /// The token's budget, where the hub sent it with the refusal.
    pub fn budget(&self) -> Option<Budget> {
        match self {
            Self::Denied { budget, .. } => *budget,
            Self::Hub(error) => error.budget,
            _ => None,
        }
    }

    pub(crate) fn disconnected(cause: impl ToString) -> Self {
        Self::Disconnected(cause.to_string())
    }

    /// For a request that outlived its connection.
    pub(crate) fn closed() -> Self {
        Self::disconnected("it is closed")
    }
}

fn list(engines: &[EngineId]) -> String {
    engines.iter().map(EngineId::as_str).collect::<Vec<_>>().join(", ")
}
