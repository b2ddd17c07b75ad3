//! Finds twins to replay results on, and weighs what they say.

use std::{collections::BTreeSet, time::Duration};

use outpost_protocol::link::{JobId, Standing};
use rand::Rng;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    Dispatcher,
    node::{Engine, Node},
    peer_message::Message,
    runs::{Assignment, Ending, Work},
    twins::Twin,
    verdicts::Judge,
};
use crate::{
    audit::{Case, Claim, Progress, Step, Witness},
    ids::{HubId, NodeId, OperatorId},
    time::Time,
};

/// After this long a check goes ahead of interactive searches, so that load cannot delay it.
const PATIENCE: Duration = Duration::from_secs(2);

/// After this long without a twin to run on, a check is dropped.
const EXPIRY: Duration = Duration::from_mins(15);

/// Failed replays after which only trusted twins are asked, and after which nobody is.
const FAILURES_FOR_PEERS: u32 = 2;
const MAX_FAILURES: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct CheckId(u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    /// A pool result that was drawn; being wrong convicts.
    Sample,
    /// The answer to a challenge; being wrong only keeps the engine out.
    Exam,
}

#[derive(Debug)]
pub(super) struct Check {
    pub case: Case,
    pub purpose: Purpose,
    /// The claimant's owner, whose other nodes may not replay it.
    operator: Option<OperatorId>,
    opened: Time,
    pub urgent: bool,
    pub failures: u32,
    running: Option<(NodeId, JobId)>,
    /// The hub that is hearing it for this one.
    pub referred_to: Option<HubId>,
    /// The hub that this one is hearing it for, and what it is called there.
    pub referred_by: Option<(HubId, CheckId)>,
}

impl Check {
    fn needs_trusted(&self) -> bool {
        self.purpose == Purpose::Exam
            || self.case.is_disputed()
            || self.failures >= FAILURES_FOR_PEERS
    }
}

/// Urgent ones first, then the oldest.
type Turn = (bool, CheckId);

#[derive(Debug, Default)]
pub(super) struct Checks {
    open: FxHashMap<CheckId, Check>,
    for_trusted: BTreeSet<Turn>,
    for_anyone: BTreeSet<Turn>,
    opened: u64,
}

impl Checks {
    pub fn get(&self, id: CheckId) -> Option<&Check> {
        self.open.get(&id)
    }

    pub fn get_mut(&mut self, id: CheckId) -> Option<&mut Check> {
        self.open.get_mut(&id)
    }

    /// Oldest first.
    pub fn all_where(&self, wanted: impl Fn(&Check) -> bool) -> BTreeSet<CheckId> {
        self.open.iter().filter(|(_, check)| wanted(check)).map(|(&id, _)| id).collect()
    }

    pub fn len(&self) -> usize {
        self.open.len()
    }

    pub fn any_waiting(&self) -> bool {
        !(self.for_trusted.is_empty() && self.for_anyone.is_empty())
    }

    fn enqueue(&mut self, id: CheckId) {
        if let Some(check) = self.open.get(&id) {
            let queue =
                if check.needs_trusted() { &mut self.for_trusted } else { &mut self.for_anyone };
            queue.insert((!check.urgent, id));
        }
    }

    /// True if it was waiting.
    fn dequeue(&mut self, id: CheckId) -> bool {
        let Some(turn) = self.open.get(&id).map(|check| (!check.urgent, id)) else { return false };
        self.for_trusted.remove(&turn) || self.for_anyone.remove(&turn)
    }

    fn hurry(&mut self, id: CheckId) {
        let waiting = self.dequeue(id);
        self.open.entry(id).and_modify(|check| check.urgent = true);
        if waiting {
            self.enqueue(id);
        }
    }
}

impl Dispatcher {
    /// Draws whether a volunteer's result is replayed. The draw comes after the result, so no
    /// node can know which ones count.
    pub(super) fn sample(&mut self, claim: Claim) {
        let node = claim.node;
        let progress = self.update_progress(node, |progress| progress.results += 1);
        if claim.is_suspect() || self.rng.random_bool(progress.sampling_rate()) {
            let id = self.open_check(Case::new(claim), Purpose::Sample);
            let record = self.records.entry(node).or_default();
            record.open_checks.push(id);
            if record.is_held() {
                record.open_checks.iter().for_each(|&id| self.checks.hurry(id));
            }
            self.update_hold(node);
        }
    }

