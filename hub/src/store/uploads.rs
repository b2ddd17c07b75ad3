//! The rows of the review store.

use std::time::Duration;

use outpost_hub_core::{OperatorId, Time};

use super::{
    Result, Store,
    columns::Count,
    pool::{Lock, Transaction},
    sql::{On, sql},
};

/// Eviction needs only a rough order, so most reads write nothing.
const USE_RESOLUTION: Duration = Duration::from_hours(1);
const EVICTION_BATCH: i64 = 256;
/// About what a row and its index entries take beside its name and body.
const ROW_BYTES: usize = 96;

/// A review or a position's evaluation, as a client sent it.
#[derive(Debug, Clone)]
pub struct UploadRow {
    /// Its key.
    pub name: String,
    /// Whether it is a review.
    pub is_review: bool,
    /// It replaces an upload of the same or a lower rank.
    pub rank: u32,
    /// Its JSON.
    pub body: String,
}

impl UploadRow {
    /// What it counts for against the store's size.
    pub fn bytes(&self) -> u64 {
        (self.name.len() + self.body.len() + ROW_BYTES) as u64
    }
}

/// Who uploads.
#[derive(Debug, Clone)]
pub struct Uploader {
    /// A token's id, a guest's hashed address, or `shared`.
    pub id: String,
    /// The token's operator.
    pub operator: Option<OperatorId>,
}

/// How much is uploaded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct UploadTotals {
    /// Reviews.
    pub reviews: u64,
    /// Evaluations.
    pub positions: u64,
    /// Their size.
    pub bytes: u64,
}

impl Store {
    /// An upload's body and when it was written. Reading it keeps it from eviction.
    pub async fn upload(&self, name: &str, now: Time) -> Result<Option<(String, Time)>> {
        let row: Option<(String, Time, Time)> =
            sql("SELECT body, created_at, used_at FROM uploads WHERE name = $1")
                .bind(name)
                .optional(&self.pool)
                .await?;
        let Some((body, created_at, used_at)) = row else { return Ok(None) };
        if now.since(used_at) >= USE_RESOLUTION {
            let touch = sql("UPDATE uploads SET used_at = $2 WHERE name = $1");
            touch.bind(name).bind(now).run(&self.pool).await?;
        }
        Ok(Some((body, created_at)))
    }

    /// Writes each upload unless a higher rank is stored, then evicts the least recently used
    /// down to `max_bytes`. Gives how many were written.
    pub async fn put_uploads(
        &self,
        uploads: &[UploadRow],
        uploader: &Uploader,
        max_bytes: u64,
        now: Time,
    ) -> Result<u64> {
        let mut transaction = self.pool.begin_with(Lock::Uploads).await?;
        let mut written = 0;
        for upload in uploads {
            let put = sql("INSERT INTO uploads
                     (name, is_review, rank, bytes, writer, operator_id, created_at, used_at, body)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $7, $8)
                 ON CONFLICT (name) DO UPDATE SET
                     rank = $3, bytes = $4, writer = $5, operator_id = $6,
                     created_at = $7, used_at = $7, body = $8
                 WHERE uploads.rank <= $3")
            .bind(&upload.name)
            .bind(upload.is_review)
            .bind(upload.rank)
            .bind(Count(upload.bytes()))
            .bind(&uploader.id)
            .bind(uploader.operator)
            .bind(now)
            .bind(&upload.body);
            written += put.run(&mut transaction).await?;
        }
        evict(&mut transaction, max_bytes).await?;
        transaction.commit().await?;
        Ok(written)
    }

    /// How much is uploaded.
    pub async fn upload_totals(&self) -> Result<UploadTotals> {
        totals(On::Pool(&self.pool)).await
    }

    /// Deletes what was uploaded with an operator's tokens.
    pub async fn delete_uploads(&self, operator: OperatorId) -> Result<()> {
        let delete = sql("DELETE FROM uploads WHERE operator_id = $1");
        delete.bind(operator).run(&self.pool).await.map(drop)
    }
}

async fn totals(on: On<'_>) -> Result<UploadTotals> {
    let (Count(all), Count(reviews), Count(bytes)) = sql(
        "SELECT COUNT(*), COUNT(*) FILTER (WHERE is_review), CAST(COALESCE(SUM(bytes), 0) AS BIGINT)
         FROM uploads",
    )
    .one(on)
    .await?;
    Ok(UploadTotals { reviews, positions: all - reviews, bytes })
}

async fn evict(transaction: &mut Transaction, max_bytes: u64) -> Result<()> {
    let mut excess = totals(transaction.into()).await?.bytes.saturating_sub(max_bytes);
    while excess > 0 {
        let oldest: Vec<(String, Count)> =
            sql("SELECT name, bytes FROM uploads ORDER BY used_at LIMIT $1")
                .bind(EVICTION_BATCH)
                .all(&mut *transaction)
                .await?;
        if oldest.is_empty() {
            break;
        }
        for (name, Count(bytes)) in oldest {
            if excess == 0 {
                break;
            }
            let delete = sql("DELETE FROM uploads WHERE name = $1");
            delete.bind(name).run(&mut *transaction).await?;
            excess = excess.saturating_sub(bytes);
        }
    }
    Ok(())
}
