//! Matches a socket's frames to its requests. Commands and messages in, frames out; no I/O.

mod channel;

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    mem,
};

use outpost_protocol::{
    EngineId, Line, SearchId, SessionId,
    client::{ClientMessage, ErrorMessage, ReviewRun, SearchEnd, ServerMessage, Verification},
    review::Review,
};
use tokio::sync::oneshot;

pub(crate) use self::channel::{CommandSender, Publisher, Subscription};
use crate::{Error, Event, Outcome, Query, ReviewEvent};

/// The protocol's bound on sessions, and on the rank of a line.
const MAX_SESSIONS: u32 = 16;
const MAX_RANK: u32 = 500;

/// More than the hub remembers for a socket.
const MAX_WATCHED: usize = 256;

#[derive(Debug)]
pub(crate) enum Command {
    Search(Box<Query>, EngineId, Publisher<Event, Outcome>),
    Review(Box<ReviewRun>, Publisher<ReviewEvent, Review>),
    Stop(SearchId),
    Watch(SearchId, oneshot::Sender<()>),
}

struct SentSearch {
    session: SessionId,
    lines: BTreeMap<u32, Line>,
    stopped: bool,
    verify: bool,
    publisher: Publisher<Event, Outcome>,
}

impl SentSearch {
    fn outcome(&mut self, end: SearchEnd) -> Result<Outcome, Error> {
        // An earlier release ignores `verify`, and its answer must not pass for a verified one.
        if self.verify && end.verification.is_none() {
            return Err(Error::Unsupported("verified searches"));
        }
        Ok(Outcome {
            best: end.best_move,
            lines: mem::take(&mut self.lines).into_values().collect(),
            reason: end.reason,
            limit: end.limit,
            budget: end.budget,
            build: end.build,
            verification: end.verification.unwrap_or(Verification::Unchecked),
        })
    }
}

pub(crate) struct Router {
    /// Last used on top, so that a search returns to a warm engine.
    idle_sessions: Vec<SessionId>,
    waiting: VecDeque<(Box<Query>, EngineId, Publisher<Event, Outcome>)>,
    running: HashMap<SearchId, SentSearch>,
    reviews: HashMap<SearchId, Publisher<ReviewEvent, Review>>,
    /// Who waits to hear of a withdrawal, oldest first.
    watched: VecDeque<(SearchId, oneshot::Sender<()>)>,
    outgoing: Vec<ClientMessage>,
}

impl Router {
    pub(crate) fn new(sessions: u32) -> Self {
        let name = |n| format!("s{n}").parse().expect("a valid session id");
        Self {
            idle_sessions: (1..=sessions.clamp(1, MAX_SESSIONS)).rev().map(name).collect(),
            waiting: VecDeque::new(),
            running: HashMap::new(),
            reviews: HashMap::new(),
            watched: VecDeque::new(),
            outgoing: Vec::new(),
        }
    }

    pub(crate) fn take_outgoing(&mut self) -> Vec<ClientMessage> {
        mem::take(&mut self.outgoing)
    }

    pub(crate) fn command(&mut self, command: Command) {
        match command {
            Command::Search(query, engine, publisher) => {
                self.waiting.push_back((query, engine, publisher));
                self.start_next();
            }
            Command::Review(run, publisher) => {
                self.outgoing.push(ClientMessage::ReviewRun(*run));
                self.reviews.insert(publisher.id, publisher);
            }
            Command::Stop(id) => self.stop(id),
            Command::Watch(id, watcher) => {
                self.watched.retain(|(_, watcher)| !watcher.is_closed());
                if self.watched.len() == MAX_WATCHED {
                    self.watched.pop_front();
                }
                self.watched.push_back((id, watcher));
            }
        }
    }

