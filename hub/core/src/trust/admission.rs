//! The rules for who is in the pool, and with which engines.

use std::{hash::BuildHasher, time::Duration};

use outpost_protocol::link::{BuildVerdict, POOL_HASH_MB, PoolState, Standing};
use rustc_hash::FxBuildHasher;

use super::{
    exam::ExamOutcome,
    records::Records,
    twins::{Site, Twin, Twins},
};
use crate::{
    fleet::{ConnectedNode, EngineAdmission, Fleet, NodeAdmission, OfferedEngine},
    model::{ExamResult, MAX_DEPTH, NodeId, Time, millis},
};

/// How often a node's place in the pool is looked at for what time alone changes.
const REVIEW_EVERY: Duration = Duration::from_secs(1);

/// What the rules are applied to.
pub(super) struct AdmissionRules<'a> {
    pub fleet: &'a Fleet,
    pub records: &'a Records,
    pub twins: &'a Twins,
    pub now: Time,
}

impl AdmissionRules<'_> {
    /// What keeps the whole node out of the pool, if anything does.
    pub fn obstacle(&self, node: &ConnectedNode) -> Option<PoolState> {
        Some(match self.records.standing(&node.entry, self.now) {
            Standing::Banned => PoolState::Banned,
            Standing::Suspended => PoolState::Suspended,
            _ if !node.entry.pool || node.entry.pool_share == 0 => PoolState::OffOnHub,
            _ if node.offer.pool_pause.is_some() && node.pool_slots() == 0 => PoolState::Paused,
            _ if node.pool_slots() == 0 => PoolState::OffOnNode,
            _ if self.fleet.pause(node.id(), self.now).is_some() => PoolState::Unhealthy,
            _ => return None,
        })
    }

    pub fn admission(&self, node: &ConnectedNode) -> NodeAdmission {
        let admit = |engine: &OfferedEngine| EngineAdmission {
            verdict: self.verdict(node, engine),
            twin: self.examiner(node, engine).map(|twin| twin.engine.clone()),
            exam_nps: self.exam(node, engine).map(|exam| exam.nps),
            checkable_depth: match node.entry.trusted {
                true => MAX_DEPTH,
                false => self.twins.max_depth(&engine.build),
            },
        };
        NodeAdmission {
            standing: self.records.standing(&node.entry, self.now),
            in_pool: self.obstacle(node).is_none(),
            engines: node.engines.iter().map(admit).collect(),
            next_review: next_review(node.id(), self.now),
        }
    }

    /// The trusted engines of this hub.
    pub fn local_twins(&self) -> Twins {
        let mut twins = Twins::default();
        // An unhealthy trusted node stays listed: its pause is short, and searches can wait.
        let lends = |node: &_| matches!(self.obstacle(node), None | Some(PoolState::Unhealthy));
        for node in self.fleet.nodes().filter(|node| node.entry.trusted && lends(node)) {
            for engine in node.engines.iter().filter(|engine| takes_exact_jobs(node, engine)) {
                twins.add(Twin {
                    site: Site::Here(node.id()),
                    engine: engine.offer.clone(),
                    limits: node.offer.limits,
                    tested: self.exam(node, engine).map(|exam| (exam.result, exam.nps)),
                });
            }
        }
        twins
    }

    /// The exam that still speaks for one engine of a node.
    fn exam(&self, node: &ConnectedNode, engine: &OfferedEngine) -> Option<&ExamOutcome> {
        let outcome = self.records.exam(node.id(), engine.id())?;
        let examiner_is_here = match outcome.examiner {
            None => node.entry.trusted,
            Some(_) => self.examiner(node, engine).is_some(),
        };
        (examiner_is_here && outcome.covers(&engine.offer, self.now)).then_some(outcome)
    }

    /// The trusted engine that examined a volunteer's.
    fn examiner(&self, node: &ConnectedNode, engine: &OfferedEngine) -> Option<&Twin> {
        let outcome = self.records.exam(node.id(), engine.id()).filter(|_| !node.entry.trusted)?;
        let file = outcome.examiner.as_ref()?;
        self.twins.proven(&engine.build).find(|twin| twin.engine.fingerprint == *file)
    }

    fn verdict(&self, node: &ConnectedNode, engine: &OfferedEngine) -> BuildVerdict {
        let twins = self.twins.of(&engine.build);
        // Its style decides how a search is bounded and compared, so a volunteer may not choose it.
        let other_style = |twin: &Twin| twin.serves() && twin.engine.style != engine.offer.style;
        match self.exam(node, engine).map(|outcome| outcome.result) {
            _ if !takes_exact_jobs(node, engine) => BuildVerdict::PrivateOnly,
            _ if !node.entry.trusted && twins.iter().any(other_style) => BuildVerdict::Differs,
            Some(ExamResult::Passed) => BuildVerdict::Accepted,
            Some(ExamResult::Differs) => BuildVerdict::Differs,
            Some(ExamResult::Unrepeatable) => BuildVerdict::Unrepeatable,
            Some(ExamResult::Slow) => BuildVerdict::Slow,
            None if node.entry.trusted => BuildVerdict::Accepted,
            None if twins.iter().any(Twin::serves) => BuildVerdict::Checking,
            None if !twins.is_empty() => BuildVerdict::Unrepeatable,
            None if self.twins.serving().any(|(build, _)| build.engine == engine.build.engine) => {
                BuildVerdict::OtherVersion
            }
            None => BuildVerdict::NoTwin,
        }
    }
}

fn takes_exact_jobs(node: &ConnectedNode, engine: &OfferedEngine) -> bool {
    engine.offer.private_only.is_none() && node.offer.limits.max_hash_mb >= POOL_HASH_MB
}

/// Each node has its own moment in the period, so that no tick reviews them all.
fn next_review(id: NodeId, now: Time) -> Time {
    let period = millis(REVIEW_EVERY);
    Time(now.0 + period - (now.0 + FxBuildHasher.hash_one(id) % period) % period)
}
