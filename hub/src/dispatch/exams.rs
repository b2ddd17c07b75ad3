//! Sets engines their challenges, one at a time, and records how they did.

use std::{collections::BTreeSet, sync::Arc};

use outpost_protocol::{
    EngineId,
    client::Style,
    link::{BuildVerdict, JobId},
};

use super::{
    Dispatcher,
    checks::{CheckId, Purpose},
    node::{Engine, Node},
    runs::{Assignment, Ending, Work},
    twins::Twin,
    verdicts::Judge,
};
use crate::{
    audit::{
        Bounds, Build, CHALLENGE_NODES, Case, Claim, Exam, ExamOutcome, ExamResult, Verdict,
        challenge,
    },
    ids::NodeId,
};

/// Every challenge is replayed on a trusted node, so a crowd of new nodes takes turns.
const MAX_EXAMS: usize = 16;

/// An engine's exam and where its current challenge is.
#[derive(Debug)]
pub(super) struct Sitting {
    exam: Exam,
    stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Due,
    Running(JobId),
    Checking(CheckId),
}

impl Node {
    /// An engine that is waiting for its next challenge.
    pub(super) fn challenge_due(&self) -> Option<&Engine> {
        self.engines
            .iter()
            .find(|engine| engine.sitting.as_ref().is_some_and(|s| s.stage == Stage::Due))
    }
}

impl Dispatcher {
    fn sitting(&mut self, node: NodeId, engine: &EngineId) -> Option<&mut Sitting> {
        self.nodes.get_mut(&node)?.engine_mut(engine)?.sitting.as_mut()
    }

    /// Starts the exams that a volunteer needs. Trusted engines take their repeat test only now
    /// that someone is to be judged by them, which spares a hub with no volunteers the work.
    pub(super) fn arrange_exams(&mut self, id: NodeId) {
        let Some(node) = self.nodes.get(&id).filter(|node| node.in_pool && !node.entry.trusted)
        else {
            return;
        };
        let mut candidates = Vec::new();
        for engine in &node.engines {
            if !matches!(engine.verdict, BuildVerdict::Checking | BuildVerdict::Accepted) {
                continue;
            }
            let has_judge = self.twins.proven(&engine.build).next().is_some();
            let own = (has_judge && engine.verdict == BuildVerdict::Checking).then_some(id);
            let nodes = self.due_for_repeat_test(&engine.build).into_iter().chain(own);
            candidates.extend(nodes.map(|node| (node, engine.offer.id.clone())));
        }
        for (node, engine) in candidates {
            self.begin_exam(node, &engine);
        }
    }

    /// Tests every trusted engine, since volunteers at other hubs may be waiting for it.
    pub(super) fn test_twins_for_peers(&mut self) {
        let untested = self.twins.all().filter(|(_, twin)| twin.tested.is_none());
        let builds = untested.filter(|_| self.peers.any()).map(|(build, _)| build.clone());
        for build in builds.collect::<BTreeSet<_>>() {
            for node in self.due_for_repeat_test(&build) {
                self.begin_exam(node, &build.engine);
            }
        }
    }

    /// One twin goes first, so that the rest are compared with it rather than with themselves.
    /// Among hubs, it is one of the hub with the lowest id.
    fn due_for_repeat_test(&self, build: &Build) -> Vec<NodeId> {
        let untested = || self.twins.of(build).iter().filter(|twin| twin.tested.is_none());
        let turns = if self.twins.proven(build).next().is_some() {
            usize::MAX
        } else {
            usize::from(untested().filter_map(Twin::hub).all(|hub| hub > self.peers.me))
        };
        let able = |id: &NodeId| self.nodes.get(id).is_some_and(|node| node.in_pool);
        untested().filter_map(Twin::node).filter(able).take(turns).collect()
    }

    fn begin_exam(&mut self, id: NodeId, engine: &EngineId) {
        let Some(node) = self.nodes.get_mut(&id) else { return };
        let trusted = node.entry.trusted;
        // A volunteer sits one exam at a time, so that it cannot take every place.
        let must_wait =
            self.exams_under_way >= MAX_EXAMS || node.engines.iter().any(|e| e.sitting.is_some());
        if let Some(engine) =
            node.engine_mut(engine).filter(|e| e.sitting.is_none() && (trusted || !must_wait))
        {
            engine.sitting = Some(Sitting { exam: Exam::new(trusted), stage: Stage::Due });
            self.exams_under_way += 1;
            self.freed.push_back(id);
        }
    }

    /// Calls off the exams of the engines that `affected` picks.
    pub(super) fn call_off_exams(&mut self, id: NodeId, affected: impl Fn(&Engine) -> bool) {
        let engines = self.nodes.get_mut(&id).into_iter().flat_map(|node| &mut node.engines);
        let sittings: Vec<_> =
            engines.filter(|e| affected(e)).filter_map(|e| e.sitting.take()).collect();
        for sitting in sittings {
            self.exams_under_way -= 1;
            match sitting.stage {
                Stage::Due => {}
                Stage::Running(job) => drop(self.end_run(id, job, Ending::Interrupted)),
                Stage::Checking(check) => drop(self.discard_check(check)),
            }
        }
    }

