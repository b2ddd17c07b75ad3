//! Finds twins to replay results on, here or at another hub, and weighs what they say.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use outpost_protocol::{EngineId, link::Standing};
use rand::Rng;
use rustc_hash::FxHashMap;

use super::{
    case::{Case, CaseStep, Witness},
    check::{
        CaseMessage, CheckPurpose, CheckStage, EarlyReplay, Inquiry, Judge, OpenCheck, Ruling,
    },
    check_queue::{CheckQueue, WaitingCheck},
    claim::Claim,
    twins::Twins,
};
use crate::{
    fleet::{
        Assignment, ConnectedNode, EndedRun, Fleet, OfferedEngine, Payer, Run, RunEnd, RunId, Work,
    },
    model::{Bounds, Build, CheckId, HubId, NodeId, OperatorId, SlotDemand, Time},
};

/// After this long a check goes ahead of interactive searches, so that load cannot delay it.
const URGENT_AFTER: Duration = Duration::from_secs(2);

/// After this long without a twin to run on, a check is dropped.
const EXPIRY: Duration = Duration::from_mins(15);

/// How long another hub has for a ruling, doubled with every failure. One of another release may
/// have skipped the message.
const RULING_DEADLINE: Duration = Duration::from_mins(1);

/// Failed replays after which a check is dropped.
const MAX_FAILURES: u32 = 5;

/// A node with this many unfinished checks gets no more pool work until one ends.
const MAX_OPEN_SAMPLES: usize = 4;

/// A check that has ended, with a ruling or with none.
#[derive(Debug)]
pub(super) struct ClosedCheck {
    pub id: CheckId,
    pub check: OpenCheck,
    pub ruling: Option<Ruling>,
}

#[derive(Debug, Default)]
pub(super) struct Checks {
    open: FxHashMap<CheckId, OpenCheck>,
    opened: u64,
    unplaced: VecDeque<CheckId>,
    queue: CheckQueue,
    /// Each of this hub's nodes' sampled results that have no verdict yet.
    samples: FxHashMap<NodeId, Vec<CheckId>>,
    closed: VecDeque<ClosedCheck>,
    outbox: VecDeque<(HubId, CaseMessage)>,
}

impl Checks {
    pub fn len(&self) -> usize {
        self.open.len()
    }

    pub fn any_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn is_undisputed(&self, id: CheckId) -> bool {
        self.open.get(&id).is_some_and(|check| !check.inquiry.case.is_disputed())
    }

    pub fn claim(&self, id: CheckId) -> Option<&Claim> {
        self.open.get(&id).map(OpenCheck::claim)
    }

    pub fn replay_terms(&self, id: CheckId) -> Option<(&Build, Bounds)> {
        self.open.get(&id).map(|check| (&check.claim().build, check.replay_bounds()))
    }

    pub fn next_closed(&mut self) -> Option<ClosedCheck> {
        self.closed.pop_front()
    }

    pub fn next_message(&mut self) -> Option<(HubId, CaseMessage)> {
        self.outbox.pop_front()
    }

    pub fn open(
        &mut self,
        inquiry: Inquiry,
        operator: Option<OperatorId>,
        referred_by: Option<(HubId, CheckId)>,
        now: Time,
    ) -> CheckId {
        self.opened += 1;
        let (id, stage) = (CheckId(self.opened), CheckStage::Waiting);
        self.open.insert(
            id,
            OpenCheck {
                inquiry,
                stage,
                opened: now,
                operator,
                referred_by,
                payer: None,
                early: None,
            },
        );
        self.unplaced.push_back(id);
        id
    }

    /// Opens a check that a search waits for.
    pub fn open_for(
        &mut self,
        claim: Claim,
        operator: Option<OperatorId>,
        payer: Payer,
        now: Time,
    ) -> CheckId {
        let urgent = !payer.priority.is_background();
        let inquiry = Inquiry { urgent, ..Inquiry::new(claim, CheckPurpose::Sample) };
        let id = self.open(inquiry, operator, None, now);
        self.open.entry(id).and_modify(|check| check.payer = Some(payer));
        id
    }

    /// The same while the search is still running, so that `claim` says only what was asked.
    pub fn open_early(
        &mut self,
        claim: Claim,
        operator: Option<OperatorId>,
        payer: Payer,
        now: Time,
    ) -> CheckId {
        let id = self.open_for(claim, operator, payer, now);
        self.open.entry(id).and_modify(|check| check.early = Some(EarlyReplay::default()));
        id
    }

