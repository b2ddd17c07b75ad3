//! Takes each request to the hub that hosts its room, and the answers back.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use outpost_protocol::{
    RoomId,
    client::room::{Error, ErrorCode, Request, Seat, State},
};
use serde::{Deserialize, Serialize};

use super::{
    Visitor,
    listings::Listings,
    lobby::Lobby,
    room::{Member, Room},
    visit::{Host, Knock, Visit},
};
use crate::{
    ids::{HubId, PlayerId},
    time::Time,
};

/// News of a room may be this far behind its link.
const NEWS_WITHIN: Duration = Duration::from_secs(1);

/// A message between hubs' lobbies. Like those between dispatchers, they only grow.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RoomMessage(Message);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    /// The sender hosts this room, where these tokens have a game in progress.
    Hosting(RoomId, Vec<PlayerId>),
    Closed(RoomId),
    Ask(Member, Request, Visitor),
    Tell(Member, Reply),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reply {
    Seat(Seat),
    State(Box<State>),
    Error(Error),
}

#[derive(Debug)]
pub(super) enum Output {
    Socket(Member, Reply),
    Peer(HubId, RoomMessage),
}

#[derive(Debug)]
pub(super) struct Exchange {
    pub lobby: Lobby,
    peers: BTreeSet<HubId>,
    listings: Listings,
    /// What the other hubs have been told of this one's rooms.
    announced: HashMap<RoomId, Vec<PlayerId>>,
    /// This hub's sockets, and other hubs' that are in its rooms.
    visits: HashMap<Member, Visit>,
    guests: HashMap<Member, HubId>,
    outputs: Vec<Output>,
}

impl Exchange {
    pub fn new(lobby: Lobby) -> Self {
        Self {
            lobby,
            peers: BTreeSet::new(),
            listings: Listings::default(),
            announced: HashMap::new(),
            visits: HashMap::new(),
            guests: HashMap::new(),
            outputs: Vec::new(),
        }
    }

    /// What the events so far call for, in order.
    pub fn take_outputs(&mut self, now: Time) -> Vec<Output> {
        self.settle(now);
        std::mem::take(&mut self.outputs)
    }

    pub fn token_is_playing(&self, token: PlayerId) -> bool {
        self.lobby.token_is_playing(token) || self.listings.is_playing(token)
    }

    pub fn member_is_playing(&self, member: Member) -> bool {
        self.visits.get(&member).is_some_and(|visit| visit.playing)
    }

    /// Carries out a request of one of this hub's sockets.
    pub fn ask(&mut self, member: Member, request: Request, visitor: Visitor, now: Time) {
        let visit = self.visits.entry(member).or_insert_with(|| Visit::new(visitor));
        let Some(room) = room_of(&request).cloned() else {
            visit.knock = None;
            return self.pass(Host::Here, member, request, now);
        };
        match request {
            Request::Join { .. } | Request::Attach { .. } => {
                visit.knock = Some(Knock { room, request, sent_to: None, asked_at: Some(now) });
                return self.knock(member, now);
            }
            Request::Leave { .. } => visit.leave(&room),
            _ => {}
        }
        match self.host_of(&room) {
            None if self.listings.knows(&room) && !matches!(request, Request::Leave { .. }) => {
                let error = Error::builder().room_id(room).code(ErrorCode::BadState);
                let error = error.message("the room's hub cannot be reached; try again shortly");
                self.outputs.push(Output::Socket(member, Reply::Error(error.build())));
            }
            host => self.pass(host.unwrap_or(Host::Here), member, request, now),
        }
    }

    /// One of this hub's sockets has closed.
    pub fn depart(&mut self, member: Member, now: Time) {
        let Some(visit) = self.visits.get(&member) else { return };
        let knock = visit.knock.as_ref().and_then(|it| Some((it.sent_to?, it.room.clone())));
        let presence = visit.presence.as_ref().map(|it| (it.host, it.room.clone()));
        for (host, room_id) in knock.into_iter().chain(presence) {
            self.pass(host, member, Request::Leave { room_id }, now);
        }
        self.visits.remove(&member);
    }

    pub fn tick(&mut self, now: Time) {
        self.lobby.tick(now);
        self.listings.forget_old_orphans(now);
        self.guests.retain(|&member, _| self.lobby.has_member(member));
        self.follow_rooms(now);
    }

    pub fn meet(&mut self, hub: HubId) {
        self.peers.insert(hub);
        for (room, players) in self.announced.clone() {
            self.send(hub, Message::Hosting(room, players));
        }
    }

    pub fn lose(&mut self, hub: HubId, now: Time) {
        self.peers.remove(&hub);
        self.listings.orphan_all_of(hub, now);
        for (member, _) in self.guests.extract_if(|_, home| *home == hub) {
            self.lobby.leave(member, now);
        }
        self.follow_rooms(now);
    }

    pub fn hear_peer(&mut self, hub: HubId, RoomMessage(message): RoomMessage, now: Time) {
        match message {
            _ if !self.peers.contains(&hub) => {}
            Message::Hosting(room, players) => self.listings.put(room, Some(hub), players, now),
            Message::Closed(room) => drop(self.listings.remove(&room, Some(hub))),
            Message::Ask(member, request, visitor) => {
                self.guests.insert(member, hub);
                self.serve(member, request, visitor, now);
            }
            Message::Tell(member, reply) => self.hear(Host::Peer(hub), member, reply, now),
        }
    }

