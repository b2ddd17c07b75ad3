//! The text formats that Outpost reads and writes. Nothing here needs a runtime or a socket, so
//! the crate builds for WebAssembly.

pub mod epd;
pub mod iterations;
pub mod language;
pub mod notation;
pub mod pgn;
pub mod settings;
pub mod spreadsheet;
pub mod text;
pub mod uci;
#[cfg(feature = "unpack")]
pub mod unpack;
