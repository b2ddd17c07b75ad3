//! The engine from outside: its rules against references, and the real program over pipes.
#![allow(clippy::unwrap_used)]

mod endgames;
mod options;
mod replay;
mod rules;
mod search;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod uci;
