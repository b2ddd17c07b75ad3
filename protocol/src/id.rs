//! Names that clients and nodes choose.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::wire::MAX_SAFE_INTEGER;

/// An id that breaks the rule for its kind.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct InvalidId(pub(crate) &'static str);

fn is_plain_name(text: &str) -> bool {
    (1..=64).contains(&text.len())
        && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-')
}

macro_rules! text_id {
    ($(#[$doc:meta])* $name:ident, $rule:literal, $is_valid:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(try_from = "String")]
        pub struct $name(Arc<str>);

        impl $name {
            /// The id as it is written.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = InvalidId;

            fn from_str(text: &str) -> Result<Self, InvalidId> {
                if $is_valid(text) { Ok(Self(text.into())) } else { Err(InvalidId($rule)) }
            }
        }

        impl TryFrom<String> for $name {
            type Error = InvalidId;

            fn try_from(text: String) -> Result<Self, InvalidId> {
                text.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

text_id!(
    /// Names a run of searches on one socket; each replaces the one before.
    SessionId,
    "a session id of 1 to 64 letters, digits, `_` or `-`",
    is_plain_name
);

text_id!(
    /// Names an engine, such as `outpost`, `stockfish` or `maia-1500`.
    EngineId,
    "an engine id of 1 to 64 letters, digits, `_` or `-` that starts with a letter or digit",
    |text: &str| is_plain_name(text) && !text.starts_with(['_', '-'])
);

text_id!(
    /// Names a room. Whoever knows it may watch, or take a free seat.
    RoomId,
    "a room id of 16 to 64 letters, digits, `_` or `-`",
    |text: &str| is_plain_name(text) && text.len() >= 16
);

/// Names one search within a session.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "u64")]
pub struct SearchId(u64);

impl SearchId {
    /// The lowest id.
    pub const FIRST: Self = Self(1);

    /// The id after this one, wrapping to [`Self::FIRST`].
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0 % MAX_SAFE_INTEGER + 1)
    }

    /// The id as a number.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl TryFrom<u64> for SearchId {
    type Error = InvalidId;

    fn try_from(id: u64) -> Result<Self, InvalidId> {
        match id {
            1..=MAX_SAFE_INTEGER => Ok(Self(id)),
            _ => Err(InvalidId("a search id from 1 to 2^53-1")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_keep_their_rules() {
        assert!("-a_1".parse::<SessionId>().is_ok());
        assert!("-a_1".parse::<EngineId>().is_err());
        for bad in ["", "a b", "é", &"a".repeat(65)] {
            assert!(bad.parse::<SessionId>().is_err(), "{bad:?}");
        }
        assert!(SearchId::try_from(0).is_err());
        assert!(SearchId::try_from(1 << 53).is_err());
        assert_eq!(SearchId::try_from(MAX_SAFE_INTEGER).unwrap().next(), SearchId::FIRST);
    }
}
