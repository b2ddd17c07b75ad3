//! The link between a node and its hub: JSON text frames on a WebSocket that the node opens.
//!
//! The link only grows: both sides ignore fields and message types that they do not know.

mod job;
mod offer;
mod status;

use serde::{Deserialize, Serialize};

pub use self::{
    job::{
        Done, Failed, Failure, Job, JobId, POOL_HASH_MB, POOL_MAX_MULTIPV, Report, Strength, Tuning,
    },
    offer::{EngineOffer, MAX_JOBS_AHEAD, NodeLimits, Offer},
    status::{BuildStatus, BuildVerdict, PoolBuild, PoolState, Standing, Status},
};
use crate::{
    Secret,
    wire::{is_default, to_json},
};

/// Raised only by a change that older peers could not ignore.
pub const LINK_VERSION: u32 = 1;

/// The largest frame on the link, in bytes.
pub const MAX_FRAME_BYTES: usize = 256 * 1024;

/// What a node sends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum NodeMessage {
    /// Opens the link.
    Hello(NodeHello),
    /// Replaces the last offer.
    Offer(Offer),
    /// A finished iteration of a job.
    Report(Report),
    /// A job has ended.
    Done(Done),
    /// A job cannot be finished here.
    Failed(Failed),
    /// A type from a later release.
    #[serde(other)]
    Unknown,
}

/// What a hub sends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum HubMessage {
    /// Accepts the node.
    Welcome(HubWelcome),
    /// Starts a job.
    Start(Box<Job>),
    /// Asks for a job's result now; `done` follows.
    Stop {
        /// The job.
        job: JobId,
    },
    /// Drops a job. No reply is due, and the hub counts its slot as free at once.
    Cancel {
        /// The job.
        job: JobId,
    },
    /// Where the node stands with the pool; sent after `welcome` and on each change.
    Status(Status),
    /// Why the hub is closing the link.
    Error(LinkError),
    /// A type from a later release.
    #[serde(other)]
    Unknown,
}

impl NodeMessage {
    /// Reads the text of a frame.
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    /// The text of its frame.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

impl HubMessage {
    /// Reads the text of a frame.
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    /// The text of its frame.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

/// A node's first message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NodeHello {
    /// The node's [`LINK_VERSION`].
    #[builder(default = LINK_VERSION)]
    pub link_version: u32,
    /// The node token.
    pub token: Secret,
    /// The node's release, such as `0.1.0`.
    #[builder(into)]
    pub version: String,
    /// What the node lends.
    pub offer: Offer,
    /// Only check the token: the hub answers `welcome` and closes, leaving a running node be.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub probe: bool,
}

/// The hub's answer to a good `hello`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct HubWelcome {
    /// The hub's [`LINK_VERSION`].
    #[builder(default = LINK_VERSION)]
    pub link_version: u32,
    /// The hub's release.
    pub version: String,
    /// The node's name on the hub.
    pub name: String,
    /// Both sides ping this often, and give up on a peer that is silent for two and a half times
    /// as long.
    pub heartbeat_ms: u64,
    /// Whether the node's pool switch on the hub is on.
    pub pool_switch: bool,
    /// The builds that the pool takes. Sent only in answer to a probe, and not by release 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pool_builds: Option<Vec<PoolBuild>>,
}

/// Why the hub is closing the link.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct LinkError {
    /// The kind, for programs.
    pub code: LinkErrorCode,
    /// The cause, for the node's owner.
    pub message: String,
}

impl LinkError {
    /// An error of this kind.
    pub fn new(code: LinkErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

/// The kinds of [`LinkError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkErrorCode {
    /// The token is wrong or revoked; trying again will not help.
    Unauthorized,
    /// The hub does not speak this link version.
    VersionMismatch,
    /// Another process connected with the same token.
    Replaced,
    /// The node sent something that the hub cannot read.
    InvalidMessage,
    /// The hub is full, stopping or limiting this address; try later.
    Unavailable,
    /// A kind from a later release.
    #[serde(other)]
    Unknown,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_reads_the_same_wherever_its_tag_is() {
        let lines = r#""lines":[{"depth":1,"multipv":1,"score":{"cp":5},"pv":["e2e4"]}]"#;
        let tag_first = format!(r#"{{"type":"report","job":7,{lines}}}"#);
        let report = NodeMessage::from_json(&tag_first).unwrap();
        assert_eq!(report.to_json(), tag_first);
        let tag_last = format!(r#"{{"job":7,"later":0,{lines},"type":"report"}}"#);
        assert_eq!(NodeMessage::from_json(&tag_last).unwrap(), report);
    }
}
