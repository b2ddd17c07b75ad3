//! Sets engines their challenges, one at a time.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use outpost_protocol::{EngineId, link::BuildVerdict};
use rand::Rng;

use super::{
    check::{CheckPurpose, Inquiry},
    checks::Checks,
    claim::Claim,
    exam::{CHALLENGE_NODES, Exam, challenge},
    twins::{Twin, Twins},
};
use crate::{
    fleet::{Assignment, ConnectedNode, EndedRun, Fleet, OfferedEngine, RunEnd, RunId, Work},
    model::{Bounds, Build, CheckId, HubId, NodeId, Time},
};

/// Every challenge is replayed on a trusted node, so a crowd of new nodes takes turns.
const MAX_EXAMS: usize = 16;

/// Where an exam's current challenge is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ChallengeStage {
    Due,
    Running(RunId),
    Checking(CheckId),
}

#[derive(Debug)]
struct ExamInProgress {
    exam: Exam,
    stage: ChallengeStage,
}

#[derive(Debug)]
pub(super) struct Exams {
    /// This hub.
    me: HubId,
    in_progress: BTreeMap<(NodeId, EngineId), ExamInProgress>,
}

impl Exams {
    pub fn new(me: HubId) -> Self {
        Self { me, in_progress: BTreeMap::new() }
    }

    pub fn any(&self) -> bool {
        !self.in_progress.is_empty()
    }

    pub fn get(&self, node: NodeId, engine: &EngineId) -> Option<&Exam> {
        self.in_progress.get(&(node, engine.clone())).map(|it| &it.exam)
    }

