//! Games between people. `room`, `lobby` and `exchange` are pure; this is their shell.

mod clock;
mod ending;
mod exchange;
mod keeper;
mod listings;
mod lobby;
mod room;
#[cfg(test)]
mod tests;
mod visit;

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use outpost_protocol::client::{ServerMessage, room::Request};
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

pub use self::{exchange::RoomMessage, lobby::Visitor};
use self::{
    exchange::{Exchange, Output, Reply},
    keeper::Keeper,
    lobby::Lobby,
    room::Member,
};
use crate::{
    cluster::{Letter, Post},
    config::RoomSettings,
    ids::{HubId, PlayerId},
    store::{self, Store},
    time::Time,
};

/// How often flags and absences are looked at, and changes stored.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug)]
struct Shared {
    exchange: Exchange,
    inboxes: HashMap<Member, Arc<Inbox>>,
    post: Post,
}

/// A cloneable handle to the hub's rooms.
#[derive(Debug, Clone)]
pub struct Rooms(Arc<Mutex<Shared>>);

impl Rooms {
    /// No rooms yet.
    pub fn new(settings: RoomSettings, post: Post) -> Self {
        let exchange = Exchange::new(Lobby::new(settings));
        Self(Arc::new(Mutex::new(Shared { exchange, inboxes: HashMap::new(), post })))
    }

    /// Reopens stored rooms: all of them, unless this `hub` is one of several. The future that it
    /// gives lets time pass and stores what changes, for the last time at `stop`.
    pub async fn open(
        &self,
        store: Store,
        hub: Option<HubId>,
        stop: CancellationToken,
    ) -> store::Result<impl Future<Output = ()> + use<>> {
        let (rooms, keeper) = (self.clone(), Keeper::open(self.clone(), store, hub).await?);
        Ok(async move {
            let ticking = stop.run_until_cancelled(async {
                loop {
                    tokio::time::sleep(TICK).await;
                    rooms.step(Exchange::tick);
                }
            });
            tokio::join!(ticking, keeper.run(stop.clone()));
        })
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn step<T>(&self, step: impl FnOnce(&mut Exchange, Time) -> T) -> T {
        let Shared { exchange, inboxes, post } = &mut *self.lock();
        let now = Time::now();
        let outcome = step(exchange, now);
        for output in exchange.take_outputs(now) {
            match output {
                Output::Peer(hub, message) => post.send(hub, Letter::Rooms(message)),
                Output::Socket(member, reply) => {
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
        let (member, inbox) = (Member(rand::random()), Arc::<Inbox>::default());
        self.lock().inboxes.insert(member, inbox.clone());
        Membership { rooms: self.clone(), member, inbox }
    }

    /// Whether a holder of this token has a game in progress at any hub, connected or not.
    pub fn is_playing(&self, token: PlayerId) -> bool {
        self.lock().exchange.token_is_playing(token)
    }

    /// Another hub can be reached.
    pub fn meet(&self, hub: HubId) {
        self.step(|exchange, _| exchange.meet(hub));
    }

    /// Another hub is gone, or has missed a message.
    pub fn lose(&self, hub: HubId) {
        self.step(|exchange, now| exchange.lose(hub, now));
    }

    /// Takes in what another hub says.
    pub fn hear_peer(&self, hub: HubId, message: RoomMessage) {
        self.step(|exchange, now| exchange.hear_peer(hub, message, now));
    }
}

/// A state is whole, so a slow reader needs only the latest. Other replies each answer a request.
#[derive(Debug, Default)]
struct Inbox {
    replies: Mutex<VecDeque<Reply>>,
    arrived: Notify,
}

impl Inbox {
    fn replies(&self) -> MutexGuard<'_, VecDeque<Reply>> {
        self.replies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, reply: Reply) {
        let mut replies = self.replies();
        if matches!((replies.back(), &reply), (Some(Reply::State(_)), Reply::State(_))) {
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
    member: Member,
    inbox: Arc<Inbox>,
}

impl Membership {
    /// Carries out a request. Its seat, error or states come from [`Self::next`].
    pub fn ask(&self, request: Request, visitor: Visitor) {
        self.rooms.step(|exchange, now| exchange.ask(self.member, request, visitor, now));
    }

    /// Whether this socket holds a seat in a game in progress.
    pub fn is_playing(&self) -> bool {
        self.rooms.lock().exchange.member_is_playing(self.member)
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
        Some(match self.inbox.replies().pop_front()? {
            Reply::Seat(seat) => ServerMessage::RoomSeat(seat),
            Reply::State(state) => ServerMessage::RoomState(state),
            Reply::Error(error) => ServerMessage::RoomError(error),
        })
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.rooms.lock().inboxes.remove(&self.member);
        self.rooms.step(|exchange, now| exchange.depart(self.member, now));
    }
}