    /// Gives an early check its claim. If no witness has started yet, it becomes an ordinary one.
    pub fn supply_claim(&mut self, fleet: &mut Fleet, id: CheckId, claim: Claim, now: Time) {
        let Some(check) = self.open.get_mut(&id) else { return };
        let early = check.early.replace(EarlyReplay { has_claim: true, answer: None });
        (check.inquiry.case, check.opened) = (Case::new(claim), now);
        match (check.stage, early.and_then(|early| early.answer)) {
            (CheckStage::Running(run), _) => self.on_report(fleet, id, run, now),
            (_, Some((node, witness, trace))) => {
                let step = check.hear(witness, &trace);
                self.take_step(fleet, id, node, step, now);
            }
            _ => {
                check.early = None;
                self.unplaced.extend(self.queue.remove(id).then_some(id));
            }
        }
    }

    /// Counts a check against its claimant, who is held back when too many are open.
    pub fn count_sample(&mut self, fleet: &mut Fleet, claimant: NodeId, id: CheckId, now: Time) {
        self.samples.entry(claimant).or_default().push(id);
        if self.holds_back(claimant) {
            self.samples_of(claimant).into_iter().for_each(|id| self.hurry(id));
        }
        fleet.hold(claimant, self.holds_back(claimant), now);
    }

    pub fn samples_of(&self, claimant: NodeId) -> Vec<CheckId> {
        self.samples.get(&claimant).cloned().unwrap_or_default()
    }

    pub fn holds_back(&self, claimant: NodeId) -> bool {
        self.samples.get(&claimant).is_some_and(|open| open.len() >= MAX_OPEN_SAMPLES)
    }

    /// Starts the next unplaced check on a free trusted twin, else on a free peer, or queues it.
    /// A hub with no trusted twin prefers one that has. False if none was unplaced.
    pub fn place_next(
        &mut self,
        fleet: &mut Fleet,
        twins: &Twins,
        demand_at: impl Fn(HubId, &EngineId) -> Option<SlotDemand>,
        rng: &mut impl Rng,
        now: Time,
    ) -> bool {
        let Some(id) = self.unplaced.pop_front() else { return false };
        let check = self.open.get(&id).filter(|check| check.stage == CheckStage::Waiting);
        let Some(check) = check else { return true };
        let remote = match check.referred_by {
            _ if check.awaits_claim() || check.has_local_judge(twins) => None,
            None => check.remote_judge(twins, |hub| demand_at(hub, &check.claim().build.engine)),
            Some((hub, theirs)) => {
                self.discard(fleet, id, now);
                self.outbox.push_back((hub, CaseMessage::Decline(theirs)));
                return true;
            }
        };
        match (remote, check.free_witness(fleet, twins, rng)) {
            (Some((hub, demand)), witness) if demand.room() > 0 || witness.is_none() => {
                self.refer(id, hub, now);
            }
            (_, Some(node)) => self.start_replay(fleet, id, node, now),
            _ => self.enqueue(id),
        }
        true
    }

    /// The next waiting check that `node` could replay with a `usable` engine.
    pub fn next_for(
        &self,
        node: &ConnectedNode,
        twins: &Twins,
        usable: impl Fn(&OfferedEngine) -> bool,
    ) -> Option<WaitingCheck> {
        let may_replay = node.standing == Standing::Good && node.held_since.is_none();
        self.queue.next([node.entry.trusted, may_replay], |id| {
            let engine = self.open.get(&id).and_then(|check| check.replay_engine(node, twins));
            engine.is_some_and(&usable)
        })
    }

    /// A node with no free slot gets it ahead, as it would a search.
    pub fn start_replay(&mut self, fleet: &mut Fleet, id: CheckId, node: NodeId, now: Time) {
        self.queue.remove(id);
        let Some(check) = self.open.get_mut(&id) else { return };
        let claim = check.claim();
        let at = fleet.node(node).and_then(|node| Some((node, node.engine_of(&claim.build)?)));
        let ahead = at.is_some_and(|(node, engine)| !node.has_pool_room(engine));
        let engine = at.map_or(&claim.build.engine, |(_, engine)| engine.id()).clone();
        let question = claim.question.clone();
        let work = Work::Replay(id, check.payer.clone());
        let assignment = Assignment {
            ahead,
            priority: check.replay_priority(ahead),
            fresh: check.inquiry.case.needs_fresh_process(),
            ..Assignment::exact(work, engine, question, check.replay_bounds())
        };
        let run = fleet.start(node, assignment, now);
        check.stage = run.map_or(CheckStage::Waiting, CheckStage::Running);
    }

