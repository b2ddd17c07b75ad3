//! Tests of the real programs together. Each file covers one topic.

#![allow(clippy::unwrap_used, reason = "test helpers fail their test by panicking")]

mod access;
mod analysis;
mod audits;
mod backup;
mod bad_input;
mod bridges;
mod cluster;
mod deployment;
mod failover;
mod faults;
mod nginx;
mod odd_positions;
mod pool;
mod portal;
mod puzzles;
mod review;
mod rooms;
mod volunteer;
