//! Sets engines their challenges, one at a time.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use outpost_protocol::{EngineId, link::BuildVerdict};
use rand::Rng;

use super::{
    check::{CheckPurpose, Inquiry},
    claim::Claim,
    context::TrustContext,
    exam::{CHALLENGE_NODES, Exam, challenge},
    twins::{Twin, Twins},
};
use crate::{
    fleet::{Assignment, ConnectedNode, EndedRun, Fleet, OfferedEngine, RunEnd, RunId, Work},
    model::{Bounds, Build, CheckId, HubId, NodeId, Time},
};

/// Every answer is replayed on a trusted node, so those of a crowd of new nodes take turns. A node
/// holds a place only once it has answered, and so cannot keep one by stalling.
const MAX_ANSWERS_IN_CHECK: usize = 16;

/// Where an exam's current challenge is.
#[derive(Debug)]
enum ChallengeStage {
    Due,
    Running(RunId),
    Answered(Box<Claim>, Time),
    Checking(CheckId),
}

#[derive(Debug)]
struct ExamInProgress {
    exam: Exam,
    trusted: bool,
    stage: ChallengeStage,
}

#[derive(Debug)]
pub(super) struct Exams {
    /// This hub.
    me: HubId,
    in_progress: BTreeMap<(NodeId, EngineId), ExamInProgress>,
    /// Whether an answer may be waiting for its check.
    has_answers: bool,
}

impl Exams {
    pub fn new(me: HubId) -> Self {
        Self { me, in_progress: BTreeMap::new(), has_answers: false }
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
            exam.is_some_and(|exam| matches!(exam.stage, ChallengeStage::Due))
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
            candidates.extend(nodes.chain(own).map(|node| (node, engine.build.clone())));
        }
        candidates.into_iter().for_each(|(node, build)| self.begin(fleet, node, &build));
    }

    /// Tests every trusted engine, whether or not a volunteer here is waiting for it.
    pub fn test_all_twins(&mut self, fleet: &mut Fleet, twins: &Twins) {
        let untested = twins.all().filter(|(_, twin)| twin.tested.is_none());
        for build in untested.map(|(build, _)| build).collect::<BTreeSet<_>>() {
            for node in self.due_for_repeat_test(fleet, twins, build) {
                self.begin(fleet, node, build);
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

    fn begin(&mut self, fleet: &mut Fleet, id: NodeId, build: &Build) {
        let Some((node, engine)) = fleet.node(id).zip(fleet.engine_id(id, build)) else { return };
        let trusted = node.entry.trusted;
        // A volunteer takes one exam at a time, so that it cannot take every place.
        let must_wait = node.engines.iter().any(|engine| self.get(id, engine.id()).is_some());
        if self.get(id, &engine).is_none() && (trusted || !must_wait) {
            let exam =
                ExamInProgress { exam: Exam::new(trusted), trusted, stage: ChallengeStage::Due };
            self.in_progress.insert((id, engine), exam);
            fleet.offer_slots(id);
        }
    }

    /// Calls off a node's exams, for the engines that `affected` picks.
    pub fn call_off(
        &mut self,
        cx: &mut TrustContext<'_>,
        id: NodeId,
        affected: impl Fn(&Fleet, &EngineId) -> bool,
    ) {
        let picked = |(node, engine): &_, _: &mut _| *node == id && affected(cx.fleet, engine);
        for (_, exam) in self.in_progress.extract_if(.., picked).collect::<Vec<_>>() {
            match exam.stage {
                ChallengeStage::Due | ChallengeStage::Answered(..) => {}
                ChallengeStage::Running(run) => cx.fleet.end(run, RunEnd::Interrupted, cx.now),
                ChallengeStage::Checking(check) => drop(cx.checks.discard(cx.fleet, check, cx.now)),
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

    /// Notes an answer, or has the challenge set again if there was none.
    pub fn on_challenge_ended(&mut self, fleet: &mut Fleet, ended: &EndedRun) {
        let run = &ended.run;
        let Some(engine) = fleet.engine_id(run.id.node, &run.build) else { return };
        let exam = self.in_progress.get_mut(&(run.id.node, engine.clone()));
        let is_its = |it: &&mut ExamInProgress| matches!(it.stage, ChallengeStage::Running(id) if id == run.id);
        let Some(exam) = exam.filter(is_its) else { return };
        if !matches!(ended.end, RunEnd::Done(..)) {
            return self.set_next_challenge(fleet, run.id.node, &engine);
        }
        exam.exam.answered(run.trace.nodes(), run.time_searched());
        exam.stage = ChallengeStage::Answered(Box::new(run.into()), run.last_report);
        self.has_answers = true;
    }

    /// Has answers checked while there is room: those of trusted engines, then of the exams that
    /// are nearest their end, then the oldest.
    pub fn check_answers(&mut self, cx: &mut TrustContext<'_>) {
        if !self.has_answers {
            return;
        }
        let is_checking = |it: &&ExamInProgress| matches!(it.stage, ChallengeStage::Checking(_));
        let mut checking = self.in_progress.values().filter(is_checking).count();
        let mut answered = Vec::new();
        for exam in self.in_progress.values_mut() {
            if let ChallengeStage::Answered(_, at) = exam.stage {
                answered.push(((!exam.trusted, exam.exam.unconfirmed(), at), exam));
            }
        }
        answered.sort_by_key(|&(turn, _)| turn);
        self.has_answers = false;
        for (_, exam) in answered {
            let ChallengeStage::Answered(claim, _) = &exam.stage else { continue };
            if checking >= MAX_ANSWERS_IN_CHECK && !exam.trusted {
                self.has_answers = true;
                return;
            }
            let inquiry = Inquiry::new(Claim::clone(claim), CheckPurpose::Exam);
            exam.stage = ChallengeStage::Checking(cx.checks.open(inquiry, None, None, cx.now));
            checking += 1;
        }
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
