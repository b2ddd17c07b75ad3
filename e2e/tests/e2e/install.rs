//! A volunteer with no Rust installs a node, gets the pool's Stockfish, and keeps up to date.

mod mirror;
mod pasting;
mod stockfish;
mod updating;
