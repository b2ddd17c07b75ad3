//! Turns a planner's events into a job's counts and the rows to store.

use std::{collections::VecDeque, time::Duration};

use outpost_hub_core::{Provenance, SearchRefusal, Time};
use outpost_protocol::{
    client::Verification,
    jobs::{Job, JobKind, JobState},
};

use super::{
    file::{MAX_PROBLEMS, problem},
    item::Item,
    planner::{AnsweredPosition, PlannerEvent},
};
use crate::store::{AnswerRow, EndedItem, JobProgress};

/// The time left is reckoned from the speed over this long.
const RECENT: Duration = Duration::from_mins(1);
const SAMPLE_EVERY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct JobTally {
    pub job: Job,
    pub unsaved: JobProgress,
    /// Those of the unsaved answers.
    pub provenances: Vec<Provenance>,
    /// How many positions were done at recent moments, oldest first.
    samples: VecDeque<(Time, u64)>,
}

impl JobTally {
    pub fn new(job: Job) -> Self {
        let (unsaved, provenances, samples) = Default::default();
        Self { job, unsaved, provenances, samples }
    }

    pub fn has_news(&self) -> bool {
        !self.unsaved.answers.is_empty()
            || !self.unsaved.items.is_empty()
            || self.job.state != JobState::Running
    }

    pub fn count(&mut self, event: PlannerEvent) -> serde_json::Result<()> {
        match event {
            PlannerEvent::Answered(answered) => self.answered(*answered)?,
            PlannerEvent::Finished(item) => self.finished(&item)?,
            // Every other item would be refused too.
            PlannerEvent::Failed(_, SearchRefusal::BeyondLimits(cause)) => self.fail(cause),
            PlannerEvent::Failed(_, refusal @ SearchRefusal::EndedByAdministrator) => {
                (self.job.state, self.job.note) = (JobState::Cancelled, Some(refusal.to_string()));
            }
            PlannerEvent::Failed(item, refusal) => self.failed(&item, &refusal),
        }
        Ok(())
    }

    /// Stops the job until its owner resumes it.
    pub fn fail(&mut self, cause: String) {
        (self.job.state, self.job.note) = (JobState::Failed, Some(cause));
    }

    pub fn reckon_time_left(&mut self, now: Time) {
        if self.samples.back().is_none_or(|&(at, _)| now.since(at) >= SAMPLE_EVERY) {
            self.samples.push_back((now, self.job.done));
        }
        while self.samples.pop_front_if(|(at, _)| now.since(*at) > RECENT).is_some() {}
        self.job.seconds_left = self.samples.front().and_then(|&(at, done)| {
            let elapsed = Some(now.since(at)).filter(|&elapsed| elapsed >= SAMPLE_EVERY)?;
            let gained = self.job.done.checked_sub(done).filter(|&gained| gained > 0)?;
            let left = self.job.total.saturating_sub(self.job.done);
            Some((elapsed.as_secs_f64() * left as f64 / gained as f64).ceil() as u64)
        });
    }

    fn answered(&mut self, answered: AnsweredPosition) -> serde_json::Result<()> {
        let AnsweredPosition { item: number, ply, answer, is_first, cost_ms } = answered;
        self.job.done += u64::from(is_first);
        self.job.cost_ms += cost_ms;
        let provenance = answer.provenance.as_ref();
        self.unsaved.answers.push(AnswerRow {
            number,
            ply,
            producer: provenance.map(|it| it.producer.node),
            witness: provenance.and_then(|it| it.witness).map(|witness| witness.node),
            verified: answer.verification != Verification::Unchecked,
            body: serde_json::to_string(&answer)?,
        });
        self.provenances.extend(answer.provenance);
        Ok(())
    }

    fn finished(&mut self, item: &Item) -> serde_json::Result<()> {
        let (result, accuracy) = match self.job.kind {
            JobKind::Positions => (serde_json::to_string(&item.analysis())?, None),
            JobKind::Repertoire | JobKind::Tree => {
                (serde_json::to_string(&item.last_answer())?, None)
            }
            _ => {
                let review = item.review();
                (serde_json::to_string(&review)?, Some(review.accuracy))
            }
        };
        self.job.items_done += 1;
        self.unsaved.items.push(EndedItem { number: item.id, result: Some(result), accuracy });
        Ok(())
    }

    fn failed(&mut self, item: &Item, refusal: &SearchRefusal) {
        let job = &mut self.job;
        job.done = job.done.saturating_sub(item.answered() as u64);
        job.total = job.total.saturating_sub(item.searches() as u64);
        (job.items, job.rejected) = (job.items.saturating_sub(1), job.rejected + 1);
        if job.problems.len() < MAX_PROBLEMS {
            job.problems.push(problem(item.id, None, &refusal.to_string()));
        }
        self.unsaved.items.push(EndedItem { number: item.id, result: None, accuracy: None });
    }
}