    /// An engine of `node` that is waiting for its next challenge.
    pub fn due<'a>(&self, node: &'a ConnectedNode) -> Option<&'a OfferedEngine> {
        node.engines.iter().find(|engine| {
            let exam = self.in_progress.get(&(node.id(), engine.id().clone()));
            exam.is_some_and(|exam| exam.stage == ChallengeStage::Due)
        })
    }

    /// Starts the exams that a volunteer needs. Trusted engines take their repeat test only now
    /// that someone is to be judged by them, which spares a hub with no volunteers the work.
    pub fn arrange(&mut self, fleet: &mut Fleet, twins: &Twins, id: NodeId) {
        let node = fleet.node(id).filter(|node| node.in_pool && !node.entry.trusted);
        let mut candidates = Vec::new();
        for engine in node.iter().flat_map(|node| &node.engines).filter(|it| is_examinable(it)) {
            let has_judge = twins.proven(&engine.build).next().is_some();
            let own = (has_judge && engine.verdict == BuildVerdict::Checking).then_some(id);
            let nodes = self.due_for_repeat_test(fleet, twins, &engine.build).into_iter();
            candidates.extend(nodes.chain(own).map(|node| (node, engine.id().clone())));
        }
        candidates.into_iter().for_each(|(node, engine)| self.begin(fleet, node, engine));
    }

    /// Tests every trusted engine, whether or not a volunteer here is waiting for it.
    pub fn test_all_twins(&mut self, fleet: &mut Fleet, twins: &Twins) {
        let untested = twins.all().filter(|(_, twin)| twin.tested.is_none());
        for build in untested.map(|(build, _)| build).collect::<BTreeSet<_>>() {
            for node in self.due_for_repeat_test(fleet, twins, build) {
                self.begin(fleet, node, build.engine.clone());
            }
        }
    }

    /// One twin goes first, so that the rest are compared with it rather than with themselves.
    /// Among hubs, it is one of the hub with the lowest id.
    fn due_for_repeat_test(&self, fleet: &Fleet, twins: &Twins, build: &Build) -> Vec<NodeId> {
        let untested = || twins.of(build).iter().filter(|twin| twin.tested.is_none());
        let turns = match twins.proven(build).next() {
            Some(_) => usize::MAX,
            None => usize::from(untested().filter_map(Twin::hub).all(|hub| hub > self.me)),
        };
        let able = |&id: &NodeId| fleet.node(id).is_some_and(|node| node.in_pool);
        untested().filter_map(Twin::node).filter(able).take(turns).collect()
    }

    fn begin(&mut self, fleet: &mut Fleet, id: NodeId, engine: EngineId) {
        let Some(node) = fleet.node(id).filter(|node| node.engine(&engine).is_some()) else {
            return;
        };
        let trusted = node.entry.trusted;
        // A volunteer takes one exam at a time, so that it cannot take every place.
        let must_wait = self.in_progress.len() >= MAX_EXAMS
            || node.engines.iter().any(|engine| self.get(id, engine.id()).is_some());
        if self.get(id, &engine).is_none() && (trusted || !must_wait) {
            let exam = ExamInProgress { exam: Exam::new(trusted), stage: ChallengeStage::Due };
            self.in_progress.insert((id, engine), exam);
            fleet.offer_slots(id);
        }
    }

    /// Calls off a node's exams, for the engines that `affected` picks.
    pub fn call_off(
        &mut self,
        fleet: &mut Fleet,
        checks: &mut Checks,
        id: NodeId,
        affected: impl Fn(&Fleet, &EngineId) -> bool,
        now: Time,
    ) {
        let picked = |(node, engine): &_, _: &mut _| *node == id && affected(fleet, engine);
        for (_, exam) in self.in_progress.extract_if(.., picked).collect::<Vec<_>>() {
            match exam.stage {
                ChallengeStage::Due => {}
                ChallengeStage::Running(run) => fleet.end(run, RunEnd::Interrupted, now),
                ChallengeStage::Checking(check) => drop(checks.discard(fleet, check, now)),
            }
        }
    }

    pub fn start_challenge(
        &mut self,
        fleet: &mut Fleet,
        twins: &Twins,
        (id, engine): (NodeId, EngineId),
        rng: &mut impl Rng,
        now: Time,
    ) {
        let Some(node) = fleet.node(id) else { return };
        let Some(OfferedEngine { offer, build, .. }) = node.engine(&engine) else { return };
        let judges = twins.of(build).iter().map(|twin| twin.limits.max_multipv);
        let max_multipv =
            judges.chain(offer.max_multipv).fold(node.offer.limits.max_multipv, u32::min);
        let question = Arc::new(challenge(rng, max_multipv));
        let nodes = Some(offer.max_nodes.unwrap_or(u64::MAX).min(CHALLENGE_NODES));
        let bounds = Bounds { nodes, ..Bounds::default() };
        let assignment = Assignment::exact(Work::Challenge, engine.clone(), question, bounds);
        if let Some(run) = fleet.start(id, assignment, now)
            && let Some(exam) = self.in_progress.get_mut(&(id, engine))
        {
            exam.stage = ChallengeStage::Running(run);
        }
    }

    /// Has an answer checked, or the challenge set again if there was none.
    pub fn on_challenge_ended(
        &mut self,
        fleet: &mut Fleet,
        checks: &mut Checks,
        ended: &EndedRun,
        now: Time,
    ) {
        let run = &ended.run;
        let exam = self.in_progress.get_mut(&(run.id.node, run.build.engine.clone()));
        let Some(exam) = exam.filter(|it| it.stage == ChallengeStage::Running(run.id)) else {
            return;
        };
        if !matches!(ended.end, RunEnd::Done(..)) {
            return self.set_next_challenge(fleet, run.id.node, &run.build.engine);
        }
        exam.exam.answered(run.trace.nodes(), run.time_searched());
        let inquiry = Inquiry::new(Claim::from(run), CheckPurpose::Exam);
        exam.stage = ChallengeStage::Checking(checks.open(inquiry, ended.owner, None, now));
    }

    /// Counts an answer that its replay agreed with; true if it was the last.
    pub fn count_confirmed(&mut self, node: NodeId, engine: &EngineId) -> bool {
        self.in_progress.get_mut(&(node, engine.clone())).is_some_and(|it| it.exam.confirmed())
    }

    pub fn set_next_challenge(&mut self, fleet: &mut Fleet, node: NodeId, engine: &EngineId) {
        if let Some(exam) = self.in_progress.get_mut(&(node, engine.clone())) {
            exam.stage = ChallengeStage::Due;
            fleet.offer_slots(node);
        }
    }
}

/// Whether the pool takes `engine`, or may come to.
pub(super) fn is_examinable(engine: &OfferedEngine) -> bool {
    matches!(engine.verdict, BuildVerdict::Checking | BuildVerdict::Accepted)
}
