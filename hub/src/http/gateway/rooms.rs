//! A socket's side of rooms.

use std::future::pending;

use outpost_hub_core::PlayerId;
use outpost_protocol::client::{Dialect, ErrorCode, ErrorMessage, ServerMessage, room::Request};

use super::frame_limit::{FrameLimit, FrameSpeed, ROOM_FRAMES};
use crate::{
    clock,
    http::{Hub, search_request::IN_A_GAME},
    net::ClientAddress,
    rooms::{Membership, RoomUser},
};

/// Most sockets never enter a room, and so hold nothing for one.
#[derive(Debug, Default)]
pub(super) struct SocketRooms(Option<(Membership, FrameLimit)>);

impl SocketRooms {
    fn membership(&self) -> Option<&Membership> {
        self.0.as_ref().map(|(membership, _)| membership)
    }

    /// Carries out a request, unless it comes too fast. Its answers come from [`Self::next`].
    pub fn ask(
        &mut self,
        hub: &Hub,
        address: ClientAddress,
        token: Option<PlayerId>,
        dialect: Dialect,
        request: Request,
    ) -> Result<(), ErrorMessage> {
        let (limited, now) = (hub.settings.rate_limits, clock::now());
        let (membership, frame_limit) = self
            .0
            .get_or_insert_with(|| (hub.rooms.admit(), FrameLimit::new(ROOM_FRAMES, limited)));
        if frame_limit.count(now) != FrameSpeed::Fine && !matches!(request, Request::Leave { .. }) {
            return Err(ErrorMessage::new(ErrorCode::RateLimited, ROOM_FRAMES.text));
        }
        membership.ask(request, RoomUser { address: limited.then_some(address.0), token, dialect });
        Ok(())
    }

    /// Refuses an engine to someone in the middle of a game, on any socket of their token.
    pub fn check_fair_play(&self, hub: &Hub, token: Option<PlayerId>) -> Result<(), ErrorMessage> {
        if self.membership().is_some_and(Membership::is_playing)
            || token.is_some_and(|token| hub.rooms.is_playing(token))
        {
            return Err(ErrorMessage::new(ErrorCode::Forbidden, IN_A_GAME));
        }
        Ok(())
    }

    /// Safe to use in `select!`.
    pub async fn next(&self) -> ServerMessage {
        match self.membership() {
            Some(membership) => membership.next().await,
            None => pending().await,
        }
    }

    pub fn try_next(&self) -> Option<ServerMessage> {
        self.membership()?.try_next()
    }
}
