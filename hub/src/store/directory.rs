//! Reads the whole directory as of one moment.

use outpost_hub_core::{Directory, NodeEntry, NodeId, OperatorEntry, PlayerId, Time, TokenEntry};

use super::{
    Result, Store,
    columns::{Count, Hash},
    sql::{SqlRow, sql},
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
        sql("SELECT revision FROM hub").scalar(&self.pool).await
    }

    /// Every operator, node and player token.
    pub async fn directory(&self) -> Result<Directory> {
        let mut tx = self.pool.snapshot().await?;
        let revision = sql("SELECT revision FROM hub").scalar(&mut tx).await?;
        let operators = sql(OPERATORS).map(&mut tx, operator).await?;
        let nodes = sql(NODES).map(&mut tx, node).await?;
        let tokens = sql("SELECT * FROM tokens").map(&mut tx, token).await?;
        let grants: Vec<(PlayerId, NodeId)> =
            sql("SELECT token_id, node_id FROM token_nodes ORDER BY node_id").all(&mut tx).await?;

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

fn optional_count(row: &SqlRow, column: &str) -> Result<Option<u64>> {
    Ok(row.get::<Option<Count>>(column)?.map(|count| count.0))
}

fn small(row: &SqlRow, column: &str) -> Result<Option<u32>> {
    Ok(optional_count(row, column)?.map(|count| u32::try_from(count).unwrap_or(u32::MAX)))
}

fn operator(row: &SqlRow) -> Result<OperatorEntry> {
    Ok(OperatorEntry {
        id: row.get("id")?,
        name: row.get("name")?,
        admin: row.get("admin")?,
        disabled: row.get("disabled")?,
        banned: row.get("banned")?,
        strikes: small(row, "strikes")?.unwrap_or(0),
        budget_ms: optional_count(row, "budget_ms")?,
        created_at: row.get("created_at")?,
    })
}

fn node(row: &SqlRow) -> Result<NodeEntry> {
    let old_hash: Option<Hash> = row.get("old_token_hash")?;
    let old_expiry: Option<Time> = row.get("old_token_expires_at")?;
    Ok(NodeEntry {
        id: row.get("id")?,
        operator: row.get("operator_id")?,
        name: row.get("name")?,
        hash: row.get::<Hash>("token_hash")?.0,
        old_hash: old_hash.map(|hash| hash.0).zip(old_expiry),
        pool: row.get("pool")?,
        pool_share: small(row, "pool_share")?.unwrap_or(100),
        trusted: row.get("trusted")?,
        banned: row.get("banned")?,
        suspended_until: row.get("suspended_until")?,
        convictions: small(row, "convictions")?.unwrap_or(0),
        created_at: row.get("created_at")?,
        revoked_at: row.get("revoked_at")?,
    })
}

fn token(row: &SqlRow) -> Result<TokenEntry> {
    Ok(TokenEntry {
        id: row.get("id")?,
        operator: row.get("operator_id")?,
        label: row.get("label")?,
        group: row.get("group_name")?,
        hash: row.get::<Hash>("token_hash")?.0,
        nodes: Vec::new(),
        pool: row.get("pool")?,
        max_threads: small(row, "max_threads")?,
        daily_ms: optional_count(row, "daily_ms")?,
        expires_at: row.get("expires_at")?,
        created_at: row.get("created_at")?,
        revoked_at: row.get("revoked_at")?,
    })
}
