//! Playing below full strength: a shorter search, and a seeded error in judging each move.

use crate::search::{Handicap, Limits};

pub const MIN_ELO: u64 = LEVELS[0].elo;
pub const MAX_ELO: u64 = LEVELS[LEVELS.len() - 1].elo;
pub const DEFAULT_ELO: u64 = 1500;

struct Level {
    elo: u64,
    nodes: u64,
    error: u64,
}

/// Ratings in between are interpolated. `docs/measurements.md` has the calibration.
const LEVELS: [Level; 8] = [
    Level { elo: 400, nodes: 100, error: 700 },
    Level { elo: 900, nodes: 280, error: 390 },
    Level { elo: 1440, nodes: 630, error: 240 },
    Level { elo: 1930, nodes: 2000, error: 105 },
    Level { elo: 2220, nodes: 25_000, error: 20 },
    Level { elo: 2500, nodes: 70_000, error: 10 },
    Level { elo: 2850, nodes: 250_000, error: 3 },
    Level { elo: 3200, nodes: 2_000_000, error: 0 },
];

/// Tightens `limits` to play at about `elo`. The same seed gives the same moves.
pub fn weaken(limits: &mut Limits, elo: u64, seed: u64) {
    let elo = elo.clamp(MIN_ELO, MAX_ELO);
    let upper = LEVELS.iter().position(|level| level.elo >= elo).unwrap_or(0).max(1);
    let (low, high) = (&LEVELS[upper - 1], &LEVELS[upper]);
    let blend =
        |a: u64, b: u64| (a * (high.elo - elo) + b * (elo - low.elo)) / (high.elo - low.elo);
    limits.soft_nodes = Some(blend(low.nodes, high.nodes));
    limits.handicap = Some(Handicap { amplitude: blend(low.error, high.error) as i32, seed });
}
