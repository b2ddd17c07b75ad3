//! Who is believed: which nodes and engines are in the pool, and what happens to one that lies.
//!
//! A one-thread search from a cleared hash repeats exactly, so a result is checked by running it
//! again on a twin engine and comparing every iteration.

mod admission;
mod assessment;
mod case;
mod check;
mod check_queue;
mod checks;
mod claim;
mod conviction;
mod exam;
mod exams;
mod peer_twins;
mod records;
mod standing;
#[cfg(test)]
mod tests;
mod twins;

use std::{collections::VecDeque, sync::Arc};

use outpost_protocol::{
    EngineId,
    client::Style,
    link::{PoolState, Standing},
};
use rand::{Rng, SeedableRng, rngs::StdRng};

use self::{
    admission::AdmissionRules,
    checks::{Checks, ClosedCheck},
    exams::{Exams, is_examinable},
    peer_twins::PeerTwins,
    records::Records,
};
pub use self::{
    assessment::{Assessment, EngineAssessment, StatusWording},
    conviction::{Conviction, Evidence},
    exam::ExamOutcome,
    standing::{Progress, standing},
};
pub(crate) use self::{
    case::{Case, Verdict, Witness},
    check::{CaseMessage, CheckPurpose, Inquiry, Judge, Ruling},
    check_queue::{Urgency, WaitingCheck},
    claim::Claim,
    records::RecordBatch,
    twins::{Site, Twin, Twins},
};
use crate::{
    fleet::{ConnectedNode, EndedRun, Fleet, OfferedEngine, RunEnd, RunId, Work},
    model::{
        AuditResult, Build, CheckId, ConvictionId, Directory, ExamResult, HubId, Incident,
        NodeEntry, NodeId, RunFault, SlotDemand, Time,
    },
};

#[derive(Debug)]
pub(crate) enum TrustEvent {
    /// The pool's trusted engines are not what they were.
    TwinsChanged,
    /// This trusted node found the same as the claim.
    ClaimUpheld(Box<Claim>, NodeId),
    /// A node gave a false result.
    FoundWrong(NodeId),
    Audited(AuditResult),
    Incident(NodeId, Incident),
    TellPeer(HubId, CaseMessage),
}

#[derive(Debug)]
pub(crate) struct Trust {
    records: Records,
    twins: Twins,
    peer_twins: PeerTwins,
    checks: Checks,
    exams: Exams,
    rng: StdRng,
    wording: StatusWording,
    events: VecDeque<TrustEvent>,
}

/// What other components may ask.
impl Trust {
    pub fn twins(&self) -> &Twins {
        &self.twins
    }

    /// A node's entry, with any conviction that is not stored yet.
    pub fn entry(&self, id: NodeId) -> Option<NodeEntry> {
        self.records.entry(id)
    }

    pub fn standing(&self, id: NodeId, now: Time) -> Option<Standing> {
        Some(self.records.standing(&self.entry(id)?, now))
    }

    pub fn open_checks(&self) -> usize {
        self.checks.len()
    }

    /// Whether a check or an exam could want a slot.
    pub fn wants_slots(&self) -> bool {
        self.checks.any_waiting() || self.exams.any()
    }

    pub fn is_undisputed(&self, check: CheckId) -> bool {
        self.checks.is_undisputed(check)
    }

    /// An engine of `node` that is waiting for its next challenge.
    pub fn challenge_due<'a>(&self, node: &'a ConnectedNode) -> Option<&'a OfferedEngine> {
        self.exams.due(node)
    }

    /// The next waiting check that `node` could replay with a `usable` engine.
    pub fn next_check(
        &self,
        node: &ConnectedNode,
        usable: impl Fn(&OfferedEngine) -> bool,
    ) -> Option<WaitingCheck> {
        self.checks.next_for(node, &self.twins, usable)
    }
}

/// What it reacts to.
impl Trust {
    pub fn new(
        hub: HubId,
        directory: Arc<Directory>,
        wording: StatusWording,
        seed: [u8; 32],
    ) -> Self {
        Self {
            records: Records::new(directory),
            twins: Twins::default(),
            peer_twins: PeerTwins::default(),
            checks: Checks::default(),
            exams: Exams::new(hub),
            rng: StdRng::from_seed(seed),
            wording,
            events: VecDeque::new(),
        }
    }

    pub fn next_event(&mut self) -> Option<TrustEvent> {
        let message = self.checks.next_message();
        message.map(|(hub, it)| TrustEvent::TellPeer(hub, it)).or_else(|| self.events.pop_front())
    }

    pub fn remember(&mut self, stored: RecordBatch) {
        self.records.remember(stored);
    }

    pub fn take_unsaved(&mut self) -> RecordBatch {
        self.records.take_unsaved()
    }

