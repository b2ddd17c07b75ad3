//! What is known of each node, connected or not: its entry, its progress and its exams.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use outpost_protocol::{EngineId, link::Standing};
use rustc_hash::FxHashMap;

use super::{
    conviction::Conviction,
    exam::ExamOutcome,
    standing::{Progress, standing},
};
use crate::model::{Directory, NodeEntry, NodeId, Time};

/// How stale a connected node's stored time of last contact may get.
const LAST_SEEN_EVERY: Duration = Duration::from_mins(10);

/// Records on their way to or from the store.
#[derive(Debug, Default)]
pub(crate) struct RecordBatch {
    pub progress: HashMap<NodeId, Progress>,
    pub exams: HashMap<(NodeId, EngineId), ExamOutcome>,
    pub convictions: Vec<Conviction>,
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
    unsaved: RecordBatch,
}

impl Records {
    pub fn new(directory: Arc<Directory>) -> Self {
        Self { directory, nodes: FxHashMap::default(), unsaved: RecordBatch::default() }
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

    /// Gives the nodes that other hubs have convicted since the last directory.
    pub fn set_directory(&mut self, directory: Arc<Directory>) -> Vec<NodeId> {
        let before = std::mem::replace(&mut self.directory, directory);
        self.nodes.retain(|id, _| self.directory.nodes.contains_key(id));
        let convicted = self.directory.nodes.values().filter(|entry| {
            let ours = self.nodes.get(&entry.id).and_then(|record| record.own_conviction);
            before.nodes.get(&entry.id).is_some_and(|old| old.convictions < entry.convictions)
                && ours.is_none_or(|(number, _)| number < entry.convictions)
        });
        convicted.map(|entry| entry.id).collect()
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

    /// Adds the conviction that is a node's `number`th.
    pub fn add_conviction(&mut self, conviction: Conviction, number: u32) {
        let record = self.nodes.entry(conviction.node).or_default();
        record.own_conviction = Some((number, conviction.suspended_until()));
        self.unsaved.convictions.push(conviction);
    }
}