    /// Compares a replay's iterations so far, and ends it as soon as they settle something.
    pub fn on_report(&mut self, fleet: &mut Fleet, id: CheckId, run: RunId, now: Time) {
        let (Some(check), Some(replay)) = (self.open.get_mut(&id), fleet.run(run)) else { return };
        let step = check.hear(witness_of(replay), &replay.trace);
        if step != CaseStep::Continue {
            fleet.end(run, RunEnd::Enough, now);
            self.take_step(fleet, id, run.node, step, now);
        }
    }

    pub fn on_replay_ended(&mut self, fleet: &mut Fleet, id: CheckId, ended: &EndedRun, now: Time) {
        let run = &ended.run;
        let check = self.open.get_mut(&id).filter(|it| it.stage == CheckStage::Running(run.id));
        let Some(check) = check else { return };
        match &mut check.early {
            _ if !matches!(ended.end, RunEnd::Done(..)) => {
                self.retry(fleet, id, ended.fault().is_some(), now);
            }
            Some(EarlyReplay { has_claim: false, answer }) => {
                *answer = Some((run.id.node, witness_of(run), run.trace.clone()));
                check.stage = CheckStage::Answered;
            }
            _ => {
                let step = check.hear(witness_of(run), &run.trace);
                self.take_step(fleet, id, run.id.node, step, now);
            }
        }
    }

    /// Moves a check on after its replay on `node` has ended.
    fn take_step(
        &mut self,
        fleet: &mut Fleet,
        id: CheckId,
        node: NodeId,
        step: CaseStep,
        now: Time,
    ) {
        let Some(check) = self.open.get(&id) else { return };
        match step {
            // An early replay may end short of the claim; any other ran into its owner's time limit.
            CaseStep::Continue => self.retry(fleet, id, check.early.is_none(), now),
            CaseStep::Escalate => {
                self.hurry(id);
                self.retry(fleet, id, false, now);
            }
            CaseStep::Decided(verdict) => {
                let engine = fleet.node(node).and_then(|it| it.engine_of(&check.claim().build));
                let fingerprint = engine.map(|engine| engine.offer.fingerprint.clone());
                let judge = Judge { node, fingerprint, hub: None };
                self.close(fleet, id, Some(Ruling { verdict, judge }), now);
            }
        }
    }

    fn retry(&mut self, fleet: &mut Fleet, id: CheckId, failed: bool, now: Time) {
        let Some(check) = self.open.get_mut(&id) else { return };
        check.stage = CheckStage::Waiting;
        check.early.take_if(|early| early.has_claim);
        // The client pays for one second copy, and not for a dispute.
        check.payer.take_if(|_| check.inquiry.case.is_disputed());
        check.inquiry.failures += u32::from(failed);
        if check.inquiry.failures >= MAX_FAILURES {
            return self.close(fleet, id, None, now);
        }
        self.unplaced.push_back(id);
    }

    /// Has the waiting checks that no node of this hub can settle look for a hub that can.
    pub fn reroute(&mut self, twins: &Twins) {
        for id in self.all_where(|check| !check.has_local_judge(twins)) {
            self.unplaced.extend(self.queue.remove(id).then_some(id));
        }
    }

    /// Hurries the checks that have waited, drops those that nobody has been able to run, and takes
    /// back those on which another hub has not ruled.
    pub fn age(&mut self, fleet: &mut Fleet, now: Time) {
        for WaitingCheck { id, .. } in self.queue.all().collect::<Vec<_>>() {
            let Some(check) = self.open.get(&id) else { continue };
            let age = now.since(check.opened);
            if age >= EXPIRY {
                self.close(fleet, id, None, now);
            } else if age >= URGENT_AFTER && !check.inquiry.urgent {
                self.hurry(id);
            }
        }
        for id in self.all_where(|check| matches!(check.stage, CheckStage::Referred(..))) {
            if let Some(OpenCheck { stage: CheckStage::Referred(hub, since), inquiry, .. }) =
                self.open.get(&id)
                && now.since(*since) >= RULING_DEADLINE * (1 << inquiry.failures.min(MAX_FAILURES))
            {
                self.outbox.push_back((*hub, CaseMessage::Withdraw(id)));
                self.retry(fleet, id, true, now);
            }
        }
    }

