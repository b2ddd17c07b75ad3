//! The rooms that this hub hosts, and which one each socket is in.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    time::Duration,
};

use outpost_protocol::{
    RoomId, Secret,
    client::room::{
        ColorChoice, Error, ErrorCode, Nick, Request, Seat, State, Status, TimeControl,
    },
    shakmaty::Color,
};
use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};

use super::room::{Act, Member, Refusal, Room};
use crate::{
    config::RoomSettings,
    ids::{GuestId, PlayerId},
    net::tally::Tally,
    time::Time,
};

const NOT_FOUND: Refusal =
    (ErrorCode::RoomNotFound, "there is no such room; its link may have expired");

/// Who is behind a socket.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Visitor {
    /// Their address; none if it is not limited.
    pub address: Option<GuestId>,
    /// Their player token, if they have one of their own.
    pub token: Option<PlayerId>,
}

#[derive(Debug)]
pub(super) struct Lobby {
    limits: RoomSettings,
    rooms: BTreeMap<RoomId, Room>,
    whereabouts: HashMap<Member, RoomId>,
    /// For each player token, the rooms in which it has a game in progress.
    playing: HashMap<PlayerId, BTreeSet<RoomId>>,
    opened_by: Tally<GuestId>,
    states: Vec<(Member, State)>,
    changed: BTreeSet<RoomId>,
    unsaved: BTreeSet<RoomId>,
}

impl Lobby {
    pub fn new(limits: RoomSettings) -> Self {
        Self {
            limits,
            rooms: BTreeMap::new(),
            whereabouts: HashMap::new(),
            playing: HashMap::new(),
            opened_by: Tally::new(limits.max_new_per_address, Duration::from_mins(10)),
            states: Vec::new(),
            changed: BTreeSet::new(),
            unsaved: BTreeSet::new(),
        }
    }

    /// Takes up a stored room, unless this lobby has later news of it.
    pub fn adopt(&mut self, mut room: Room, now: Time) {
        let id = room.id.clone();
        if !(self.has(&id) || self.unsaved.contains(&id)) {
            room.resume(now);
            self.rooms.insert(id.clone(), room);
            self.announce(&id, now);
        }
    }

    /// Drops a room without touching what is stored of it.
    pub fn forget(&mut self, id: &RoomId) {
        if self.rooms.remove(id).is_some() {
            self.whereabouts.retain(|_, room| room != id);
            self.playing.retain(|_, rooms| !(rooms.remove(id) && rooms.is_empty()));
            self.unsaved.remove(id);
            self.changed.insert(id.clone());
        }
    }

    pub fn has(&self, id: &RoomId) -> bool {
        self.rooms.contains_key(id)
    }

    pub fn has_member(&self, member: Member) -> bool {
        self.whereabouts.contains_key(&member)
    }

    /// The player tokens with a game in progress in a room, if it is open.
    pub fn players(&self, id: &RoomId) -> Option<Vec<PlayerId>> {
        let room = self.rooms.get(id)?;
        Some(room.tokens().filter(|_| room.status() == Status::Playing).collect())
    }

    /// The rooms that have opened, changed or gone since the last call.
    pub fn take_changed(&mut self) -> BTreeSet<RoomId> {
        std::mem::take(&mut self.changed)
    }

    /// What members are to be told, in order.
    pub fn take_states(&mut self) -> Vec<(Member, State)> {
        std::mem::take(&mut self.states)
    }

    /// The rooms that have changed since the last call; a closed one is `None`.
    pub fn take_unsaved(&mut self) -> Vec<(RoomId, Option<Room>)> {
        let ids = std::mem::take(&mut self.unsaved).into_iter();
        ids.map(|id| (id.clone(), self.rooms.get(&id).cloned())).collect()
    }

    pub fn mark_unsaved(&mut self, ids: impl Iterator<Item = RoomId>) {
        self.unsaved.extend(ids);
    }

