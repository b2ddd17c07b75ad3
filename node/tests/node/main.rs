//! The real `outpost-node`, against a scripted hub on loopback.
//!
//! The tests read `/proc` and use shell scripts as stand-in engines.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod commands;
mod engines;
mod faults;
mod link;
mod maia;
mod resources;
mod searches;
mod support;
mod transcripts;
