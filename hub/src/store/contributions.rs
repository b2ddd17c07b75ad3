//! What each node has done for other operators' jobs.

use outpost_hub_core::NodeId;

use super::{
    Result, Store,
    columns::Count,
    sql::{FromSqlRow, SqlQuery, SqlRow, sql},
};

#[derive(Debug, Clone, Copy, Default)]
pub struct ContributionRow {
    pub games: u64,
    pub positions: u64,
    pub checked: u64,
}

impl FromSqlRow for ContributionRow {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let count = |name| row.get(name).map(|Count(count)| count);
        Ok(Self {
            games: count("games")?,
            positions: count("positions")?,
            checked: count("checked")?,
        })
    }
}

/// Credits the nodes that searched an item, unless it has been counted.
pub(super) fn count_item(job: &str, number: u64) -> SqlQuery {
    sql("INSERT INTO contributions (node_id, games, positions, checked)
         SELECT nodes.id, MAX(CASE jobs.kind WHEN 'review' THEN 1 ELSE 0 END), COUNT(*),
            COUNT(CASE WHEN verified THEN 1 END)
         FROM job_answers JOIN job_items USING (job_id, number)
            JOIN jobs ON jobs.id = job_id JOIN nodes ON nodes.id = producer
         WHERE job_id = $1 AND number = $2 AND NOT counted
            AND nodes.operator_id <> COALESCE(jobs.operator_id, '')
         GROUP BY nodes.id ORDER BY nodes.id
         ON CONFLICT (node_id) DO UPDATE SET games = contributions.games + excluded.games,
            positions = contributions.positions + excluded.positions,
            checked = contributions.checked + excluded.checked")
    .bind(job)
    .bind(Count(number))
}

/// A node whose credit is reversed has helped nobody.
pub(super) fn forfeit(node: NodeId) -> SqlQuery {
    sql("DELETE FROM contributions WHERE node_id = $1").bind(node)
}

impl Store {
    pub async fn contribution(&self, node: NodeId) -> Result<ContributionRow> {
        let row = sql("SELECT * FROM contributions WHERE node_id = $1").bind(node);
        Ok(row.optional(&self.pool).await?.unwrap_or_default())
    }
}
