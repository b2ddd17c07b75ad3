//! Tests of the real programs together. Each file covers one topic.

#![allow(clippy::unwrap_used, reason = "test helpers fail their test by panicking")]

mod analysis;
mod backup;
mod deployment;
mod nginx;
mod volunteer;
mod portal;
mod bridges;
mod review;
mod access;
mod audits;
mod bad_input;
mod failover;
mod odd_positions;
mod pool;
mod rooms;
