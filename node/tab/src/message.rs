//! What the page and the node say to each other. `donate/node.ts` has the same types.

use outpost_protocol::{
    EngineId, Secret,
    link::{JobId, LinkErrorCode, PoolState},
};
use serde::{Deserialize, Serialize};

/// Something that has happened in the page.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum PageEvent {
    /// A socket has opened. `name` is the engine's `id name`.
    Connected { token: Secret, engine: EngineId, name: String },
    /// The socket has closed.
    Disconnected,
    /// The visitor lends this many cores, or none for now because of `pause`.
    Lend { cores: u32, pause: Option<String> },
    /// The hub has sent a frame.
    Frame { text: String },
    /// The engine in a slot has printed a line.
    Line { slot: usize, text: String },
    /// The engine in a slot has failed, and the page has dropped it.
    Crashed { slot: usize },
    /// The time of a [`PageOrder::Wake`] has come.
    TimeUp { job: JobId },
}

/// Something that the page is to do or to show.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum PageOrder {
    /// Send the hub a frame.
    Frame { text: String },
    /// Give commands to the engine in a slot, starting it if need be.
    Commands { slot: usize, lines: Vec<String> },
    /// Send [`PageEvent::TimeUp`] after this long.
    Wake { job: JobId, ms: u64 },
    /// Where the tab stands with the pool.
    Status { pool: PoolState, reason: String },
    /// A search is done, after this many nodes.
    Given { nodes: u64 },
    /// The hub is closing the link.
    Refused { code: LinkErrorCode, message: String },
}
