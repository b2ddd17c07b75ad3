//! Rooms' rows.

use super::{Result, Store};

impl Store {
    /// Every stored room, as JSON.
    pub async fn rooms(&self) -> Result<Vec<String>> {
        sqlx::query_scalar("SELECT room FROM rooms").fetch_all(&self.pool).await
    }

    /// Writes each room's JSON, or deletes the room that has none.
    pub async fn write_rooms(&self, rooms: &[(String, Option<String>)]) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        for (id, room) in rooms {
            let query = match room {
                Some(room) => sqlx::query(
                    "INSERT INTO rooms (room, id) VALUES ($1, $2)
                     ON CONFLICT (id) DO UPDATE SET room = excluded.room",
                )
                .bind(room),
                None => sqlx::query("DELETE FROM rooms WHERE id = $1"),
            };
            query.bind(id).execute(&mut *tx).await?;
        }
        tx.commit().await
    }
}
