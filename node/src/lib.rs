//! Lends chess engines to an Outpost hub. Internal: no stable API.
//!
//! A [`Node`] holds one [`Link`], runs the hub's jobs on UCI child processes, and keeps within its
//! owner's [`Settings`]. The hub embeds this library for its built-in node.

mod advice;
mod catalog;
mod cli;
mod download;
mod engine;
mod findings;
mod health;
mod link;
mod machine;
mod native;
mod node;
mod os;
mod pool;
mod resources;
mod runner;
mod search;
mod settings;
mod status_log;
mod stockfish;
mod text_file;
mod update;

pub use advice::PoolAdvice;
pub use cli::{fetch_stockfish, main};
pub use download::checksum;
pub use findings::Findings;
pub use link::{Backoff, Link};
pub use native::{NativeCommand, become_engine_if_asked};
pub use node::Node;
pub use settings::Settings;
pub use stockfish::{StockfishSettings, StockfishVersion};
pub use update::released_name;