    /// Takes over a room that the store gives to this hub.
    pub fn adopt(&mut self, room: Room, now: Time) {
        self.listings.remove(&room.id, None);
        self.lobby.adopt(room, now);
    }

    /// Gives up a room that the store gives to another hub, and waits to hear from that one.
    pub fn cede(&mut self, room: RoomId, now: Time) {
        self.lobby.forget(&room);
        if !self.listings.knows(&room) {
            self.listings.put(room, None, Vec::new(), now);
        }
    }

    /// Gives up the rooms that another hub says it has.
    pub fn cede_contested(&mut self) {
        let contested = self.announced.keys().filter(|room| self.listings.host(room).is_some());
        contested.for_each(|room| self.lobby.forget(room));
    }

    fn host_of(&self, room: &RoomId) -> Option<Host> {
        if self.lobby.has(room) {
            Some(Host::Here)
        } else {
            self.listings.host(room).map(Host::Peer)
        }
    }

    /// Has each socket enter its room again if that has changed hands.
    fn follow_rooms(&mut self, now: Time) {
        for member in self.visits.keys().copied().collect::<Vec<_>>() {
            let Some(mut visit) = self.visits.remove(&member) else { continue };
            if visit.presence.as_ref().is_some_and(|it| self.host_of(&it.room) != Some(it.host)) {
                visit.turned_out();
            }
            if let Some(knock) = &mut visit.knock {
                knock.sent_to.take_if(|host| self.host_of(&knock.room) != Some(*host));
                let exists = self.lobby.has(&knock.room) || self.listings.knows(&knock.room);
                visit.playing &= exists || visit.presence.is_some();
            }
            self.visits.insert(member, visit);
            self.knock(member, now);
        }
    }

    /// Sends a socket's unsent request to enter, unless it is worth waiting for the room's host.
    fn knock(&mut self, member: Member, now: Time) {
        let knock = self.visits.get(&member).and_then(|visit| visit.knock.as_ref());
        let Some(knock) = knock.filter(|knock| knock.sent_to.is_none()) else { return };
        let hopeless = |asked_at| {
            !self.listings.knows(&knock.room)
                && (self.peers.is_empty() || now.since(asked_at) >= NEWS_WITHIN)
        };
        let refusing = knock.asked_at.is_some_and(hopeless).then_some(Host::Here);
        let Some(host) = self.host_of(&knock.room).or(refusing) else { return };
        let request = knock.request.clone();
        if let Some(knock) = self.visits.get_mut(&member).and_then(|visit| visit.knock.as_mut()) {
            knock.sent_to = Some(host);
        }
        self.pass(host, member, request, now);
    }

    fn pass(&mut self, host: Host, member: Member, request: Request, now: Time) {
        let Some(visitor) = self.visits.get(&member).map(|visit| visit.visitor) else { return };
        match host {
            Host::Here => self.serve(member, request, visitor, now),
            Host::Peer(hub) => self.send(hub, Message::Ask(member, request, visitor)),
        }
    }

    fn serve(&mut self, member: Member, request: Request, visitor: Visitor, now: Time) {
        match self.lobby.ask(member, request, visitor, now) {
            Ok(None) => {}
            Ok(Some(seat)) => self.tell(member, Reply::Seat(seat), now),
            Err(error) => self.tell(member, Reply::Error(error), now),
        }
    }

    fn tell(&mut self, member: Member, reply: Reply, now: Time) {
        match self.guests.get(&member) {
            Some(&hub) => self.send(hub, Message::Tell(member, reply)),
            None => self.hear(Host::Here, member, reply, now),
        }
    }

    /// Passes a host's reply to a socket, unless it is the state of a room that it has left.
    fn hear(&mut self, host: Host, member: Member, reply: Reply, now: Time) {
        let Some(visit) = self.visits.get_mut(&member) else { return };
        match &reply {
            Reply::Seat(seat) => visit.seated(host, seat),
            Reply::Error(error) => {
                let about = |knock: &mut Knock| error.room_id.as_ref() == Some(&knock.room);
                if visit.knock.take_if(about).is_some() {
                    visit.playing &= visit.presence.is_some();
                }
            }
            Reply::State(state) => {
                let (left, is_in) = (visit.sees(host, state), visit.is_in(host, &state.room_id));
                if let Some((host, room_id)) = left {
                    self.pass(host, member, Request::Leave { room_id }, now);
                }
                if !is_in {
                    return;
                }
            }
        }
        self.outputs.push(Output::Socket(member, reply));
    }

    /// Announces the rooms that have changed, and delivers their states.
    fn settle(&mut self, now: Time) {
        loop {
            for room in self.lobby.take_changed() {
                let message = match self.lobby.players(&room) {
                    Some(players) if self.announced.get(&room) == Some(&players) => continue,
                    Some(players) => {
                        self.announced.insert(room.clone(), players.clone());
                        Message::Hosting(room, players)
                    }
                    None => {
                        self.announced.remove(&room);
                        Message::Closed(room)
                    }
                };
                self.peers.clone().into_iter().for_each(|hub| self.send(hub, message.clone()));
            }
            let states = self.lobby.take_states();
            if states.is_empty() {
                return;
            }
            for (member, state) in states {
                self.tell(member, Reply::State(Box::new(state)), now);
            }
        }
    }

    fn send(&mut self, hub: HubId, message: Message) {
        self.outputs.push(Output::Peer(hub, RoomMessage(message)));
    }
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
        | Request::Leave { room_id } => Some(room_id),
        _ => None,
    }
}
