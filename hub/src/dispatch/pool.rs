//! Nodes coming and going, and who is in the pool with which engines.

use std::{hash::BuildHasher, sync::Arc, time::Duration};

use outpost_protocol::{
    EngineId,
    link::{BuildVerdict, HubMessage, Offer, POOL_HASH_MB, PoolState, Standing},
};
use rustc_hash::FxBuildHasher;

use super::{
    Action, Dispatcher, Fault, Journal,
    node::{Engine, Node},
    twins::{Site, Twin, Twins},
};
use crate::{
    audit::{ExamOutcome, ExamResult, standing},
    directory::{Directory, NodeEntry},
    ids::NodeId,
    time::{Time, millis},
};

/// How often a node's place in the pool is looked at for what time alone changes.
const REVIEW_EVERY: Duration = Duration::from_secs(1);

/// How stale a connected node's stored time of last contact may get.
const LAST_SEEN_EVERY: Duration = Duration::from_mins(10);

impl Dispatcher {
    /// Takes in nodes' stored records, where they are later than its own: they may have been
    /// linked to another hub since.
    pub fn remember(&mut self, stored: Journal) {
        for (node, progress) in stored.progress {
            let known = &mut self.records.entry(node).or_default().progress;
            if known.last_seen.is_none() || known.last_seen < progress.last_seen {
                *known = progress;
            }
        }
        for ((node, engine), outcome) in stored.exams {
            let exams = &mut self.records.entry(node).or_default().exams;
            if exams.get(&engine).is_none_or(|known| known.at < outcome.at) {
                exams.insert(engine, outcome);
            }
        }
    }

    /// A node has been admitted. It replaces any earlier link of the same node.
    pub fn connect(&mut self, now: Time, id: NodeId, version: String, offer: Offer) {
        self.step(now, |this| {
            this.drop_node(id);
            let Some(entry) = this.current_entry(id) else { return };
            this.nodes.insert(id, Node::new(entry, version, offer, this.now));
            this.update_progress(id, |progress| progress.last_seen = Some(now));
            this.update_hold(id);
            this.node_changed(id);
        });
    }

    /// A node has changed what it lends.
    pub fn offer(&mut self, now: Time, id: NodeId, mut offer: Offer) {
        self.step(now, |this| {
            let offered = std::mem::take(&mut offer.engines);
            let is_gone = |engine: &Engine| !offered.contains(&engine.offer);
            this.call_off_exams(id, is_gone);
            let Some(node) = this.nodes.get_mut(&id) else { return };
            this.free.remove(node);
            let mut old = std::mem::take(&mut node.engines);
            let keep_or_new = |offer| match old.iter().position(|engine| *engine.offer == offer) {
                Some(index) => old.swap_remove(index),
                None => Engine::from(offer),
            };
            node.engines = offered.into_iter().map(keep_or_new).collect();
            node.offer = offer;
            this.node_changed(id);
        });
    }

    /// A node's link has ended.
    pub fn disconnect(&mut self, now: Time, id: NodeId) {
        self.step(now, |this| this.drop_node(id));
    }

    /// Operators, nodes or tokens have changed.
    pub fn set_directory(&mut self, now: Time, directory: Arc<Directory>) {
        if Arc::ptr_eq(&self.directory, &directory) {
            return;
        }
        self.step(now, |this| {
            let before = std::mem::replace(&mut this.directory, directory);
            this.follow_convictions(&before);
            this.records.retain(|id, _| this.directory.nodes.contains_key(id));
            this.review_those(|_| true);
            this.review_pool();
        });
    }

    fn node_changed(&mut self, id: NodeId) {
        self.peers.node_changed(id);
        if self.nodes.get(&id).is_some_and(|node| node.entry.trusted) {
            self.review_pool();
        }
        self.review(id);
        self.reroute(|_, search| search.request.caller.nodes.contains(&id));
    }

    pub(super) fn drop_node(&mut self, id: NodeId) {
        self.call_off_exams(id, |_| true);
        while let Some((&job, _)) = self.nodes.get(&id).and_then(|node| node.runs.first_key_value())
        {
            self.fail(id, job, &Fault::LinkLost);
        }
        let Some(mut node) = self.nodes.remove(&id) else { return };
        self.free.remove(&mut node);
        self.peers.node_changed(id);
        let now = self.now;
        self.update_progress(id, |progress| progress.last_seen = Some(now));
        if !node.queue.is_empty() {
            self.reroute(|_, search| search.request.caller.nodes.contains(&id));
        }
        if node.entry.trusted {
            self.review_pool();
        }
    }

