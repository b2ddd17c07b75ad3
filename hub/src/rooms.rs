//! Games between people. This file and `saver` are the shell; the rest is pure.

mod ending;
mod game_clock;
mod hosted;
mod lobby;
mod member;
mod pairing;
mod remote;
mod reply;
mod room;
mod router;
mod saver;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use outpost_hub_core::{HubId, PlayerId, Time};
use outpost_protocol::client::{ServerMessage, room::Request};
use outpost_protocol::rated::LiveGame;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use self::{
    lobby::Lobby,
    reply::RoomReply,
    room::{MemberId, Room},
    router::{RoomRouter, RouterOutput},
    saver::RoomSaver,
};
pub use self::{
    lobby::RoomUser,
    pairing::{Entrant, Pairing},
};
use crate::{
    clock,
    cluster::{Envelope, Outbox, RoomMessage},
    config::RoomSettings,
    store::{self, Store},
};

/// How often flags and absences are looked at, and changes stored.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug)]
struct RoomsState {
    router: RoomRouter,
    inboxes: HashMap<MemberId, Arc<Inbox>>,
    outbox: Outbox,
}

/// A cloneable handle to the hub's rooms.
#[derive(Debug, Clone)]
pub struct Rooms(Arc<Mutex<RoomsState>>);

impl Rooms {
    /// No rooms yet.
    pub fn new(settings: RoomSettings, outbox: Outbox) -> Self {
        let router = RoomRouter::new(Lobby::new(settings));
        Self(Arc::new(Mutex::new(RoomsState { router, inboxes: HashMap::new(), outbox })))
    }

    /// Reopens stored rooms: all of them, unless this `hub` is one of several. The future that it
    /// gives lets time pass and stores what changes, for the last time at `stop`.
    pub async fn open(
        &self,
        store: Store,
        hub: Option<HubId>,
        stop: CancellationToken,
    ) -> store::Result<impl Future<Output = ()> + use<>> {
        let (rooms, saver) = (self.clone(), RoomSaver::open(self.clone(), store, hub).await?);
        Ok(async move {
            let ticking = stop.run_until_cancelled(async {
                loop {
                    tokio::time::sleep(TICK).await;
                    rooms.step(RoomRouter::tick);
                }
            });
            tokio::join!(ticking, saver.run(stop.clone()));
        })
    }

    fn lock(&self) -> MutexGuard<'_, RoomsState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn step<T>(&self, step: impl FnOnce(&mut RoomRouter, Time) -> T) -> T {
        let RoomsState { router, inboxes, outbox } = &mut *self.lock();
        let now = clock::now();
        let outcome = step(router, now);
        for output in router.take_outputs(now) {
            match output {
                RouterOutput::Peer(hub, message) => outbox.send(hub, Envelope::Rooms(message)),
                RouterOutput::Socket(member, reply) => {
                    if let Some(inbox) = inboxes.get(&member) {
                        inbox.push(reply);
                    }
                }
            }
        }
        outcome
    }

    /// Lets a socket use the rooms.
    pub fn admit(&self) -> Membership {
        // Drawn at random, so that no other hub has the same.
        let (member, inbox) = (MemberId(rand::random()), Arc::<Inbox>::default());
        self.lock().inboxes.insert(member, inbox.clone());
        Membership { rooms: self.clone(), member, inbox }
    }

    /// Whether a holder of this token has a game in progress at any hub, connected or not.
    pub fn is_playing(&self, token: PlayerId) -> bool {
        self.lock().router.token_is_playing(token)
    }

    /// Whether one more room could be opened here.
    pub fn has_space(&self) -> bool {
        self.step(|router, now| router.lobby.rooms.make_space(now))
    }

    /// Hosts a room that the store has just been given as this hub's.
    pub fn adopt(&self, json: &str) -> serde_json::Result<()> {
        serde_json::from_str(json).map(|room| self.step(|router, now| router.adopt(room, now)))
    }

    /// Another hub can be reached.
    pub fn meet(&self, hub: HubId) {
        self.step(|router, _| router.meet(hub));
    }

    /// Another hub is gone, or has missed a message.
    pub fn lose(&self, hub: HubId) {
        self.step(|router, now| router.lose(hub, now));
    }

    /// Takes in what another hub says.
    pub fn hear_peer(&self, hub: HubId, message: RoomMessage) {
        self.step(|router, now| router.hear_peer(hub, message, now));
    }
}

/// The id and the JSON of a new room for a rated game.
pub fn rated_room(pairing: Pairing) -> (String, String) {
    let room = Room::rated(lobby::new_room_id(), pairing, clock::now());
    (room.id.to_string(), serde_json::json!(room).to_string())
}

/// The game in a stored room, if it is in progress.
pub fn live_game(json: &str) -> Option<LiveGame> {
    serde_json::from_str::<Room>(json).ok()?.live()
}

/// A state is whole, so a slow reader needs only the latest. Other replies each answer a request.
#[derive(Debug, Default)]
struct Inbox {
    replies: Mutex<VecDeque<RoomReply>>,
    arrived: Notify,
}

impl Inbox {
    fn replies(&self) -> MutexGuard<'_, VecDeque<RoomReply>> {
        self.replies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, reply: RoomReply) {
        let mut replies = self.replies();
        if matches!((replies.back(), &reply), (Some(RoomReply::State(_)), RoomReply::State(_))) {
            replies.pop_back();
        }
        replies.push_back(reply);
        self.arrived.notify_one();
    }
}

/// One socket's place in the rooms. Dropping it leaves.
#[derive(Debug)]
pub struct Membership {
    rooms: Rooms,
    member: MemberId,
    inbox: Arc<Inbox>,
}

impl Membership {
    /// Carries out a request. Its seat, error or states come from [`Self::next`].
    pub fn ask(&self, request: Request, user: RoomUser) {
        self.rooms.step(|router, now| router.ask(self.member, request, user, now));
    }

    /// Whether this socket holds a seat in a game in progress.
    pub fn is_playing(&self) -> bool {
        self.rooms.lock().router.member_is_playing(self.member)
    }

    /// Waits for the next frame for the client. Safe to use in `select!`.
    pub async fn next(&self) -> ServerMessage {
        loop {
            match self.try_next() {
                Some(message) => return message,
                None => self.inbox.arrived.notified().await,
            }
        }
    }

    /// The next frame for the client, if there is one.
    pub fn try_next(&self) -> Option<ServerMessage> {
        self.inbox.replies().pop_front().map(RoomReply::into_frame)
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.rooms.lock().inboxes.remove(&self.member);
        self.rooms.step(|router, now| router.depart(self.member, now));
    }
}
