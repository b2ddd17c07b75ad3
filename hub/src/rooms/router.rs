//! Takes each request to the hub that hosts its room, and the answers back.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use outpost_hub_core::{GuestId, HubId, PlayerId, Time};
use outpost_protocol::{
    RoomId,
    client::{
        Dialect,
        room::{Error, ErrorCode, Request},
    },
};

use super::{
    lobby::{Lobby, RoomUser},
    member::{MemberState, PendingEntry, Presence, RoomHost},
    remote::RemoteRooms,
    reply::RoomReply,
    room::{MemberId, Room},
};
use crate::cluster::{RoomMessage, WireRoomUser};

/// News of a room may be this far behind its link.
const NEWS_WITHIN: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) enum RouterOutput {
    Socket(MemberId, RoomReply),
    Peer(HubId, RoomMessage),
}

#[derive(Debug)]
pub(super) struct RoomRouter {
    pub lobby: Lobby,
    peers: BTreeSet<HubId>,
    remote: RemoteRooms,
    /// What the other hubs have been told of this one's rooms.
    announced: HashMap<RoomId, Vec<PlayerId>>,
    /// This hub's sockets.
    local_members: HashMap<MemberId, MemberState>,
    /// Other hubs' sockets that are in this one's rooms.
    remote_members: HashMap<MemberId, HubId>,
    outputs: Vec<RouterOutput>,
}

impl RoomRouter {
    pub fn new(lobby: Lobby) -> Self {
        Self {
            lobby,
            peers: BTreeSet::new(),
            remote: RemoteRooms::default(),
            announced: HashMap::new(),
            local_members: HashMap::new(),
            remote_members: HashMap::new(),
            outputs: Vec::new(),
        }
    }

    /// What the events so far call for, in order.
    pub fn take_outputs(&mut self, now: Time) -> Vec<RouterOutput> {
        self.settle(now);
        std::mem::take(&mut self.outputs)
    }

    pub fn token_is_playing(&self, token: PlayerId) -> bool {
        self.lobby.rooms.token_is_playing(token) || self.remote.is_playing(token)
    }

    pub fn member_is_playing(&self, member: MemberId) -> bool {
        self.local_members.get(&member).is_some_and(|local| local.playing)
    }

    /// Carries out a request of one of this hub's sockets.
    pub fn ask(&mut self, member: MemberId, request: Request, user: RoomUser, now: Time) {
        let local = self.local_members.entry(member).or_insert_with(|| MemberState::new(user));
        let Some(room) = room_of(&request).cloned() else {
            local.entry = None;
            return self.grant(RoomHost::Here, member, request, now);
        };
        match request {
            Request::Join { .. } | Request::Attach { .. } => {
                local.entry =
                    Some(PendingEntry { room, request, sent_to: None, asked_at: Some(now) });
                return self.send_entry(member, now);
            }
            Request::Leave { .. } => local.leave(&room),
            _ => {}
        }
        match self.host_of(&room) {
            None if self.remote.knows(&room) && !matches!(request, Request::Leave { .. }) => {
                let error = Error::builder().room_id(room).code(ErrorCode::BadState);
                let error = error.message("the room's hub cannot be reached; try again shortly");
                self.outputs.push(RouterOutput::Socket(member, RoomReply::Error(error.build())));
            }
            host => self.grant(host.unwrap_or(RoomHost::Here), member, request, now),
        }
    }

    /// One of this hub's sockets has closed.
    pub fn depart(&mut self, member: MemberId, now: Time) {
        let Some(local) = self.local_members.get(&member) else { return };
        let entry = local.entry.as_ref().and_then(|it| Some((it.sent_to?, it.room.clone())));
        let presence = local.presence.as_ref().map(|it| (it.host, it.room.clone()));
        for (host, room_id) in entry.into_iter().chain(presence) {
            self.grant(host, member, Request::Leave { room_id }, now);
        }
        self.local_members.remove(&member);
    }

    pub fn tick(&mut self, now: Time) {
        self.lobby.rooms.tick(now);
        self.remote.forget_old_orphans(now);
        self.remote_members.retain(|&member, _| self.lobby.rooms.room_of(member).is_some());
        self.follow_rooms(now);
    }

    pub fn meet(&mut self, hub: HubId) {
        self.peers.insert(hub);
        for (room, players) in self.announced.clone() {
            self.send(hub, hosting(room, &players));
        }
    }

