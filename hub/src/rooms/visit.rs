//! Where one of this hub's sockets is among the rooms, so that it can follow a room that moves.

use outpost_protocol::{
    RoomId, Secret,
    client::room::{Request, Role, Seat, State, Status},
};

use super::Visitor;
use crate::{ids::HubId, time::Time};

/// The hub that keeps a room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Host {
    Here,
    Peer(HubId),
}

/// A request to enter a room that has not been answered.
#[derive(Debug)]
pub(super) struct Knock {
    pub room: RoomId,
    pub request: Request,
    pub sent_to: Option<Host>,
    /// When the socket asked; none if the hub is taking it back to where it was.
    pub asked_at: Option<Time>,
}

#[derive(Debug)]
pub(super) struct Presence {
    pub room: RoomId,
    pub host: Host,
    /// What opens the seat that it holds.
    secret: Option<Secret>,
}

#[derive(Debug)]
pub(super) struct Visit {
    pub visitor: Visitor,
    pub knock: Option<Knock>,
    pub presence: Option<Presence>,
    /// Whether it holds a seat in a game in progress.
    pub playing: bool,
}

impl Visit {
    pub fn new(visitor: Visitor) -> Self {
        Self { visitor, knock: None, presence: None, playing: false }
    }

    /// A seat comes just before the state that shows it taken.
    pub fn seated(&mut self, host: Host, seat: &Seat) {
        if self.knock.as_ref().is_none_or(|knock| knock.room == seat.room_id) {
            let request = entry(seat.room_id.clone(), Some(seat.player_token.clone()));
            let room = seat.room_id.clone();
            self.knock = Some(Knock { room, request, sent_to: Some(host), asked_at: None });
        }
    }

    /// Takes in a room's state. Gives the room that the socket must now leave, if any: its last
    /// one, or this one if it has moved on.
    pub fn sees(&mut self, host: Host, state: &State) -> Option<(Host, RoomId)> {
        let room = state.room_id.clone();
        let answered = self.knock.take_if(|it| it.room == room && it.sent_to == Some(host));
        let current = self.presence.take_if(|it| it.room == room && it.host == host);
        let secret = match (answered.map(|knock| knock.request), current) {
            (None, None) => return Some((host, room)),
            (Some(Request::Attach { player_token, .. }), _) => Some(player_token),
            (_, current) => current.and_then(|presence| presence.secret),
        };
        let seated = state.you != Role::Spectator;
        self.playing = seated && state.status == Status::Playing;
        let last =
            self.presence.replace(Presence { room, host, secret: secret.filter(|_| seated) });
        last.map(|last| (last.host, last.room))
    }

    pub fn is_in(&self, host: Host, room: &RoomId) -> bool {
        self.presence.as_ref().is_some_and(|it| it.host == host && it.room == *room)
    }

    /// Its room has lost its host, so it will ask to be let in again.
    pub fn turned_out(&mut self) {
        if let Some(Presence { room, secret, .. }) = self.presence.take() {
            let request = entry(room.clone(), secret);
            self.knock.get_or_insert(Knock { room, request, sent_to: None, asked_at: None });
        }
    }

    pub fn leave(&mut self, room: &RoomId) {
        self.knock.take_if(|knock| knock.room == *room);
        self.presence.take_if(|presence| presence.room == *room);
        self.playing &= self.presence.is_some();
    }
}

fn entry(room_id: RoomId, secret: Option<Secret>) -> Request {
    match secret {
        Some(player_token) => Request::Attach { room_id, player_token },
        None => Request::Join { room_id, nick: None },
    }
}
