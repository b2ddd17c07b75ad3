//! A search that survives a lost socket or node.

use std::collections::{BTreeMap, VecDeque};

use outpost_protocol::{
    Line,
    client::{BestMove, Engine, Limits, Verification},
};
use tokio::time::Instant;

use super::reconnect::{Reconnector, Retry};
use crate::{Error, Event, Outcome, Query, Search};

/// A restarted search gets at least this much of its `movetime` again.
const MIN_RESTART_MS: u64 = 100;

/// Changes a query for what a hub offers, and gives what the user should know of that.
pub type FitQuery = fn(&mut Query, &Limits, &Engine) -> Vec<String>;

pub enum DurableEvent {
    Line(Line),
    /// Something that the user should know.
    Notice(String),
    Done(Outcome),
    /// Why it cannot go on.
    Failed(Error),
}

pub struct DurableSearch {
    reconnector: Reconnector,
    query: Query,
    fit: FitQuery,
    search: Option<Search>,
    retry: Retry,
    notices: VecDeque<String>,
    /// The last line of each rank that has been passed on.
    lines: BTreeMap<u32, Line>,
    /// A restarted search is silent until it is as deep as before.
    is_behind: bool,
    first_line_at: Option<Instant>,
    wanted: WantedEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WantedEnd {
    AtItsLimit,
    WithAMove,
    Now,
}

impl DurableSearch {
    pub fn new(reconnector: Reconnector, query: Query, fit: FitQuery) -> Self {
        let (retry, notices, lines) = Default::default();
        Self {
            reconnector,
            query,
            fit,
            search: None,
            retry,
            notices,
            lines,
            is_behind: false,
            first_line_at: None,
            wanted: WantedEnd::AtItsLimit,
        }
    }

    /// The head of the latest best line.
    pub fn best(&self) -> Option<BestMove> {
        BestMove::heading(&self.lines.get(&1)?.pv)
    }

    /// How many lines each iteration will have.
    pub fn multipv(&self) -> u32 {
        self.query.multipv.unwrap_or(1)
    }

    /// Asks for the result, at once if there is a move and otherwise as soon as there is one.
    pub fn request_result(&mut self) {
        self.wanted = WantedEnd::WithAMove;
        self.stop_if_due();
    }

    /// Asks for the result, even if there is no move yet.
    pub fn stop(&mut self) {
        self.wanted = WantedEnd::Now;
        self.stop_if_due();
    }

    fn is_due(&self) -> bool {
        self.wanted == WantedEnd::Now
            || (self.wanted == WantedEnd::WithAMove && self.best().is_some())
    }

    fn stop_if_due(&self) {
        if let Some(search) = self.search.as_ref().filter(|_| self.is_due()) {
            search.stop();
        }
    }

    /// Waits for an event, until it is done or has failed. It is cancel safe.
    pub async fn next(&mut self) -> DurableEvent {
        loop {
            if let Some(notice) = self.notices.pop_front() {
                return DurableEvent::Notice(notice);
            }
            let is_due = self.is_due();
            let step = match &mut self.search {
                Some(search) => search.next().await.map(|event| self.on_event(event)),
                None if is_due => return self.end_with_earlier_lines(Outcome::stopped()),
                None => self.start().await.map(|()| None),
            };
            if let Some(event) = step.unwrap_or_else(|error| self.on_error(error)) {
                return event;
            }
        }
    }

    async fn start(&mut self) -> Result<(), Error> {
        self.retry.pause().await;
        let (client, engine) = self.reconnector.open().await?;
        self.notices.extend((self.fit)(&mut self.query, &client.welcome().limits, &engine));
        self.query.engine = Some(engine.id);
        self.search = Some(client.search(self.query.clone()));
        Ok(())
    }

    fn on_event(&mut self, event: Event) -> Option<DurableEvent> {
        match event {
            Event::Queued(place) => Some(DurableEvent::Notice(format!(
                "every slot is busy: number {place} in the queue"
            ))),
            Event::Line(line) => {
                self.first_line_at.get_or_insert_with(Instant::now);
                self.retry.progressed();
                self.is_behind &= self.lines.get(&1).is_some_and(|best| line.depth < best.depth);
                if self.is_behind {
                    return None;
                }
                self.lines.insert(line.multipv.min(self.multipv()), line.clone());
                self.stop_if_due();
                Some(DurableEvent::Line(line))
            }
            // Earlier lines cannot stand in for a weakened move or a verified result.
            Event::Done(outcome)
                if self.is_behind && self.query.elo.is_none() && !self.query.verify =>
            {
                Some(self.end_with_earlier_lines(outcome))
            }
            Event::Done(outcome) => {
                Some(DurableEvent::Done(Outcome { best: outcome.best.or(self.best()), ..outcome }))
            }
        }
    }

    fn end_with_earlier_lines(&self, outcome: Outcome) -> DurableEvent {
        let lines = self.lines.values().cloned().collect();
        let verification = Verification::Unchecked;
        DurableEvent::Done(Outcome { best: self.best(), lines, verification, ..outcome })
    }

    fn on_error(&mut self, error: Error) -> Option<DurableEvent> {
        self.search = None;
        self.is_behind = !self.lines.is_empty();
        if let Some((movetime, since)) = self.query.movetime.zip(self.first_line_at.take()) {
            let spent = u64::try_from(since.elapsed().as_millis()).unwrap_or(u64::MAX);
            self.query.movetime =
                Some(movetime.saturating_sub(spent).max(movetime.min(MIN_RESTART_MS)));
        }
        match self.retry.failed(&self.reconnector, &error) {
            Ok(is_first) => {
                is_first.then(|| DurableEvent::Notice(format!("{error}; trying again")))
            }
            Err(error) => Some(DurableEvent::Failed(error)),
        }
    }
}
