//! A fixed set of searches. Their node count identifies the search and the network.

use std::time::{Duration, Instant};

use crate::board::Game;
use crate::search::{Limits, Progress, Searcher, Signals};

/// The depth whose node count is quoted in commits.
pub const DEFAULT_DEPTH: i32 = 13;

/// One FEN a line: openings, middlegames and endings.
pub const POSITIONS: &str = include_str!("bench.epd");

/// What a run searched, and in how long.
#[derive(Default)]
pub struct Bench {
    /// Over all positions.
    pub nodes: u64,
    /// Searching alone.
    pub time: Duration,
}

impl Bench {
    /// Searches every position to `depth` from a cleared state.
    pub fn run(searcher: &mut Searcher, depth: i32) -> Self {
        let (mut bench, limits) =
            (Self::default(), Limits { depth: Some(depth), ..Limits::default() });
        for position in POSITIONS.lines().filter_map(|fen| fen.parse().ok()) {
            searcher.clear();
            let start = Instant::now();
            searcher.search(&Game::new(position), &limits, &Signals::default(), &mut |progress| {
                if let Progress::Finished { iteration, is_last: true } = progress {
                    bench.nodes += iteration.nodes;
                }
            });
            bench.time += start.elapsed();
        }
        bench
    }

    /// The speed.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64()) as u64
    }
}
