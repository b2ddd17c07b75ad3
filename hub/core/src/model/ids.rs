//! The ids of what the hub keeps. A node's or a token's is the middle part of its token.

use std::{fmt, str::FromStr};

use outpost_protocol::{InvalidToken, Secret, TokenId};
use rand::Rng;
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($($(#[$doc:meta])* $name:ident),+ $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub TokenId);

        impl $name {
            /// A new id.
            pub fn random(rng: &mut impl Rng) -> Self {
                Self(TokenId::from_random(rng.random()))
            }
        }

        impl FromStr for $name {
            type Err = InvalidToken;

            fn from_str(text: &str) -> Result<Self, InvalidToken> {
                text.parse().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}

id! {
    /// Names an operator.
    OperatorId,
    /// Names a node.
    NodeId,
    /// Names a player token.
    PlayerId,
    /// Names a conviction.
    ConvictionId,
    /// Stands for a guest's address without revealing it.
    GuestId,
}

impl NodeId {
    /// The hub's own node, which has no row in the store.
    pub fn built_in() -> Self {
        "builtins".parse().expect("eight letters are an id")
    }

    /// The one node that all of an operator's browser tabs are, so that they have one standing.
    pub fn of_tabs(operator: OperatorId) -> Self {
        let hash = Secret::new(&format!("tabs:{operator}")).hash();
        Self(TokenId::from_random(std::array::from_fn(|index| hash.as_ref()[index])))
    }
}

impl GuestId {
    /// The guest in whose name the jobs of a hub on one machine search.
    pub fn local() -> Self {
        "loopback".parse().expect("eight letters are an id")
    }
}

/// Names one hub among several, for as long as its process runs.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct HubId(pub u32);

impl fmt::Display for HubId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// Names a check within one hub.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CheckId(pub u64);
