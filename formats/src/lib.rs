//! The text formats that Outpost reads and writes. Nothing here needs a runtime or a socket, so
//! the crate builds for WebAssembly.

pub mod iterations;
pub mod uci;