    pub(super) fn update_progress(
        &mut self,
        node: NodeId,
        change: impl FnOnce(&mut Progress),
    ) -> Progress {
        let progress = &mut self.records.entry(node).or_default().progress;
        change(progress);
        self.ledger.unsaved.progress.insert(node, *progress);
        *progress
    }

    pub(super) fn update_hold(&mut self, id: NodeId) {
        let Some(node) = self.nodes.get_mut(&id) else { return };
        let held = self.records.get(&id).is_some_and(|record| record.is_held());
        node.held_since = held.then(|| node.held_since.unwrap_or(self.now));
        self.free.update(node);
        self.freed.push_back(id);
    }

    pub(super) fn open_check(&mut self, case: Case, purpose: Purpose) -> CheckId {
        self.checks.opened += 1;
        let id = CheckId(self.checks.opened);
        let operator = self.directory.nodes.get(&case.claim.node).and_then(|entry| entry.operator);
        let check = Check {
            case,
            purpose,
            operator,
            opened: self.now,
            urgent: false,
            failures: 0,
            running: None,
            referred_to: None,
            referred_by: None,
        };
        self.checks.open.insert(id, check);
        self.loose_checks.push_back(id);
        id
    }

    /// The engine with which `node` could replay `check`, room aside.
    fn replay_engine<'a>(&self, node: &'a Node, check: &Check) -> Option<&'a Engine> {
        let claim = &check.case.claim;
        let engine =
            node.engine(&claim.build.engine).filter(|engine| engine.build == claim.build)?;
        let fits = claim.fits(&engine.offer, &node.offer.limits);
        let qualified = if node.entry.trusted {
            let mut proven = self.twins.proven(&claim.build).peekable();
            // The first trusted engine of a build has only itself to be compared with.
            let tests_itself = check.purpose == Purpose::Exam
                && check.referred_by.is_none()
                && node.id() == claim.node
                && proven.peek().is_none();
            tests_itself || proven.any(|twin| twin.node() == Some(node.id()))
        } else {
            !check.needs_trusted()
                && node.standing == Standing::Good
                && node.entry.operator != check.operator
        };
        (fits && qualified && node.serves_pool_with(engine)).then_some(engine)
    }

    /// Starts a loose check on a free trusted twin, else on a free peer, or queues it. A hub with
    /// no trusted twin prefers one that has.
    pub(super) fn place_check(&mut self, id: CheckId) {
        let is_loose = |check: &&Check| check.running.is_none() && check.referred_to.is_none();
        let Some(check) = self.checks.get(id).filter(is_loose) else { return };
        let claim = &check.case.claim;
        let has_judge = self.has_judge(claim);
        if !has_judge && check.referred_by.is_some() {
            return self.decline_case(id);
        }
        let distant = if has_judge { None } else { self.distant_judge(claim) };
        match (distant, self.free_witness(check)) {
            (Some((hub, true)), _) | (Some((hub, false)), None) => self.refer(id, hub),
            (_, Some(node)) => self.start_replay(id, node),
            (None, None) => self.checks.enqueue(id),
        }
    }

    fn free_witness(&self, check: &Check) -> Option<NodeId> {
        let build = &check.case.claim.build;
        let trusted = self.twins.of(build).iter().filter_map(Twin::node);
        let peers = (!check.needs_trusted()).then(|| self.free.fastest_first(&build.engine));
        let mut nodes =
            trusted.chain(peers.into_iter().flatten()).filter_map(|id| self.nodes.get(&id));
        let is_free = |node: &&Node| {
            self.replay_engine(node, check).is_some_and(|engine| node.has_pool_room(&engine.offer))
        };
        nodes.find(is_free).map(Node::id)
    }

    /// Has the waiting checks that no node of this hub can settle look for a hub that can.
    pub(super) fn reroute_checks(&mut self) {
        for id in self.checks.all_where(|check| !self.has_judge(&check.case.claim)) {
            if self.checks.dequeue(id) {
                self.loose_checks.push_back(id);
            }
        }
    }

    /// The next waiting check that `node` could replay with a `usable` engine, and whether it is
    /// urgent.
    pub(super) fn next_check(
        &self,
        node: &Node,
        usable: impl Fn(&Engine) -> bool,
    ) -> Option<(CheckId, bool)> {
        let first = |queue: &BTreeSet<Turn>| {
            queue.iter().copied().find(|&(_, id)| {
                self.checks
                    .get(id)
                    .and_then(|check| self.replay_engine(node, check))
                    .is_some_and(&usable)
            })
        };
        let reserved = node.entry.trusted.then(|| first(&self.checks.for_trusted)).flatten();
        let may_replay = node.standing == Standing::Good && node.held_since.is_none();
        let open = may_replay.then(|| first(&self.checks.for_anyone)).flatten();
        // What only a trusted twin can do comes before what a peer could do too.
        let next = [reserved, open].into_iter().flatten().min_by_key(|&(patient, _)| patient);
        next.map(|(patient, id)| (id, !patient))
    }

    pub(super) fn start_replay(&mut self, id: CheckId, node: NodeId) {
        self.checks.dequeue(id);
        let Some(Check { case, .. }) = self.checks.get(id) else { return };
        let assignment = Assignment {
            work: Work::Replay(id),
            engine: case.claim.build.engine.clone(),
            question: case.claim.question.clone(),
            bounds: case.claim.replay_bounds(),
            tuning: None,
            pool: true,
            fresh: case.needs_fresh_process(),
        };
        let running = self.start_run(node, assignment).map(|job| (node, job));
        self.checks.open.entry(id).and_modify(|check| check.running = running);
    }

    /// Compares a replay's iterations so far, and ends it as soon as they settle something.
    pub(super) fn weigh_replay(&mut self, id: CheckId, node_id: NodeId, job: JobId) {
        let (Some(check), Some(node)) = (self.checks.open.get_mut(&id), self.nodes.get(&node_id))
        else {
            return;
        };
        let Some(run) = node.runs.get(&job) else { return };
        let witness = if node.entry.trusted { Witness::Trusted } else { Witness::Peer(node_id) };
        if witness != Witness::Trusted && check.needs_trusted() {
            // It lost its trust while it ran.
            return self.displace(node_id, job);
        }
        let step = check.case.hear(witness, &run.trace);
        if step == Step::Continue {
            return;
        }
        check.running = None;
        let fingerprint = node.engine(&run.build.engine).map(|it| it.offer.fingerprint.clone());
        let ending = if run.trace.ended { Ending::Done } else { Ending::Enough };
        self.end_run(node_id, job, ending);
        self.records.entry(node_id).or_default().health.succeeded();
        if let Step::Decided(verdict) = step {
            self.close_check(id, Some((verdict, Judge { node: node_id, fingerprint, hub: None })));
        } else {
            self.checks.hurry(id);
            self.loose_checks.push_back(id);
        }
    }

    pub(super) fn replay_ended(&mut self, id: CheckId, node: NodeId, job: JobId) {
        self.weigh_replay(id, node, job);
        // Still there: it ran into its owner's time limit before it showed anything.
        if self.end_run(node, job, Ending::Done).is_some() {
            self.retry_check(id, true);
        }
    }

    pub(super) fn retry_check(&mut self, id: CheckId, failed: bool) {
        let Some(check) = self.checks.open.get_mut(&id) else { return };
        (check.running, check.referred_to) = (None, None);
        check.failures += u32::from(failed);
        if check.failures >= MAX_FAILURES {
            self.close_check(id, None);
        } else {
            self.loose_checks.push_back(id);
        }
    }

    /// Hurries the checks that have waited, and drops those that nobody can run.
    pub(super) fn age_checks(&mut self) {
        let waiting = self.checks.for_trusted.iter().chain(&self.checks.for_anyone);
        for (patient, id) in waiting.copied().collect::<Vec<_>>() {
            let age =
                self.checks.get(id).map_or(Duration::ZERO, |check| self.now.since(check.opened));
            if age >= EXPIRY {
                self.close_check(id, None);
            } else if patient && age >= PATIENCE {
                self.checks.hurry(id);
            }
        }
    }

    /// Removes a check from the queues, its slot and its claimant's record.
    pub(super) fn discard_check(&mut self, id: CheckId) -> Option<Check> {
        self.checks.dequeue(id);
        let check = self.checks.open.remove(&id)?;
        if let Some((node, job)) = check.running {
            self.end_run(node, job, Ending::Interrupted);
        }
        if let Some(hub) = check.referred_to {
            self.send(hub, Message::Withdraw(id));
        }
        let claimant = check.case.claim.node;
        self.records
            .entry(claimant)
            .and_modify(|record| record.open_checks.retain(|&open| open != id));
        self.update_hold(claimant);
        Some(check)
    }
}
