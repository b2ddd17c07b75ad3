//! Starts Outpost's real programs for tests and benchmarks. Internal: no stable API.
//!
//! Everything listens on loopback, keeps its files in a temporary folder, and is killed when its
//! handle is dropped.

#![expect(clippy::unwrap_used, reason = "a harness fails its test by panicking")]

mod commands;
pub mod crowd;
mod hub;
mod jobs;
mod link_proxy;
mod nats;
mod node;
mod positions;
mod postgres;
mod process;
mod programs;
mod wire;

use std::time::Duration;

pub use commands::{build_name, succeed};
pub use hub::{Credential, TestHub};
pub use jobs::JobsApi;
pub use link_proxy::{LinkProxy, LinkRecord};
pub use nats::Nats;
pub use node::{FaultSwitch, TestNodeSetup, build_of, stand_in, uci_engine};
pub use outpost_test_support::{data as test_data, python_chess, skip, tool};
pub use positions::random_games;
pub use postgres::Postgres;
pub use process::TestProcess;
pub use programs::{program, shipped};
pub use wire::{RawSocket, SearchAnswer};

/// How long anything is waited for. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Awaits `future`, or fails saying that `what` did not happen.
pub async fn within<T>(what: &str, future: impl Future<Output = T>) -> T {
    let outcome = tokio::time::timeout(PATIENCE, future).await;
    outcome.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// Asks until `holds` says yes, for state that announces no change.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    within(what, async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(40)).await;
        }
    })
    .await;
}
