//! Outpost's hub. Internal: no stable API.
//!
//! Each row of modules uses only the rows below it:
//!
//! ```text
//! cli  http                                   commands and routes
//! rooms  uploads  review  puzzles  openings   what the hub offers beside single searches
//! runtime  cluster  registry                  the shell round the core
//! config  store  net  table
//! ```

pub mod audit;
mod cli;
mod cluster;
mod config;
pub mod directory;
pub mod dispatch;
mod http;
pub mod ids;
mod net;
mod openings;
mod puzzles;
mod registry;
mod review;
mod rooms;
mod runtime;
mod store;
mod table;
pub mod time;
mod uploads;

pub use cli::main;
pub use http::Sessions;
pub use runtime::Searches;
