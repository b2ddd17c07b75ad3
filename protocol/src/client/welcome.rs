use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Budget, PROTOCOL_VERSION};
use crate::{EngineId, wire::not_null};

/// The answer to `hello`: what this token may do here.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Welcome {
    /// Always [`PROTOCOL_VERSION`].
    #[builder(default = PROTOCOL_VERSION)]
    pub protocol_version: u64,
    /// The hub's name and version.
    #[builder(into)]
    pub server_version: String,
    /// The most that a search may ask for.
    pub limits: Limits,
    /// Strongest first; empty when analysis is denied.
    pub engines: Vec<Engine>,
    /// What the hub serves; analysis alone if absent.
    pub capabilities: Option<Capabilities>,
    /// Who answers.
    pub node: Option<NodeInfo>,
    /// Why there is no analysis for this token now.
    pub analysis_denied: Option<Denial>,
    /// Extension: 1 when the hub speaks the extensions that were asked for.
    pub extensions: Option<u32>,
    /// Extension: what is left today, where something limits it.
    pub budget: Option<Budget>,
}

/// The most that a search may ask for.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Limits {
    /// Of `depth`.
    pub max_depth: u32,
    /// Of `multipv`.
    pub max_multipv: u32,
    /// Of `threads`.
    pub max_threads: u32,
    /// Of `hash`, in MB.
    pub max_hash: u32,
    /// Of `movetime`; also when a search without one ends.
    pub max_movetime_ms: u64,
    /// Of sessions open on one socket.
    pub max_sessions_per_connection: u32,
    /// Of `nodes`.
    pub max_nodes: Option<u64>,
}

/// An engine on offer.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Engine {
    /// What `analyze` calls it.
    pub id: EngineId,
    /// What people call it.
    #[builder(into)]
    pub name: String,
    /// Whether it may be used.
    #[builder(default = true)]
    pub enabled: bool,
    /// What a search gets that asks for nothing.
    pub defaults: EngineDefaults,
    /// [`Style::Strength`] if absent.
    pub style: Option<Style>,
    /// The rating that it has or imitates.
    pub rating: Option<u32>,
    /// Both the default and the ceiling of `nodes`.
    pub max_nodes: Option<u64>,
    /// Extension: the most lines that it shows, if fewer than [`Limits::max_multipv`].
    pub max_multipv: Option<u32>,
    /// Extension: the values of `elo` that it takes, where its node says.
    pub elo: Option<EloRange>,
}

/// The ratings at which an engine can play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EloRange {
    /// The lowest.
    pub min: u32,
    /// The highest.
    pub max: u32,
}

/// What a search gets that asks for nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineDefaults {
    /// Threads.
    pub threads: u32,
    /// Hash table, in MB.
    pub hash: u32,
}

/// What an engine tries to find.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// The best move.
    #[default]
    Strength,
    /// The move that people play.
    Human,
}

/// What a hub serves.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Capabilities {
    /// Searches.
    pub analysis: bool,
    /// Games between people.
    #[builder(default)]
    pub rooms: bool,
    /// Stored reviews.
    pub review_store: Option<bool>,
}

/// Who answers a token's searches.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct NodeInfo {
    /// The token's first node, or the pool.
    pub name: String,
    /// The node's owner.
    pub operator: Option<String>,
    /// Whether positions may reach a stranger's machine.
    pub shared: bool,
}

/// Why a token gets no analysis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Denial {
    /// The hub serves no guests.
    NoToken,
    /// The hub does not know the token.
    BadToken,
    /// The token is past its date.
    Expired,
    /// The token was withdrawn, or all its nodes were.
    Revoked,
    /// None of the token's nodes is connected.
    NodeOffline,
    /// The pool has no node.
    NoCapacity,
    /// Today's time is used up.
    BudgetExhausted,
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoToken => "this hub needs a token",
            Self::BadToken => "this hub does not know the token",
            Self::Expired => "the token has expired",
            Self::Revoked => "the token or its node has been revoked",
            Self::NodeOffline => "the token's node is offline",
            Self::NoCapacity => "no node is serving the pool",
            Self::BudgetExhausted => "today's search time is used up",
        })
    }
}
