//! A socket's sessions: which search each is running, and the frames that its events become.

use std::{collections::HashMap, time::Duration};

use outpost_hub_core::{SearchEvent, SearchKey, SearchOutcome, SearchRequest, Time};
use outpost_protocol::{
    Line, SearchId, SessionId, Uci,
    client::{
        Analyze, Dialect, ErrorCode, ErrorMessage, Info, Queued, SearchEnd, ServerMessage,
        Verification, Withdrawn,
    },
};
use rustc_hash::FxHashMap;

use crate::{
    http::search_request::TOP_POLICY_MOVES,
    net::AddressPermit,
    runtime::{Delivered, Retracted, Searches},
};

/// A client hears of the withdrawal of any of this many latest results.
const REMEMBERED_RESULTS: usize = 128;

#[derive(Debug)]
struct OpenSession {
    /// Tells a node which searches belong together, and nothing else.
    affinity: u64,
    current: Option<SearchKey>,
    last_active: Time,
    _permit: Option<AddressPermit>,
}

/// A search whose end has not been passed on.
#[derive(Debug)]
struct PendingSearch {
    session_id: SessionId,
    search_id: SearchId,
    policy_moves: Vec<Uci>,
}

impl PendingSearch {
    fn info(&self, mut line: Line, extended: bool) -> ServerMessage {
        if !extended {
            (line.wdl, line.tbhits, line.hashfull) = (None, None, None);
        }
        let info = Info::builder().session_id(self.session_id.clone()).search_id(self.search_id);
        ServerMessage::Info(info.info(line).build())
    }

    /// A human-style engine's last line again, with the likeliest moves and those asked for.
    fn policy(&self, outcome: &SearchOutcome, extended: bool) -> Option<ServerMessage> {
        let mut line = outcome.last.as_ref()?.head().clone();
        let ranked = line.policy.take()?.into_iter().enumerate();
        let wanted = ranked.filter(|(rank, entry)| {
            *rank < TOP_POLICY_MOVES || self.policy_moves.contains(&entry.uci)
        });
        line.policy = Some(wanted.map(|(_, entry)| entry).collect());
        Some(self.info(line, extended))
    }
}

/// The sessions of one socket.
#[derive(Debug)]
pub struct Sessions {
    max_open: usize,
    idle_limit: Duration,
    extended: bool,
    open: HashMap<SessionId, OpenSession>,
    pending: FxHashMap<SearchKey, PendingSearch>,
    delivered: Delivered<(SessionId, SearchId), REMEMBERED_RESULTS>,
}

impl Sessions {
    /// At most `max_open` sessions, each forgotten after `idle_limit` with no search.
    pub fn new(max_open: usize, idle_limit: Duration) -> Self {
        Self {
            max_open,
            idle_limit,
            extended: false,
            open: HashMap::new(),
            pending: FxHashMap::default(),
            delivered: Delivered::default(),
        }
    }

    /// Sets which frames and fields the client understands.
    pub fn speak(&mut self, dialect: Dialect) {
        self.extended = dialect == Dialect::Extended;
    }

    /// Starts a search in place of its session's last one. A new session takes a `permit` first.
    pub fn analyze(
        &mut self,
        analyze: &Analyze,
        mut request: SearchRequest,
        permit: impl FnOnce() -> Result<Option<AddressPermit>, ErrorMessage>,
        now: Time,
        searches: &mut impl Searches,
    ) -> Result<(), ErrorMessage> {
        self.expire(now);
        let session_id = analyze.session_id.clone();
        let mut session = match self.open.remove(&session_id) {
            Some(session) => session,
            None if self.open.len() < self.max_open => OpenSession {
                affinity: rand::random::<u32>().into(),
                current: None,
                last_active: now,
                _permit: permit()?,
            },
            None => {
                let message =
                    format!("a socket may have {} sessions open; release one", self.max_open);
                return Err(ErrorMessage::new(ErrorCode::LimitExceeded, message));
            }
        };
        if let Some(replaced) = session.current {
            searches.abort(replaced);
        }
        let policy_moves = analyze
            .policy_moves
            .iter()
            .flatten()
            .filter_map(|&uci| request.game.legal(uci))
            .collect();
        self.delivered.forget(&(session_id.clone(), analyze.search_id));
        request.session = session.affinity;
        let key = searches.submit(request);
        session.current = Some(key);
        self.open.insert(session_id.clone(), session);
        self.pending
            .insert(key, PendingSearch { session_id, search_id: analyze.search_id, policy_moves });
        Ok(())
    }

