//! What the core hands to the store, and gets back after a restart.

use std::collections::HashMap;

use outpost_protocol::EngineId;

use crate::{
    ledger::Dues,
    model::{
        ConvictionId, Day, Incident, KeptResult, NodeId, OperatorId, Retraction, Subject, Usage,
    },
    peers::StoredClaim,
    trust::{Conviction, ExamOutcome, Progress},
};

/// Log lines kept while the store cannot be written.
const MAX_UNSAVED_NOTES: usize = 1000;

/// Results kept while the store cannot be written.
const MAX_UNSAVED_RESULTS: usize = 4096;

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

/// A volunteer's result whose check is not finished.
#[derive(Debug, Clone)]
pub struct PendingCheck {
    /// Names it in the store.
    pub id: ConvictionId,
    /// Who gave it.
    pub node: NodeId,
    /// Whose strike it is if it is false.
    pub operator: OperatorId,
    /// The result.
    pub claim: StoredClaim,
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
    /// New results.
    pub results: Vec<KeptResult>,
    /// Amounts to be added to what a retraction of each node would reverse.
    pub dues: HashMap<(Day, NodeId, Subject), Dues>,
    /// To be carried out after `results` and `dues` are stored.
    pub retractions: Vec<Retraction>,
    /// Checks to be finished after a restart.
    pub opened_checks: Vec<PendingCheck>,
    /// Those of them that have ended.
    pub closed_checks: Vec<ConvictionId>,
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
            && self.results.is_empty()
            && self.dues.is_empty()
            && self.retractions.is_empty()
            && self.opened_checks.is_empty()
            && self.closed_checks.is_empty()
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
        self.results.extend(later.results);
        self.results.truncate(MAX_UNSAVED_RESULTS);
        for (key, dues) in later.dues {
            *self.dues.entry(key).or_default() += dues;
        }
        self.retractions.extend(later.retractions);
        self.opened_checks.extend(later.opened_checks);
        for id in later.closed_checks {
            let unsaved = self.opened_checks.extract_if(.., |check| check.id == id).count();
            self.closed_checks.extend((unsaved == 0).then_some(id));
        }
        self.notes.extend(later.notes);
        self.notes.truncate(MAX_UNSAVED_NOTES);
    }
}
