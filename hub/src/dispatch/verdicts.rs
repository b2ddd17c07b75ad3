//! Acts on the end of a check: credit for a result that stood, a conviction for one that did not.

use serde::{Deserialize, Serialize};

use super::{
    AuditResult, Dispatcher, Fault, Observation,
    cache::{Audience, Entry},
    checks::{Check, CheckId, Purpose},
    node::Node,
    peer_message::Message,
};
use crate::{
    audit::{Case, Claim, Conviction, Evidence, Verdict, Witness},
    directory::Directory,
    ids::{ConvictionId, HubId, NodeId},
};

/// The engine whose replay gave a verdict.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Judge {
    pub node: NodeId,
    pub fingerprint: Option<String>,
    /// Its hub, if that is another.
    #[serde(skip)]
    pub hub: Option<HubId>,
}

impl Judge {
    pub fn at(self, hub: HubId) -> Self {
        Self { hub: Some(hub), ..self }
    }
}

impl Dispatcher {
    /// Ends a check, with a verdict or with none.
    pub(super) fn close_check(&mut self, id: CheckId, verdict: Option<(Verdict, Judge)>) {
        let Some(Check { case: Case { claim, .. }, purpose, referred_by, .. }) =
            self.discard_check(id)
        else {
            return;
        };
        if let Some((hub, theirs)) = referred_by {
            if matches!(verdict, Some((Verdict::Unrepeatable, _))) {
                self.expel_build(&claim.build);
            }
            return self.send(hub, Message::Ruling(theirs, verdict));
        }
        if purpose == Purpose::Exam {
            return self.mark_challenge(&claim, verdict);
        }
        let result = match verdict {
            None => AuditResult::Inconclusive,
            Some((Verdict::Confirmed(witness), judge)) => {
                self.uphold(&claim, (witness == Witness::Trusted).then_some(judge.node));
                AuditResult::Passed
            }
            Some((Verdict::Wrong(wrong), judge)) => {
                if wrong.iter().all(|(node, _)| *node != claim.node) {
                    self.uphold(&claim, Some(judge.node));
                }
                let result =
                    if wrong.is_empty() { AuditResult::Passed } else { AuditResult::Convicted };
                wrong.into_iter().for_each(|(node, evidence)| self.convict(node, evidence));
                result
            }
            Some((Verdict::Unrepeatable, _)) => {
                self.expel_build(&claim.build);
                AuditResult::Unrepeatable
            }
        };
        self.observe(Observation::Audit(result));
    }

    fn uphold(&mut self, claim: &Claim, trusted_judge: Option<NodeId>) {
        self.update_progress(claim.node, |progress| progress.passed += 1);
        if let Some(judge) = trusted_judge {
            let entry = Entry::new(judge, &claim.trace.blocks, claim.bounds, claim.complete);
            self.cache.insert(&claim.question, &claim.build, Audience::Everyone, entry);
        }
    }

    fn convict(&mut self, id: NodeId, evidence: Evidence) {
        self.cache.withdraw(id);
        let Some(entry) = self.current_entry(id) else { return };
        let serving_a_sentence = entry.suspended_until.is_some_and(|until| self.now < until);
        let Some(operator) = entry.operator.filter(|_| !serving_a_sentence) else { return };
        tracing::warn!(node = %id, "convicted: a trusted twin twice found another result");

        let conviction = Conviction {
            id: ConvictionId::random(&mut self.rng),
            node: id,
            operator,
            at: self.now,
            evidence,
        };
        let record = self.records.entry(id).or_default();
        record.unsaved_conviction = Some((entry.convictions + 1, conviction.suspended_until()));
        self.ledger.note(id, "node.convict", conviction.id.to_string());
        self.ledger.unsaved.convictions.push(conviction);
        self.disbelieve(id);
    }

    /// Acts on the convictions that other hubs have stored since `before`.
    pub(super) fn follow_convictions(&mut self, before: &Directory) {
        let convicted = self.directory.nodes.values().filter(|entry| {
            let ours = self.records.get(&entry.id).and_then(|record| record.unsaved_conviction);
            before.nodes.get(&entry.id).is_some_and(|old| old.convictions < entry.convictions)
                && ours.is_none_or(|(number, _)| number < entry.convictions)
        });
        for id in convicted.map(|entry| entry.id).collect::<Vec<_>>() {
            self.cache.withdraw(id);
            self.disbelieve(id);
        }
    }

    fn disbelieve(&mut self, id: NodeId) {
        // One bad spell is one strike, however many of its results were drawn.
        for check in self.records.entry(id).or_default().open_checks.clone() {
            self.discard_check(check);
        }
        self.update_progress(id, |progress| (progress.results, progress.passed) = (0, 0));
        for job in self.nodes.get(&id).map(Node::pool_jobs).unwrap_or_default() {
            self.fail(id, job, &Fault::Convicted);
        }
        self.review(id);
    }
}
