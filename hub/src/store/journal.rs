//! Writes what the dispatcher has learnt, and reads it back after a restart.

use std::collections::{BTreeSet, HashMap};

use outpost_hub_core::{
    Conviction, ConvictionId, Day, Journal, NodeId, OperatorId, Progress, Subject, Time, Usage,
};
use outpost_protocol::TokenId;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Actor, Error, Result, Store, StoreChange,
    columns::Count,
    pool::Lock,
    sql::{SqlQuery, sql},
};

const KEEP_DAYS: u64 = 400;

const SUBJECTS_PER_QUERY: usize = 1000;

const USAGE: &str =
    "SELECT kind, subject, day, searches, thread_ms, nodes, pool_ms, earned_ms FROM usage WHERE ";

type UsageColumns = (String, String, Day, Count, Count, Count, Count, Count);

impl Store {
    /// Writes a batch, whole or not at all.
    pub async fn write_journal(&self, journal: &Journal) -> Result<()> {
        let lock = if journal.convictions.is_empty() { Lock::Journal } else { Lock::Directory };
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
        batch.commit().await
    }

    /// What a dispatcher that starts on `today` needs to know.
    pub async fn read_journal(&self, today: Day) -> Result<Journal> {
        let mut query = sql(USAGE);
        query.push("day >= ").push_bind(today.before(1));
        let usage = self.usage_rows(query).await?.into_iter().collect();
        Ok(Journal { usage, ..self.read_records(None).await? })
    }

    /// The stored totals of these subjects on these days.
    pub async fn read_totals(
        &self,
        keys: &[(Day, Subject)],
    ) -> Result<Vec<((Day, Subject), Usage)>> {
        let mut totals = Vec::new();
        for keys in keys.chunks(SUBJECTS_PER_QUERY) {
            let days = BTreeSet::from_iter(keys.iter().map(|&(day, _)| day));
            let mut query = sql(USAGE);
            query.push("kind IN ('token', 'operator', 'guest') AND day").push_in(days);
            query
                .push(" AND subject")
                .push_in(keys.iter().map(|&(_, it)| columns(it).1.to_string()));
            totals.extend(self.usage_rows(query).await?);
        }
        Ok(totals)
    }

    async fn usage_rows(&self, query: SqlQuery) -> Result<Vec<((Day, Subject), Usage)>> {
        let read =
            |(kind, id, day, searches, thread_ms, nodes, pool_ms, earned_ms): UsageColumns| {
                let [searches, thread_ms, nodes, pool_ms, earned_ms] =
                    [searches, thread_ms, nodes, pool_ms, earned_ms].map(|count| count.0);
                let usage =
                    Usage { searches, thread_ms, nodes, pool_ms, earned_ms, ..Usage::default() };
                Some(((day, subject(&kind, &id)?), usage))
            };
        Ok(query.all(&self.pool).await?.into_iter().filter_map(read).collect())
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

    /// Drops guests' usage of past days, old usage and log lines, and exams of deleted nodes.
    pub async fn forget_old(&self, today: Day) -> Result<()> {
        let oldest = today.before(KEEP_DAYS);
        sql("DELETE FROM usage WHERE day < $1 OR (kind = 'guest' AND day < $2)")
            .bind(oldest)
            .bind(today)
            .run(&self.pool)
            .await?;
        self.forget_expired_grants().await?;
        sql("DELETE FROM log WHERE at < $1").bind(oldest.end()).run(&self.pool).await?;
        sql("DELETE FROM exams WHERE node_id <> $1 AND node_id NOT IN (SELECT id FROM nodes)")
            .bind(NodeId::built_in())
            .run(&self.pool)
            .await?;
        Ok(())
    }
}

impl StoreChange {
    async fn add_usage(&mut self, usage: &HashMap<(Day, Subject), Usage>) -> Result<()> {
        let row = |(&(day, subject), usage): (&(Day, Subject), &Usage)| {
            let (kind, id) = columns(subject);
            let Usage { searches, thread_ms, nodes, pool_ms, earned_ms, .. } = *usage;
            let [searches, thread_ms, nodes, pool_ms, earned_ms] =
                [searches, thread_ms, nodes, pool_ms, earned_ms].map(|count| Count(count).into());
            [
                kind.into(),
                id.as_str().into(),
                day.into(),
                searches,
                thread_ms,
                nodes,
                pool_ms,
                earned_ms,
            ]
        };
        let rows = sorted(usage, |&(day, subject)| (columns(subject), day)).into_iter().map(row);
        let head =
            "INSERT INTO usage (kind, subject, day, searches, thread_ms, nodes, pool_ms, earned_ms)
            SELECT * FROM (";
        // A search may end just after its token, node or operator was deleted. Guests and the
        // built-in node have no row.
        let tail = ") AS batch WHERE CASE column1
                WHEN 'token' THEN EXISTS (SELECT 1 FROM tokens WHERE id = column2)
                WHEN 'operator' THEN EXISTS (SELECT 1 FROM operators WHERE id = column2)
                WHEN 'node' THEN column2 = 'builtins' OR EXISTS (SELECT 1 FROM nodes WHERE id = column2)
                ELSE TRUE END
            ON CONFLICT (kind, subject, day) DO UPDATE SET
                searches = usage.searches + excluded.searches,
                thread_ms = usage.thread_ms + excluded.thread_ms,
                nodes = usage.nodes + excluded.nodes,
                pool_ms = usage.pool_ms + excluded.pool_ms,
                earned_ms = usage.earned_ms + excluded.earned_ms";
        self.0.insert(head, rows, tail).await.map(drop)
    }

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
        // hubs may catch a node at once, and one bad spell is one strike.
        let added = sql("INSERT INTO convictions (id, node_id, operator_id, evidence, created_at)
             SELECT $1, $2, id, $4, $5 FROM operators WHERE id = $3
                AND NOT EXISTS (SELECT 1 FROM nodes WHERE id = $2 AND suspended_until > $5)
             ON CONFLICT (id) DO NOTHING")
        .bind(conviction.id)
        .bind(conviction.node)
        .bind(conviction.operator)
        .bind(to_json(&conviction.evidence)?)
        .bind(conviction.at)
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
        self.raise_revision().await
    }
}

fn sorted<K, V, O: Ord>(map: &HashMap<K, V>, order: impl Fn(&K) -> O) -> Vec<(&K, &V)> {
    let mut entries: Vec<_> = map.iter().collect();
    entries.sort_by_cached_key(|(key, _)| order(key));
    entries
}

fn columns(subject: Subject) -> (&'static str, TokenId) {
    match subject {
        Subject::Node(id) => ("node", id.0),
        Subject::Token(id) => ("token", id.0),
        Subject::Operator(id) => ("operator", id.0),
        Subject::Guest(id) => ("guest", id.0),
    }
}

fn subject(kind: &str, id: &str) -> Option<Subject> {
    match kind {
        "node" => id.parse().ok().map(Subject::Node),
        "token" => id.parse().ok().map(Subject::Token),
        "operator" => id.parse().ok().map(Subject::Operator),
        "guest" => id.parse().ok().map(Subject::Guest),
        _ => None,
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::Encode(Box::new(error)))
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::Decode(Box::new(error)))
}