    /// A node's entry, with any conviction that is not stored yet.
    pub(super) fn current_entry(&self, id: NodeId) -> Option<NodeEntry> {
        let mut entry = self.directory.nodes.get(&id)?.clone();
        let unsaved = self.records.get(&id).and_then(|record| record.unsaved_conviction);
        if let Some((number, until)) = unsaved.filter(|&(number, _)| number > entry.convictions) {
            (entry.convictions, entry.suspended_until) = (number, Some(until));
        }
        Some(entry)
    }

    pub(super) fn standing_of(&self, entry: &NodeEntry, now: Time) -> Standing {
        let progress =
            self.records.get(&entry.id).map(|record| record.progress).unwrap_or_default();
        standing(entry, self.directory.owner(entry), &progress, now)
    }

    pub(super) fn count_failure(&mut self, id: NodeId, engine: &EngineId, fault: &Fault) {
        // The next search then prefers another node.
        if let Some(engine) = self.nodes.get_mut(&id).and_then(|node| node.engine_mut(engine)) {
            engine.nps /= 2;
        }
        let cause = fault.to_string();
        if self.records.entry(id).or_default().health.failed(&cause, self.now) {
            tracing::warn!(node = %id, "paused as unhealthy: {cause}");
            self.ledger.note(id, "node.unhealthy", cause);
            self.review(id);
        }
    }

    /// What keeps the whole node out of the pool, if anything does.
    pub(super) fn obstacle(&self, node: &Node) -> Option<PoolState> {
        let health = self.records.get(&node.id()).map(|record| &record.health);
        Some(match self.standing_of(&node.entry, self.now) {
            Standing::Banned => PoolState::Banned,
            Standing::Suspended => PoolState::Suspended,
            _ if !node.entry.pool || node.entry.pool_share == 0 => PoolState::OffOnHub,
            _ if node.offer.pool_pause.is_some() && node.pool_slots() == 0 => PoolState::Paused,
            _ if node.pool_slots() == 0 => PoolState::OffOnNode,
            _ if health.is_some_and(|health| health.pause(self.now).is_some()) => {
                PoolState::Unhealthy
            }
            _ => return None,
        })
    }

    /// The exam that still speaks for one engine of a node.
    fn exam_of(&self, node: &Node, engine: &Engine) -> Option<&ExamOutcome> {
        let outcome = self.records.get(&node.id())?.exams.get(&engine.offer.id)?;
        let judge_is_here = match &outcome.examiner {
            None => node.entry.trusted,
            Some(file) => {
                !node.entry.trusted
                    && self.twins.proven(&engine.build).any(|t| t.engine.fingerprint == *file)
            }
        };
        (judge_is_here && outcome.covers(&engine.offer, self.now)).then_some(outcome)
    }

    fn takes_exact_jobs(node: &Node, engine: &Engine) -> bool {
        engine.offer.private_only.is_none() && node.offer.limits.max_hash_mb >= POOL_HASH_MB
    }

    fn verdict(&self, node: &Node, engine: &Engine) -> BuildVerdict {
        let twins = self.twins.of(&engine.build);
        match self.exam_of(node, engine).map(|outcome| outcome.result) {
            _ if !Self::takes_exact_jobs(node, engine) => BuildVerdict::PrivateOnly,
            Some(ExamResult::Passed) => BuildVerdict::Accepted,
            Some(ExamResult::Differs) => BuildVerdict::Differs,
            Some(ExamResult::Unrepeatable) => BuildVerdict::Unrepeatable,
            Some(ExamResult::Slow) => BuildVerdict::Slow,
            None if node.entry.trusted => BuildVerdict::Accepted,
            None if twins.iter().any(Twin::serves) => BuildVerdict::Checking,
            None if !twins.is_empty() => BuildVerdict::Unrepeatable,
            None if self.twins.serving().any(|(b, _)| b.engine == engine.offer.id) => {
                BuildVerdict::OtherVersion
            }
            None => BuildVerdict::NoTwin,
        }
    }