    pub fn set_directory(&mut self, fleet: &mut Fleet, directory: Arc<Directory>, now: Time) {
        for convicted in self.records.set_directory(directory) {
            self.events.push_back(TrustEvent::FoundWrong(convicted));
            self.suspend(fleet, convicted, now);
        }
        self.review_where(fleet, |_| true, now);
        self.list_twins(fleet, now);
    }

    pub fn on_node_connected(&mut self, fleet: &mut Fleet, id: NodeId, now: Time) {
        self.records.mark_seen(id, now);
        fleet.hold(id, self.checks.holds_back(id), now);
    }

    pub fn on_node_changed(&mut self, fleet: &mut Fleet, id: NodeId, now: Time) {
        if fleet.node(id).is_some_and(|node| node.entry.trusted) {
            self.list_twins(fleet, now);
        }
        self.review(fleet, id, now);
    }

    pub fn on_engine_withdrawn(&mut self, fleet: &mut Fleet, id: NodeId, it: &EngineId, now: Time) {
        self.exams.call_off(fleet, &mut self.checks, id, |_, engine| engine == it, now);
    }

    pub fn on_node_left(&mut self, fleet: &mut Fleet, id: NodeId, trusted: bool, now: Time) {
        self.exams.call_off(fleet, &mut self.checks, id, |_, _| true, now);
        self.records.mark_seen(id, now);
        if trusted {
            self.list_twins(fleet, now);
        }
    }

    pub fn on_replay_report(&mut self, fleet: &mut Fleet, check: CheckId, run: RunId, now: Time) {
        let closed = self.checks.on_report(fleet, check, run, now);
        self.act_on(fleet, closed, now);
    }

    pub fn on_run_ended(&mut self, fleet: &mut Fleet, ended: &EndedRun, now: Time) {
        match ended.run.work {
            Work::Search(..) if ended.has_result() && ended.run.pool && !ended.trusted => {
                self.sample(fleet, ended, now);
            }
            Work::Search(..) => {}
            Work::Replay(check) => {
                let closed = self.checks.on_replay_ended(fleet, check, ended, now);
                self.act_on(fleet, closed, now);
            }
            Work::Challenge => self.exams.on_challenge_ended(fleet, &mut self.checks, ended, now),
        }
    }

    pub fn on_peer_twins(&mut self, fleet: &mut Fleet, hub: HubId, twins: Vec<Twin>, now: Time) {
        self.peer_twins.set(hub, twins);
        self.list_twins(fleet, now);
        // They may be the very twins that were remembered, and only now within reach.
        self.checks.reroute(&self.twins);
    }

    pub fn on_case_message(&mut self, fleet: &mut Fleet, hub: HubId, it: CaseMessage, now: Time) {
        let operator = |node| self.records.entry(node)?.operator;
        let closed = self.checks.hear_peer(fleet, hub, it, operator, now);
        self.act_on(fleet, closed, now);
    }

    pub fn on_hub_lost(&mut self, fleet: &mut Fleet, hub: HubId, now: Time) {
        self.peer_twins.lose(hub, now);
        self.checks.lose_hub(fleet, hub, now);
        self.list_twins(fleet, now);
    }

    /// Finds a place for one check that has none. False if there is no such check.
    pub fn place_next_check(
        &mut self,
        fleet: &mut Fleet,
        demand_at: impl Fn(HubId, &EngineId) -> Option<SlotDemand>,
        now: Time,
    ) -> bool {
        self.checks.place_next(fleet, &self.twins, demand_at, now)
    }

    pub fn start_replay(&mut self, fleet: &mut Fleet, check: CheckId, node: NodeId, now: Time) {
        self.checks.start_replay(fleet, check, node, now);
    }

    pub fn start_challenge(&mut self, fleet: &mut Fleet, id: NodeId, engine: EngineId, now: Time) {
        self.exams.start_challenge(fleet, &self.twins, (id, engine), &mut self.rng, now);
    }

    /// Ends a check with no verdict.
    pub fn abandon(&mut self, fleet: &mut Fleet, check: CheckId, now: Time) {
        let closed = self.checks.close(fleet, check, None, now);
        self.act_on(fleet, closed, now);
    }

    pub fn review_due_nodes(&mut self, fleet: &mut Fleet, now: Time) {
        self.review_where(fleet, |node| node.next_review <= now, now);
    }

    /// Does what is due about once a second. Among several hubs every trusted engine is tested,
    /// since volunteers elsewhere may be waiting for it.
    pub fn sweep(&mut self, fleet: &mut Fleet, has_peers: bool, now: Time) {
        self.checks.age(now).into_iter().for_each(|check| self.abandon(fleet, check, now));
        self.list_twins(fleet, now);
        if has_peers {
            self.exams.test_all_twins(fleet, &self.twins);
        }
    }
}

