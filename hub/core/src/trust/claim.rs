//! A node's result, as something to be checked.

use std::sync::Arc;

use outpost_protocol::link::{EngineOffer, NodeLimits};

use crate::{
    fleet::Run,
    model::{Bounds, Build, KeptResult, NodeId, Provenance, Question, Trace},
};

/// A search that ends with less than one part in this of its nodes reported is looked into.
const SHORT_OF_NODES: u64 = 4;

/// The iterations that a timed search may lose to a slower witness.
const MAX_WITNESS_LAG: usize = 2;

/// What a node says a question's iterations are.
#[derive(Debug, Clone)]
pub(crate) struct Claim {
    /// Who says so.
    pub node: NodeId,
    /// With which engine.
    pub build: Build,
    /// About what.
    pub question: Arc<Question>,
    /// The job's bounds.
    pub bounds: Bounds,
    /// The iterations. `ended` is false: what may follow them is for `shortfall` to say.
    pub trace: Trace,
    /// Whether the node said that the search was complete, not stopped or out of time.
    pub complete: bool,
}

/// How a replay, so far, bears on a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    Pending,
    Agrees,
    DiffersAt(usize),
}

impl From<&Run> for Claim {
    fn from(run: &Run) -> Self {
        let Run { id, build, question, bounds, trace, .. } = run;
        Self::new(id.node, build.clone(), question.clone(), *bounds, trace.clone())
    }
}

impl Claim {
    /// The claim made by a run within `bounds`.
    pub fn new(
        node: NodeId,
        build: Build,
        question: Arc<Question>,
        bounds: Bounds,
        trace: Trace,
    ) -> Self {
        let Trace { iterations, ended } = trace;
        Self {
            node,
            build,
            question,
            bounds,
            trace: Trace { iterations, ended: false },
            complete: ended,
        }
    }

    /// The claim that a kept result makes as the answer to a search within `asked`.
    pub fn of_kept(
        result: &KeptResult,
        question: Arc<Question>,
        asked: Bounds,
        human: bool,
    ) -> Self {
        let trace =
            Trace { iterations: result.iterations.clone(), ended: result.node_limit.is_some() };
        // A node limit is kept only where the run was allowed at least two more iterations.
        let allowed = (trace.depth() + 2).min(asked.depth.unwrap_or(u32::MAX));
        let bounds = Bounds { depth: (!human).then_some(allowed), movetime: None, ..asked };
        let Provenance { producer, build, .. } = &result.provenance;
        Self::new(producer.node, build.clone(), question, bounds, trace)
    }

    /// If the search stopped well before its bounds: how many further iterations an honest node
    /// could have had without reporting them. Under a node limit the last one is held back.
    fn shortfall(&self) -> Option<usize> {
        if !self.complete || self.trace.depth() >= self.bounds.depth? {
            return None;
        }
        match self.bounds.nodes {
            None => Some(0),
            Some(limit) => (self.trace.nodes() < limit / SHORT_OF_NODES).then_some(1),
        }
    }

    /// Whether it ended with no bound in sight, which only a replay can excuse.
    pub fn is_suspect(&self) -> bool {
        self.shortfall() == Some(0)
    }

    /// The bounds of a replay. Depth alone is used where possible, as only then is the last
    /// iteration sure to be reported.
    pub fn replay_bounds(&self) -> Bounds {
        let Some(limit) = self.bounds.depth else { return self.bounds };
        let beyond = self.shortfall().map_or(0, |unreported| unreported as u32 + 1);
        Bounds { depth: Some((self.trace.depth() + beyond).clamp(1, limit)), ..Bounds::default() }
    }

    /// Whether a node with these limits could run its question within `bounds` on `engine`.
    pub fn fits(&self, bounds: Bounds, engine: &EngineOffer, limits: &NodeLimits) -> bool {
        bounds.depth.is_none_or(|depth| depth <= limits.max_depth)
            && bounds.movetime.is_none_or(|movetime| movetime <= limits.max_movetime_ms)
            && bounds.nodes.zip(engine.max_nodes).is_none_or(|(nodes, most)| nodes <= most)
            && self.question.multipv <= limits.max_multipv
            && (engine.chess960 || !self.question.game.is_chess960())
    }

    /// Shortens a claim that the clock or a stop ended to what a witness reached in that time,
    /// unless the witness is far behind.
    pub(super) fn shorten_to(&mut self, witness: &Trace) {
        let (reached, claimed) = (witness.iterations.len(), self.trace.iterations.len());
        if !self.complete && reached > 0 && reached + MAX_WITNESS_LAG >= claimed {
            self.trace.iterations.truncate(reached);
        }
    }

    pub(super) fn compare(&self, replay: &Trace) -> Finding {
        if let Some(index) = self.trace.first_difference(replay) {
            return Finding::DiffersAt(index);
        }
        let claimed = self.trace.iterations.len();
        let Some(further) = replay.iterations.get(claimed..) else { return Finding::Pending };
        let Some(unreported) = self.shortfall() else { return Finding::Agrees };
        let affordable = self.bounds.nodes.map_or(u64::MAX, |limit| limit - limit / 10);
        if further.iter().any(|iteration| iteration.nodes() > affordable) {
            Finding::Agrees
        } else if further.len() > unreported {
            Finding::DiffersAt(claimed)
        } else if replay.ended {
            Finding::Agrees
        } else {
            Finding::Pending
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{claim, trace};

    fn bounds(depth: u32, nodes: Option<u64>) -> Bounds {
        Bounds { depth: Some(depth), nodes, movetime: None }
    }

    #[test]
    fn a_stopped_search_is_checked_as_far_as_it_went() {
        let claim = claim(trace(6, false), bounds(20, None));
        assert_eq!(claim.replay_bounds(), bounds(6, None));
        assert_eq!(claim.compare(&trace(5, false)), Finding::Pending);
        assert_eq!(claim.compare(&trace(6, false)), Finding::Agrees);
    }

    #[test]
    fn stopping_early_is_wrong_unless_the_twin_does_too() {
        let claim = claim(trace(6, true), bounds(20, None));
        assert!(claim.is_suspect());
        assert_eq!(claim.replay_bounds(), bounds(7, None));
        assert_eq!(claim.compare(&trace(6, false)), Finding::Pending);
        assert_eq!(claim.compare(&trace(6, true)), Finding::Agrees);
        assert_eq!(claim.compare(&trace(7, false)), Finding::DiffersAt(6));
    }

    #[test]
    fn under_a_node_limit_one_iteration_may_be_held_back() {
        let lazy = claim(trace(6, true), bounds(99, Some(1_000_000)));
        assert_eq!(lazy.compare(&trace(7, false)), Finding::Pending);
        assert_eq!(lazy.compare(&trace(8, true)), Finding::DiffersAt(6));

        let near_enough = claim(trace(6, true), bounds(99, Some(25_000)));
        assert_eq!(near_enough.replay_bounds(), bounds(6, None));

        let an_eighth = claim(trace(6, true), bounds(99, Some(8 * 6400)));
        assert_eq!(an_eighth.compare(&trace(8, true)), Finding::DiffersAt(6));

        let out_of_depth = claim(trace(6, true), bounds(7, Some(1_000_000)));
        assert_eq!(out_of_depth.compare(&trace(7, true)), Finding::Agrees);
    }
}
