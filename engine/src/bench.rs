//! A fixed set of searches. Their node count identifies the search and the network.

use std::time::Duration;

use crate::board::GameState;
use crate::platform::Instant;
use crate::search::{SearchProgress, Searcher, Signals, ThinkingLimits};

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
            (Self::default(), ThinkingLimits { depth: Some(depth), ..ThinkingLimits::default() });
        for position in POSITIONS.lines().filter_map(|fen| fen.parse().ok()) {
            searcher.clear();
            let start = Instant::now();
            searcher.search(
                &GameState::new(position),
                &limits,
                &Signals::default(),
                &mut |progress| {
                    if let SearchProgress::Finished { iteration, is_last: true } = progress {
                        bench.nodes += iteration.nodes;
                    }
                },
            );
            bench.time += start.elapsed();
        }
        bench
    }

    /// The speed.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64()) as u64
    }
}
