//! What the hub tells a node about its place in the pool.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::EngineId;

/// Where a node stands with the pool.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Status {
    /// How far the hub trusts it.
    pub standing: Standing,
    /// Whether it gets pool work.
    pub pool: PoolState,
    /// The same as a sentence for its owner, with what would change it.
    pub reason: String,
    /// Whether the pool takes each of its engines.
    pub engines: Vec<BuildStatus>,
    /// The builds that the pool takes.
    pub pool_builds: Vec<String>,
}

/// How far the hub trusts a node.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// New, or back from a suspension: every result is replayed.
    #[default]
    Probation,
    /// Its results are sampled.
    Good,
    /// Convicted, and out of the pool for a day.
    Suspended,
    /// Out of the pool until an administrator says otherwise.
    Banned,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Probation => "probation",
            Self::Good => "good",
            Self::Suspended => "suspended",
            Self::Banned => "banned",
        })
    }
}

/// Whether a node gets pool work, or the first reason why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PoolState {
    /// It does.
    Serving,
    /// Its switch on the hub is off.
    OffOnHub,
    /// `NODE_POOL` is off.
    OffOnNode,
    /// Its owner's hours or cap keep it out for now.
    Paused,
    /// It was convicted.
    Suspended,
    /// It or its operator is banned.
    Banned,
    /// Its searches keep failing.
    Unhealthy,
    /// Its engines are too slow.
    Slow,
    /// Its challenges are not finished.
    Checking,
    /// None of its engines is a twin of a trusted one.
    NoTwin,
    /// Several of its results are waiting to be replayed.
    AwaitingReplays,
    /// A state from a later release.
    #[serde(other)]
    Unknown,
}

/// A build that the pool takes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PoolBuild {
    /// What clients call its engine.
    pub engine: EngineId,
    /// Its name and version.
    pub name: String,
    /// Whether a pool search has used it in the last day.
    pub in_use: bool,
}

/// Whether the pool takes one engine of a node.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[non_exhaustive]
pub struct BuildStatus {
    /// The engine.
    pub engine: EngineId,
    /// The hub's finding.
    pub verdict: BuildVerdict,
    /// The same as a sentence for the owner.
    pub reason: String,
}

/// The hub's finding on one engine of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BuildVerdict {
    /// The pool takes it.
    Accepted,
    /// Its challenges are not finished.
    Checking,
    /// No trusted node runs this engine.
    NoTwin,
    /// Trusted nodes run another version of it.
    OtherVersion,
    /// It has a trusted engine's name but answered a challenge differently.
    Differs,
    /// It does not give the same answer twice.
    Unrepeatable,
    /// It is too slow.
    Slow,
    /// Its node offers it privately only.
    PrivateOnly,
    /// A finding from a later release.
    #[serde(other)]
    Unknown,
}
