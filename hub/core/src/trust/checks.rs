//! Finds twins to replay results on, here or at another hub, and weighs what they say.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use outpost_protocol::{EngineId, link::Standing};
use rustc_hash::FxHashMap;

use super::{
    case::{CaseStep, Witness},
    check::{CaseMessage, CheckStage, Inquiry, Judge, OpenCheck, Ruling},
    check_queue::{CheckQueue, WaitingCheck},
    twins::Twins,
};
use crate::{
    fleet::{Assignment, ConnectedNode, EndedRun, Fleet, OfferedEngine, RunEnd, RunId, Work},
    model::{CheckId, HubId, NodeId, OperatorId, SlotDemand, Time, Trace},
};

/// After this long a check goes ahead of interactive searches, so that load cannot delay it.
const URGENT_AFTER: Duration = Duration::from_secs(2);

/// After this long without a twin to run on, a check is dropped.
const EXPIRY: Duration = Duration::from_mins(15);

/// Failed replays after which a check is dropped.
const MAX_FAILURES: u32 = 5;

/// A node with this many unfinished checks gets no more pool work until one ends.
const MAX_OPEN_SAMPLES: usize = 4;

/// A check that has ended, with a ruling or with none.
#[derive(Debug)]
pub(super) struct ClosedCheck {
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
        self.open.insert(id, OpenCheck { inquiry, stage, opened: now, operator, referred_by });
        self.unplaced.push_back(id);
        id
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
        now: Time,
    ) -> bool {
        let Some(id) = self.unplaced.pop_front() else { return false };
        let check = self.open.get(&id).filter(|check| check.stage == CheckStage::Waiting);
        let Some(check) = check else { return true };
        let remote = match check.referred_by {
            _ if check.has_local_judge(twins) => None,
            None => check.remote_judge(twins, |hub| demand_at(hub, &check.claim().build.engine)),
            Some((hub, theirs)) => {
                self.discard(fleet, id, now);
                self.outbox.push_back((hub, CaseMessage::Decline(theirs)));
                return true;
            }
        };
        match (remote, check.free_witness(fleet, twins)) {
            (Some((hub, demand)), witness) if demand.room() > 0 || witness.is_none() => {
                self.refer(id, hub);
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

    pub fn start_replay(&mut self, fleet: &mut Fleet, id: CheckId, node: NodeId, now: Time) {
        self.queue.remove(id);
        let Some(check) = self.open.get_mut(&id) else { return };
        let claim = check.claim();
        let (engine, question) = (claim.build.engine.clone(), claim.question.clone());
        let assignment = Assignment {
            fresh: check.inquiry.case.needs_fresh_process(),
            ..Assignment::exact(Work::Replay(id), engine, question, claim.replay_bounds())
        };
        let run = fleet.start(node, assignment, now);
        check.stage = run.map_or(CheckStage::Waiting, CheckStage::Running);
    }

    /// Compares a replay's iterations so far, and ends it as soon as they settle something.
    pub fn on_report(
        &mut self,
        fleet: &mut Fleet,
        id: CheckId,
        run: RunId,
        now: Time,
    ) -> Option<ClosedCheck> {
        let (trusted, trace) = (fleet.node(run.node)?.entry.trusted, &fleet.run(run)?.trace);
        match self.weigh(id, run, trusted, trace) {
            None => fleet.end(run, RunEnd::Interrupted, now),
            Some(CaseStep::Continue) => {}
            Some(step) => {
                fleet.end(run, RunEnd::Enough, now);
                return self.take_step(fleet, id, run.node, step, now);
            }
        }
        None
    }

    pub fn on_replay_ended(
        &mut self,
        fleet: &mut Fleet,
        id: CheckId,
        ended: &EndedRun,
        now: Time,
    ) -> Option<ClosedCheck> {
        let run = &ended.run;
        self.open.get(&id).filter(|check| check.stage == CheckStage::Running(run.id))?;
        let is_done = matches!(ended.end, RunEnd::Done(..));
        match is_done.then(|| self.weigh(id, run.id, ended.trusted, &run.trace)).flatten() {
            Some(step) => self.take_step(fleet, id, run.id.node, step, now),
            None => self.retry(fleet, id, ended.fault().is_some(), now),
        }
    }

    /// None if the replay counts for nothing, since its node lost its trust while it ran.
    fn weigh(&mut self, id: CheckId, run: RunId, trusted: bool, trace: &Trace) -> Option<CaseStep> {
        let check = self.open.get_mut(&id).filter(|check| trusted || !check.needs_trusted())?;
        let witness = if trusted { Witness::Trusted } else { Witness::Peer(run.node) };
        Some(check.inquiry.case.hear(witness, trace))
    }

    /// Moves a check on after its replay on `node` has ended.
    fn take_step(
        &mut self,
        fleet: &mut Fleet,
        id: CheckId,
        node: NodeId,
        step: CaseStep,
        now: Time,
    ) -> Option<ClosedCheck> {
        match step {
            // It ran into its owner's time limit before it showed anything.
            CaseStep::Continue => self.retry(fleet, id, true, now),
            CaseStep::Escalate => {
                self.hurry(id);
                self.retry(fleet, id, false, now)
            }
            CaseStep::Decided(verdict) => {
                let engine = &self.open.get(&id)?.claim().build.engine;
                let engine = fleet.node(node).and_then(|node| node.engine(engine));
                let fingerprint = engine.map(|engine| engine.offer.fingerprint.clone());
                let judge = Judge { node, fingerprint, hub: None };
                self.close(fleet, id, Some(Ruling { verdict, judge }), now)
            }
        }
    }

    fn retry(
        &mut self,
        fleet: &mut Fleet,
        id: CheckId,
        failed: bool,
        now: Time,
    ) -> Option<ClosedCheck> {
        let check = self.open.get_mut(&id)?;
        check.stage = CheckStage::Waiting;
        check.inquiry.failures += u32::from(failed);
        if check.inquiry.failures >= MAX_FAILURES {
            return self.close(fleet, id, None, now);
        }
        self.unplaced.push_back(id);
        None
    }

    /// Has the waiting checks that no node of this hub can settle look for a hub that can.
    pub fn reroute(&mut self, twins: &Twins) {
        for id in self.all_where(|check| !check.has_local_judge(twins)) {
            self.unplaced.extend(self.queue.remove(id).then_some(id));
        }
    }

    /// Hurries the checks that have waited, and gives those that nobody has been able to run.
    pub fn age(&mut self, now: Time) -> Vec<CheckId> {
        let mut expired = Vec::new();
        for WaitingCheck { id, .. } in self.queue.all().collect::<Vec<_>>() {
            let Some(check) = self.open.get(&id) else { continue };
            let age = now.since(check.opened);
            if age >= EXPIRY {
                expired.push(id);
            } else if age >= URGENT_AFTER && !check.inquiry.urgent {
                self.hurry(id);
            }
        }
        expired
    }

    /// Takes in what another hub says about a check. `operator` gives a claimant's owner.
    pub fn hear_peer(
        &mut self,
        fleet: &mut Fleet,
        hub: HubId,
        message: CaseMessage,
        operator: impl FnOnce(NodeId) -> Option<OperatorId>,
        now: Time,
    ) -> Option<ClosedCheck> {
        let is_referred = |check: &&mut OpenCheck| check.stage == CheckStage::Referred(hub);
        match message {
            CaseMessage::Refer(theirs, inquiry) => {
                let operator = operator(inquiry.case.claim.node);
                self.open(*inquiry, operator, Some((hub, theirs)), now);
                None
            }
            CaseMessage::Withdraw(theirs) => {
                let id = self.all_where(|it| it.referred_by == Some((hub, theirs))).pop_first()?;
                self.discard(fleet, id, now);
                None
            }
            CaseMessage::Rule(id, mut ruling) => {
                self.open.get_mut(&id).filter(is_referred)?.stage = CheckStage::Waiting;
                ruling.iter_mut().for_each(|ruling| ruling.judge.hub = Some(hub));
                self.close(fleet, id, ruling, now)
            }
            CaseMessage::Decline(id) => {
                self.open.get_mut(&id).filter(is_referred)?;
                self.retry(fleet, id, true, now)
            }
        }
    }

    /// Drops a lost hub's cases, and brings back those that it was hearing for this one.
    pub fn lose_hub(&mut self, fleet: &mut Fleet, hub: HubId, now: Time) {
        for id in self.all_where(|check| check.referred_by.is_some_and(|(by, _)| by == hub)) {
            self.discard(fleet, id, now);
        }
        for id in self.all_where(|check| check.stage == CheckStage::Referred(hub)) {
            self.open.entry(id).and_modify(|check| check.stage = CheckStage::Waiting);
            self.unplaced.push_back(id);
        }
    }

    /// Ends a check, and tells the hub that referred it.
    pub fn close(
        &mut self,
        fleet: &mut Fleet,
        id: CheckId,
        ruling: Option<Ruling>,
        now: Time,
    ) -> Option<ClosedCheck> {
        let check = self.discard(fleet, id, now)?;
        if let Some((hub, theirs)) = check.referred_by {
            self.outbox.push_back((hub, CaseMessage::Rule(theirs, ruling.clone())));
        }
        Some(ClosedCheck { check, ruling })
    }

    /// Removes a check from the queue, its slot and its claimant's count.
    pub fn discard(&mut self, fleet: &mut Fleet, id: CheckId, now: Time) -> Option<OpenCheck> {
        self.queue.remove(id);
        let check = self.open.remove(&id)?;
        match check.stage {
            CheckStage::Waiting => {}
            CheckStage::Running(run) => fleet.end(run, RunEnd::Interrupted, now),
            CheckStage::Referred(hub) => self.outbox.push_back((hub, CaseMessage::Withdraw(id))),
        }
        let claimant = check.claim().node;
        let mut others = self.samples.remove(&claimant).unwrap_or_default();
        others.retain(|&other| other != id);
        self.samples.extend((!others.is_empty()).then_some((claimant, others)));
        fleet.hold(claimant, self.holds_back(claimant), now);
        Some(check)
    }

    fn refer(&mut self, id: CheckId, hub: HubId) {
        let Some(check) = self.open.get_mut(&id) else { return };
        check.stage = CheckStage::Referred(hub);
        self.outbox.push_back((hub, CaseMessage::Refer(id, Box::new(check.inquiry.clone()))));
    }

    fn enqueue(&mut self, id: CheckId) {
        if let Some(check) = self.open.get(&id) {
            self.queue.push(id, check.inquiry.urgent, check.needs_trusted());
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
