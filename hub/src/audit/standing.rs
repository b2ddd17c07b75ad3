//! How far a node is trusted, how often it is checked, and what a conviction costs.

use outpost_protocol::{Game, Line, Uci, link::Standing};
use serde::{Deserialize, Serialize};

use super::{Claim, Trace};
use crate::{
    directory::{NodeEntry, OperatorEntry},
    ids::{ConvictionId, NodeId, OperatorId},
    time::{DAY, Time},
};

/// An operator's third conviction bans all their nodes.
pub const STRIKES_TO_BAN: u32 = 3;

const PROBATION_REPLAYS: u64 = 10;
const MIN_SAMPLING_RATE: f64 = 0.06;

/// A node's record since its last conviction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    /// Pool results given.
    pub results: u64,
    /// Replays that agreed with it.
    pub passed: u64,
    /// When it was last connected.
    pub last_seen: Option<Time>,
}

impl Progress {
    /// The chance that its latest result is replayed.
    pub fn sampling_rate(&self) -> f64 {
        if self.passed < PROBATION_REPLAYS {
            return 1.0;
        }
        (PROBATION_REPLAYS as f64 / self.results.max(1) as f64).clamp(MIN_SAMPLING_RATE, 1.0)
    }
}

/// Where a node stands at `now`.
pub fn standing(
    node: &NodeEntry,
    owner: Option<&OperatorEntry>,
    progress: &Progress,
    now: Time,
) -> Standing {
    if node.banned || owner.is_some_and(OperatorEntry::is_banned) {
        Standing::Banned
    } else if node.suspended_until.is_some_and(|until| now < until) {
        Standing::Suspended
    } else if node.trusted || progress.passed >= PROBATION_REPLAYS {
        Standing::Good
    } else {
        Standing::Probation
    }
}

/// A node was found wrong by a trusted twin, twice.
#[derive(Debug, Clone)]
pub struct Conviction {
    /// What an administrator undoes it by.
    pub id: ConvictionId,
    /// The node.
    pub node: NodeId,
    /// Its owner, whose strike it is.
    pub operator: OperatorId,
    /// When.
    pub at: Time,
    /// Why.
    pub evidence: Evidence,
}

impl Conviction {
    /// When the node may rejoin the pool.
    pub fn suspended_until(&self) -> Time {
        self.at + DAY
    }
}

/// Enough for a node's owner to run the search again by hand. It is stored as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evidence {
    /// The engine's name and version.
    pub build: String,
    /// The position.
    pub game: Game,
    /// How many lines were asked for.
    pub multipv: u32,
    /// The first moves searched; all if empty.
    pub searchmoves: Vec<Uci>,
    /// What the node reported at the first difference; empty if it had stopped.
    pub claimed: Vec<Line>,
    /// What the trusted twin found there; empty if the search was over.
    pub replayed: Vec<Line>,
}

impl Evidence {
    pub(super) fn new(claim: &Claim, said: &Trace, truth: &Trace, index: usize) -> Self {
        let lines =
            |trace: &Trace| trace.blocks.get(index).map(|b| b.lines().to_vec()).unwrap_or_default();
        Self {
            build: claim.build.to_string(),
            game: claim.question.game.clone(),
            multipv: claim.question.multipv,
            searchmoves: claim.question.searchmoves.clone(),
            claimed: lines(said),
            replayed: lines(truth),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sampling_falls_from_everything_to_six_percent() {
        let rate = |results, passed| Progress { results, passed, last_seen: None }.sampling_rate();
        assert_eq!(
            [rate(10, 10), rate(40, 9), rate(40, 20), rate(5000, 300)],
            [1.0, 1.0, 0.25, 0.06]
        );
    }
}
