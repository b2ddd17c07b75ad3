use serde::{Deserialize, Serialize};

use super::PROTOCOL_VERSION;
use crate::{Secret, wire::not_null};

/// A client's first message.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Hello {
    /// Must be [`PROTOCOL_VERSION`].
    #[builder(default = PROTOCOL_VERSION)]
    pub protocol_version: u64,
    /// The program that is speaking.
    pub client: Option<ClientInfo>,
    /// A player token or the hub's shared token; none for a guest.
    pub token: Option<Secret>,
    /// 1 asks for [`Dialect::Extended`].
    pub extensions: Option<u32>,
}

/// A client program's name and version.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ClientInfo {
    /// 1 to 64 characters.
    pub name: String,
    /// At most 32 characters.
    pub version: Option<String>,
}

/// Which bounds and fields a socket uses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// DaisyChess v1, to the letter.
    #[default]
    V1,
    /// With Outpost's extensions.
    Extended,
}

impl Dialect {
    /// The most nodes that a search may ask for.
    pub fn max_nodes(self) -> u64 {
        match self {
            Self::V1 => 10_000,
            Self::Extended => 1 << 40,
        }
    }

    /// The most lines that a search may ask for.
    pub fn max_multipv(self) -> u32 {
        match self {
            Self::V1 => 10,
            Self::Extended => 64,
        }
    }

    /// The least `movetime` that a search may ask for, in milliseconds.
    pub fn min_movetime(self) -> u64 {
        match self {
            Self::V1 => 100,
            Self::Extended => 1,
        }
    }

    /// The most `movetime` that a search may ask for, in milliseconds.
    pub fn max_movetime(self) -> u64 {
        match self {
            Self::V1 => 600_000,
            Self::Extended => 86_400_000,
        }
    }
}

impl Hello {
    /// The dialect that it asks for.
    pub fn dialect(&self) -> Dialect {
        if self.extensions.is_some_and(|level| level >= 1) {
            Dialect::Extended
        } else {
            Dialect::V1
        }
    }
}
