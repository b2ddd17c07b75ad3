//! From a claim to a verdict: a peer can raise a dispute, but only a trusted twin that gives the
//! same answer twice can say who was wrong.

use super::{
    claim::{Claim, Finding},
    conviction::Evidence,
};
use crate::model::{NodeId, Trace};

/// A claim and what its replays have shown so far.
#[derive(Debug, Clone)]
pub(crate) struct Case {
    /// What is being checked.
    pub claim: Claim,
    /// A peer's replay that disagreed.
    pub dissent: Option<(NodeId, Trace)>,
    /// The first trusted replay, once someone is known to be wrong.
    pub ruling: Option<Trace>,
}

/// Who ran a replay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Witness {
    /// A volunteer in good standing.
    Peer(NodeId),
    /// A trusted twin.
    Trusted,
}

/// What a case needs next.
#[derive(Debug, PartialEq)]
pub(crate) enum CaseStep {
    /// More iterations from this replay.
    Continue,
    /// Another replay, on a trusted twin.
    Escalate,
    /// Nothing.
    Decided(Verdict),
}

/// How a case ends.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Verdict {
    /// The replay agreed.
    Confirmed(Witness),
    /// These nodes were wrong: the claimant, the peer who disputed it, or both.
    Wrong(Vec<(NodeId, Evidence)>),
    /// The trusted twin disagreed with itself, so nobody can be blamed.
    Unrepeatable,
}

impl Case {
    /// A case with no replay yet.
    pub fn new(claim: Claim) -> Self {
        Self { claim, dissent: None, ruling: None }
    }

    /// Whether some replay has disagreed.
    pub fn is_disputed(&self) -> bool {
        self.dissent.is_some() || self.ruling.is_some()
    }

    /// Whether the next replay is the second opinion, which needs a new process.
    pub fn needs_fresh_process(&self) -> bool {
        self.ruling.is_some()
    }

    /// Weighs all that the current replay has reported.
    pub fn hear(&mut self, witness: Witness, replay: &Trace) -> CaseStep {
        if let Some(ruling) = &self.ruling {
            return self.confirm(ruling, replay);
        }
        match (self.claim.compare(replay), witness) {
            (Finding::Pending, _) => CaseStep::Continue,
            (Finding::Agrees, _) if self.dissent.is_none() => {
                CaseStep::Decided(Verdict::Confirmed(witness))
            }
            (_, Witness::Peer(peer)) => {
                self.dissent = Some((peer, replay.clone()));
                CaseStep::Escalate
            }
            (_, Witness::Trusted) => {
                self.ruling = Some(replay.clone());
                CaseStep::Escalate
            }
        }
    }

    fn confirm(&self, ruling: &Trace, replay: &Trace) -> CaseStep {
        if ruling.first_difference(replay).is_some() {
            return CaseStep::Decided(Verdict::Unrepeatable);
        }
        if replay.iterations.len() < ruling.iterations.len() || (ruling.ended && !replay.ended) {
            return CaseStep::Continue;
        }
        let claim = &self.claim;
        let mut wrong = Vec::new();
        if let Finding::DiffersAt(index) = claim.compare(ruling) {
            wrong.push((claim.node, Evidence::new(claim, &claim.trace, ruling, index)));
        }
        if let Some((peer, said)) = &self.dissent
            && let Some(index) = said.first_difference(ruling)
        {
            wrong.push((*peer, Evidence::new(claim, said, ruling, index)));
        }
        CaseStep::Decided(Verdict::Wrong(wrong))
    }
}

#[cfg(test)]
mod tests {
    use outpost_protocol::Score;

    use super::*;
    use crate::{
        model::Bounds,
        testing::{claim, edited, node, trace},
    };

    fn lie(cp: i32) -> Trace {
        let mut trace = trace(4, true);
        trace.iterations[2] = edited(&trace.iterations[2], |line| line.score = Score::Cp(cp));
        trace
    }

    /// Who is found wrong when a peer disputes `said` and the trusted twin tells the truth twice.
    fn blamed(said: Trace, peer_said: &Trace) -> Vec<NodeId> {
        let mut case = Case::new(claim(said, Bounds { depth: Some(4), ..Bounds::default() }));
        assert_eq!(case.hear(Witness::Peer(node('p')), peer_said), CaseStep::Escalate);
        assert!(!case.needs_fresh_process());
        assert_eq!(case.hear(Witness::Trusted, &trace(4, true)), CaseStep::Escalate);
        assert!(case.needs_fresh_process());
        assert_eq!(case.hear(Witness::Trusted, &trace(3, false)), CaseStep::Continue);
        match case.hear(Witness::Trusted, &trace(4, true)) {
            CaseStep::Decided(Verdict::Wrong(wrong)) => {
                wrong.into_iter().map(|(node, _)| node).collect()
            }
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn whoever_was_wrong_is_blamed() {
        assert_eq!(blamed(lie(50), &trace(4, true)), [node('c')]);
        assert_eq!(blamed(trace(4, true), &lie(50)), [node('p')]);
        assert_eq!(blamed(trace(4, true), &trace(2, true)), [node('p')]);
        assert_eq!(blamed(lie(50), &lie(60)), [node('c'), node('p')]);
    }

    #[test]
    fn a_twin_that_contradicts_itself_convicts_nobody() {
        let mut case = Case::new(claim(lie(50), Bounds { depth: Some(4), ..Bounds::default() }));
        assert_eq!(case.hear(Witness::Trusted, &trace(3, false)), CaseStep::Escalate);
        assert_eq!(case.hear(Witness::Trusted, &lie(60)), CaseStep::Decided(Verdict::Unrepeatable));
    }
}
