//! A socket's single searches.

use outpost_protocol::{
    SessionId,
    client::{Analyze, Dialect, ErrorMessage, ServerMessage},
};

use super::{sessions::Sessions, welcome::Greeted};
use crate::{
    clock,
    http::{Hub, search_request},
    net::ClientAddress,
    runtime::{Mail, SearchHandle},
};

/// Joins a socket's sessions to the dispatcher.
#[derive(Debug)]
pub(super) struct SocketSearches {
    handle: SearchHandle,
    sessions: Sessions,
}

impl SocketSearches {
    pub fn new(hub: &Hub) -> Self {
        let max_open = hub.settings.max_sessions_per_connection as usize;
        let sessions = Sessions::new(max_open, hub.settings.session_idle);
        Self { handle: hub.dispatch.searches(), sessions }
    }

    pub fn speak(&mut self, dialect: Dialect) {
        self.sessions.speak(dialect);
    }

    pub fn start(
        &mut self,
        hub: &Hub,
        greeted: &mut Greeted,
        address: ClientAddress,
        analyze: &Analyze,
    ) -> Result<(), ErrorMessage> {
        let limits = greeted.current_limits(hub)?;
        let request = search_request::validate(analyze, greeted.access.caller()?.clone(), &limits)?;
        let permit = || greeted.access.open_session(hub, address);
        self.sessions.analyze(analyze, request, permit, clock::now(), &mut self.handle)
    }

    pub fn stop(&mut self, session: SessionId) -> Result<(), ErrorMessage> {
        self.sessions.stop(session, clock::now(), &mut self.handle)
    }

    pub fn release(&mut self, session: &SessionId) {
        self.sessions.release(session, &mut self.handle);
    }

    pub fn expire_sessions(&mut self) {
        self.sessions.expire(clock::now());
    }

    pub fn abort_all(&mut self) {
        self.sessions.abort_all(&mut self.handle);
    }

    pub fn fail_all(&mut self, error: &ErrorMessage, replies: &mut Vec<ServerMessage>) {
        self.sessions.fail_all(error, &mut self.handle, replies);
    }

    /// Safe to use in `select!`.
    pub async fn next(&mut self) -> Mail {
        self.handle.next().await
    }

    pub fn try_next(&mut self) -> Option<Mail> {
        self.handle.try_next()
    }

    /// Turns mail into frames.
    pub fn hear(&mut self, mail: Mail, replies: &mut Vec<ServerMessage>) {
        match mail {
            Mail::Event(key, event) => self.sessions.hear(key, event, clock::now(), replies),
            Mail::Retracted(nodes) => replies.extend(self.sessions.withdraw(&nodes)),
        }
    }
}
