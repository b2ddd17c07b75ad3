//! Each token's rating.

use outpost_hub_core::{DAY, PlayerId, Time, millis};

use super::{
    Result, Store,
    columns::Count,
    pool::Transaction,
    sql::{FromSqlRow, On, SqlRow, sql},
};
use crate::{clock, glicko::Rating};

#[derive(Debug, Clone, Copy)]
pub struct StoredRating {
    /// As of today. Each game is a rating period, and so is each whole day without one.
    pub rating: Rating,
    pub games: u64,
}

impl FromSqlRow for StoredRating {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let rating = Rating {
            rating: row.get("rating")?,
            deviation: row.get("deviation")?,
            volatility: row.get("volatility")?,
        };
        let idle_days = millis(clock::wall().since(row.get::<Time>("played_at")?)) / millis(DAY);
        Ok(Self { rating: rating.rested(idle_days), games: row.get::<Count>("games")?.0 })
    }
}

impl Store {
    pub async fn rating(&self, token: PlayerId) -> Result<StoredRating> {
        read(token, On::Pool(&self.pool)).await
    }
}

pub(super) async fn read(token: PlayerId, on: On<'_>) -> Result<StoredRating> {
    let row = sql("SELECT * FROM ratings WHERE token_id = $1").bind(token).optional(on).await?;
    Ok(row.unwrap_or(StoredRating { rating: Rating::NEWCOMER, games: 0 }))
}

/// Rates a game in which White took `score`, and gives the changes as the players see them.
pub(super) async fn rate(
    tx: &mut Transaction,
    [white, black]: [PlayerId; 2],
    score: f64,
) -> Result<[i64; 2]> {
    let (whites, blacks) = (read(white, tx.into()).await?, read(black, tx.into()).await?);
    let mut changes = [0; 2];
    let sides = [(white, whites, blacks, score), (black, blacks, whites, 1.0 - score)];
    for (change, (token, own, other, score)) in changes.iter_mut().zip(sides) {
        let after = own.rating.after(&[(other.rating, score)]);
        *change = (after.rating.round() - own.rating.rating.round()) as i64;
        sql("INSERT INTO ratings (token_id, rating, deviation, volatility, games, played_at)
             VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (token_id) DO UPDATE SET rating = $2, deviation = $3, volatility = $4,
                games = $5, played_at = $6")
        .bind(token)
        .bind(after.rating)
        .bind(after.deviation)
        .bind(after.volatility)
        .bind(Count(own.games + 1))
        .bind(clock::wall())
        .run(&mut *tx)
        .await?;
    }
    Ok(changes)
}
