//! Outpost's hub. Internal: no stable API.
//!
//! Clients connect to `gateway` and nodes to `link`. Between them [`dispatch`] decides who
//! runs what and [`audit`] who is believed. [`registry`] says who exists, and `store` keeps it.

mod admin;
pub mod audit;
mod backup;
mod check;
mod cli;
mod cluster;
mod csv_line;
pub mod dispatch;
mod gateway;
mod hub;
pub mod ids;
mod link;
mod metrics;
mod migrate;
mod openings;
mod puzzles;
pub mod registry;
mod review;
mod rooms;
mod serve;
mod settings;
mod store;
mod tally;
pub mod time;
mod web;

pub use cli::main;
pub use gateway::sessions::{Searches, Sessions};
