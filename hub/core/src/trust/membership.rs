//! Keeps every connected node's place in the pool current.

use outpost_protocol::{client::Style, link::PoolState};

use super::{
    admission::AdmissionRules,
    assessment::{Assessment, StatusWording},
    case::Verdict,
    check::Ruling,
    claim::Claim,
    context::{TrustContext, TrustEvent},
    exam::ExamOutcome,
    exams::{Exams, is_examinable},
    peer_twins::PeerTwins,
    records::Records,
    twins::{Twin, Twins},
};
use crate::{
    fleet::{ConnectedNode, Fleet, RunEnd},
    model::{Build, ExamResult, HubId, Incident, NodeId},
};

#[derive(Debug)]
pub(super) struct PoolMembers {
    pub records: Records,
    pub twins: Twins,
    pub peer_twins: PeerTwins,
    pub exams: Exams,
    wording: StatusWording,
}

impl PoolMembers {
    pub fn new(hub: HubId, records: Records, wording: StatusWording) -> Self {
        let (twins, peer_twins) = Default::default();
        Self { records, twins, peer_twins, exams: Exams::new(hub), wording }
    }

    fn rules<'a>(&'a self, cx: &'a TrustContext<'_>) -> AdmissionRules<'a> {
        AdmissionRules { fleet: cx.fleet, records: &self.records, twins: &self.twins, now: cx.now }
    }

    /// Lists the trusted engines again; if they have changed, so may everyone's place.
    pub fn list_twins(&mut self, cx: &mut TrustContext<'_>) {
        let mut twins = self.rules(cx).local_twins();
        self.peer_twins.add_to(&mut twins, cx.fleet, cx.now);
        if twins == self.twins {
            return;
        }
        // A trusted node is judged by no other, and is told only which builds the pool takes.
        let builds_changed = twins.taken().ne(self.twins.taken());
        self.twins = twins;
        self.review_where(cx, |node| builds_changed || !node.entry.trusted);
        cx.checks.reroute(&self.twins);
        if cx.checks.any_waiting() {
            self.twins
                .all()
                .filter_map(|(_, it)| it.node())
                .for_each(|id| cx.fleet.offer_slots(id));
        }
        cx.events.push_back(TrustEvent::TwinsChanged);
    }

    pub fn review_where(
        &mut self,
        cx: &mut TrustContext<'_>,
        due: impl Fn(&ConnectedNode) -> bool,
    ) {
        let ids: Vec<_> = cx.fleet.nodes().filter(|it| due(it)).map(ConnectedNode::id).collect();
        ids.into_iter().for_each(|id| self.review(cx, id));
    }

    /// Works out a node's place in the pool, and tells it if that has changed.
    pub fn review(&mut self, cx: &mut TrustContext<'_>, id: NodeId) {
        let Some(entry) = self.records.entry(id) else { return cx.fleet.disconnect(id, cx.now) };
        cx.fleet.set_entry(entry);
        let (Some(node), rules) = (cx.fleet.node(id), self.rules(cx)) else { return };
        let (obstacle, admission) = (rules.obstacle(node), rules.admission(node));
        cx.fleet.admit(id, admission);

        self.exams.call_off(cx, id, |fleet: &Fleet, engine| {
            let engine = fleet.node(id).and_then(|node| node.engine(engine));
            obstacle.is_some() || !engine.is_some_and(is_examinable)
        });
        // A node that pauses by itself hands back what it must.
        if let Some(PoolState::Banned | PoolState::Suspended | PoolState::OffOnHub) = obstacle {
            cx.fleet.end_all(id, |run| run.pool, &RunEnd::Interrupted, cx.now);
        }
        self.exams.arrange(cx.fleet, &self.twins, id);
        self.records.mark_still_connected(id, cx.now);

        let (Some(node), pause) = (cx.fleet.node(id), cx.fleet.pause(id, cx.now)) else { return };
        let builds = self.twins.pool_builds(cx.fleet, cx.now);
        let status = (self.wording)(&Assessment::new(node, obstacle, pause, builds, cx.now));
        cx.fleet.tell_status(id, status);
    }

    /// Acts on the check of a challenge.
    pub fn mark_challenge(&mut self, cx: &mut TrustContext<'_>, claim: &Claim, it: Option<Ruling>) {
        let Some(engine) = &cx.fleet.engine_id(claim.node, &claim.build) else { return };
        let node = claim.node;
        let Some(Ruling { verdict, judge }) = it else {
            return self.exams.set_next_challenge(cx.fleet, node, engine);
        };
        let result = match verdict {
            Verdict::Confirmed(_) if self.exams.count_confirmed(node, engine) => ExamResult::Passed,
            Verdict::Confirmed(_) => return self.exams.set_next_challenge(cx.fleet, node, engine),
            _ if judge.hub.is_none() && judge.node == node => ExamResult::Unrepeatable,
            Verdict::Wrong(_) => ExamResult::Differs,
            Verdict::Unrepeatable => {
                self.exams.set_next_challenge(cx.fleet, node, engine);
                return self.expel_build(cx, &claim.build);
            }
        };
        self.finish_exam(cx, node, &claim.build, result, judge.fingerprint);
        self.list_twins(cx);
        self.review(cx, node);
    }

    /// Takes a build out of the pool, since its trusted engine does not repeat.
    pub fn expel_build(&mut self, cx: &mut TrustContext<'_>, build: &Build) {
        let nodes: Vec<_> = self.twins.of(build).iter().filter_map(Twin::node).collect();
        for &node in &nodes {
            self.finish_exam(cx, node, build, ExamResult::Unrepeatable, None);
        }
        self.list_twins(cx);
        nodes.into_iter().for_each(|node| self.review(cx, node));
    }

    fn finish_exam(
        &mut self,
        cx: &mut TrustContext<'_>,
        id: NodeId,
        build: &Build,
        mut result: ExamResult,
        examiner: Option<String>,
    ) {
        let Some(node) = cx.fleet.node(id) else { return };
        let Some(engine) = node.engine_of(build) else { return };
        let engine_id = &engine.id().clone();
        let (exam, volunteer) = (self.exams.get(id, engine_id), !node.entry.trusted);
        let must_be_fast = volunteer && engine.offer.style == Style::Strength;
        if result == ExamResult::Passed && must_be_fast && exam.is_some_and(|it| it.is_slow()) {
            result = ExamResult::Slow;
        }
        if result != ExamResult::Passed {
            let incident = Incident::FailedExam(engine.build.clone(), result);
            cx.events.push_back(TrustEvent::Incident(id, incident));
        }
        let outcome = ExamOutcome {
            build: engine.offer.build.clone(),
            fingerprint: engine.offer.fingerprint.clone(),
            examiner: examiner.filter(|_| volunteer),
            result,
            nps: exam.map_or(engine.nps, |exam| exam.nps()),
            at: cx.now,
        };
        cx.fleet.set_speed(id, build, outcome.nps);
        self.records.add_exam(id, engine_id, outcome);
        self.exams.call_off(cx, id, |_, engine| engine == engine_id);
    }
}
