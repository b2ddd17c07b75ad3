//! Reads the whole directory as of one moment.

use sqlx::{Row, sqlite::SqliteRow};

use super::{
    Result, Store,
    columns::{Count, Hash},
};
use crate::{
    ids::{NodeId, PlayerId},
    registry::{Directory, NodeEntry, OperatorEntry, TokenEntry},
    time::Time,
};

const OPERATORS: &str = "
    SELECT o.*,
        (SELECT COUNT(*) FROM convictions c WHERE c.operator_id = o.id AND c.undone_at IS NULL) AS strikes
    FROM operators o";

const NODES: &str = "
    SELECT n.*, (SELECT COUNT(*) FROM convictions c WHERE c.node_id = n.id) AS convictions
    FROM nodes n";

impl Store {
    /// A number that rises with every change to the directory.
    pub async fn revision(&self) -> Result<i64> {
        sqlx::query_scalar("SELECT revision FROM hub").fetch_one(&self.pool).await
    }

    /// Every operator, node and player token.
    pub async fn directory(&self) -> Result<Directory> {
        let mut tx = self.pool.begin().await?;
        let revision = sqlx::query_scalar("SELECT revision FROM hub").fetch_one(&mut *tx).await?;
        let operators = sqlx::query(OPERATORS).try_map(operator).fetch_all(&mut *tx).await?;
        let nodes = sqlx::query(NODES).try_map(node).fetch_all(&mut *tx).await?;
        let tokens = sqlx::query("SELECT * FROM tokens").try_map(token).fetch_all(&mut *tx).await?;
        let grants: Vec<(PlayerId, NodeId)> =
            sqlx::query_as("SELECT token_id, node_id FROM token_nodes ORDER BY node_id")
                .fetch_all(&mut *tx)
                .await?;

        let mut directory = Directory {
            revision,
            operators: operators.into_iter().map(|entry| (entry.id, entry)).collect(),
            nodes: nodes.into_iter().map(|entry| (entry.id, entry)).collect(),
            tokens: tokens.into_iter().map(|entry| (entry.id, entry)).collect(),
        };
        for (token, node) in grants {
            if let Some(token) = directory.tokens.get_mut(&token) {
                token.nodes.push(node);
            }
        }
        Ok(directory)
    }
}

fn optional_count(row: &SqliteRow, column: &str) -> Result<Option<u64>> {
    Ok(row.try_get::<Option<Count>, _>(column)?.map(|count| count.0))
}

fn small(row: &SqliteRow, column: &str) -> Result<Option<u32>> {
    Ok(optional_count(row, column)?.map(|count| u32::try_from(count).unwrap_or(u32::MAX)))
}

fn operator(row: SqliteRow) -> Result<OperatorEntry> {
    Ok(OperatorEntry {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        admin: row.try_get("admin")?,
        disabled: row.try_get("disabled")?,
        banned: row.try_get("banned")?,
        strikes: small(&row, "strikes")?.unwrap_or(0),
        budget_ms: optional_count(&row, "budget_ms")?,
        created_at: row.try_get("created_at")?,
    })
}

fn node(row: SqliteRow) -> Result<NodeEntry> {
    let old_hash: Option<Hash> = row.try_get("old_token_hash")?;
    let old_expiry: Option<Time> = row.try_get("old_token_expires_at")?;
    Ok(NodeEntry {
        id: row.try_get("id")?,
        operator: row.try_get("operator_id")?,
        name: row.try_get("name")?,
        hash: row.try_get::<Hash, _>("token_hash")?.0,
        old_hash: old_hash.map(|hash| hash.0).zip(old_expiry),
        pool: row.try_get("pool")?,
        pool_share: small(&row, "pool_share")?.unwrap_or(100),
        trusted: row.try_get("trusted")?,
        banned: row.try_get("banned")?,
        suspended_until: row.try_get("suspended_until")?,
        convictions: small(&row, "convictions")?.unwrap_or(0),
        created_at: row.try_get("created_at")?,
        revoked_at: row.try_get("revoked_at")?,
    })
}

fn token(row: SqliteRow) -> Result<TokenEntry> {
    Ok(TokenEntry {
        id: row.try_get("id")?,
        operator: row.try_get("operator_id")?,
        label: row.try_get("label")?,
        group: row.try_get("group_name")?,
        hash: row.try_get::<Hash, _>("token_hash")?.0,
        nodes: Vec::new(),
        pool: row.try_get("pool")?,
        max_threads: small(&row, "max_threads")?,
        daily_ms: optional_count(&row, "daily_ms")?,
        expires_at: row.try_get("expires_at")?,
        created_at: row.try_get("created_at")?,
        revoked_at: row.try_get("revoked_at")?,
    })
}
