//! Runs Maia networks behind Lc0's dialect of UCI. Internal: no stable API.
//!
//! Maia predicts the move that a person of a given rating would play. It does not search: one
//! pass through a small residual network gives a probability for each legal move.

mod file;
mod history;
mod layers;
mod network;
mod policy;
mod uci;
mod value;

pub use uci::{run_uci, speak_uci};