    pub(super) fn start_challenge(&mut self, id: NodeId, engine_id: &EngineId) {
        let Some(node) = self.nodes.get(&id) else { return };
        let Some(Engine { offer, build, .. }) = node.engine(engine_id) else { return };
        let judges = self.twins.of(build).iter().map(|twin| twin.limits.max_multipv);
        let max_multipv =
            judges.chain(offer.max_multipv).fold(node.offer.limits.max_multipv, u32::min);
        let assignment = Assignment {
            work: Work::Challenge,
            engine: engine_id.clone(),
            question: Arc::new(challenge(&mut self.rng, max_multipv)),
            bounds: Bounds {
                nodes: Some(offer.max_nodes.unwrap_or(u64::MAX).min(CHALLENGE_NODES)),
                ..Bounds::default()
            },
            tuning: None,
            pool: true,
            fresh: false,
        };
        if let Some(job) = self.start_run(id, assignment)
            && let Some(sitting) = self.sitting(id, engine_id)
        {
            sitting.stage = Stage::Running(job);
        }
    }

    pub(super) fn challenge_again(&mut self, node: NodeId, engine: &EngineId) {
        if let Some(sitting) = self.sitting(node, engine) {
            sitting.stage = Stage::Due;
            self.freed.push_back(node);
        }
    }

    pub(super) fn challenge_answered(&mut self, node: NodeId, job: JobId) {
        let Some(run) = self.end_run(node, job, Ending::Done) else { return };
        let check = self.open_check(Case::new(run.claim(node)), Purpose::Exam);
        if let Some(sitting) = self.sitting(node, &run.build.engine) {
            sitting.exam.answered(run.trace.nodes(), run.last_report.since(run.started));
            sitting.stage = Stage::Checking(check);
        }
    }

    /// Acts on the check of a challenge.
    pub(super) fn mark_challenge(&mut self, claim: &Claim, verdict: Option<(Verdict, Judge)>) {
        let (node, engine) = (claim.node, &claim.build.engine);
        let Some((verdict, judge)) = verdict else { return self.challenge_again(node, engine) };
        let result = match verdict {
            Verdict::Confirmed(_)
                if !self.sitting(node, engine).is_some_and(|s| s.exam.confirmed()) =>
            {
                return self.challenge_again(node, engine);
            }
            Verdict::Confirmed(_) => ExamResult::Passed,
            _ if judge.hub.is_none() && judge.node == node => ExamResult::Unrepeatable,
            Verdict::Wrong(_) => ExamResult::Differs,
            Verdict::Unrepeatable => {
                self.challenge_again(node, engine);
                return self.expel_build(&claim.build);
            }
        };
        self.record_exam(node, engine, result, judge.fingerprint);
        self.review_pool();
        self.review(node);
    }

    /// Takes a build out of the pool, since its trusted engine does not repeat.
    pub(super) fn expel_build(&mut self, build: &Build) {
        let nodes: Vec<_> = self.twins.of(build).iter().filter_map(Twin::node).collect();
        for &node in &nodes {
            self.record_exam(node, &build.engine, ExamResult::Unrepeatable, None);
        }
        self.review_pool();
        nodes.into_iter().for_each(|node| self.review(node));
    }

    fn record_exam(
        &mut self,
        id: NodeId,
        engine_id: &EngineId,
        mut result: ExamResult,
        examiner: Option<String>,
    ) {
        let Some(node) = self.nodes.get_mut(&id) else { return };
        let trusted = node.entry.trusted;
        let Some(engine) = node.engine_mut(engine_id) else { return };
        if let Some(Sitting { exam, .. }) = &engine.sitting {
            engine.nps = exam.nps();
            if result == ExamResult::Passed
                && !trusted
                && engine.offer.style == Style::Strength
                && exam.is_slow()
            {
                result = ExamResult::Slow;
            }
        }
        let outcome = ExamOutcome {
            build: engine.offer.build.clone(),
            fingerprint: engine.offer.fingerprint.clone(),
            examiner: examiner.filter(|_| !trusted),
            result,
            nps: engine.nps,
            at: self.now,
        };
        if result != ExamResult::Passed {
            tracing::info!(node = %id, engine = %engine_id, ?result, "an engine failed its challenges");
            self.ledger.note(id, "engine.refuse", format!("{}: {result:?}", engine.build));
        }
        self.ledger.unsaved.exams.insert((id, engine_id.clone()), outcome.clone());
        self.records.entry(id).or_default().exams.insert(engine_id.clone(), outcome);
        self.call_off_exams(id, |engine| engine.offer.id == *engine_id);
    }
}
