//! The game reviews that the hub runs for a socket.

mod open;

use std::{sync::Arc, time::Duration};

use outpost_hub_core::{Availability, Caller};
use outpost_prepare::tablebases::Tablebases;
use outpost_protocol::{
    SearchId,
    client::{ErrorCode, ErrorMessage, ReviewRun, ServerMessage, Style},
};
use tokio::time::{self, Instant};

use self::open::OpenReviews;
use crate::{
    clock,
    runtime::{DispatchHandle, Mail, SearchHandle},
};

/// How often an unfinished review looks for new slots and for stragglers.
const TICK: Duration = Duration::from_millis(100);

/// One socket's reviews. Dropping it cancels them.
#[derive(Debug)]
pub struct Reviews {
    dispatch: DispatchHandle,
    open: OpenReviews<SearchHandle>,
    next_tick: Instant,
}

impl Reviews {
    /// The reviews of `caller`.
    pub fn new(dispatch: DispatchHandle, tablebases: Arc<Tablebases>, caller: Arc<Caller>) -> Self {
        let mut open = OpenReviews::new(dispatch.searches(), caller);
        open.tablebases = Some(tablebases);
        Self { dispatch, open, next_tick: Instant::now() }
    }

    /// Starts a review, which keeps to one build. Even a refusal comes from [`Self::next`].
    pub fn start(&mut self, mut run: ReviewRun) {
        let menu = self.look_at_menu();
        let engine = menu.as_ref().and_then(|menu| menu.find(&run.engine));
        if engine.is_some_and(|engine| engine.style == Style::Human) {
            let cause = "a human-style engine does not look for the best move, so it cannot review";
            return self
                .open
                .fail(run.review_id, ErrorMessage::new(ErrorCode::LimitExceeded, cause));
        }
        run.engine = engine.map_or(run.engine, |engine| engine.engine().clone());
        self.open.start(clock::now(), run, engine.map(|engine| engine.build.as_str().into()));
    }

    /// Ends a review without a result.
    pub fn cancel(&mut self, id: SearchId) {
        self.open.cancel(id);
    }

    /// Takes in a change to the token.
    pub fn set_caller(&mut self, caller: Arc<Caller>) {
        self.open.planner.caller = caller;
    }

    /// Ends every review with `error`.
    pub fn fail_all(&mut self, error: &ErrorMessage) {
        self.open.fail_all(error);
    }

    /// The next frame for the client, if one is ready.
    pub fn try_next(&mut self) -> Option<ServerMessage> {
        loop {
            if let Some(message) = self.open.take_message() {
                return Some(message);
            }
            let mail = self.open.planner.searches.try_next()?;
            self.hear(mail);
        }
    }

    /// Waits for the next frame for the client. Safe to use in `select!`.
    ///
    /// Work is handed out only while this is awaited, so a client that does not read holds up
    /// only its own reviews.
    pub async fn next(&mut self) -> ServerMessage {
        loop {
            if let Some(message) = self.try_next() {
                return message;
            }
            tokio::select! {
                mail = self.open.planner.searches.next() => self.hear(mail),
                () = time::sleep_until(self.next_tick), if !self.open.is_idle() => self.tick(),
            }
        }
    }

    fn hear(&mut self, mail: Mail) {
        match mail {
            Mail::Event(key, event) => self.open.hear(clock::now(), key, event),
            Mail::Retracted(nodes) => self.open.withdraw(clock::now(), &nodes),
        }
    }

    fn tick(&mut self) {
        self.next_tick = Instant::now() + TICK;
        self.look_at_menu();
        self.open.report_wait();
        self.open.planner.fill(clock::now());
    }

    /// Also tells the planner how many slots there are now.
    fn look_at_menu(&mut self) -> Option<Availability> {
        let caller = &self.open.planner.caller;
        let menu = self.dispatch.read(|dispatcher, now| dispatcher.availability(caller, now)).ok();
        self.open.planner.set_in_flight(menu.as_ref().map_or(0, |menu| menu.in_flight));
        menu
    }
}