/// Who is in the pool.
impl Trust {
    fn rules<'a>(&'a self, fleet: &'a Fleet, now: Time) -> AdmissionRules<'a> {
        AdmissionRules { fleet, records: &self.records, twins: &self.twins, now }
    }

    /// Lists the trusted engines again; if they have changed, so may everyone's place.
    fn list_twins(&mut self, fleet: &mut Fleet, now: Time) {
        let mut twins = self.rules(fleet, now).local_twins();
        self.peer_twins.add_to(&mut twins, fleet, now);
        if twins != self.twins {
            // A trusted node is judged by no other, and is told only which builds the pool takes.
            let builds_changed = twins.build_names(None) != self.twins.build_names(None);
            self.twins = twins;
            self.review_where(fleet, |node| builds_changed || !node.entry.trusted, now);
            self.checks.reroute(&self.twins);
            self.events.push_back(TrustEvent::TwinsChanged);
        }
    }

    fn review_where(&mut self, fleet: &mut Fleet, due: impl Fn(&ConnectedNode) -> bool, now: Time) {
        let ids: Vec<_> = fleet.nodes().filter(|node| due(node)).map(ConnectedNode::id).collect();
        ids.into_iter().for_each(|id| self.review(fleet, id, now));
    }

    /// Works out a node's place in the pool, and tells it if that has changed.
    pub fn review(&mut self, fleet: &mut Fleet, id: NodeId, now: Time) {
        let Some(entry) = self.entry(id) else { return fleet.disconnect(id, now) };
        fleet.set_entry(entry);
        let (Some(node), rules) = (fleet.node(id), self.rules(fleet, now)) else { return };
        let (obstacle, admission) = (rules.obstacle(node), rules.admission(node));
        fleet.admit(id, admission);

        let is_pointless = |fleet: &Fleet, engine: &EngineId| {
            let engine = fleet.node(id).and_then(|node| node.engine(engine));
            obstacle.is_some() || !engine.is_some_and(is_examinable)
        };
        self.exams.call_off(fleet, &mut self.checks, id, is_pointless, now);
        // A node that pauses by itself hands back what it must.
        if let Some(PoolState::Banned | PoolState::Suspended | PoolState::OffOnHub) = obstacle {
            fleet.end_all(id, |run| run.pool, &RunEnd::Interrupted, now);
        }
        self.exams.arrange(fleet, &self.twins, id);
        self.records.mark_still_connected(id, now);

        let Some(node) = fleet.node(id) else { return };
        let assessment = Assessment::new(node, obstacle, fleet.pause(id, now), &self.twins, now);
        fleet.tell_status(id, (self.wording)(&assessment));
    }
}

/// What follows from a check.
impl Trust {
    /// Draws whether a volunteer's result is replayed. The draw comes after the result, so no
    /// node can know which ones count.
    fn sample(&mut self, fleet: &mut Fleet, ended: &EndedRun, now: Time) {
        let (claim, node) = (Claim::from(&ended.run), ended.run.id.node);
        let progress = self.records.update_progress(node, |progress| progress.results += 1);
        if claim.is_suspect() || self.rng.random_bool(progress.sampling_rate()) {
            let inquiry = Inquiry::new(claim, CheckPurpose::Sample);
            let check = self.checks.open(inquiry, ended.owner, None, now);
            self.checks.count_sample(fleet, node, check, now);
        }
    }

    fn act_on(&mut self, fleet: &mut Fleet, closed: Option<ClosedCheck>, now: Time) {
        let Some(ClosedCheck { check, ruling }) = closed else { return };
        let Inquiry { case: Case { claim, .. }, purpose, .. } = check.inquiry;
        match (check.referred_by, purpose) {
            // The claimant's hub acts on the ruling, but the twin that failed is this one's.
            (Some(_), _)
                if ruling.as_ref().is_some_and(|it| it.verdict == Verdict::Unrepeatable) =>
            {
                self.expel_build(fleet, &claim.build, now);
            }
            (Some(_), _) => {}
            (None, CheckPurpose::Exam) => self.mark_challenge(fleet, &claim, ruling, now),
            (None, CheckPurpose::Sample) => {
                let result = self.judge_sample(fleet, claim, ruling, now);
                self.events.push_back(TrustEvent::Audited(result));
            }
        }
    }

