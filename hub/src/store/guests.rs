//! The guests that an administrator has blocked.

use outpost_hub_core::GuestId;

use super::{Result, StoreChange, sql::sql};
use crate::clock;

impl StoreChange {
    /// How many guests are blocked.
    pub async fn count_blocked_guests(&mut self) -> Result<usize> {
        self.count(sql("SELECT COUNT(*) FROM blocked_guests")).await
    }

    /// Blocks a guest; false if they are blocked already.
    pub async fn block_guest(&mut self, id: GuestId) -> Result<bool> {
        self.mark(id.0).await?;
        let query = sql(
            "INSERT INTO blocked_guests (id, created_at) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        );
        self.changes_a_row(query.bind(id).bind(clock::wall())).await
    }

    /// Lifts a block; false if there is none.
    pub async fn unblock_guest(&mut self, id: GuestId) -> Result<bool> {
        self.mark(id.0).await?;
        self.changes_a_row(sql("DELETE FROM blocked_guests WHERE id = $1").bind(id)).await
    }
}
