//! Rooms' rows, and the leases that say which of several hubs may write them.

use outpost_hub_core::{DAY, HubId, Time};

use super::{RatedEnding, Result, Store, pool::Lock, rated_games, sql::sql};
use crate::clock;

/// A room as it is to be stored.
#[derive(Debug)]
pub struct RoomRow {
    pub id: String,
    /// None once it is closed.
    pub json: Option<String>,
    pub rated_ending: Option<RatedEnding>,
}

impl Store {
    /// Every stored room's id, with its JSON if it is `hub`'s. A hub on its own has them all.
    pub async fn rooms(&self, hub: Option<HubId>) -> Result<Vec<(String, Option<String>)>> {
        sql("SELECT id, CASE WHEN $1 IS NULL OR hub = $1 THEN room END FROM rooms ORDER BY id")
            .bind(hub.map(|hub| hub.0))
            .all(&self.pool)
            .await
    }

    /// Writes each room, or deletes one that has no JSON. One that another hub has taken over is
    /// left as it is. A rated game counts in the same transaction, and so exactly once.
    pub async fn write_rooms(&self, hub: Option<HubId>, rooms: &[RoomRow]) -> Result<()> {
        let rates = rooms.iter().any(|room| room.rated_ending.is_some());
        let mut tx = self.pool.begin_with(if rates { Lock::Uploads } else { Lock::Rows }).await?;
        for RoomRow { id, json, rated_ending } in rooms {
            let of_room = |text| sql(text).bind(id).bind(hub.map(|hub| hub.0));
            let query = match json {
                Some(json) => of_room(
                    "INSERT INTO rooms (id, hub, room) VALUES ($1, $2, $3)
                     ON CONFLICT (id) DO UPDATE SET room = excluded.room
                     WHERE $2 IS NULL OR rooms.hub = $2",
                )
                .bind(json),
                None => of_room("DELETE FROM rooms WHERE id = $1 AND ($2 IS NULL OR hub = $2)"),
            };
            let is_ours = query.run(&mut tx).await? > 0;
            if let Some(ending) = rated_ending.as_ref().filter(|_| is_ours) {
                rated_games::end(&mut tx, id, ending).await?;
            }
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
