//! Which positions of a socket's reviews to search next. It has no socket or clock.

mod progress;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use outpost_hub_core::{Caller, SearchEvent, SearchKey, SearchOutcome, SearchRefusal, Time};
use outpost_protocol::{
    SearchId,
    client::{
        Budget, ErrorCode, ErrorMessage, MAX_REVIEWS_PER_SOCKET, ReviewDone, ReviewFailed,
        ReviewRun, ReviewWithdrawn, ServerMessage,
    },
    review::{Evaluation, Review},
};

use self::progress::OpenReview;
use crate::runtime::{Delivered, Retracted, Searches};

/// Fewer than a token may queue, which leaves room for its interactive searches.
const MAX_SLOTS: usize = 192;

/// A position is sent again once it has taken this many times as long as most do.
const STRAGGLER_FACTOR: u32 = 3;
const MIN_STRAGGLE: Duration = Duration::from_millis(250);
const MAX_COPIES: u32 = 3;
const TIMED_SEARCHES: usize = 32;

/// How long a review waits for a lost node to come back, and how often it asks.
const RETRY_FOR: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(250);

/// A client hears of the withdrawal of any of this many latest reviews.
const REMEMBERED_REVIEWS: usize = 64;

/// A search that has not ended.
#[derive(Debug, Clone, Copy)]
struct SentSearch {
    review: SearchId,
    ply: usize,
    since: Time,
}

#[derive(Debug)]
pub(super) struct ReviewPlanner<S> {
    pub searches: S,
    pub caller: Arc<Caller>,
    /// Oldest first: a later one gets only the slots that the earlier ones cannot use.
    runs: Vec<OpenReview>,
    sent: BTreeMap<SearchKey, SentSearch>,
    slots: usize,
    /// How long the latest searches took.
    durations: VecDeque<Duration>,
    paused_until: Time,
    refused_since: Option<Time>,
    budget: Option<Budget>,
    delivered: Delivered<SearchId, REMEMBERED_REVIEWS>,
    messages: VecDeque<ServerMessage>,
}

impl<S: Searches> ReviewPlanner<S> {
    pub fn new(searches: S, caller: Arc<Caller>) -> Self {
        Self {
            searches,
            caller,
            runs: Vec::new(),
            sent: BTreeMap::new(),
            slots: 1,
            durations: VecDeque::new(),
            paused_until: Time::default(),
            refused_since: None,
            budget: None,
            delivered: Delivered::default(),
            messages: VecDeque::new(),
        }
    }

    /// With no slot at all one search is still sent, since its refusal says why.
    pub fn set_slots(&mut self, slots: usize) {
        self.slots = slots.clamp(1, MAX_SLOTS);
    }

    pub fn is_idle(&self) -> bool {
        self.runs.is_empty() && self.messages.is_empty()
    }

    pub fn take_message(&mut self) -> Option<ServerMessage> {
        self.messages.pop_front()
    }

    /// A review with the id of an unfinished one replaces it.
    pub fn start(&mut self, now: Time, request: ReviewRun) {
        let id = request.review_id;
        self.cancel(id);
        self.delivered.forget(&id);
        if self.runs.len() == MAX_REVIEWS_PER_SOCKET {
            let cause = format!("a socket may have {MAX_REVIEWS_PER_SOCKET} unfinished reviews");
            return self.fail(id, ErrorMessage::new(ErrorCode::LimitExceeded, cause));
        }
        match OpenReview::new(request) {
            Ok(run) => self.runs.push(run),
            Err(error) => {
                return self
                    .fail(id, ErrorMessage::new(ErrorCode::InvalidMessage, error.to_string()));
            }
        }
        self.finish_if_complete(id);
        self.fill(now);
    }

    pub fn cancel(&mut self, id: SearchId) {
        if self.remove(id).is_some() {
            self.announce(id, None);
        }
    }

    pub fn fail(&mut self, id: SearchId, error: ErrorMessage) {
        self.remove(id);
        let failed = ReviewFailed::builder().review_id(id).error(error).build();
        self.messages.push_back(ServerMessage::ReviewFailed(failed));
    }

    pub fn fail_all(&mut self, error: &ErrorMessage) {
        while let Some(run) = self.runs.last() {
            self.fail(run.id(), error.clone());
        }
    }

    pub fn hear(&mut self, now: Time, key: SearchKey, event: SearchEvent) {
        if let SearchEvent::Ended(result) = event
            && let Some(search) = self.sent.remove(&key)
        {
            match result {
                Ok(outcome) => self.evaluated(now, search, outcome),
                Err(refusal) => self.refused(now, search, refusal),
            }
            self.fill(now);
        }
    }

    /// Takes back the finished reviews that rest on `nodes`. Unfinished ones search again.
    pub fn withdraw(&mut self, now: Time, nodes: &Retracted) {
        for id in self.delivered.withdraw(nodes) {
            let withdrawn = ReviewWithdrawn::builder().review_id(id).build();
            self.messages.push_back(ServerMessage::ReviewWithdrawn(withdrawn));
        }
        self.runs.iter_mut().for_each(|run| run.withdraw(nodes));
        self.fill(now);
    }

