//! A socket's side of rooms.

use std::future::pending;

use outpost_protocol::client::{ErrorCode, ErrorMessage, ServerMessage, room::Request};

use super::{
    Client,
    frame_limit::{FrameLimit, FrameSpeed, ROOM_FRAMES},
};
use crate::{
    rooms::{Membership, Visitor},
    time::Time,
};

/// Most sockets never enter a room, and so hold nothing for one.
pub(super) type MaybeInRooms = Option<(Membership, FrameLimit)>;

/// Safe to use in `select!`.
pub(super) async fn next(rooms: &mut MaybeInRooms) -> ServerMessage {
    match rooms {
        Some((membership, _)) => membership.next().await,
        None => pending().await,
    }
}

impl Client {
    pub(super) fn use_rooms(&mut self, request: Request) {
        let (hub, now) = (&self.hub, Time::now());
        let limited = hub.settings.rate_limits;
        let (membership, frame_limit) = self
            .rooms
            .get_or_insert_with(|| (hub.rooms.admit(), FrameLimit::new(ROOM_FRAMES, limited)));
        if frame_limit.count(now) != FrameSpeed::Fine {
            return self.refuse(ErrorCode::RateLimited, ROOM_FRAMES.text, None);
        }
        let token = self.greeted.as_ref().and_then(|greeted| greeted.access.player());
        let visitor = Visitor { address: limited.then_some(self.socket.address.0), token };
        membership.ask(request, visitor);
        self.replies.extend(std::iter::from_fn(|| membership.try_next()));
    }

    /// Refuses an engine to someone in the middle of a game, on any socket of their token.
    pub(super) fn check_fair_play(&self) -> Result<(), ErrorMessage> {
        let token = self.greeted.as_ref().and_then(|greeted| greeted.access.player());
        let playing = self.rooms.as_ref().is_some_and(|(membership, _)| membership.is_playing())
            || token.is_some_and(|token| self.hub.rooms.is_playing(token));
        if playing {
            return Err(ErrorMessage::new(
                ErrorCode::Forbidden,
                "there is no analysis while you have a game in progress",
            ));
        }
        Ok(())
    }
}
