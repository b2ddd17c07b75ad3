//! What is known of each node, connected or not: its entry, its progress and its exams.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use outpost_protocol::{EngineId, link::Standing};
use rustc_hash::FxHashMap;

use super::{
    claim::Claim,
    conviction::Conviction,
    exam::ExamOutcome,
    standing::{Progress, standing},
};
use crate::model::{
    ConvictionId, Directory, NodeEntry, NodeId, OperatorEntry, OperatorId, Provenance, Retraction,
    Source, Time,
};

/// How stale a connected node's stored time of last contact may get.
const LAST_SEEN_EVERY: Duration = Duration::from_mins(10);

/// A deleted node's owner answers for it until every check of its results must have ended.
const OWNER_MEMORY: Duration = Duration::from_hours(2);

/// A check as the store keeps it.
#[derive(Debug)]
pub(crate) struct SavedCheck {
    pub id: ConvictionId,
    pub operator: OperatorId,
    pub claim: Claim,
}

/// The nodes that a new directory says are no longer believed.
#[derive(Debug, Default)]
pub(super) struct DirectoryChanges {
    /// By other hubs.
    pub convicted: Vec<NodeId>,
    pub retracted: Vec<Retraction>,
}

/// Records on their way to or from the store.
#[derive(Debug, Default)]
pub(crate) struct RecordBatch {
    pub progress: HashMap<NodeId, Progress>,
    pub exams: HashMap<(NodeId, EngineId), ExamOutcome>,
    pub convictions: Vec<Conviction>,
    pub opened_checks: Vec<SavedCheck>,
    pub closed_checks: Vec<ConvictionId>,
}

#[derive(Debug, Default)]
struct NodeRecord {
    progress: Progress,
    exams: BTreeMap<EngineId, ExamOutcome>,
    /// A conviction that the directory may not show yet: its number among the node's, and the
    /// end of its suspension.
    own_conviction: Option<(u32, Time)>,
}

#[derive(Debug)]
pub(super) struct Records {
    directory: Arc<Directory>,
    nodes: FxHashMap<NodeId, NodeRecord>,
    /// The owners of nodes that may have been deleted, and since when.
    former_owners: FxHashMap<NodeId, (OperatorId, Time)>,
    unsaved: RecordBatch,
}

impl Records {
    pub fn new(directory: Arc<Directory>) -> Self {
        let (nodes, former_owners, unsaved) = Default::default();
        Self { directory, nodes, former_owners, unsaved }
    }

    pub fn take_unsaved(&mut self) -> RecordBatch {
        std::mem::take(&mut self.unsaved)
    }

    /// Takes in stored records where they are later than its own: their nodes may have been
    /// linked to another hub since.
    pub fn remember(&mut self, stored: RecordBatch) {
        for (node, progress) in stored.progress {
            let known = &mut self.nodes.entry(node).or_default().progress;
            if known.last_seen.is_none() || known.last_seen < progress.last_seen {
                *known = progress;
            }
        }
        for ((node, engine), outcome) in stored.exams {
            let exams = &mut self.nodes.entry(node).or_default().exams;
            if exams.get(&engine).is_none_or(|known| known.at < outcome.at) {
                exams.insert(engine, outcome);
            }
        }
    }

    pub fn set_directory(&mut self, directory: Arc<Directory>, now: Time) -> DirectoryChanges {
        let before = std::mem::replace(&mut self.directory, directory.clone());
        let mut changes = DirectoryChanges::default();
        for old in before.nodes.values() {
            let retraction = |reverses_credit| Retraction { node: old.id, reverses_credit };
            let Some(new) = directory.nodes.get(&old.id) else {
                old.operator.into_iter().for_each(|owner| self.remember_owner(old.id, owner, now));
                changes.retracted.push(retraction(false));
                continue;
            };
            let ours = self.nodes.get(&old.id).and_then(|record| record.own_conviction);
            if new.convictions > old.convictions.max(ours.map_or(0, |(number, _)| number)) {
                changes.convicted.push(old.id);
            } else if (old.trusted && !new.trusted)
                || (is_banned(new, &directory) && !is_banned(old, &before))
            {
                changes.retracted.push(retraction(true));
            } else if new.revoked_at.is_some() && old.revoked_at.is_none() {
                changes.retracted.push(retraction(false));
            }
        }
        self.former_owners.retain(|_, (_, since)| now.since(*since) < OWNER_MEMORY);
        self.nodes.retain(|id, _| {
            directory.nodes.contains_key(id) || self.former_owners.contains_key(id)
        });
        changes
    }

