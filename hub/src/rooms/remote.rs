//! The rooms that other hubs host, or did until they were lost.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use outpost_hub_core::{HubId, PlayerId, Time};
use outpost_protocol::RoomId;

/// How long a room without a host is waited for.
const ORPHANS_LAST: Duration = Duration::from_secs(60);

#[derive(Debug)]
struct RemoteRoom {
    /// The player tokens with a game in progress there.
    players: Vec<PlayerId>,
    since: Time,
}

#[derive(Debug, Default)]
pub(super) struct RemoteRooms {
    /// By room and host. For a moment two hubs may claim one room.
    rooms: BTreeMap<(RoomId, Option<HubId>), RemoteRoom>,
    games: HashMap<PlayerId, usize>,
}

impl RemoteRooms {
    fn hosts(&self, room: &RoomId) -> impl DoubleEndedIterator<Item = Option<HubId>> {
        let all = (room.clone(), None)..=(room.clone(), Some(HubId(u32::MAX)));
        self.rooms.range(all).map(|((_, host), _)| *host)
    }

    pub fn host(&self, room: &RoomId) -> Option<HubId> {
        self.hosts(room).next_back().flatten()
    }

    /// Whether `room` is known to exist, with a host or without.
    pub fn knows(&self, room: &RoomId) -> bool {
        self.hosts(room).next().is_some()
    }

    pub fn is_playing(&self, token: PlayerId) -> bool {
        self.games.contains_key(&token)
    }

    pub fn put(&mut self, room: RoomId, host: Option<HubId>, players: Vec<PlayerId>, now: Time) {
        self.remove(&room, None);
        self.remove(&room, host);
        players.iter().for_each(|&token| *self.games.entry(token).or_default() += 1);
        self.rooms.insert((room, host), RemoteRoom { players, since: now });
    }

    pub fn remove(&mut self, room: &RoomId, host: Option<HubId>) -> Vec<PlayerId> {
        let Some(RemoteRoom { players, .. }) = self.rooms.remove(&(room.clone(), host)) else {
            return Vec::new();
        };
        for &token in &players {
            let left = self.games.remove(&token).map_or(0, |count| count - 1);
            self.games.extend((left > 0).then_some((token, left)));
        }
        players
    }

    pub fn orphan_all_of(&mut self, hub: HubId, now: Time) {
        for room in self.rooms_where(|host, _| host == Some(hub)) {
            let players = self.remove(&room, Some(hub));
            if !self.knows(&room) {
                self.put(room, None, players, now);
            }
        }
    }

    pub fn forget_old_orphans(&mut self, now: Time) {
        for room in
            self.rooms_where(|host, it| host.is_none() && now.since(it.since) >= ORPHANS_LAST)
        {
            self.remove(&room, None);
        }
    }

    fn rooms_where(&self, wanted: impl Fn(Option<HubId>, &RemoteRoom) -> bool) -> Vec<RoomId> {
        let found = self.rooms.iter().filter(|((_, host), entry)| wanted(*host, entry));
        found.map(|((room, _), _)| room.clone()).collect()
    }
}