    pub fn lose(&mut self, hub: HubId, now: Time) {
        self.peers.remove(&hub);
        self.remote.orphan_all_of(hub, now);
        for (member, _) in self.remote_members.extract_if(|_, home| *home == hub) {
            self.lobby.rooms.leave(member, now);
        }
        self.follow_rooms(now);
    }

    pub fn hear_peer(&mut self, hub: HubId, message: RoomMessage, now: Time) {
        match message {
            _ if !self.peers.contains(&hub) => {}
            RoomMessage::Hosting(room, players) => {
                self.remote.put(room, Some(hub), players.into_iter().map(PlayerId).collect(), now);
            }
            RoomMessage::Closed(room) => drop(self.remote.remove(&room, Some(hub))),
            RoomMessage::Ask(member, request, WireRoomUser { address, token }) => {
                let member = MemberId(member);
                let user = RoomUser {
                    address: address.map(GuestId),
                    token: token.map(PlayerId),
                    dialect: Dialect::V1,
                };
                self.remote_members.insert(member, hub);
                self.serve(member, request, user, now);
            }
            RoomMessage::Tell(member, reply) => {
                self.hear(RoomHost::Peer(hub), MemberId(member), RoomReply::from_wire(reply), now)
            }
        }
    }

    /// Takes over a room that the store gives to this hub.
    pub fn adopt(&mut self, room: Room, now: Time) {
        self.remote.remove(&room.id, None);
        self.lobby.rooms.adopt(room, now);
    }

    /// Gives up a room that the store gives to another hub, and waits to hear from that one.
    pub fn cede(&mut self, room: RoomId, now: Time) {
        self.lobby.rooms.forget(&room);
        if !self.remote.knows(&room) {
            self.remote.put(room, None, Vec::new(), now);
        }
    }

    /// Gives up the rooms that another hub says it has.
    pub fn cede_contested(&mut self) {
        let contested = self.announced.keys().filter(|room| self.remote.host(room).is_some());
        contested.for_each(|room| self.lobby.rooms.forget(room));
    }

    fn host_of(&self, room: &RoomId) -> Option<RoomHost> {
        if self.lobby.rooms.has(room) {
            Some(RoomHost::Here)
        } else {
            self.remote.host(room).map(RoomHost::Peer)
        }
    }

    /// Has each socket enter its room again if that has changed hands.
    fn follow_rooms(&mut self, now: Time) {
        let unsettled = self.local_members.iter().filter(|(_, local)| {
            let has_moved = |it: &Presence| self.host_of(&it.room) != Some(it.host);
            local.entry.is_some() || local.presence.as_ref().is_some_and(has_moved)
        });
        for member in unsettled.map(|(&member, _)| member).collect::<Vec<_>>() {
            let Some(mut local) = self.local_members.remove(&member) else { continue };
            if local.presence.as_ref().is_some_and(|it| self.host_of(&it.room) != Some(it.host)) {
                local.lose_host();
            }
            if let Some(entry) = &mut local.entry {
                entry.sent_to.take_if(|host| self.host_of(&entry.room) != Some(*host));
                let exists = self.lobby.rooms.has(&entry.room) || self.remote.knows(&entry.room);
                local.playing &= exists || local.presence.is_some();
            }
            self.local_members.insert(member, local);
            self.send_entry(member, now);
        }
    }

    /// Sends a socket's unsent request to enter, unless it is worth waiting for the room's host.
    fn send_entry(&mut self, member: MemberId, now: Time) {
        let entry = self.local_members.get(&member).and_then(|local| local.entry.as_ref());
        let Some(entry) = entry.filter(|entry| entry.sent_to.is_none()) else { return };
        let hopeless = |asked_at| {
            !self.remote.knows(&entry.room)
                && (self.peers.is_empty() || now.since(asked_at) >= NEWS_WITHIN)
        };
        let refusing = entry.asked_at.is_some_and(hopeless).then_some(RoomHost::Here);
        let Some(host) = self.host_of(&entry.room).or(refusing) else { return };
        let request = entry.request.clone();
        if let Some(entry) =
            self.local_members.get_mut(&member).and_then(|local| local.entry.as_mut())
        {
            entry.sent_to = Some(host);
        }
        self.grant(host, member, request, now);
    }

