//! Tests of the real programs together. Each file covers one topic.

#![allow(clippy::unwrap_used, reason = "test helpers fail their test by panicking")]

mod access;
mod analysis;
mod api;
mod audits;
mod backup;
mod bad_input;
mod bridges;
mod builds;
mod cheats;
mod clock;
mod cluster;
mod daisychess;
mod deployment;
mod engines;
mod failover;
mod faults;
mod install;
mod jobs;
mod nginx;
mod odd_positions;
mod openings;
mod pool;
mod portal;
mod postgres;
mod preparation;
mod proxies;
mod puzzles;
mod rated;
mod restore;
mod results;
mod review;
mod rooms;
mod store_faults;
mod visitors;
mod volunteer;