    /// Gives every free slot a position.
    pub fn fill(&mut self, now: Time) {
        while self.sent.len() < self.slots
            && now >= self.paused_until
            && let Some((index, ply)) = self.next_position(now)
        {
            let run = &self.runs[index];
            let key = self.searches.submit(run.request(self.caller.clone(), ply));
            self.sent.insert(key, SentSearch { review: run.id(), ply, since: now });
        }
    }

    fn next_position(&mut self, now: Time) -> Option<(usize, usize)> {
        (0..self.runs.len()).find_map(|index| {
            let ply = self.runs[index]
                .take_unsent()
                .or_else(|| self.straggler(&self.runs[index], now))?;
            Some((index, ply))
        })
    }

    /// A position whose every search is overdue. They are left running, so that the slots of a
    /// slow node stay taken and the new search goes elsewhere.
    fn straggler(&self, run: &OpenReview, now: Time) -> Option<usize> {
        let mut durations = Vec::from(self.durations.clone());
        durations.sort_unstable();
        let overdue = MIN_STRAGGLE.max(*durations.get(durations.len() / 2)? * STRAGGLER_FACTOR);
        let mut searches = BTreeMap::<usize, (u32, Time)>::new();
        for search in self.sent.values().filter(|it| it.review == run.id() && run.lacks(it.ply)) {
            let (copies, latest) = searches.entry(search.ply).or_default();
            (*copies, *latest) = (*copies + 1, search.since);
        }
        let is_late = |&(copies, latest): &(u32, Time)| {
            copies < MAX_COPIES && now.since(latest) >= overdue * copies
        };
        searches.into_iter().find(|(_, searches)| is_late(searches)).map(|(ply, _)| ply)
    }

    fn evaluated(&mut self, now: Time, search: SentSearch, outcome: SearchOutcome) {
        (self.budget, self.refused_since) = (outcome.budget, None);
        let Some(run) = self.runs.iter_mut().find(|run| run.id() == search.review) else { return };
        if !run.lacks(search.ply) {
            return;
        }
        if !outcome.cached {
            self.durations.push_front(now.since(search.since));
            self.durations.truncate(TIMED_SEARCHES);
        }
        let evaluation = match &outcome.last {
            Some(iteration) => iteration.head().clone().into(),
            None => Evaluation::new(None, outcome.best.iter().map(|best| best.uci).collect()),
        };
        let progress = run.record(search.ply, evaluation, outcome.provenance);
        self.messages.push_back(ServerMessage::ReviewProgress(progress));
        self.finish_if_complete(search.review);
    }

    fn refused(&mut self, now: Time, search: SentSearch, refusal: SearchRefusal) {
        let Some(run) = self.runs.iter_mut().find(|run| run.id() == search.review) else { return };
        let is_covered =
            self.sent.values().any(|it| (it.review, it.ply) == (search.review, search.ply));
        if is_covered || !run.lacks(search.ply) {
            self.paused_until = now + PAUSE;
            return;
        }
        let has_begun = run.has_begun() || self.refused_since.is_some();
        let may_pass = match refusal {
            SearchRefusal::NodeLost | SearchRefusal::QueueFull => true,
            SearchRefusal::NodeOffline
            | SearchRefusal::PoolEmpty
            | SearchRefusal::PoolPaused(_)
            | SearchRefusal::UnknownEngine(_) => has_begun,
            _ => false,
        };
        // A queue that is full of this socket's own searches is no reason to give up.
        let is_waiting = refusal == SearchRefusal::QueueFull && !self.sent.is_empty();
        if is_waiting || (may_pass && now.since(*self.refused_since.get_or_insert(now)) < RETRY_FOR)
        {
            run.put_back(search.ply);
            self.paused_until = now + PAUSE;
        } else {
            self.fail(search.review, refusal.into());
        }
    }

    fn finish_if_complete(&mut self, id: SearchId) {
        if let Some(run) = self.runs.iter().find(|run| run.id() == id && run.is_complete()) {
            self.delivered.record(id, run.rests_on());
            let review = self.remove(id).map(OpenReview::into_review);
            self.announce(id, review);
        }
    }

    fn announce(&mut self, id: SearchId, review: Option<Review>) {
        let done =
            ReviewDone::builder().review_id(id).maybe_review(review).maybe_budget(self.budget);
        self.messages.push_back(ServerMessage::ReviewDone(Box::new(done.build())));
    }

    fn remove(&mut self, id: SearchId) -> Option<OpenReview> {
        let run = self.runs.remove(self.runs.iter().position(|run| run.id() == id)?);
        let own: Vec<_> = self.sent.extract_if(.., |_, search| search.review == id).collect();
        // Newest first: the waiting ones go before a running one can free a slot for them.
        own.into_iter().rev().for_each(|(key, _)| self.searches.abort(key));
        if self.runs.is_empty() {
            self.refused_since = None;
            self.durations.clear();
        }
        Some(run)
    }
}
