//! How far a node is trusted, and how often it is checked.

use outpost_protocol::link::Standing;

use crate::model::{NodeEntry, OperatorEntry, Time};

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
