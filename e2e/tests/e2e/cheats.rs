//! Volunteers who cheat: real nodes, behind a proxy that edits their frames.

mod admission;
mod claims;
mod convictions;
pub mod judged_pool;
mod sanctions;
mod verify;