    /// Lists the trusted engines again; if they have changed, so may everyone's place.
    pub(super) fn review_pool(&mut self) {
        let mut twins = Twins::default();
        // An unhealthy trusted node stays listed: its pause is short, and searches can wait.
        let lends = |node: &&Node| matches!(self.obstacle(node), None | Some(PoolState::Unhealthy));
        for node in self.nodes.values().filter(|node| node.entry.trusted).filter(lends) {
            for engine in node.engines.iter().filter(|engine| Self::takes_exact_jobs(node, engine))
            {
                let tested =
                    self.exam_of(node, engine).map(|outcome| (outcome.result, outcome.nps));
                let twin = Twin {
                    site: Site::Here(node.id()),
                    engine: engine.offer.clone(),
                    limits: node.offer.limits,
                    tested,
                };
                twins.add(twin);
            }
        }
        self.add_peers_twins(&mut twins);
        if twins != self.twins {
            // A trusted node is judged by no other, and is told only which builds the pool takes.
            let builds_changed = twins.build_names(None) != self.twins.build_names(None);
            self.twins = twins;
            self.review_those(|node| builds_changed || !node.entry.trusted);
            self.reroute(|_, search| search.request.caller.pool);
            self.reroute_checks();
            self.announce_pool();
        }
    }

    fn review_those(&mut self, wanted: impl Fn(&Node) -> bool) {
        for id in self.nodes.values().filter(|node| wanted(node)).map(Node::id).collect::<Vec<_>>()
        {
            self.review(id);
        }
        self.count_pool_slots();
    }

    pub(super) fn count_pool_slots(&mut self) {
        let lending = self.nodes.values().filter(|node| node.lends_any());
        self.pool_slots = lending.map(Node::pool_slots).sum();
    }

    /// Works out a node's place in the pool, and tells it if that has changed.
    pub(super) fn review(&mut self, id: NodeId) {
        let Some(entry) = self.current_entry(id) else { return self.drop_node(id) };
        self.nodes.entry(id).and_modify(|node| node.entry = entry);
        let Some(node) = self.nodes.get(&id) else { return };
        let (standing, obstacle) = (self.standing_of(&node.entry, self.now), self.obstacle(node));
        let findings = node
            .engines
            .iter()
            .map(|e| (self.verdict(node, e), self.exam_of(node, e).map(|exam| exam.nps)));
        let findings: Vec<_> = findings.collect();

        let Some(node) = self.nodes.get_mut(&id) else { return };
        (node.standing, node.in_pool) = (standing, obstacle.is_none());
        node.next_review = next_review(id, self.now);
        for (engine, (verdict, nps)) in node.engines.iter_mut().zip(findings) {
            engine.verdict = verdict;
            engine.nps = if engine.nps == 0 { nps.unwrap_or(0) } else { engine.nps };
        }
        self.free.update(node);
        self.freed.push_back(id);

        let examinable =
            |verdict| matches!(verdict, BuildVerdict::Checking | BuildVerdict::Accepted);
        self.call_off_exams(id, |engine| obstacle.is_some() || !examinable(engine.verdict));
        self.recall_pool_work(id, obstacle);
        self.arrange_exams(id);
        self.send_status(id, obstacle);

        let now = self.now;
        let last_seen = self.records.get(&id).and_then(|record| record.progress.last_seen);
        if last_seen.is_none_or(|seen| now.since(seen) >= LAST_SEEN_EVERY) {
            self.update_progress(id, |progress| progress.last_seen = Some(now));
        }
    }

    /// Moves pool work off a node that may no longer have it. A node that pauses by itself hands
    /// back what it must.
    fn recall_pool_work(&mut self, id: NodeId, obstacle: Option<PoolState>) {
        if matches!(obstacle, Some(PoolState::Banned | PoolState::Suspended | PoolState::OffOnHub))
        {
            for job in self.nodes.get(&id).map(Node::pool_jobs).unwrap_or_default() {
                self.displace(id, job);
            }
        }
    }

    fn send_status(&mut self, id: NodeId, obstacle: Option<PoolState>) {
        let Some(status) = self.nodes.get(&id).map(|node| self.status(node, obstacle)) else {
            return;
        };
        if let Some(node) =
            self.nodes.get_mut(&id).filter(|node| node.status.as_ref() != Some(&status))
        {
            node.status = Some(status.clone());
            self.actions.push(Action::Node(id, HubMessage::Status(status)));
            self.peers.node_changed(id);
        }
    }
}

/// Each node has its own moment in the period, so that no tick reviews them all.
fn next_review(id: NodeId, now: Time) -> Time {
    let period = millis(REVIEW_EVERY);
    Time(now.0 + period - (now.0 + FxBuildHasher.hash_one(id) % period) % period)
}
