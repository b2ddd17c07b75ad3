//! Games between people. `room` and `lobby` are pure; this is their shell.

mod clock;
mod ending;
mod lobby;
mod room;
mod settings;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use outpost_protocol::client::{
    ServerMessage,
    room::{Request, State},
};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use self::{lobby::Lobby, room::Member};
pub use self::{lobby::Visitor, settings::Settings};
use crate::{
    ids::PlayerId,
    store::{self, Store},
    time::Time,
};

/// How often flags and absences are looked at, and changes stored.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug)]
struct Shared {
    lobby: Lobby,
    /// A state is whole, so a slow reader needs only the latest.
    members: HashMap<Member, watch::Sender<Option<State>>>,
    admitted: u64,
}

/// A cloneable handle to the hub's rooms.
#[derive(Debug, Clone)]
pub struct Rooms(Arc<Mutex<Shared>>);

impl Rooms {
    /// Reopens the stored rooms.
    pub async fn open(settings: Settings, store: &Store) -> store::Result<Self> {
        let stored = store.rooms().await?;
        let readable = stored.iter().filter_map(|json| {
            serde_json::from_str(json)
                .inspect_err(|_| tracing::warn!("a stored room cannot be read"))
                .ok()
        });
        let lobby = Lobby::new(settings, readable, Time::now());
        Ok(Self(Arc::new(Mutex::new(Shared { lobby, members: HashMap::new(), admitted: 0 }))))
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn step<T>(&self, step: impl FnOnce(&mut Lobby, Time) -> T) -> T {
        let Shared { lobby, members, .. } = &mut *self.lock();
        let outcome = step(lobby, Time::now());
        for (member, state) in lobby.take_states() {
            if let Some(sender) = members.get(&member) {
                sender.send_replace(Some(state));
            }
        }
        outcome
    }

    /// Lets a socket use the rooms.
    pub fn admit(&self) -> Membership {
        let (mut shared, (sender, states)) = (self.lock(), watch::channel(None));
        shared.admitted += 1;
        let member = Member(shared.admitted);
        shared.members.insert(member, sender);
        Membership { rooms: self.clone(), member, states }
    }

    /// Whether a holder of this token has a game in progress, connected or not.
    pub fn is_playing(&self, token: PlayerId) -> bool {
        self.lock().lobby.token_is_playing(token)
    }

    /// Lets time pass and stores what changes, for the last time at `stop`.
    pub async fn run(self, store: Store, stop: CancellationToken) {
        loop {
            let last = stop.run_until_cancelled(tokio::time::sleep(TICK)).await.is_none();
            let unsaved = self.step(|lobby, now| {
                lobby.tick(now);
                lobby.take_unsaved()
            });
            let rows: Vec<_> = unsaved
                .iter()
                .map(|(id, room)| {
                    (
                        id.to_string(),
                        room.as_ref().and_then(|room| serde_json::to_string(room).ok()),
                    )
                })
                .collect();
            if !rows.is_empty()
                && let Err(error) = store.write_rooms(&rows).await
            {
                tracing::warn!("rooms are not stored yet: {error}");
                self.lock().lobby.mark_unsaved(unsaved.into_iter().map(|(id, _)| id));
            }
            if last {
                return;
            }
        }
    }
}

/// One socket's place in the rooms. Dropping it leaves.
#[derive(Debug)]
pub struct Membership {
    rooms: Rooms,
    member: Member,
    states: watch::Receiver<Option<State>>,
}

impl Membership {
    /// Carries out a request. Gives the seat or the error, if there is one; states follow.
    pub fn ask(&self, request: Request, visitor: Visitor) -> Option<ServerMessage> {
        match self.rooms.step(|lobby, now| lobby.ask(self.member, request, visitor, now)) {
            Ok(seat) => seat.map(ServerMessage::RoomSeat),
            Err(error) => Some(ServerMessage::RoomError(error)),
        }
    }

    /// Whether this socket holds a seat in a game in progress.
    pub fn is_playing(&self) -> bool {
        self.rooms.lock().lobby.member_is_playing(self.member)
    }

    /// Waits for a new state. Safe to use in `select!`.
    pub async fn next(&mut self) -> Option<ServerMessage> {
        self.states.changed().await.ok()?;
        self.take()
    }

    /// A new state, if there is one.
    pub fn try_next(&mut self) -> Option<ServerMessage> {
        self.states.has_changed().ok().filter(|&changed| changed)?;
        self.take()
    }

    fn take(&mut self) -> Option<ServerMessage> {
        self.states
            .borrow_and_update()
            .clone()
            .map(|state| ServerMessage::RoomState(Box::new(state)))
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.rooms.lock().members.remove(&self.member);
        self.rooms.step(|lobby, now| lobby.leave(self.member, now));
    }
}
