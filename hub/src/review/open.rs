//! A socket's unfinished reviews: turns what their planner says into messages. It has no clock.

#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use outpost_hub_core::{Bounds, Caller, Priority, SearchEvent, SearchKey, Time};
use outpost_prepare::tablebases::Tablebases;
use outpost_protocol::{
    SearchId,
    client::{
        ErrorCode, ErrorMessage, MAX_REVIEWS_PER_SOCKET, ReviewDone, ReviewFailed, ReviewProgress,
        ReviewRun, ReviewWaiting, ReviewWithdrawn, ServerMessage,
    },
    review::Review,
    shakmaty::Position,
};

use crate::{
    jobs::{AnsweredPosition, Effort, Item, Planner, PlannerEvent},
    runtime::{Delivered, Retracted, Searches},
};

/// A client hears of the withdrawal of any of this many latest reviews.
const REMEMBERED_REVIEWS: usize = 64;

#[derive(Debug)]
pub(super) struct OpenReviews<S> {
    pub planner: Planner<S>,
    pub tablebases: Option<Arc<Tablebases>>,
    /// By the id of each one's item, with why it was last said to wait.
    open: BTreeMap<u64, (SearchId, Option<String>)>,
    delivered: Delivered<SearchId, REMEMBERED_REVIEWS>,
    messages: VecDeque<ServerMessage>,
}

impl<S: Searches> OpenReviews<S> {
    pub fn new(searches: S, caller: Arc<Caller>) -> Self {
        let planner = Planner::new(searches, caller, Priority::Review);
        let (open, delivered, messages) = Default::default();
        Self { planner, tablebases: None, open, delivered, messages }
    }

    pub fn is_idle(&self) -> bool {
        self.open.is_empty() && self.messages.is_empty()
    }

    pub fn take_message(&mut self) -> Option<ServerMessage> {
        self.messages.pop_front()
    }

    /// A review with the id of an unfinished one replaces it.
    pub fn start(&mut self, now: Time, run: ReviewRun, build: Option<Arc<str>>) {
        let id = run.review_id;
        self.cancel(id);
        self.delivered.forget(&id);
        if self.open.len() == MAX_REVIEWS_PER_SOCKET {
            let cause = format!("a socket may have {MAX_REVIEWS_PER_SOCKET} unfinished reviews");
            return self.fail(id, ErrorMessage::new(ErrorCode::LimitExceeded, cause));
        }
        let game = match run.game() {
            Ok(game) => game,
            Err(error) => {
                let cause = error.to_string();
                return self.fail(id, ErrorMessage::new(ErrorCode::InvalidMessage, cause));
            }
        };
        let bounds = Bounds { depth: run.depth, nodes: run.nodes, movetime: run.movetime };
        let effort =
            Effort { engine: run.engine, build, bounds, tablebases: self.tablebases.clone() };
        self.open.insert(id.get(), (id, None));
        self.planner.add(Item::for_review(id.get(), game, run.clocks, effort));
        self.advance(now);
    }

    pub fn cancel(&mut self, id: SearchId) {
        if self.planner.remove(id.get()).is_some() {
            self.finish(id, None);
        }
    }

    pub fn fail(&mut self, id: SearchId, error: ErrorMessage) {
        self.planner.remove(id.get());
        self.open.remove(&id.get());
        let failed = ReviewFailed::builder().review_id(id).error(error).build();
        self.messages.push_back(ServerMessage::ReviewFailed(failed));
    }

    pub fn fail_all(&mut self, error: &ErrorMessage) {
        while let Some((_, (id, _))) = self.open.pop_last() {
            self.fail(id, error.clone());
        }
    }

    pub fn hear(&mut self, now: Time, key: SearchKey, event: SearchEvent) {
        let has_ended = matches!(event, SearchEvent::Ended(_));
        self.planner.hear(now, key, event);
        if has_ended {
            self.advance(now);
        }
    }

    /// Takes back the finished reviews that rest on `nodes`. Unfinished ones search again.
    pub fn withdraw(&mut self, now: Time, nodes: &Retracted) {
        for id in self.delivered.withdraw(nodes) {
            let withdrawn = ReviewWithdrawn::builder().review_id(id).build();
            self.messages.push_back(ServerMessage::ReviewWithdrawn(withdrawn));
        }
        self.planner.withdraw(nodes);
        self.advance(now);
    }

    /// Tells each review why it waits, if it does and has not been told.
    pub fn report_wait(&mut self) {
        let Some(cause) = self.planner.wait() else { return };
        for (id, told) in self.open.values_mut().filter(|(_, told)| told.as_ref() != Some(&cause)) {
            *told = Some(cause.clone());
            let waiting = ReviewWaiting::builder().review_id(*id).cause(cause.clone()).build();
            self.messages.push_back(ServerMessage::ReviewWaiting(waiting));
        }
    }

    fn advance(&mut self, now: Time) {
        let events = Vec::from_iter(std::iter::from_fn(|| self.planner.take_event()));
        let finished = events.iter().find_map(|event| match event {
            PlannerEvent::Finished(item) => Some(&**item),
            _ => None,
        });
        for event in &events {
            match event {
                PlannerEvent::Answered(answered) => self.report_progress(answered, finished),
                PlannerEvent::Finished(item) => {
                    let Some(&(id, _)) = self.open.get(&item.id) else { continue };
                    self.delivered.record(id, item.rests_on());
                    self.finish(id, Some(item.review()));
                }
                PlannerEvent::Failed(item, refusal) => {
                    let Some(&(id, _)) = self.open.get(&item.id) else { continue };
                    self.fail(id, refusal.clone().into());
                }
            }
        }
        self.planner.fill(now);
    }

    /// A review's last answer has already taken its item out of the planner, as `finished`.
    fn report_progress(&mut self, answered: &AnsweredPosition, finished: Option<&Item>) {
        let item = self.planner.items().iter().chain(finished).find(|it| it.id == answered.item);
        let Some((item, (id, told))) = item.zip(self.open.get_mut(&answered.item)) else { return };
        *told = None;
        let total = item.game().moves().len() + 1;
        let white_to_move = item.game().start().turn().is_white() == answered.ply.is_multiple_of(2);
        let score = answered.answer.line.as_ref().map(|line| line.score);
        let progress = ReviewProgress::builder()
            .review_id(*id)
            .done(total - (item.searches() - item.answered()))
            .total(total)
            .ply(answered.ply)
            .maybe_score(score.map(|score| if white_to_move { score } else { -score }));
        self.messages.push_back(ServerMessage::ReviewProgress(progress.build()));
    }

    fn finish(&mut self, id: SearchId, review: Option<Review>) {
        self.open.remove(&id.get());
        let done = ReviewDone::builder().review_id(id).maybe_review(review);
        let done = done.maybe_budget(self.planner.budget()).build();
        self.messages.push_back(ServerMessage::ReviewDone(Box::new(done)));
    }
}