    /// Stops the session's search, if it has one.
    pub fn stop(
        &mut self,
        id: SessionId,
        now: Time,
        searches: &mut impl Searches,
    ) -> Result<(), ErrorMessage> {
        self.expire(now);
        let Some(session) = self.open.get(&id) else {
            let mut error = ErrorMessage::new(
                ErrorCode::SessionNotFound,
                "there is no such session on this socket",
            );
            error.session_id = Some(id);
            return Err(error);
        };
        session.current.into_iter().for_each(|key| searches.stop(key));
        Ok(())
    }

    /// Ends the session's search and forgets the session.
    pub fn release(&mut self, id: &SessionId, searches: &mut impl Searches) {
        if let Some(key) = self.open.remove(id).and_then(|session| session.current) {
            searches.abort(key);
        }
    }

    /// Releases every session.
    pub fn abort_all(&mut self, searches: &mut impl Searches) {
        self.open
            .drain()
            .filter_map(|(_, session)| session.current)
            .for_each(|key| searches.abort(key));
    }

    /// Ends every search with `error`, and passes on nothing more of them.
    pub fn fail_all(
        &mut self,
        error: &ErrorMessage,
        searches: &mut impl Searches,
        replies: &mut Vec<ServerMessage>,
    ) {
        self.abort_all(searches);
        let ending = |(_, search): (_, PendingSearch)| {
            error.clone().ending(search.session_id, search.search_id)
        };
        replies.extend(self.pending.drain().map(ending).map(ServerMessage::Error));
    }

    /// Forgets the sessions that have had no search for too long.
    pub fn expire(&mut self, now: Time) {
        self.open.retain(|_, session| {
            session.current.is_some() || now.since(session.last_active) < self.idle_limit
        });
    }

    /// The frames that take back the results that rest on `nodes`.
    pub fn withdraw(&mut self, nodes: &Retracted) -> impl Iterator<Item = ServerMessage> + use<> {
        self.delivered.withdraw(nodes).into_iter().map(|(session, search)| {
            ServerMessage::Withdrawn(
                Withdrawn::builder().session_id(session).search_id(search).build(),
            )
        })
    }

    /// Turns a search's event into frames.
    pub fn hear(
        &mut self,
        key: SearchKey,
        event: SearchEvent,
        now: Time,
        replies: &mut Vec<ServerMessage>,
    ) {
        let Some(search) = self.pending.get(&key) else { return };
        let (session_id, search_id) = (search.session_id.clone(), search.search_id);
        let ending = match event {
            SearchEvent::Queued(position) => {
                let queued = Queued::builder()
                    .session_id(session_id)
                    .search_id(search_id)
                    .position(position);
                return replies
                    .extend(self.extended.then(|| ServerMessage::Queued(queued.build())));
            }
            SearchEvent::Lines(iteration) => {
                return replies.extend(iteration.lines().iter().cloned().map(|mut line| {
                    line.policy = None;
                    search.info(line, self.extended)
                }));
            }
            SearchEvent::Ended(ending) => ending,
        };
        if let Some(session) =
            self.open.get_mut(&session_id).filter(|session| session.current == Some(key))
        {
            (session.current, session.last_active) = (None, now);
        }
        match ending {
            Ok(outcome) => {
                replies.extend(search.policy(&outcome, self.extended));
                let provenance = outcome.provenance.as_ref().filter(|_| self.extended);
                if let Some(provenance) = provenance {
                    let nodes = provenance.rests_on().map(|source| source.node);
                    self.delivered.record((session_id.clone(), search_id), nodes);
                }
                let verification = provenance.map_or(Verification::Unchecked, |it| it.verification);
                let end = SearchEnd::builder()
                    .session_id(session_id)
                    .search_id(search_id)
                    .reason(outcome.reason);
                let end = end
                    .maybe_best_move(outcome.best)
                    .maybe_engine_build(provenance.map(|it| it.build.to_string()))
                    .maybe_verification(self.extended.then_some(verification))
                    .maybe_limit(outcome.limit.filter(|_| self.extended))
                    .maybe_budget(outcome.budget.filter(|_| self.extended));
                replies.push(ServerMessage::End(end.build()));
            }
            Err(refusal) => {
                let mut error = ErrorMessage::from(refusal).ending(session_id, search_id);
                error.budget = error.budget.filter(|_| self.extended);
                replies.push(ServerMessage::Error(error));
            }
        }
        self.pending.remove(&key);
    }
}
