//! The rows of the result store, and the running total of their size.

use std::collections::HashMap;

use outpost_hub_core::{Audience, KeptResult, NodeId, ResultKey, Time};
use outpost_protocol::{TokenId, client::Verification};
use sha2::{Digest, Sha256};

use super::{
    Result, Store, StoreChange,
    columns::{Count, subject_columns},
    pool::Lock,
    result_body,
    sql::{SqlQuery, SqlValue, sql},
};
use crate::clock;

/// About what a row and its index entries take beside its body.
const ROW_BYTES: usize = 200;
const IDS_PER_QUERY: usize = 1000;
/// Evicted in one transaction, which other writers wait for.
const EVICTION_BATCH: i64 = 256;

type RowId = Vec<u8>;

fn owner(audience: Audience) -> Option<(&'static str, TokenId)> {
    match audience {
        Audience::Everyone => None,
        Audience::UsersOf(node) => Some(("node", node.0)),
        Audience::Only(subject) => Some(subject_columns(subject)),
    }
}

fn row_id(key: &ResultKey) -> RowId {
    let owner = owner(key.audience).map(|(kind, id)| format!("{kind} {id}")).unwrap_or_default();
    let hash = Sha256::new().chain_update(key.question).chain_update(owner).chain_update("\n");
    hash.chain_update(&*key.build).finalize().to_vec()
}

fn with_ids<'a>(mut query: SqlQuery, ids: impl IntoIterator<Item = &'a RowId>) -> SqlQuery {
    query.push(" WHERE id").push_in(ids.into_iter().map(Vec::as_slice));
    query
}

/// A result, ready to be written.
pub(super) struct ResultRow {
    id: RowId,
    values: [SqlValue; 11],
}

impl ResultRow {
    /// The best of `results` under each key. Compressing takes time, so it has its own thread.
    pub async fn encode_all(results: &[KeptResult]) -> Result<Vec<Self>> {
        let mut best = HashMap::<&ResultKey, &KeptResult>::new();
        for result in results {
            let kept = best.entry(&result.key).or_insert(result);
            if result.worth() > kept.worth() {
                *kept = result;
            }
        }
        if best.is_empty() {
            return Ok(Vec::new());
        }
        let best: Vec<_> = best.into_values().cloned().collect();
        let encoding = tokio::task::spawn_blocking(move || best.iter().map(Self::encode).collect());
        encoding.await.map_err(std::io::Error::from)?
    }

    fn encode(result: &KeptResult) -> Result<Self> {
        let (id, body) = (row_id(&result.key), result_body::encode(result)?);
        let (kind, owner) = owner(result.key.audience).unzip();
        let (verification, (depth, nodes)) = result.worth();
        let verification: u32 = match verification {
            Verification::Unchecked => 0,
            Verification::Agreed => 1,
            Verification::Trusted => 2,
        };
        let values = [
            kind.into(),
            owner.map(|id| id.to_string()).into(),
            result.provenance.producer.node.into(),
            result.provenance.witness.map(|witness| witness.node).into(),
            id.clone().into(),
            verification.into(),
            depth.into(),
            Count(nodes).into(),
            Count((body.len() + ROW_BYTES) as u64).into(),
            clock::now().into(),
            body.into(),
        ];
        Ok(Self { id, values })
    }
}

impl Store {
    /// Those of `keys` that have a result.
    pub async fn results(&self, keys: &[ResultKey]) -> Result<Vec<KeptResult>> {
        let mut found = Vec::new();
        for keys in keys.chunks(IDS_PER_QUERY) {
            let keys: HashMap<_, _> = keys.iter().map(|key| (row_id(key), key)).collect();
            let query = with_ids(sql("SELECT id, body FROM results"), keys.keys());
            let rows: Vec<(RowId, Vec<u8>)> = query.all(&self.pool).await?;
            found.extend(
                rows.iter().filter_map(|(id, body)| result_body::decode(keys.get(id)?, body)),
            );
        }
        Ok(found)
    }

    /// The size of all results.
    pub async fn result_bytes(&self) -> Result<u64> {
        let Count(bytes) = sql("SELECT bytes FROM result_total").scalar(&self.pool).await?;
        Ok(bytes)
    }

    /// Puts these results last in the order of eviction.
    pub async fn mark_results_used(&self, keys: &[ResultKey], now: Time) -> Result<()> {
        for keys in keys.chunks(IDS_PER_QUERY) {
            let mut change = self.change_results().await?;
            let mut update = sql("UPDATE results SET used_at = ");
            update.push_bind(now);
            change.run(with_ids(update, &Vec::from_iter(keys.iter().map(row_id)))).await?;
            change.commit().await?;
        }
        Ok(())
    }

