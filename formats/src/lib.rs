//! The text formats that Outpost reads and writes. Nothing here needs a runtime or a socket, so
//! the crate builds for WebAssembly.

pub mod iterations;
pub mod notation;
pub mod pgn;
pub mod text;
pub mod uci;
