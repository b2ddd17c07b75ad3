//! Writes what the dispatcher has learnt, and reads it back after a restart.

use std::collections::HashMap;

use outpost_hub_core::{
    Conviction, ConvictionId, DAY, Day, Journal, NodeId, OperatorId, Progress, Subject, Time,
};

use super::{
    Actor, Error, Result, Store, StoreChange,
    columns::{Count, from_json, to_json},
    pool::Lock,
    results::ResultRow,
    sql::sql,
};

const KEEP_DAYS: u64 = 400;
/// A check that no hub has finished by then never will be.
const KEEP_CHECKS_DAYS: u64 = 7;

impl Store {
    /// Writes a batch, whole or not at all. Gives the totals that its retractions have changed.
    pub async fn write_journal(&self, journal: &Journal) -> Result<Vec<(Day, Subject)>> {
        let results = ResultRow::encode_all(&journal.results).await?;
        let is_routine = journal.convictions.is_empty() && journal.retractions.is_empty();
        let lock = if is_routine { Lock::Journal } else { Lock::Directory };
        let mut batch = StoreChange(self.pool.begin_with(lock).await?);
        batch.add_usage(&journal.usage).await?;
        batch.set_progress(&journal.progress).await?;
        for ((node, engine), outcome) in
            sorted(&journal.exams, |(node, it)| (*node, it.to_string()))
        {
            sql("INSERT INTO exams (node_id, engine, outcome) VALUES ($1, $2, $3)
                 ON CONFLICT (node_id, engine) DO UPDATE SET outcome = excluded.outcome")
            .bind(*node)
            .bind(engine.as_str())
            .bind(to_json(outcome)?)
            .run(&mut batch.0)
            .await?;
        }
        for conviction in &journal.convictions {
            batch.convict(conviction).await?;
        }
        for note in &journal.notes {
            batch.log(Actor::Hub, note.action, note.node, &note.detail).await?;
        }
        batch.put_results(results).await?;
        batch.add_dues(&journal.dues).await?;
        let mut reversed = Vec::new();
        for retraction in &journal.retractions {
            batch.delete_results_of_node(retraction.node).await?;
            batch.withdraw_job_answers(*retraction).await?;
            if retraction.reverses_credit {
                reversed.extend(batch.reverse_dues(retraction.node).await?);
            }
        }
        batch.update_checks(&journal.opened_checks, &journal.closed_checks).await?;
        batch.commit().await?;
        Ok(reversed)
    }

    /// What a dispatcher that starts on `today` needs to know.
    pub async fn read_journal(&self, today: Day) -> Result<Journal> {
        let usage = self.usage_since(today.before(1)).await?.into_iter().collect();
        let opened_checks = self.pending_checks().await?;
        Ok(Journal { usage, opened_checks, ..self.read_records(None).await? })
    }

    /// The progress and exams of one node, or of all.
    pub async fn read_records(&self, node: Option<NodeId>) -> Result<Journal> {
        let of_node = |text, column| {
            let mut query = sql(text);
            if let Some(node) = node {
                query.push(" WHERE ").push(column).push(" = ").push_bind(node);
            }
            query
        };
        let mut journal = Journal::default();
        let progress = of_node("SELECT id, results, passed, last_seen_at FROM nodes", "id");
        for (node, Count(results), Count(passed), last_seen) in progress.all(&self.pool).await? {
            journal.progress.insert(node, Progress { results, passed, last_seen });
        }
        let exams = of_node("SELECT node_id, engine, outcome FROM exams", "node_id");
        for (node, engine, outcome) in exams.all::<(NodeId, String, String)>(&self.pool).await? {
            let engine = engine.parse().map_err(|error| Error::Decode(Box::new(error)))?;
            journal.exams.insert((node, engine), from_json(&outcome)?);
        }
        Ok(journal)
    }

    /// The newest `limit` convictions of the node or operator `subject`, each with when it was undone.
    pub async fn convictions(
        &self,
        subject: &str,
        limit: u64,
    ) -> Result<Vec<(Conviction, Option<Time>)>> {
        let rows: Vec<(ConvictionId, NodeId, OperatorId, Time, String, Option<Time>)> =
            sql("SELECT id, node_id, operator_id, created_at, evidence, undone_at FROM convictions
             WHERE node_id = $1 OR operator_id = $1 ORDER BY created_at DESC LIMIT $2")
            .bind(subject)
            .bind(Count(limit))
            .all(&self.pool)
            .await?;
        let read = |(id, node, operator, at, evidence, undone): (_, _, _, _, String, _)| {
            Ok((Conviction { id, node, operator, at, evidence: from_json(&evidence)? }, undone))
        };
        rows.into_iter().map(read).collect()
    }

    /// Drops what guests left on past days, whatever else is too old, and exams of deleted nodes.
    pub async fn forget_old(&self, today: Day) -> Result<()> {
        let oldest = today.before(KEEP_DAYS);
        sql("DELETE FROM usage WHERE day < $1 OR (kind = 'guest' AND day < $2)")
            .bind(oldest)
            .bind(today)
            .run(&self.pool)
            .await?;
        sql("DELETE FROM dues WHERE day < $1 OR (kind = 'guest' AND day < $2)")
            .bind(today.before(1))
            .bind(today)
            .run(&self.pool)
            .await?;
        sql("DELETE FROM pending_checks WHERE created_at < $1")
            .bind(today.before(KEEP_CHECKS_DAYS).end())
            .run(&self.pool)
            .await?;
        self.forget_expired_grants().await?;
        self.forget_old_submissions().await?;
        sql("DELETE FROM log WHERE at < $1").bind(oldest.end()).run(&self.pool).await?;
        sql("DELETE FROM exams WHERE node_id <> $1 AND node_id NOT IN (SELECT id FROM nodes)")
            .bind(NodeId::built_in())
            .run(&self.pool)
            .await?;
        Ok(())
    }
}

impl StoreChange {
    async fn set_progress(&mut self, progress: &HashMap<NodeId, Progress>) -> Result<()> {
        let rows = sorted(progress, |&node| node).into_iter().map(|(&node, it)| {
            [node.into(), Count(it.results).into(), Count(it.passed).into(), it.last_seen.into()]
        });
        // A hub that convicts another's node has not seen it lately.
        let head = "UPDATE nodes SET results = column2, passed = column3, last_seen_at =
            CASE WHEN column4 IS NULL OR column4 < last_seen_at THEN last_seen_at ELSE column4 END FROM (";
        self.0.insert(head, rows, ") AS batch WHERE id = column1").await.map(drop)
    }

    async fn convict(&mut self, conviction: &Conviction) -> Result<()> {
        // Selected from `operators`, so that one who has just left does not fail the batch. Two
        // hubs may catch a node at once, and one bad spell is one strike. A deleted node has no
        // suspension to show its spell, so its convictions do.
        let added = sql("INSERT INTO convictions (id, node_id, operator_id, evidence, created_at)
             SELECT $1, $2, id, $4, $5 FROM operators WHERE id = $3
                AND NOT EXISTS (SELECT 1 FROM nodes WHERE id = $2 AND suspended_until > $5)
                AND (EXISTS (SELECT 1 FROM nodes WHERE id = $2) OR NOT EXISTS (
                    SELECT 1 FROM convictions WHERE node_id = $2 AND undone_at IS NULL AND created_at > $6))
             ON CONFLICT (id) DO NOTHING")
        .bind(conviction.id)
        .bind(conviction.node)
        .bind(conviction.operator)
        .bind(to_json(&conviction.evidence)?)
        .bind(conviction.at)
        .bind(conviction.at.before(DAY))
        .run(&mut self.0)
        .await?;
        if added == 0 {
            return Ok(());
        }
        sql("UPDATE nodes SET suspended_until = $2 WHERE id = $1")
            .bind(conviction.node)
            .bind(conviction.suspended_until())
            .run(&mut self.0)
            .await?;
        self.raise_revision().await?;
        self.mark(conviction.node.0).await?;
        self.mark(conviction.operator.0).await
    }
}

fn sorted<K, V, O: Ord>(map: &HashMap<K, V>, order: impl Fn(&K) -> O) -> Vec<(&K, &V)> {
    let mut entries: Vec<_> = map.iter().collect();
    entries.sort_by_cached_key(|(key, _)| order(key));
    entries
}
