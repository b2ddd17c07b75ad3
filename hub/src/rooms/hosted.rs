//! The rooms that this hub hosts, who is in each, and what has changed in them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use outpost_hub_core::{PlayerId, Time};
use outpost_protocol::{
    RoomId,
    client::room::{ErrorCode, State, Status},
};

use super::room::{Declined, MemberId, Room};
use crate::config::RoomSettings;

const NOT_FOUND: Declined =
    (ErrorCode::RoomNotFound, "there is no such room; its link may have expired");

#[derive(Debug)]
pub(super) struct HostedRooms {
    limits: RoomSettings,
    rooms: BTreeMap<RoomId, Room>,
    whereabouts: HashMap<MemberId, RoomId>,
    /// For each player token, the rooms in which it has a game in progress.
    playing: HashMap<PlayerId, BTreeSet<RoomId>>,
    states: Vec<(MemberId, State)>,
    turned_out: Vec<(MemberId, RoomId)>,
    changed: BTreeSet<RoomId>,
    unsaved: BTreeSet<RoomId>,
}

impl HostedRooms {
    pub fn new(limits: RoomSettings) -> Self {
        Self {
            limits,
            rooms: BTreeMap::new(),
            whereabouts: HashMap::new(),
            playing: HashMap::new(),
            states: Vec::new(),
            turned_out: Vec::new(),
            changed: BTreeSet::new(),
            unsaved: BTreeSet::new(),
        }
    }

    /// Adds a new room, closing a finished one if it must. False if there is no space.
    pub fn open(&mut self, room: Room, now: Time) -> bool {
        let fits = self.make_space(now);
        if fits {
            self.rooms.insert(room.id.clone(), room);
        }
        fits
    }

    /// Whether one more room fits, once a finished one is closed if need be.
    pub fn make_space(&mut self, now: Time) -> bool {
        self.rooms.len() < self.limits.max_rooms || self.close_oldest_finished(now)
    }

    /// The store has the ending of a room's rated game.
    pub fn mark_counted(&mut self, id: &RoomId) {
        self.rooms.get_mut(id).into_iter().for_each(|room| room.is_counted = true);
    }

    /// Takes up a stored room, unless this hub has later news of it.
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

    pub fn room_of(&self, member: MemberId) -> Option<&RoomId> {
        self.whereabouts.get(&member)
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
    pub fn take_states(&mut self) -> Vec<(MemberId, State)> {
        std::mem::take(&mut self.states)
    }

    /// Who has lost a seat in a room that had no place for them to watch from.
    pub fn take_turned_out(&mut self) -> Vec<(MemberId, RoomId)> {
        std::mem::take(&mut self.turned_out)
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

    /// A socket is in one room at most.
    pub fn enter(
        &mut self,
        member: MemberId,
        id: &RoomId,
        now: Time,
        place: impl FnOnce(&mut Room),
    ) -> Result<(), Declined> {
        if self.whereabouts.get(&member) != Some(id) {
            self.leave(member, now);
        }
        let limits = self.limits;
        let room = self.current(id, now)?;
        place(room);
        if let Some(displaced) = room.spectator_beyond(limits.max_spectators) {
            room.leave(displaced, now);
            // Its last state shows that it is no longer a player.
            self.repeat_state(displaced, id, now);
            self.whereabouts.remove(&displaced);
            self.turned_out.push((displaced, id.clone()));
        }
        self.whereabouts.insert(member, id.clone());
        self.announce(id, now);
        Ok(())
    }

    pub fn leave(&mut self, member: MemberId, now: Time) {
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
    pub fn current(&mut self, id: &RoomId, now: Time) -> Result<&mut Room, Declined> {
        if self.rooms.get_mut(id).ok_or(NOT_FOUND)?.advance(&self.limits, now) {
            self.announce(id, now);
        }
        self.rooms.get_mut(id).ok_or(NOT_FOUND)
    }

    /// Tells one member the state of a room that has not changed.
    pub fn repeat_state(&mut self, member: MemberId, id: &RoomId, now: Time) {
        let state = self.rooms.get(id).map(|room| (member, room.state(member, &self.limits, now)));
        self.states.extend(state);
    }

    /// Follows every change to a room.
    pub fn announce(&mut self, id: &RoomId, now: Time) {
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
