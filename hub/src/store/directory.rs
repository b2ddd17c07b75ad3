//! Reads the directory as of one moment: all of it, or the rows that changed.

use std::{collections::HashSet, sync::Arc};

use outpost_hub_core::{
    Directory, GuestId, NodeEntry, NodeId, OperatorEntry, OperatorId, PlayerId, Time, TokenEntry,
};
use outpost_protocol::TokenId;

use super::{
    Error, Result, Store, StoreChange,
    columns::{Count, Hash},
    pool::Transaction,
    sql::{SqlRow, sql},
};

/// A hub that is further behind than this reads everything.
const KEPT_REVISIONS: i64 = 1000;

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
    #[cfg(test)]
    pub async fn directory(&self) -> Result<Directory> {
        read(&mut self.pool.snapshot().await?, None).await
    }

    /// The same, for which it reads only the rows that have changed since `old` where it can.
    pub async fn directory_after(&self, old: Arc<Directory>) -> Result<Directory> {
        let mut tx = self.pool.snapshot().await?;
        let revision: i64 = sql("SELECT revision FROM hub").scalar(&mut tx).await?;
        let query = sql("SELECT revision, subject FROM directory_changes WHERE revision > $1");
        let changes: Vec<(i64, NodeId)> = query.bind(old.revision).all(&mut tx).await?;
        // An earlier release that is still running lists nothing, and a restored store goes back.
        let listed = HashSet::<i64>::from_iter(changes.iter().map(|&(revision, _)| revision));
        if listed.len() as i64 != revision - old.revision {
            return read(&mut tx, None).await;
        }
        let fresh = read(&mut tx, Some(old.revision)).await?;
        drop(tx);
        let merging = move || merged(&old, changes.into_iter().map(|(_, id)| id.0), fresh);
        tokio::task::spawn_blocking(merging).await.or(Err(Error::WorkerCrashed))
    }
}

impl StoreChange {
    /// Has running hubs look at the directory.
    pub(super) async fn raise_revision(&mut self) -> Result<()> {
        self.run(sql("UPDATE hub SET revision = revision + 1")).await?;
        let old =
            sql("DELETE FROM directory_changes WHERE revision <= (SELECT revision FROM hub) - $1");
        self.run(old.bind(KEPT_REVISIONS)).await
    }

    /// Lists an operator, node, token or guest as changed in this revision.
    pub(super) async fn mark(&mut self, id: TokenId) -> Result<()> {
        // SQLite cannot parse `ON CONFLICT` straight after `FROM`.
        let query = sql("INSERT INTO directory_changes (revision, subject)
             SELECT revision, $1 FROM hub WHERE TRUE ON CONFLICT DO NOTHING");
        self.run(query.bind(id.as_str())).await
    }
}

/// The rows that are listed as changed after revision `since`; with none, all rows.
async fn read(tx: &mut Transaction, since: Option<i64>) -> Result<Directory> {
    let select = |text, id_column| {
        let mut query = sql(text);
        if let Some(since) = since {
            query.push(" WHERE ").push(id_column);
            query.push(" IN (SELECT subject FROM directory_changes WHERE revision > ");
            query.push_bind(since).push(")");
        }
        query
    };
    let revision = sql("SELECT revision FROM hub").scalar(&mut *tx).await?;
    let operators = select(OPERATORS, "id").map(&mut *tx, operator).await?;
    let nodes = select(NODES, "id").map(&mut *tx, node).await?;
    let tokens = select("SELECT * FROM tokens", "id").map(&mut *tx, token).await?;
    let mut grants = select("SELECT token_id, node_id FROM token_nodes", "token_id");
    grants.push(" ORDER BY node_id");
    let grants: Vec<(PlayerId, NodeId)> = grants.all(&mut *tx).await?;
    let mut rotated =
        select("SELECT node_id, token_hash, expires_at FROM old_node_tokens", "node_id");
    rotated.push(" ORDER BY expires_at, token_hash");
    let rotated: Vec<(NodeId, Hash, Time)> = rotated.all(&mut *tx).await?;
    let blocked: Vec<(GuestId, Time)> =
        select("SELECT id, created_at FROM blocked_guests", "id").all(&mut *tx).await?;

    let mut directory = Directory {
        revision,
        operators: operators.into_iter().map(|entry| (entry.id, entry)).collect(),
        nodes: nodes.into_iter().map(|entry| (entry.id, entry)).collect(),
        tokens: tokens.into_iter().map(|entry| (entry.id, entry)).collect(),
        blocked_guests: blocked.into_iter().collect(),
    };
    for (node, Hash(hash), until) in rotated {
        directory.nodes.entry(node).and_modify(|node| node.old_hashes.push((hash, until)));
    }
    for (token, node) in grants {
        if let Some(token) = directory.tokens.get_mut(&token) {
            token.nodes.push(node);
        }
    }
    Ok(directory)
}

/// `old`, with the entries of the `changed` ids replaced by those that `fresh` has.
fn merged(old: &Directory, changed: impl Iterator<Item = TokenId>, fresh: Directory) -> Directory {
    let mut directory = Directory { revision: fresh.revision, ..old.clone() };
    for id in changed {
        directory.operators.remove(&OperatorId(id));
        directory.nodes.remove(&NodeId(id));
        directory.tokens.remove(&PlayerId(id));
        directory.blocked_guests.remove(&GuestId(id));
    }
    directory.blocked_guests.extend(fresh.blocked_guests);
    directory.operators.extend(fresh.operators);
    directory.nodes.extend(fresh.nodes);
    directory.tokens.extend(fresh.tokens);
    // A deleted node leaves its tokens too.
    let built_in = NodeId::built_in();
    for token in directory.tokens.values_mut() {
        token.nodes.retain(|node| *node == built_in || directory.nodes.contains_key(node));
    }
    directory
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
    Ok(NodeEntry {
        id: row.get("id")?,
        operator: row.get("operator_id")?,
        name: row.get("name")?,
        hash: row.get::<Hash>("token_hash")?.0,
        old_hashes: Vec::new(),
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
        nodes: row.get::<bool>("built_in_node")?.then(NodeId::built_in).into_iter().collect(),
        pool: row.get("pool")?,
        max_threads: small(row, "max_threads")?,
        daily_ms: optional_count(row, "daily_ms")?,
        origin: row.get("origin")?,
        expires_at: row.get("expires_at")?,
        created_at: row.get("created_at")?,
        revoked_at: row.get("revoked_at")?,
    })
}
