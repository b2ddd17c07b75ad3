//! Outpost's native chess engine. Internal: its API may change in any release.

pub mod bench;
pub mod board;
mod book;
pub mod endgames;
pub mod eval;
pub mod nnue;
pub mod random;
pub mod search;
pub mod simd;
pub mod solve;
mod strength;
pub mod syzygy;
mod uci;

pub use uci::run_uci;

/// The name that the engine gives in UCI. It changes with the version and with the network.
pub fn name() -> String {
    format!("Outpost {}-{}", env!("CARGO_PKG_VERSION"), nnue::Network::embedded().fingerprint())
}