    pub fn remember_owner(&mut self, node: NodeId, owner: OperatorId, now: Time) {
        self.former_owners.insert(node, (owner, now));
    }

    /// Who answers for a node, even if they have just deleted it.
    pub fn operator(&self, node: NodeId) -> Option<OperatorId> {
        let former = || self.former_owners.get(&node).map(|&(owner, _)| owner);
        self.directory.nodes.get(&node).map_or_else(former, |entry| entry.operator)
    }

    pub fn is_suspended(&self, node: NodeId, now: Time) -> bool {
        let ours = || Some(self.nodes.get(&node)?.own_conviction?.1);
        self.entry(node).map_or_else(ours, |entry| entry.suspended_until).is_some_and(|it| now < it)
    }

    /// Whether nothing that a result rests on has been retracted since.
    pub fn believes(&self, provenance: &Provenance) -> bool {
        let stands = |source: Source| {
            let is_unchanged = |entry: NodeEntry| {
                entry.convictions == source.convictions
                    && (entry.trusted || !source.trusted)
                    && entry.revoked_at.is_none()
                    && !is_banned(&entry, &self.directory)
            };
            // Another hub's built-in node is not in this one's directory.
            source.node == NodeId::built_in() || self.entry(source.node).is_some_and(is_unchanged)
        };
        provenance.rests_on().all(stands)
    }

    /// A node's entry, with any conviction that is not stored yet.
    pub fn entry(&self, id: NodeId) -> Option<NodeEntry> {
        let mut entry = self.directory.nodes.get(&id)?.clone();
        let ours = self.nodes.get(&id).and_then(|record| record.own_conviction);
        if let Some((number, until)) = ours.filter(|&(number, _)| number > entry.convictions) {
            (entry.convictions, entry.suspended_until) = (number, Some(until));
        }
        Some(entry)
    }

    pub fn standing(&self, entry: &NodeEntry, now: Time) -> Standing {
        standing(entry, self.directory.owner(entry), &self.progress(entry.id), now)
    }

    fn progress(&self, id: NodeId) -> Progress {
        self.nodes.get(&id).map(|record| record.progress).unwrap_or_default()
    }

    pub fn update_progress(&mut self, id: NodeId, change: impl FnOnce(&mut Progress)) -> Progress {
        let progress = &mut self.nodes.entry(id).or_default().progress;
        change(progress);
        self.unsaved.progress.insert(id, *progress);
        *progress
    }

    pub fn mark_seen(&mut self, id: NodeId, now: Time) {
        self.update_progress(id, |progress| progress.last_seen = Some(now));
    }

    /// Marks a node as seen, unless that was done lately.
    pub fn mark_still_connected(&mut self, id: NodeId, now: Time) {
        if self.progress(id).last_seen.is_none_or(|seen| now.since(seen) >= LAST_SEEN_EVERY) {
            self.mark_seen(id, now);
        }
    }

    pub fn exam(&self, id: NodeId, engine: &EngineId) -> Option<&ExamOutcome> {
        self.nodes.get(&id)?.exams.get(engine)
    }

    pub fn add_exam(&mut self, id: NodeId, engine: &EngineId, outcome: ExamOutcome) {
        self.unsaved.exams.insert((id, engine.clone()), outcome.clone());
        self.nodes.entry(id).or_default().exams.insert(engine.clone(), outcome);
    }

    pub fn add_conviction(&mut self, conviction: Conviction) {
        let number = self.entry(conviction.node).map_or(0, |entry| entry.convictions) + 1;
        let record = self.nodes.entry(conviction.node).or_default();
        record.own_conviction = Some((number, conviction.suspended_until()));
        self.unsaved.convictions.push(conviction);
    }
}

fn is_banned(node: &NodeEntry, directory: &Directory) -> bool {
    node.banned || directory.owner(node).is_some_and(OperatorEntry::is_banned)
}
