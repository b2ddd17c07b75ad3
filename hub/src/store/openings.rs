//! Named openings' rows.

use super::{Result, Store, columns::Count, sql::sql};
use crate::openings::Opening;

impl Store {
    /// Every opening, in no particular order.
    pub async fn openings(&self) -> Result<Vec<Opening>> {
        sql("SELECT epd, eco, name, moves FROM openings").all(&self.pool).await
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

#[cfg(test)]
mod tests {
    use crate::{openings::Opening, store::testing::stores};

    #[tokio::test]
    async fn a_position_has_its_latest_name_and_too_many_change_nothing() {
        let opening = |name, pgn| Opening::new("A00", name, pgn).unwrap();
        let first = [opening("Old", "1. Nf3 d5 2. d4"), opening("Polish", "1. b4")];
        let second = [opening("New", "1. d4 d5 2. Nf3"), opening("Grob", "1. g4")];
        for store in stores().await {
            let names = async || {
                let all = store.openings().await.unwrap();
                let mut names: Vec<_> = all.into_iter().map(|opening| opening.name).collect();
                names.sort();
                names
            };
            assert_eq!(store.add_openings(&first, false, 2).await.unwrap(), 2);
            assert_eq!(store.add_openings(&second, false, 2).await.unwrap(), 3);
            assert_eq!(names().await, ["Old", "Polish"]);
            store.add_openings(&second, false, 3).await.unwrap();
            assert_eq!(names().await, ["Grob", "New", "Polish"]);
            store.add_openings(&second, true, 3).await.unwrap();
            assert_eq!(names().await, ["Grob", "New"]);
        }
    }
}