    fn judge_sample(
        &mut self,
        fleet: &mut Fleet,
        claim: Claim,
        ruling: Option<Ruling>,
        now: Time,
    ) -> AuditResult {
        let Some(Ruling { verdict, judge }) = ruling else { return AuditResult::Inconclusive };
        let (wrong, is_trusted) = match verdict {
            Verdict::Confirmed(witness) => (Vec::new(), witness == Witness::Trusted),
            Verdict::Wrong(wrong) => (wrong, true),
            Verdict::Unrepeatable => {
                self.expel_build(fleet, &claim.build, now);
                return AuditResult::Unrepeatable;
            }
        };
        if wrong.iter().all(|(node, _)| *node != claim.node) {
            self.records.update_progress(claim.node, |progress| progress.passed += 1);
            self.events
                .extend(is_trusted.then(|| TrustEvent::ClaimUpheld(claim.into(), judge.node)));
        }
        let result = if wrong.is_empty() { AuditResult::Passed } else { AuditResult::Convicted };
        wrong.into_iter().for_each(|(node, evidence)| self.convict(fleet, node, evidence, now));
        result
    }

    fn convict(&mut self, fleet: &mut Fleet, node: NodeId, evidence: Evidence, now: Time) {
        self.events.push_back(TrustEvent::FoundWrong(node));
        let Some(entry) = self.entry(node) else { return };
        let is_suspended = entry.suspended_until.is_some_and(|until| now < until);
        let Some(operator) = entry.operator.filter(|_| !is_suspended) else { return };
        let id = ConvictionId::random(&mut self.rng);
        let conviction = Conviction { id, node, operator, at: now, evidence };
        self.records.add_conviction(conviction, entry.convictions + 1);
        self.events.push_back(TrustEvent::Incident(node, Incident::Convicted(id)));
        self.suspend(fleet, node, now);
    }

    /// Takes a convicted node out of the pool, and back to the start of its probation.
    fn suspend(&mut self, fleet: &mut Fleet, id: NodeId, now: Time) {
        // One bad spell is one strike, however many of its results were drawn.
        for check in self.checks.samples_of(id) {
            self.checks.discard(fleet, check, now);
        }
        self.records.update_progress(id, |progress| (progress.results, progress.passed) = (0, 0));
        fleet.end_all(id, |run| run.pool, &RunEnd::Failed(RunFault::Convicted), now);
        self.review(fleet, id, now);
    }

    fn mark_challenge(&mut self, fleet: &mut Fleet, claim: &Claim, it: Option<Ruling>, now: Time) {
        let (node, engine) = (claim.node, &claim.build.engine);
        let Some(Ruling { verdict, judge }) = it else {
            return self.exams.set_next_challenge(fleet, node, engine);
        };
        let result = match verdict {
            Verdict::Confirmed(_) if self.exams.count_confirmed(node, engine) => ExamResult::Passed,
            Verdict::Confirmed(_) => return self.exams.set_next_challenge(fleet, node, engine),
            _ if judge.hub.is_none() && judge.node == node => ExamResult::Unrepeatable,
            Verdict::Wrong(_) => ExamResult::Differs,
            Verdict::Unrepeatable => {
                self.exams.set_next_challenge(fleet, node, engine);
                return self.expel_build(fleet, &claim.build, now);
            }
        };
        self.finish_exam(fleet, (node, engine), result, judge.fingerprint, now);
        self.list_twins(fleet, now);
        self.review(fleet, node, now);
    }

    /// Takes a build out of the pool, since its trusted engine does not repeat.
    fn expel_build(&mut self, fleet: &mut Fleet, build: &Build, now: Time) {
        let nodes: Vec<_> = self.twins.of(build).iter().filter_map(Twin::node).collect();
        for &node in &nodes {
            self.finish_exam(fleet, (node, &build.engine), ExamResult::Unrepeatable, None, now);
        }
        self.list_twins(fleet, now);
        nodes.into_iter().for_each(|node| self.review(fleet, node, now));
    }

    fn finish_exam(
        &mut self,
        fleet: &mut Fleet,
        (id, engine_id): (NodeId, &EngineId),
        result: ExamResult,
        examiner: Option<String>,
        now: Time,
    ) {
        let Some(node) = fleet.node(id) else { return };
        let Some(engine) = node.engine(engine_id) else { return };
        let (exam, volunteer) = (self.exams.get(id, engine_id), !node.entry.trusted);
        let is_slow = volunteer
            && engine.offer.style == Style::Strength
            && exam.is_some_and(|it| it.is_slow());
        let result =
            if result == ExamResult::Passed && is_slow { ExamResult::Slow } else { result };
        if result != ExamResult::Passed {
            let incident = Incident::FailedExam(engine.build.clone(), result);
            self.events.push_back(TrustEvent::Incident(id, incident));
        }
        let outcome = ExamOutcome {
            build: engine.offer.build.clone(),
            fingerprint: engine.offer.fingerprint.clone(),
            examiner: examiner.filter(|_| volunteer),
            result,
            nps: exam.map_or(engine.nps, |exam| exam.nps()),
            at: now,
        };
        fleet.set_speed(id, engine_id, outcome.nps);
        self.records.add_exam(id, engine_id, outcome);
        self.exams.call_off(fleet, &mut self.checks, id, |_, engine| engine == engine_id, now);
    }
}
