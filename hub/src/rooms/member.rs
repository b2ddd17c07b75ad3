//! Where one of this hub's sockets is among the rooms, so that it can follow a room that moves.

use outpost_hub_core::{HubId, Time};
use outpost_protocol::{
    RoomId, Secret,
    client::room::{Request, Role, Seat, State, Status},
};

use super::lobby::RoomUser;

/// The hub that keeps a room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RoomHost {
    Here,
    Peer(HubId),
}

/// A request to enter a room that has not been answered.
#[derive(Debug)]
pub(super) struct PendingEntry {
    pub room: RoomId,
    pub request: Request,
    pub sent_to: Option<RoomHost>,
    /// When the socket asked; none if the hub is taking it back to where it was.
    pub asked_at: Option<Time>,
}

#[derive(Debug)]
pub(super) struct Presence {
    pub room: RoomId,
    pub host: RoomHost,
    /// What opens the seat that it holds.
    secret: Option<Secret>,
}

#[derive(Debug)]
pub(super) struct MemberState {
    pub user: RoomUser,
    pub entry: Option<PendingEntry>,
    pub presence: Option<Presence>,
    /// Whether it holds a seat in a game in progress.
    pub playing: bool,
}

impl MemberState {
    pub fn new(user: RoomUser) -> Self {
        Self { user, entry: None, presence: None, playing: false }
    }

    /// A seat comes just before the state that shows it taken.
    pub fn seated(&mut self, host: RoomHost, seat: &Seat) {
        if self.entry.as_ref().is_none_or(|entry| entry.room == seat.room_id) {
            let request = entry_request(seat.room_id.clone(), Some(seat.player_token.clone()));
            let room = seat.room_id.clone();
            self.entry = Some(PendingEntry { room, request, sent_to: Some(host), asked_at: None });
        }
    }

    /// Takes in a room's state. Gives the room that the socket must now leave, if any: its last
    /// one, or this one if it has moved on.
    pub fn sees(&mut self, host: RoomHost, state: &State) -> Option<(RoomHost, RoomId)> {
        let room = state.room_id.clone();
        let answered = self.entry.take_if(|it| it.room == room && it.sent_to == Some(host));
        let current = self.presence.take_if(|it| it.room == room && it.host == host);
        let secret = match (answered.map(|entry| entry.request), current) {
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

    pub fn is_in(&self, host: RoomHost, room: &RoomId) -> bool {
        self.presence.as_ref().is_some_and(|it| it.host == host && it.room == *room)
    }

    /// Its room has lost its host, so it will ask to be let in again.
    pub fn lose_host(&mut self) {
        if let Some(Presence { room, secret, .. }) = self.presence.take() {
            let request = entry_request(room.clone(), secret);
            self.entry.get_or_insert(PendingEntry { room, request, sent_to: None, asked_at: None });
        }
    }

    /// The room has no place for it to watch from. A request for its seat back still stands.
    pub fn turned_away(&mut self, room: &RoomId) {
        let attach = self.entry.take_if(|entry| matches!(entry.request, Request::Attach { .. }));
        self.leave(room);
        self.entry = self.entry.take().or(attach);
    }

    pub fn leave(&mut self, room: &RoomId) {
        self.entry.take_if(|entry| entry.room == *room);
        self.presence.take_if(|presence| presence.room == *room);
        self.playing &= self.presence.is_some();
    }
}

fn entry_request(room_id: RoomId, secret: Option<Secret>) -> Request {
    match secret {
        Some(player_token) => Request::Attach { room_id, player_token },
        None => Request::Join { room_id, nick: None },
    }
}
