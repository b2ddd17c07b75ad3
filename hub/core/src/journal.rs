//! What the core hands to the store, and gets back after a restart.

use std::collections::HashMap;

use outpost_protocol::EngineId;

use crate::{
    model::{Day, Incident, NodeId, Subject, Usage},
    trust::{Conviction, ExamOutcome, Progress},
};

/// Log lines kept while the store cannot be written.
const MAX_UNSAVED_NOTES: usize = 1000;

/// A line for the administrator's log.
#[derive(Debug, Clone)]
pub struct Note {
    /// The node that it is about.
    pub node: NodeId,
    /// What happened, such as `node.unhealthy`.
    pub action: &'static str,
    /// The particulars.
    pub detail: String,
}

impl Note {
    /// None for an incident that is routine.
    pub(crate) fn of(node: NodeId, incident: &Incident) -> Option<Self> {
        let (action, detail) = match incident {
            Incident::RunFailed(_) => return None,
            Incident::Paused(fault) => ("node.unhealthy", fault.to_string()),
            Incident::FailedExam(build, result) => {
                ("engine.refuse", format!("{build}: {result:?}"))
            }
            Incident::Convicted(conviction) => ("node.convict", conviction.to_string()),
        };
        Some(Self { node, action, detail })
    }
}

/// What must survive a restart: a batch to be stored, or all that was.
#[derive(Debug, Default)]
pub struct Journal {
    /// Amounts to be added.
    pub usage: HashMap<(Day, Subject), Usage>,
    /// Nodes' records, to replace the stored ones.
    pub progress: HashMap<NodeId, Progress>,
    /// Finished exams.
    pub exams: HashMap<(NodeId, EngineId), ExamOutcome>,
    /// New convictions.
    pub convictions: Vec<Conviction>,
    /// New log lines.
    pub notes: Vec<Note>,
}

impl Journal {
    /// Whether there is nothing to store.
    pub fn is_empty(&self) -> bool {
        self.usage.is_empty()
            && self.progress.is_empty()
            && self.exams.is_empty()
            && self.convictions.is_empty()
            && self.notes.is_empty()
    }

    /// Adds a later batch to one that could not be stored.
    pub fn append(&mut self, later: Self) {
        for (key, usage) in later.usage {
            *self.usage.entry(key).or_default() += usage;
        }
        self.progress.extend(later.progress);
        self.exams.extend(later.exams);
        self.convictions.extend(later.convictions);
        self.notes.extend(later.notes);
        self.notes.truncate(MAX_UNSAVED_NOTES);
    }
}
