//! Rooms' rows, and the leases that say which of several hubs may write them.

use outpost_hub_core::{DAY, HubId, Time};

use super::{Result, Store, sql::sql};
use crate::clock;

impl Store {
    /// Every stored room's id, with its JSON if it is `hub`'s. A hub on its own has them all.
    pub async fn rooms(&self, hub: Option<HubId>) -> Result<Vec<(String, Option<String>)>> {
        sql("SELECT id, CASE WHEN $1 IS NULL OR hub = $1 THEN room END FROM rooms ORDER BY id")
            .bind(hub.map(|hub| hub.0))
            .all(&self.pool)
            .await
    }

    /// Writes each room's JSON, or deletes the room that has none. One that another hub has taken
    /// over is left as it is.
    pub async fn write_rooms(
        &self,
        hub: Option<HubId>,
        rooms: &[(String, Option<String>)],
    ) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        for (id, room) in rooms {
            let query = match room {
                Some(room) => sql("INSERT INTO rooms (id, hub, room) VALUES ($1, $2, $3)
                     ON CONFLICT (id) DO UPDATE SET room = excluded.room
                     WHERE $2 IS NULL OR rooms.hub = $2")
                .bind(id)
                .bind(hub.map(|hub| hub.0))
                .bind(room),
                None => sql("DELETE FROM rooms WHERE id = $1 AND ($2 IS NULL OR hub = $2)")
                    .bind(id)
                    .bind(hub.map(|hub| hub.0)),
            };
            query.run(&mut tx).await?;
        }
        tx.commit().await
    }

    /// Keeps `hub`'s rooms its own until `expires_at`.
    pub async fn renew_room_lease(&self, hub: HubId, expires_at: Time) -> Result<()> {
        sql("INSERT INTO room_leases (hub, expires_at) VALUES ($1, $2)
             ON CONFLICT (hub) DO UPDATE SET expires_at = excluded.expires_at")
        .bind(hub.0)
        .bind(expires_at)
        .run(&self.pool)
        .await
        .map(drop)
    }

    /// Lets other hubs have `hub`'s rooms at once. Leases that ran out long ago go too.
    pub async fn end_room_lease(&self, hub: HubId) -> Result<()> {
        sql("DELETE FROM room_leases WHERE hub = $1 OR expires_at < $2")
            .bind(hub.0)
            .bind(clock::wall().before(DAY))
            .run(&self.pool)
            .await
            .map(drop)
    }

    /// Gives `hub` the rooms that have no lease, or one that had run out by `expired_by`, and
    /// counts them.
    pub async fn take_rooms(&self, hub: HubId, expired_by: Option<Time>) -> Result<u64> {
        sql("UPDATE rooms SET hub = $1 WHERE hub IS NULL
             OR (hub <> $1 AND hub NOT IN (SELECT hub FROM room_leases WHERE expires_at > $2))")
        .bind(hub.0)
        .bind(expired_by.unwrap_or_default())
        .run(&self.pool)
        .await
    }
}
