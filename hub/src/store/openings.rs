//! Named openings' rows.

use serde::Serialize;

use super::{
    Result, Store,
    columns::Count,
    row::{FromSqlRow, SqlRow},
    sql::sql,
};

/// A legal line from the standard start, and its name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Opening {
    /// Its code, from `A00` to `E99`.
    pub eco: String,
    /// Its name.
    pub name: String,
    /// In UCI, joined by spaces.
    pub moves: String,
    /// The position that they reach.
    #[serde(skip)]
    pub epd: String,
}

impl FromSqlRow for Opening {
    fn from_row(row: &SqlRow) -> Result<Self> {
        Ok(Self {
            eco: row.get("eco")?,
            name: row.get("name")?,
            moves: row.get("moves")?,
            epd: row.get("epd")?,
        })
    }
}

impl Store {
    /// Every opening, in no particular order.
    pub async fn openings(&self) -> Result<Vec<Opening>> {
        sql("SELECT epd, eco, name, moves FROM openings").all(&self.pool).await
    }

    /// Those that have any of these positions.
    pub async fn openings_at(&self, epds: &[String]) -> Result<Vec<Opening>> {
        let mut query = sql("SELECT epd, eco, name, moves FROM openings WHERE epd");
        query.push_in(epds);
        query.all(&self.pool).await
    }

    /// Adds openings of different positions, each in place of its position's earlier one, or with
    /// `replace` in place of all. Gives how many there are then. If that would be more than `most`,
    /// nothing changes.
    pub async fn add_openings(&self, added: &[Opening], replace: bool, most: u64) -> Result<u64> {
        let mut tx = self.pool.begin().await?;
        if replace {
            sql("DELETE FROM openings").run(&mut tx).await?;
        }
        let rows = added.iter().map(|Opening { epd, eco, name, moves }| {
            [epd.into(), eco.into(), name.into(), moves.into()]
        });
        let update = "ON CONFLICT (epd) DO UPDATE
            SET eco = excluded.eco, name = excluded.name, moves = excluded.moves";
        tx.insert("INSERT INTO openings (epd, eco, name, moves)", rows, update).await?;
        let Count(total) = sql("SELECT COUNT(*) FROM openings").scalar(&mut tx).await?;
        if total <= most {
            tx.commit().await?;
        }
        Ok(total)
    }
}