    /// Deletes the least recently used results until at most `max_bytes` are left, and gives
    /// what is left.
    pub async fn evict_results(&self, max_bytes: u64) -> Result<u64> {
        loop {
            let bytes = self.result_bytes().await?;
            if bytes <= max_bytes {
                return Ok(bytes);
            }
            let mut change = self.change_results().await?;
            change.evict_a_batch(max_bytes).await?;
            change.commit().await?;
        }
    }

    async fn change_results(&self) -> Result<StoreChange> {
        let mut change = StoreChange(self.pool.begin_with(Lock::Journal).await?);
        change.lock_results().await?;
        Ok(change)
    }
}

impl StoreChange {
    /// Writes each unless a result that is worth as much is there, or its owner or one of its
    /// nodes has been deleted.
    pub(super) async fn put_results(&mut self, rows: Vec<ResultRow>) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        self.lock_results().await?;
        let (ids, rows): (Vec<_>, Vec<_>) =
            rows.into_iter().map(|row| (row.id, row.values)).unzip();
        let before = self.bytes_of(&ids).await?;
        let head = "INSERT INTO results (owner_kind, owner, producer, witness, id,
                verification, depth, nodes, bytes, used_at, body)
            SELECT * FROM (";
        // The built-in node and the shared token have the id `builtins`, and no row.
        let tail = ") AS batch
            WHERE (column1 IS NULL OR column1 <> 'token' OR column2 = 'builtins'
                    OR EXISTS (SELECT 1 FROM tokens WHERE id = column2))
                AND (column3 = 'builtins' OR EXISTS (SELECT 1 FROM nodes WHERE id = column3))
                AND (column4 IS NULL OR column4 = 'builtins'
                    OR EXISTS (SELECT 1 FROM nodes WHERE id = column4))
            ON CONFLICT (id) DO UPDATE SET
                producer = excluded.producer, witness = excluded.witness,
                verification = excluded.verification, depth = excluded.depth, nodes = excluded.nodes,
                bytes = excluded.bytes, used_at = excluded.used_at, body = excluded.body
            WHERE (excluded.verification, excluded.depth, excluded.nodes)
                > (results.verification, results.depth, results.nodes)";
        self.0.insert(head, rows, tail).await?;
        let after = self.bytes_of(&ids).await?;
        self.add_to_total(after - before).await
    }

    /// Deletes the results that rest on a node's word.
    pub(super) async fn delete_results_of_node(&mut self, node: NodeId) -> Result<()> {
        let delete = sql("DELETE FROM results WHERE producer = $1 OR witness = $1 RETURNING bytes");
        self.delete_results(delete.bind(node)).await
    }

    /// Runs a `DELETE FROM results ... RETURNING bytes`, and keeps the total true.
    pub(super) async fn delete_results(&mut self, delete: SqlQuery) -> Result<()> {
        let bytes = delete.sum(&mut self.0).await?;
        self.add_to_total(-bytes).await
    }

    async fn evict_a_batch(&mut self, max_bytes: u64) -> Result<()> {
        let Count(mut left) = sql("SELECT bytes FROM result_total").scalar(&mut self.0).await?;
        let oldest = sql("SELECT id, bytes FROM results ORDER BY used_at LIMIT $1");
        let oldest: Vec<(RowId, Count)> = oldest.bind(EVICTION_BATCH).all(&mut self.0).await?;
        if oldest.is_empty() {
            // Someone has emptied the table by hand.
            return self.run(sql("UPDATE result_total SET bytes = 0")).await;
        }
        let mut ids = Vec::new();
        for (id, Count(bytes)) in oldest {
            if left > max_bytes {
                ids.push(id);
                left = left.saturating_sub(bytes);
            }
        }
        let mut delete = with_ids(sql("DELETE FROM results"), &ids);
        delete.push(" RETURNING bytes");
        self.delete_results(delete).await
    }

    async fn bytes_of(&mut self, ids: &[RowId]) -> Result<i64> {
        let mut bytes = 0;
        for ids in ids.chunks(IDS_PER_QUERY) {
            bytes += with_ids(sql("SELECT bytes FROM results"), ids).sum(&mut self.0).await?;
        }
        Ok(bytes)
    }

    /// Keeps other hubs' writes of results out. A change of the directory does so already.
    async fn lock_results(&mut self) -> Result<()> {
        self.add_to_total(0).await
    }

    async fn add_to_total(&mut self, bytes: i64) -> Result<()> {
        let add = sql(
            "UPDATE result_total SET bytes = CASE WHEN bytes + $1 > 0 THEN bytes + $1 ELSE 0 END",
        );
        self.run(add.bind(bytes)).await
    }
}
