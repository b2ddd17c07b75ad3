//! What the hub's store does with journals.

use std::collections::HashMap;

use outpost_hub_core::{Day, Journal, KeptResult, NodeId, ResultKey, Subject, SubjectUsage};

#[derive(Default)]
pub struct SimulatedStore {
    pub results: HashMap<ResultKey, KeptResult>,
    /// All but the results.
    pub rows: Journal,
}

impl SimulatedStore {
    pub fn look_up(&self, keys: &[ResultKey]) -> Vec<KeptResult> {
        keys.iter().filter_map(|key| self.results.get(key)).cloned().collect()
    }

    pub fn read_journal(&self) -> Journal {
        let Journal { usage, progress, exams, opened_checks, .. } = &self.rows;
        let (usage, progress, exams) = (usage.clone(), progress.clone(), exams.clone());
        Journal {
            usage,
            progress,
            exams,
            opened_checks: opened_checks.clone(),
            ..Journal::default()
        }
    }

    pub fn read_record(&self, id: NodeId) -> Journal {
        let mut record = Journal::default();
        record.progress.extend(self.rows.progress.get(&id).map(|&progress| (id, progress)));
        let exams = self.rows.exams.iter().filter(|((node, _), _)| *node == id);
        record.exams.extend(exams.map(|(key, outcome)| (key.clone(), outcome.clone())));
        record
    }

    /// Gives the totals that it changed.
    pub fn write_journal(&mut self, mut journal: Journal) -> Vec<SubjectUsage> {
        for result in journal.results.drain(..) {
            if self.results.get(&result.key).is_none_or(|old| old.worth() < result.worth()) {
                self.results.insert(result.key.clone(), result);
            }
        }
        let retractions = std::mem::take(&mut journal.retractions);
        let mut changed: Vec<_> = journal.usage.keys().copied().collect();
        self.rows.append(journal);
        for retraction in retractions {
            let node = retraction.node;
            self.results.retain(|_, it| it.provenance.rests_on().all(|source| source.node != node));
            if retraction.reverses_credit {
                changed.extend(self.reverse_dues(node));
            }
        }
        changed.into_iter().map(|key| (key, self.rows.usage[&key])).collect()
    }

    fn reverse_dues(&mut self, node: NodeId) -> Vec<(Day, Subject)> {
        let dues = self.rows.dues.extract_if(|(_, of, _), _| *of == node);
        let reversed = dues.map(|((day, _, subject), dues)| {
            let usage = self.rows.usage.entry((day, subject)).or_default();
            usage.forfeited_ms += dues.earned_ms;
            usage.refunded_ms += dues.charged_ms;
            (day, subject)
        });
        reversed.collect()
    }
}
