//! Sums up what an engine answers, so that the hub can tell builds apart by what they do.
//!
//! What goes in must never change: nodes of different releases would stop being twins.

use outpost_protocol::{Line, MoveProbability};
use sha2::{Digest, Sha256};

/// Programs that run one net differ in the last digits, and so in the order of rare moves.
const POLICY_MOVES: usize = 2;
const POLICY_STEP: f64 = 0.05;

/// Of every iteration of some searches, without their timing.
pub(super) fn of_lines<'a>(lines: impl IntoIterator<Item = &'a Line>) -> String {
    digest(
        lines.into_iter().map(|line| {
            serde_json::json!([line.depth, line.nodes, line.score, line.pv]).to_string()
        }),
    )
}

/// Of a human-style engine's likeliest moves.
pub(super) fn of_policy(policy: &[MoveProbability]) -> String {
    let rounded = |it: &MoveProbability| format!("{} {}", it.uci, (it.p / POLICY_STEP).round());
    digest(policy.iter().take(POLICY_MOVES).map(rounded))
}

fn digest(rows: impl Iterator<Item = String>) -> String {
    let hash = rows.fold(Sha256::new(), |hash, row| hash.chain_update(row).chain_update("\n"));
    format!("{:.16x}", hash.finalize())
}