    /// Takes in what another hub says about a check. `operator` gives a claimant's owner.
    pub fn hear_peer(
        &mut self,
        fleet: &mut Fleet,
        hub: HubId,
        message: CaseMessage,
        operator: impl FnOnce(NodeId) -> Option<OperatorId>,
        now: Time,
    ) {
        match message {
            CaseMessage::Refer(theirs, inquiry) => {
                let operator = operator(inquiry.case.claim.node);
                self.open(*inquiry, operator, Some((hub, theirs)), now);
            }
            CaseMessage::Withdraw(theirs) => {
                for id in self.all_where(|check| check.referred_by == Some((hub, theirs))) {
                    self.discard(fleet, id, now);
                }
            }
            CaseMessage::Rule(id, mut ruling) if self.take_back(id, hub) => {
                ruling.iter_mut().for_each(|ruling| ruling.judge.hub = Some(hub));
                self.close(fleet, id, ruling, now);
            }
            CaseMessage::Decline(id) if self.take_back(id, hub) => self.retry(fleet, id, true, now),
            CaseMessage::Rule(..) | CaseMessage::Decline(_) => {}
        }
    }

    /// Ends a check's referral, and says whether it was with `hub`.
    fn take_back(&mut self, id: CheckId, hub: HubId) -> bool {
        let is_there =
            |it: &&mut OpenCheck| matches!(it.stage, CheckStage::Referred(to, _) if to == hub);
        self.open.get_mut(&id).filter(is_there).map(|it| it.stage = CheckStage::Waiting).is_some()
    }

    /// Drops a lost hub's cases, and brings back those that it was hearing for this one.
    pub fn lose_hub(&mut self, fleet: &mut Fleet, hub: HubId, now: Time) {
        for id in self.all_where(|check| check.referred_by.is_some_and(|(by, _)| by == hub)) {
            self.discard(fleet, id, now);
        }
        for id in self.all_where(|_| true) {
            if self.take_back(id, hub) {
                self.unplaced.push_back(id);
            }
        }
    }

    /// Ends a check, and tells the hub that referred it.
    pub fn close(&mut self, fleet: &mut Fleet, id: CheckId, ruling: Option<Ruling>, now: Time) {
        let Some(check) = self.discard(fleet, id, now) else { return };
        if let Some((hub, theirs)) = check.referred_by {
            self.outbox.push_back((hub, CaseMessage::Rule(theirs, ruling.clone())));
        }
        self.closed.push_back(ClosedCheck { id, check, ruling });
    }

    /// Removes a check from the queue, its slot and its claimant's count.
    pub fn discard(&mut self, fleet: &mut Fleet, id: CheckId, now: Time) -> Option<OpenCheck> {
        self.queue.remove(id);
        let check = self.open.remove(&id)?;
        match check.stage {
            CheckStage::Waiting | CheckStage::Answered => {}
            CheckStage::Running(run) => fleet.end(run, RunEnd::Interrupted, now),
            CheckStage::Referred(hub, _) => self.outbox.push_back((hub, CaseMessage::Withdraw(id))),
        }
        let claimant = check.claim().node;
        let mut others = self.samples.remove(&claimant).unwrap_or_default();
        others.retain(|&other| other != id);
        self.samples.extend((!others.is_empty()).then_some((claimant, others)));
        fleet.hold(claimant, self.holds_back(claimant), now);
        Some(check)
    }

    fn refer(&mut self, id: CheckId, hub: HubId, now: Time) {
        let Some(check) = self.open.get_mut(&id) else { return };
        check.stage = CheckStage::Referred(hub, now);
        self.outbox.push_back((hub, CaseMessage::Refer(id, Box::new(check.inquiry.clone()))));
    }

    fn enqueue(&mut self, id: CheckId) {
        if let Some(check) = self.open.get(&id) {
            self.queue.push(id, check.urgency(), check.needs_trusted());
        }
    }

    fn hurry(&mut self, id: CheckId) {
        self.open.entry(id).and_modify(|check| check.inquiry.urgent = true);
        if self.queue.remove(id) {
            self.enqueue(id);
        }
    }

    /// Oldest first.
    fn all_where(&self, wanted: impl Fn(&OpenCheck) -> bool) -> BTreeSet<CheckId> {
        self.open.iter().filter(|(_, check)| wanted(check)).map(|(&id, _)| id).collect()
    }
}

fn witness_of(replay: &Run) -> Witness {
    if replay.source.trusted { Witness::Trusted } else { Witness::Peer(replay.id.node) }
}