    pub fn token_is_playing(&self, token: PlayerId) -> bool {
        self.playing.contains_key(&token)
    }

    /// Carries out a request, and gives the seat that it won, if any.
    pub fn ask(
        &mut self,
        member: Member,
        request: Request,
        visitor: Visitor,
        now: Time,
    ) -> Result<Option<Seat>, Error> {
        let mut act = |id: &RoomId, act| self.act(member, id, act, now).map(|()| None);
        let (outcome, room_id) = match request {
            Request::Move { room_id, uci } => (act(&room_id, Act::Move(uci)), Some(room_id)),
            Request::Draw { room_id, action } => (act(&room_id, Act::Draw(action)), Some(room_id)),
            Request::Resign { room_id } => (act(&room_id, Act::Resign), Some(room_id)),
            Request::Abort { room_id } => (act(&room_id, Act::Abort), Some(room_id)),
            Request::Claim { room_id } => (act(&room_id, Act::Claim), Some(room_id)),
            Request::Create { nick, color, clock } => {
                (self.create(member, nick, color, clock, visitor, now), None)
            }
            Request::Join { room_id, nick } => {
                (self.join(member, &room_id, nick, visitor, now), Some(room_id))
            }
            Request::Attach { room_id, player_token } => (
                self.attach(member, &room_id, &player_token, visitor, now).map(|()| None),
                Some(room_id),
            ),
            Request::Leave { room_id } => {
                if self.whereabouts.get(&member) == Some(&room_id) {
                    self.leave(member, now);
                }
                return Ok(None);
            }
            _ => (Err((ErrorCode::BadState, "this hub does not know that request")), None),
        };
        outcome.map_err(|(code, message)| {
            Error::builder().maybe_room_id(room_id).code(code).message(message).build()
        })
    }

    pub fn leave(&mut self, member: Member, now: Time) {
        if let Some(id) = self.whereabouts.remove(&member)
            && let Ok(room) = self.current(&id, now)
        {
            room.leave(member, now);
            self.announce(&id, now);
        }
    }

    pub fn tick(&mut self, now: Time) {
        let limits = self.limits;
        let changed = self
            .rooms
            .values_mut()
            .filter_map(|room| room.advance(&limits, now).then(|| room.id.clone()));
        changed.collect::<Vec<_>>().iter().for_each(|id| self.announce(id, now));
        while self.close_oldest_finished(now.before(limits.finished)) {}
    }

    /// A room brought up to `now`, so that a move after the flag is late however rare ticks are.
    fn current(&mut self, id: &RoomId, now: Time) -> Result<&mut Room, Refusal> {
        if self.rooms.get_mut(id).ok_or(NOT_FOUND)?.advance(&self.limits, now) {
            self.announce(id, now);
        }
        self.rooms.get_mut(id).ok_or(NOT_FOUND)
    }

    fn create(
        &mut self,
        member: Member,
        nick: Nick,
        choice: ColorChoice,
        clock: Option<TimeControl>,
        visitor: Visitor,
        now: Time,
    ) -> Result<Option<Seat>, Refusal> {
        if visitor.address.is_some_and(|address| self.opened_by.is_full(&address, now)) {
            return Err((
                ErrorCode::TooManyRooms,
                "this address has opened too many rooms; wait ten minutes",
            ));
        }
        if self.rooms.len() >= self.limits.max_rooms && !self.close_oldest_finished(now) {
            return Err((ErrorCode::TooManyRooms, "this hub has no free room; try again later"));
        }
        visitor.address.into_iter().for_each(|address| self.opened_by.add(address, now));
        let id: RoomId = random_text(22).parse().expect("22 letters and digits are a room id");
        self.rooms.insert(id.clone(), Room::new(id.clone(), clock, now));
        let white =
            choice == ColorChoice::White || (choice == ColorChoice::Random && rand::random());
        self.take_free_seat(member, &id, Color::from_white(white), nick, visitor, now).map(Some)
    }

