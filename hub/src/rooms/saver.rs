//! Stores rooms as they change. Among several hubs, the store also says whose each room is: a hub
//! holds its rooms on a lease, and another takes them over when that runs out.

use std::time::Duration;

use outpost_hub_core::HubId;
use outpost_protocol::RoomId;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{Rooms, TICK, room::Room};
use crate::{
    clock,
    store::{self, RoomRow, Store},
};

const LEASE: Duration = Duration::from_secs(5);
const RENEW_EVERY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct RoomSaver {
    rooms: Rooms,
    store: Store,
    /// None for a hub on its own, which has every room.
    lease: Option<Lease>,
}

#[derive(Debug, Clone, Copy)]
struct Lease {
    hub: HubId,
    renewed: Instant,
    /// Since when it has been renewed with no gap.
    steady_since: Instant,
}

impl RoomSaver {
    /// Reopens the stored rooms that are this hub's to have.
    pub async fn open(rooms: Rooms, store: Store, hub: Option<HubId>) -> store::Result<Self> {
        let now = Instant::now();
        let lease = hub.map(|hub| Lease { hub, renewed: now, steady_since: now });
        let mut saver = Self { rooms, store, lease };
        match lease {
            Some(lease) => saver.renew(lease).await?,
            None => saver.load().await?,
        }
        Ok(saver)
    }

    /// Runs until `stop`, then stores the last changes and lets other hubs have its rooms.
    pub async fn run(mut self, stop: CancellationToken) {
        loop {
            let last = stop.run_until_cancelled(tokio::time::sleep(TICK)).await.is_none();
            let mut kept = self.save().await;
            if let Some(lease) = self.lease {
                if last {
                    kept = kept.and(self.store.end_room_lease(lease.hub).await);
                } else if lease.renewed.elapsed() >= RENEW_EVERY {
                    kept = kept.and(self.renew(lease).await);
                }
            }
            if let Err(error) = kept {
                tracing::warn!("rooms are not stored yet: {error}");
                if self.lease.is_some_and(|lease| lease.renewed.elapsed() >= LEASE) {
                    self.rooms.step(|router, _| router.cede_contested());
                }
                stop.run_until_cancelled(tokio::time::sleep(RENEW_EVERY)).await;
            }
            if last {
                return;
            }
        }
    }

    async fn save(&self) -> store::Result<()> {
        let unsaved = self.rooms.step(|router, _| router.lobby.rooms.take_unsaved());
        if unsaved.is_empty() {
            return Ok(());
        }
        let row = |(id, room): &(RoomId, Option<Room>)| RoomRow {
            id: id.to_string(),
            json: room.as_ref().and_then(|room| serde_json::to_string(room).ok()),
            rated_ending: room.as_ref().and_then(Room::rated_ending),
        };
        let rows = Vec::from_iter(unsaved.iter().map(row));
        let written = self.store.write_rooms(self.hub(), &rows).await;
        self.rooms.step(|router, _| {
            let (hosted, ids) = (&mut router.lobby.rooms, unsaved.into_iter().map(|(id, _)| id));
            match written {
                Ok(()) => ids
                    .zip(&rows)
                    .filter(|(_, row)| row.rated_ending.is_some())
                    .for_each(|(id, _)| hosted.mark_counted(&id)),
                Err(_) => hosted.mark_unsaved(ids),
            }
        });
        written
    }

    fn hub(&self) -> Option<HubId> {
        self.lease.map(|lease| lease.hub)
    }

    async fn renew(&mut self, mut lease: Lease) -> store::Result<()> {
        let (now, started) = (clock::wall(), Instant::now());
        self.store.renew_room_lease(lease.hub, now + LEASE).await?;
        if lease.renewed.elapsed() >= LEASE / 2 {
            lease.steady_since = started;
        }
        // After an outage of the store every lease has run out, so the others get time to renew.
        let steady = lease.steady_since.elapsed() >= LEASE;
        let taken = self.store.take_rooms(lease.hub, steady.then_some(now)).await?;
        if taken > 0 || !steady {
            self.load().await?;
        }
        self.lease = Some(Lease { renewed: started, ..lease });
        Ok(())
    }

    /// Opens the rooms that the store gives to this hub, and gives up those that it does not.
    async fn load(&self) -> store::Result<()> {
        for (id, json) in self.store.rooms(self.hub()).await? {
            match (id.parse(), json.as_deref().map(serde_json::from_str)) {
                (_, Some(Ok(room))) => self.rooms.step(|router, now| router.adopt(room, now)),
                (Ok(id), None) => self.rooms.step(|router, now| router.cede(id, now)),
                _ => tracing::warn!("a stored room cannot be read"),
            }
        }
        Ok(())
    }
}
