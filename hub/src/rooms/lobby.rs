//! Carries out requests for the rooms that this hub hosts.

use std::time::Duration;

use outpost_hub_core::{GuestId, PlayerId, Time};
use outpost_protocol::{
    RoomId, Secret,
    client::{
        Dialect,
        room::{ColorChoice, Error, ErrorCode, Nick, Request, Seat, TimeControl},
    },
    shakmaty::Color,
};
use rand::distr::{Alphanumeric, SampleString};

use super::{
    hosted::HostedRooms,
    room::{Declined, MemberId, PlayerAction, Room},
};
use crate::{config::RoomSettings, net::tally::Tally};

/// Who is behind a socket.
#[derive(Debug, Clone, Copy)]
pub struct RoomUser {
    /// Their address; none if it is not limited.
    pub address: Option<GuestId>,
    /// Their player token, if they have one of their own.
    pub token: Option<PlayerId>,
    /// It matters only to opening a room, which a socket does at its own hub.
    pub dialect: Dialect,
}

#[derive(Debug)]
pub(super) struct Lobby {
    pub rooms: HostedRooms,
    limits: RoomSettings,
    opened_by: Tally<GuestId>,
}

impl Lobby {
    pub fn new(limits: RoomSettings) -> Self {
        Self {
            rooms: HostedRooms::new(limits),
            limits,
            opened_by: Tally::new(limits.max_new_per_address, Duration::from_mins(10)),
        }
    }

    /// Carries out a request, and gives the seat that it won, if any.
    pub fn ask(
        &mut self,
        member: MemberId,
        request: Request,
        user: RoomUser,
        now: Time,
    ) -> Result<Option<Seat>, Error> {
        let mut act = |id: &RoomId, act| self.act(member, id, act, now).map(|()| None);
        let (outcome, room_id) = match request {
            Request::Move { room_id, uci } => {
                (act(&room_id, PlayerAction::Move(uci)), Some(room_id))
            }
            Request::Draw { room_id, action } => {
                (act(&room_id, PlayerAction::Draw(action)), Some(room_id))
            }
            Request::Resign { room_id } => (act(&room_id, PlayerAction::Resign), Some(room_id)),
            Request::Abort { room_id } => (act(&room_id, PlayerAction::Abort), Some(room_id)),
            Request::Claim { room_id } => (act(&room_id, PlayerAction::Claim), Some(room_id)),
            Request::Rematch { room_id, wanted } => {
                (act(&room_id, PlayerAction::Rematch { wanted }), Some(room_id))
            }
            Request::Allow { room_id, evaluation } => {
                (act(&room_id, PlayerAction::Allow { evaluation }), Some(room_id))
            }
            Request::Create { nick, color, clock } => {
                (self.create(member, nick, color, clock, user, now), None)
            }
            Request::Join { room_id, nick } => {
                (self.join(member, &room_id, nick, user, now), Some(room_id))
            }
            Request::Attach { room_id, player_token } => (
                self.attach(member, &room_id, &player_token, user, now).map(|()| None),
                Some(room_id),
            ),
            Request::Leave { room_id } => {
                if self.rooms.room_of(member) == Some(&room_id) {
                    self.rooms.leave(member, now);
                }
                return Ok(None);
            }
            _ => (Err((ErrorCode::BadState, "this hub does not know that request")), None),
        };
        outcome.map_err(|(code, message)| {
            Error::builder().maybe_room_id(room_id).code(code).message(message).build()
        })
    }

    fn create(
        &mut self,
        member: MemberId,
        nick: Nick,
        choice: ColorChoice,
        clock: Option<TimeControl>,
        user: RoomUser,
        now: Time,
    ) -> Result<Option<Seat>, Declined> {
        if user.address.is_some_and(|address| self.opened_by.is_full(&address, now)) {
            return Err((
                ErrorCode::TooManyRooms,
                "this address has opened too many rooms; wait ten minutes",
            ));
        }
        let id = new_room_id();
        if !self.rooms.open(Room::new(id.clone(), clock, user.dialect, now), now) {
            return Err((ErrorCode::TooManyRooms, "this hub has no free room; try again later"));
        }
        user.address.into_iter().for_each(|address| self.opened_by.add(address, now));
        let white =
            choice == ColorChoice::White || (choice == ColorChoice::Random && rand::random());
        self.take_seat(member, &id, Color::from_white(white), nick, user, now).map(Some)
    }

    fn join(
        &mut self,
        member: MemberId,
        id: &RoomId,
        nick: Option<Nick>,
        user: RoomUser,
        now: Time,
    ) -> Result<Option<Seat>, Declined> {
        let limits = self.limits;
        let room = self.rooms.current(id, now)?;
        if let Some((nick, color)) =
            nick.zip(room.seat_for(user.token)).filter(|_| room.color_of(member).is_none())
        {
            return self.take_seat(member, id, color, nick, user, now).map(Some);
        }
        if room.members().any(|present| present == member) {
            self.rooms.repeat_state(member, id, now);
        } else if room.spectators() < limits.max_spectators {
            self.rooms.enter(member, id, now, |room| room.watch(member))?;
        } else {
            return Err((ErrorCode::RoomFull, "this room has all the spectators that it takes"));
        }
        Ok(None)
    }

    fn take_seat(
        &mut self,
        member: MemberId,
        id: &RoomId,
        color: Color,
        nick: Nick,
        user: RoomUser,
        now: Time,
    ) -> Result<Seat, Declined> {
        let secret = Secret::new(&random_text(43));
        self.rooms.enter(member, id, now, |room| {
            room.reserve(color, nick, &secret, now);
            room.sit(member, color, user.token, now);
        })?;
        Ok(Seat::builder().room_id(id.clone()).player_token(secret).color(color.into()).build())
    }

    fn attach(
        &mut self,
        member: MemberId,
        id: &RoomId,
        secret: &Secret,
        user: RoomUser,
        now: Time,
    ) -> Result<(), Declined> {
        let color = self.rooms.current(id, now)?.seat_with(secret);
        let color =
            color.ok_or((ErrorCode::BadToken, "that is not the token of a seat in this room"))?;
        self.rooms.enter(member, id, now, |room| room.sit(member, color, user.token, now))
    }

    fn act(
        &mut self,
        member: MemberId,
        id: &RoomId,
        act: PlayerAction,
        now: Time,
    ) -> Result<(), Declined> {
        let limits = self.limits;
        if self.rooms.current(id, now)?.act(member, act, &limits, now)? {
            self.rooms.announce(id, now);
        }
        Ok(())
    }
}

pub(super) fn new_room_id() -> RoomId {
    random_text(22).parse().expect("22 letters and digits are a room id")
}

fn random_text(length: usize) -> String {
    Alphanumeric.sample_string(&mut rand::rng(), length)
}
