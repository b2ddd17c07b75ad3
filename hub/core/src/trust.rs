//! Who is believed: which nodes and engines are in the pool, and what happens to one that lies.
//!
//! A one-thread search from a cleared hash repeats exactly, so a result is checked by running it
//! again on a twin engine and comparing every iteration. `checks` finds the witnesses, `membership`
//! acts on what they say of an exam, and `audits` on what they say of a result.

mod admission;
mod assessment;
mod audits;
mod case;
mod check;
mod check_queue;
mod checks;
mod claim;
mod context;
mod conviction;
mod exam;
mod exams;
mod membership;
mod peer_twins;
mod records;
mod standing;
#[cfg(test)]
mod tests;
mod twins;

use std::{collections::VecDeque, sync::Arc};

use outpost_protocol::{EngineId, link::Standing};
use rand::{SeedableRng, rngs::StdRng};

pub use self::{
    assessment::{Assessment, EngineAssessment, StatusWording},
    conviction::{Conviction, Evidence},
    exam::ExamOutcome,
    standing::{Progress, standing},
};
pub(crate) use self::{
    audits::SecondOpinion,
    case::{Case, Verdict, Witness},
    check::{CaseMessage, CheckPurpose, Inquiry, Judge, Ruling},
    check_queue::{Urgency, WaitingCheck},
    claim::Claim,
    context::TrustEvent,
    records::{RecordBatch, SavedCheck},
    twins::{Site, Twin, Twins},
};
use self::{
    audits::{Audits, retract},
    checks::{Checks, ClosedCheck},
    context::TrustContext,
    membership::PoolMembers,
    records::Records,
};
use crate::{
    fleet::{ConnectedNode, EndedRun, Fleet, OfferedEngine, RunId, Work},
    model::{
        Bounds, Build, CheckId, Directory, HubId, NodeEntry, NodeId, Provenance, SearchKey,
        SlotDemand, Time,
    },
};

#[derive(Debug)]
pub(crate) struct Trust {
    members: PoolMembers,
    audits: Audits,
    checks: Checks,
    rng: StdRng,
    events: VecDeque<TrustEvent>,
}

/// What other components may ask.
impl Trust {
    pub fn twins(&self) -> &Twins {
        &self.members.twins
    }

    /// A node's entry, with any conviction that is not stored yet.
    pub fn entry(&self, id: NodeId) -> Option<NodeEntry> {
        self.members.records.entry(id)
    }

    pub fn standing(&self, id: NodeId, now: Time) -> Option<Standing> {
        Some(self.members.records.standing(&self.entry(id)?, now))
    }

    /// Whether nothing that a result rests on has been retracted since.
    pub fn believes(&self, provenance: &Provenance) -> bool {
        self.members.records.believes(provenance)
    }

    pub fn open_checks(&self) -> usize {
        self.checks.len()
    }

    /// Whether a check or an exam could want a slot.
    pub fn wants_slots(&self) -> bool {
        self.checks.any_waiting() || self.members.exams.any()
    }

    pub fn is_undisputed(&self, check: CheckId) -> bool {
        self.checks.is_undisputed(check)
    }

    /// The engine and bounds of a check's next replay.
    pub fn replay_terms(&self, check: CheckId) -> Option<(&Build, Bounds)> {
        self.checks.replay_terms(check)
    }