    fn grant(&mut self, host: RoomHost, member: MemberId, request: Request, now: Time) {
        let Some(user) = self.local_members.get(&member).map(|local| local.user) else { return };
        match host {
            RoomHost::Here => self.serve(member, request, user, now),
            RoomHost::Peer(hub) => {
                let (address, token) = (user.address.map(|id| id.0), user.token.map(|id| id.0));
                self.send(
                    hub,
                    RoomMessage::Ask(member.0, request, WireRoomUser { address, token }),
                );
            }
        }
    }

    fn serve(&mut self, member: MemberId, request: Request, user: RoomUser, now: Time) {
        match self.lobby.ask(member, request, user, now) {
            Ok(None) => {}
            Ok(Some(seat)) => self.tell(member, RoomReply::Seat(seat), now),
            Err(error) => self.tell(member, RoomReply::Error(error), now),
        }
    }

    fn tell(&mut self, member: MemberId, reply: RoomReply, now: Time) {
        match self.remote_members.get(&member) {
            Some(&hub) => self.send(hub, RoomMessage::Tell(member.0, reply.into_wire())),
            None => self.hear(RoomHost::Here, member, reply, now),
        }
    }

    /// Passes a host's reply to a socket, unless it is the state of a room that it has left.
    fn hear(&mut self, host: RoomHost, member: MemberId, reply: RoomReply, now: Time) {
        let Some(local) = self.local_members.get_mut(&member) else { return };
        match &reply {
            RoomReply::Seat(seat) => local.seated(host, seat),
            RoomReply::Error(Error { code: ErrorCode::RoomFull, room_id: Some(room), .. }) => {
                local.turned_away(room)
            }
            RoomReply::Error(error) => {
                let about = |entry: &mut PendingEntry| error.room_id.as_ref() == Some(&entry.room);
                if local.entry.take_if(about).is_some() {
                    local.playing &= local.presence.is_some();
                }
            }
            RoomReply::State(state) => {
                let (left, is_in) = (local.sees(host, state), local.is_in(host, &state.room_id));
                if let Some((host, room_id)) = left {
                    self.grant(host, member, Request::Leave { room_id }, now);
                }
                if !is_in {
                    return;
                }
            }
        }
        self.outputs.push(RouterOutput::Socket(member, reply));
    }

    /// Announces the rooms that have changed, and delivers their states.
    fn settle(&mut self, now: Time) {
        loop {
            for room in self.lobby.rooms.take_changed() {
                let message = match self.lobby.rooms.players(&room) {
                    Some(players) if self.announced.get(&room) == Some(&players) => continue,
                    Some(players) => {
                        self.announced.insert(room.clone(), players.clone());
                        hosting(room, &players)
                    }
                    None => {
                        self.announced.remove(&room);
                        RoomMessage::Closed(room)
                    }
                };
                self.peers.clone().into_iter().for_each(|hub| self.send(hub, message.clone()));
            }
            let states = self.lobby.rooms.take_states();
            let turned_out = self.lobby.rooms.take_turned_out();
            if states.is_empty() {
                return;
            }
            for (member, state) in states {
                self.tell(member, RoomReply::State(Box::new(state)), now);
            }
            for (member, room) in turned_out {
                let error = Error::builder().room_id(room).code(ErrorCode::RoomFull);
                let error = error.message("another socket has your seat, and no more may watch");
                self.tell(member, RoomReply::Error(error.build()), now);
            }
        }
    }

    fn send(&mut self, hub: HubId, message: RoomMessage) {
        self.outputs.push(RouterOutput::Peer(hub, message));
    }
}

fn hosting(room: RoomId, players: &[PlayerId]) -> RoomMessage {
    RoomMessage::Hosting(room, players.iter().map(|id| id.0).collect())
}

fn room_of(request: &Request) -> Option<&RoomId> {
    match request {
        Request::Join { room_id, .. }
        | Request::Attach { room_id, .. }
        | Request::Move { room_id, .. }
        | Request::Draw { room_id, .. }
        | Request::Resign { room_id }
        | Request::Abort { room_id }
        | Request::Claim { room_id }
        | Request::Rematch { room_id, .. }
        | Request::Allow { room_id, .. }
        | Request::Leave { room_id } => Some(room_id),
        _ => None,
    }
}
