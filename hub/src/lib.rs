//! Outpost's hub. Internal: no stable API.
//!
//! What to run where, and whom to believe, is decided in `outpost-hub-core`. This crate is the rest.
//! Each row of modules uses only the rows below it:
//!
//! ```text
//! cli  http                                   commands and routes
//! jobs  library  review  rooms  uploads       what the hub offers beside single searches
//!   puzzles  openings  downloads
//! runtime  cluster  registry                  the shell round the core
//! config  store  net
//! clock  table
//! ```

mod cli;
mod clock;
mod cluster;
mod config;
mod downloads;
mod glicko;
mod http;
mod jobs;
mod library;
mod net;
mod openings;
mod puzzles;
mod registry;
mod review;
mod rooms;
mod runtime;
mod store;
mod table;
#[cfg(test)]
mod testing;
mod uploads;

pub use cli::main;
pub use http::Sessions;
pub use jobs::{Answer, AnsweredPosition, Effort, Item, Planner, PlannerEvent};
pub use runtime::{Searches, word_status};