    /// An engine of `node` that is waiting for its next challenge.
    pub fn challenge_due<'a>(&self, node: &'a ConnectedNode) -> Option<&'a OfferedEngine> {
        self.members.exams.due(node)
    }

    /// The next waiting check that `node` could replay with a `usable` engine.
    pub fn next_check(
        &self,
        node: &ConnectedNode,
        usable: impl Fn(&OfferedEngine) -> bool,
    ) -> Option<WaitingCheck> {
        self.checks.next_for(node, self.twins(), usable)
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
        let mut rng = StdRng::from_seed(seed);
        Self {
            members: PoolMembers::new(hub, Records::new(directory), wording),
            audits: Audits::new(&mut rng),
            checks: Checks::default(),
            rng,
            events: VecDeque::new(),
        }
    }

    pub fn next_event(&mut self) -> Option<TrustEvent> {
        let message = self.checks.next_message();
        message.map(|(hub, it)| TrustEvent::TellPeer(hub, it)).or_else(|| self.events.pop_front())
    }

    pub fn remember(&mut self, stored: RecordBatch) {
        self.members.records.remember(stored);
    }

    pub fn resume_check(&mut self, fleet: &mut Fleet, saved: SavedCheck, now: Time) {
        self.step(fleet, now, |members, audits, cx| audits.resume(members, cx, saved));
    }

    pub fn take_unsaved(&mut self, fleet: &mut Fleet, now: Time) -> RecordBatch {
        let mut batch = self.members.records.take_unsaved();
        self.step(fleet, now, |members, audits, cx| {
            (batch.opened_checks, batch.closed_checks) = audits.take_unsaved(members, cx);
        });
        batch
    }

    pub fn set_directory(&mut self, fleet: &mut Fleet, directory: Arc<Directory>, now: Time) {
        self.step(fleet, now, |members, audits, cx| {
            let changes = members.records.set_directory(directory, now);
            changes.convicted.into_iter().for_each(|node| audits.suspend(members, cx, node));
            changes.retracted.into_iter().for_each(|retraction| retract(cx, retraction));
            members.review_where(cx, |_| true);
            members.list_twins(cx);
        });
    }

    pub fn on_node_connected(&mut self, fleet: &mut Fleet, id: NodeId, now: Time) {
        self.members.records.mark_seen(id, now);
        fleet.hold(id, self.checks.holds_back(id), now);
    }

    /// A node has connected, changed its offer or fallen ill.
    pub fn on_node_changed(&mut self, fleet: &mut Fleet, id: NodeId, now: Time) {
        self.step(fleet, now, |members, _, cx| {
            if cx.fleet.node(id).is_some_and(|node| node.entry.trusted) {
                members.list_twins(cx);
            }
            members.review(cx, id);
        });
    }

    pub fn on_engine_withdrawn(&mut self, fleet: &mut Fleet, id: NodeId, it: &EngineId, now: Time) {
        self.step(fleet, now, |members, _, cx| members.exams.call_off(cx, id, |_, any| any == it));
    }

    pub fn on_node_left(&mut self, fleet: &mut Fleet, id: NodeId, trusted: bool, now: Time) {
        self.step(fleet, now, |members, _, cx| {
            members.exams.call_off(cx, id, |_, _| true);
            members.records.mark_seen(id, now);
            if trusted {
                members.list_twins(cx);
            }
        });
    }

    pub fn on_witness_needed(&mut self, fleet: &mut Fleet, run: RunId, now: Time) {
        self.step(fleet, now, |members, audits, cx| audits.send_for_witness(members, cx, run));
    }

    pub fn ask_second_opinion(&mut self, fleet: &mut Fleet, it: SecondOpinion, now: Time) {
        self.step(fleet, now, |members, audits, cx| audits.ask_second_opinion(members, cx, it));
    }

    pub fn call_off_second_opinion(&mut self, fleet: &mut Fleet, search: SearchKey, now: Time) {
        self.step(fleet, now, |_, audits, cx| audits.call_off_second_opinion(cx, search));
    }

    pub fn on_replay_report(&mut self, fleet: &mut Fleet, check: CheckId, run: RunId, now: Time) {
        self.step(fleet, now, |_, _, cx| cx.checks.on_report(cx.fleet, check, run, now));
    }

    pub fn on_run_ended(&mut self, fleet: &mut Fleet, ended: &EndedRun, now: Time) {
        let run = &ended.run;
        self.step(fleet, now, |members, audits, cx| match run.work {
            Work::Search(..) => {
                if ended.has_result() && run.is_a_volunteers() {
                    audits.on_result(members, cx, run, ended.awaits_witness());
                }
                audits.call_off_witness(cx, run.id);
            }
            Work::Replay(check, _) => cx.checks.on_replay_ended(cx.fleet, check, ended, now),
            Work::Challenge => members.exams.on_challenge_ended(cx.fleet, ended),
        });
    }

    pub fn on_peer_twins(&mut self, fleet: &mut Fleet, hub: HubId, twins: Vec<Twin>, now: Time) {
        self.members.peer_twins.set(hub, twins);
        self.step(fleet, now, |members, _, cx| members.list_twins(cx));
        // They may be the very twins that were remembered, and only now within reach.
        self.checks.reroute(&self.members.twins);
    }

    pub fn on_case_message(&mut self, fleet: &mut Fleet, hub: HubId, it: CaseMessage, now: Time) {
        self.step(fleet, now, |members, _, cx| {
            cx.checks.hear_peer(cx.fleet, hub, it, |node| members.records.operator(node), now);
        });
    }

    pub fn on_hub_lost(&mut self, fleet: &mut Fleet, hub: HubId, now: Time) {
        self.members.peer_twins.lose(hub, now);
        self.checks.lose_hub(fleet, hub, now);
        self.step(fleet, now, |members, _, cx| members.list_twins(cx));
    }

    /// Finds a place for one check that has none. False if there is no such check.
    pub fn place_next_check(
        &mut self,
        fleet: &mut Fleet,
        demand_at: impl Fn(HubId, &EngineId) -> Option<SlotDemand>,
        now: Time,
    ) -> bool {
        self.checks.place_next(fleet, &self.members.twins, demand_at, &mut self.rng, now)
    }

    pub fn start_replay(&mut self, fleet: &mut Fleet, check: CheckId, node: NodeId, now: Time) {
        self.checks.start_replay(fleet, check, node, now);
    }

    pub fn start_challenge(&mut self, fleet: &mut Fleet, id: NodeId, engine: EngineId, now: Time) {
        let PoolMembers { exams, twins, .. } = &mut self.members;
        exams.start_challenge(fleet, twins, (id, engine), &mut self.rng, now);
    }

    /// Ends a check with no verdict.
    pub fn abandon(&mut self, fleet: &mut Fleet, check: CheckId, now: Time) {
        self.step(fleet, now, |_, _, cx| cx.checks.close(cx.fleet, check, None, now));
    }

    pub fn review_due_nodes(&mut self, fleet: &mut Fleet, now: Time) {
        self.step(fleet, now, |members, _, cx| {
            members.review_where(cx, |it| it.next_review <= now)
        });
    }

    /// Does what is due about once a second. Among several hubs every trusted engine is tested,
    /// since volunteers elsewhere may be waiting for it.
    pub fn sweep(&mut self, fleet: &mut Fleet, has_peers: bool, now: Time) {
        self.step(fleet, now, |members, _, cx| {
            cx.checks.age(cx.fleet, now);
            members.list_twins(cx);
            if has_peers {
                members.exams.test_all_twins(cx.fleet, &members.twins);
            }
        });
    }

    /// Runs `step`, then acts on the checks that it closed.
    fn step(
        &mut self,
        fleet: &mut Fleet,
        now: Time,
        step: impl FnOnce(&mut PoolMembers, &mut Audits, &mut TrustContext<'_>),
    ) {
        let Self { members, audits, checks, events, .. } = self;
        let cx = &mut TrustContext { fleet, checks, events, now };
        step(members, audits, cx);
        while let Some(ClosedCheck { id, check, ruling }) = cx.checks.next_closed() {
            let Inquiry { case: Case { claim, .. }, purpose, .. } = check.inquiry;
            let is_unrepeatable = |it: &Ruling| it.verdict == Verdict::Unrepeatable;
            match (check.referred_by, purpose) {
                (None, CheckPurpose::Exam) => members.mark_challenge(cx, &claim, ruling),
                (None, CheckPurpose::Sample) => audits.on_closed(members, cx, (id, claim), ruling),
                // The claimant's hub acts on the ruling, but the twin that failed is this one's.
                _ if ruling.as_ref().is_some_and(is_unrepeatable) => {
                    members.expel_build(cx, &claim.build);
                }
                _ => {}
            }
        }
        members.exams.check_answers(cx);
    }
}