    fn join(
        &mut self,
        member: Member,
        id: &RoomId,
        nick: Option<Nick>,
        visitor: Visitor,
        now: Time,
    ) -> Result<Option<Seat>, Refusal> {
        let limits = self.limits;
        let room = self.current(id, now)?;
        if let Some((nick, color)) =
            nick.zip(room.free_seat()).filter(|_| room.color_of(member).is_none())
        {
            return self.take_free_seat(member, id, color, nick, visitor, now).map(Some);
        }
        if room.members().any(|present| present == member) {
            let state = room.state(member, &limits, now);
            self.states.push((member, state));
        } else if room.spectators() < limits.max_spectators {
            self.enter(member, id, now, |room| room.watch(member))?;
        } else {
            return Err((ErrorCode::RoomFull, "this room has all the spectators that it takes"));
        }
        Ok(None)
    }

    fn take_free_seat(
        &mut self,
        member: Member,
        id: &RoomId,
        color: Color,
        nick: Nick,
        visitor: Visitor,
        now: Time,
    ) -> Result<Seat, Refusal> {
        let secret = Secret::new(&random_text(43));
        self.enter(member, id, now, |room| {
            room.reserve(color, nick, &secret, now);
            room.sit(member, color, visitor.token, now);
        })?;
        Ok(Seat::builder().room_id(id.clone()).player_token(secret).color(color.into()).build())
    }

    fn attach(
        &mut self,
        member: Member,
        id: &RoomId,
        secret: &Secret,
        visitor: Visitor,
        now: Time,
    ) -> Result<(), Refusal> {
        let color = self.current(id, now)?.seat_with(secret);
        let color =
            color.ok_or((ErrorCode::BadToken, "that is not the token of a seat in this room"))?;
        self.enter(member, id, now, |room| room.sit(member, color, visitor.token, now))
    }

    /// A socket is in one room at most.
    fn enter(
        &mut self,
        member: Member,
        id: &RoomId,
        now: Time,
        place: impl FnOnce(&mut Room),
    ) -> Result<(), Refusal> {
        if self.whereabouts.get(&member) != Some(id) {
            self.leave(member, now);
        }
        place(self.current(id, now)?);
        self.whereabouts.insert(member, id.clone());
        self.announce(id, now);
        Ok(())
    }

    fn act(&mut self, member: Member, id: &RoomId, act: Act, now: Time) -> Result<(), Refusal> {
        let limits = self.limits;
        if self.current(id, now)?.act(member, act, &limits, now)? {
            self.announce(id, now);
        }
        Ok(())
    }

    /// Follows every change to a room.
    fn announce(&mut self, id: &RoomId, now: Time) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        // The change may itself have made the game claimable, which need not be said twice.
        room.advance(&self.limits, now);
        self.states
            .extend(room.members().map(|member| (member, room.state(member, &self.limits, now))));
        self.changed.insert(id.clone());
        self.unsaved.insert(id.clone());
        for token in room.tokens() {
            let rooms = self.playing.entry(token).or_default();
            if room.status() == Status::Playing {
                rooms.insert(id.clone());
            } else {
                rooms.remove(id);
            }
            if rooms.is_empty() {
                self.playing.remove(&token);
            }
        }
    }

    /// Closes the room that finished first, if it did so by `latest`.
    fn close_oldest_finished(&mut self, latest: Time) -> bool {
        let finished = self.rooms.values().filter_map(|room| Some((room.finished_at()?, &room.id)));
        let Some(id) = finished.min().filter(|&(at, _)| at <= latest).map(|(_, id)| id.clone())
        else {
            return false;
        };
        self.forget(&id);
        self.unsaved.insert(id);
        true
    }
}

fn random_text(length: usize) -> String {
    Alphanumeric.sample_string(&mut rand::rng(), length)
}