    /// An error is one that concerns the whole socket.
    pub(crate) fn message(&mut self, message: ServerMessage) -> Result<(), Error> {
        match message {
            ServerMessage::Info(info) => {
                if let Some(search) = self.running.get_mut(&info.search_id) {
                    search.lines.insert(info.info.multipv.min(MAX_RANK), info.info.clone());
                    search.publisher.update(Event::Line(info.info));
                }
            }
            ServerMessage::Queued(queued) => {
                if let Some(search) = self.running.get(&queued.search_id) {
                    search.publisher.update(Event::Queued(queued.position));
                }
            }
            ServerMessage::End(end) => self.end(end.search_id, |search| search.outcome(end)),
            ServerMessage::Withdrawn(withdrawn) => self.withdraw(withdrawn.search_id),
            ServerMessage::ReviewWithdrawn(withdrawn) => self.withdraw(withdrawn.review_id),
            ServerMessage::Error(error @ ErrorMessage { search_id: Some(id), .. }) => {
                self.end(id, |_| Err(error.into()));
            }
            ServerMessage::Error(error @ ErrorMessage { session_id: None, .. }) => {
                return Err(error.into());
            }
            ServerMessage::ReviewProgress(progress) => {
                if let Some(review) = self.reviews.get(&progress.review_id) {
                    review.update(ReviewEvent::Progress(progress));
                }
            }
            ServerMessage::ReviewWaiting(waiting) => {
                if let Some(review) = self.reviews.get(&waiting.review_id) {
                    review.update(ReviewEvent::Waiting(waiting.cause));
                }
            }
            ServerMessage::ReviewDone(done) => {
                let unasked = || Error::disconnected("it cancelled the review");
                self.end_review(done.review_id, done.review.ok_or_else(unasked));
            }
            ServerMessage::ReviewFailed(failed) => {
                self.end_review(failed.review_id, Err(failed.error.into()));
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn fail_all(self, error: &Error) {
        let running = self.running.into_values().map(|search| search.publisher);
        let waiting = self.waiting.into_iter().map(|(.., publisher)| publisher);
        running.chain(waiting).for_each(|publisher| publisher.end(Err(error.clone())));
        self.reviews.into_values().for_each(|publisher| publisher.end(Err(error.clone())));
    }

    fn start_next(&mut self) {
        if !self.idle_sessions.is_empty()
            && let Some((query, engine, publisher)) = self.waiting.pop_front()
            && let Some(session) = self.idle_sessions.pop()
        {
            let analyze = query.into_message(engine, session.clone(), publisher.id);
            let (lines, verify) = (BTreeMap::new(), analyze.verify);
            self.outgoing.push(ClientMessage::Analyze(analyze));
            let search = SentSearch { session, lines, stopped: false, verify, publisher };
            self.running.insert(search.publisher.id, search);
        }
    }

    fn stop(&mut self, id: SearchId) {
        if let Some(search) = self.running.get_mut(&id) {
            if !mem::replace(&mut search.stopped, true) {
                self.outgoing.push(ClientMessage::Stop { session_id: search.session.clone() });
            }
        } else if self.reviews.remove(&id).is_some() {
            self.outgoing.push(ClientMessage::ReviewCancel { review_id: id });
        } else if let Some(place) = self.waiting.iter().position(|(.., waiting)| waiting.id == id)
            && let Some((.., publisher)) = self.waiting.remove(place)
        {
            publisher.end(Ok(Outcome::stopped()));
        }
    }

    fn withdraw(&mut self, id: SearchId) {
        let (told, others) = self.watched.drain(..).partition(|(watched, _)| *watched == id);
        self.watched = others;
        for (_, watcher) in told {
            let _ = watcher.send(());
        }
    }

    fn end_review(&mut self, id: SearchId, result: Result<Review, Error>) {
        if let Some(review) = self.reviews.remove(&id) {
            review.end(result);
        }
    }

    fn end(
        &mut self,
        id: SearchId,
        result: impl FnOnce(&mut SentSearch) -> Result<Outcome, Error>,
    ) {
        if let Some(mut search) = self.running.remove(&id) {
            let result = result(&mut search);
            search.publisher.end(result);
            self.idle_sessions.push(search.session);
            self.start_next();
        }
    }
}
