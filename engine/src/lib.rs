//! Outpost's native chess engine. Internal: its API may change in any release.
// A browser has no signals to send, and solves no problems.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

pub mod bench;
pub mod board;
mod book;
#[cfg(not(target_arch = "wasm32"))]
pub mod endgames;
pub mod eval;
pub mod nnue;
mod platform;
pub mod random;
pub mod search;
pub mod simd;
#[cfg(not(target_arch = "wasm32"))]
pub mod solve;
mod strength;
pub mod syzygy;
mod uci;

#[cfg(not(target_arch = "wasm32"))]
pub use uci::run_uci;

/// The name that the engine gives in UCI. It changes with the version and with the network.
pub fn name() -> String {
    format!("Outpost {}-{}", env!("CARGO_PKG_VERSION"), nnue::Network::embedded().fingerprint())
}
