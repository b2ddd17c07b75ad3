//! A socket's side of searches.

use outpost_protocol::{
    SessionId,
    client::{Analyze, EndReason, ErrorCode, ErrorMessage, ServerMessage},
};

use super::{Client, Greeted, access::Access, request, sessions::Searches, welcome};
use crate::{
    dispatch::{Event, Request, SearchKey},
    runtime::SearchHandle,
    time::Time,
};

impl Searches for SearchHandle {
    fn submit(&mut self, request: Request) -> SearchKey {
        SearchHandle::submit(self, request)
    }

    fn stop(&mut self, key: SearchKey) {
        SearchHandle::stop(self, key);
    }

    fn abort(&mut self, key: SearchKey) {
        SearchHandle::abort(self, key);
    }
}

impl Client {
    pub(super) fn analyze(&mut self, analyze: Analyze) {
        if let Err(error) = self.start_search(&analyze) {
            self.replies
                .push(ServerMessage::Error(error.ending(analyze.session_id, analyze.search_id)));
        }
    }

    fn start_search(&mut self, analyze: &Analyze) -> Result<(), ErrorMessage> {
        self.check_fair_play()?;
        let Some(Greeted { access, limits, dialect }) = &mut self.greeted else { return Ok(()) };
        let limits = match limits {
            Some(limits) => limits,
            // A node may have come back, or a budget returned, since the welcome.
            None => limits.insert(welcome::limits_now(&self.hub, access, *dialect)?),
        };
        let request = request::validate(analyze, access.caller()?.clone(), limits)?;
        let crowded = || {
            ErrorMessage::new(
                ErrorCode::NoCapacity,
                "guests at this address have too many sessions open",
            )
        };
        let (addresses, address) = (&self.hub.addresses, self.socket.address);
        let seat = || match access {
            Access::Guest(_) => addresses.open_guest_session(address).map(Some).ok_or_else(crowded),
            _ => Ok(None),
        };
        self.sessions.analyze(analyze, request, seat, Time::now(), &mut self.port)
    }

    pub(super) fn stop(&mut self, session: SessionId) {
        if let Err(error) = self.sessions.stop(session, Time::now(), &mut self.port) {
            self.replies.push(ServerMessage::Error(error));
        }
    }

    pub(super) fn pass_on(&mut self, key: SearchKey, event: Event) {
        if matches!(&event, Event::Ended(Ok(outcome)) if outcome.reason == EndReason::Completed) {
            self.frame_limit.refund();
        }
        self.sessions.hear(key, event, Time::now(), &mut self.replies);
    }
}
