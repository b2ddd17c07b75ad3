//! Replays each answer, and compares it with brute force on seeded small cases.
#![allow(clippy::unwrap_used)]

mod command;
mod games;
mod grids;

use rand::{SeedableRng, rngs::StdRng};

fn seeds(count: u64) -> impl Iterator<Item = StdRng> {
    (0..count).map(StdRng::seed_from_u64)
}

fn text_of(cells: &[char], width: usize) -> String {
    Vec::from_iter(cells.chunks(width).map(String::from_iter)).join("\n")
}
