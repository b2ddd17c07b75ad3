//! Playing below full strength: a shorter search, and a seeded error in judging each move.

use crate::search::{Handicap, ThinkingLimits};

pub const MIN_ELO: u64 = LEVELS[0].elo;
pub const MAX_ELO: u64 = LEVELS[LEVELS.len() - 1].elo;
pub const DEFAULT_ELO: u64 = 1500;

struct StrengthLevel {
    elo: u64,
    nodes: u64,
    error: u64,
}

/// Ratings in between are interpolated. `docs/measurements.md` has the calibration.
const LEVELS: [StrengthLevel; 8] = [
    StrengthLevel { elo: 400, nodes: 100, error: 700 },
    StrengthLevel { elo: 1020, nodes: 280, error: 390 },
    StrengthLevel { elo: 1560, nodes: 630, error: 240 },
    StrengthLevel { elo: 2000, nodes: 2000, error: 105 },
    StrengthLevel { elo: 2280, nodes: 25_000, error: 20 },
    StrengthLevel { elo: 2550, nodes: 70_000, error: 10 },
    StrengthLevel { elo: 2850, nodes: 250_000, error: 3 },
    StrengthLevel { elo: 3200, nodes: 2_000_000, error: 0 },
];

/// Tightens `limits` to play at about `elo`. The same seed gives the same moves.
pub fn weaken(limits: &mut ThinkingLimits, elo: u64, seed: u64) {
    let elo = elo.clamp(MIN_ELO, MAX_ELO);
    let upper = LEVELS.iter().position(|level| level.elo >= elo).unwrap_or(0).max(1);
    let (low, high) = (&LEVELS[upper - 1], &LEVELS[upper]);
    let blend =
        |a: u64, b: u64| (a * (high.elo - elo) + b * (elo - low.elo)) / (high.elo - low.elo);
    limits.soft_nodes = Some(blend(low.nodes, high.nodes));
    limits.handicap = Some(Handicap { amplitude: blend(low.error, high.error) as i32, seed });
}
