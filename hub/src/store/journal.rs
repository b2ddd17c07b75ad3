//! Writes what the dispatcher has learnt, and reads it back after a restart.

use serde::{Serialize, de::DeserializeOwned};

use super::{Actor, Change, Error, Result, Store, columns::Count};
use crate::{
    audit::{Conviction, Progress},
    dispatch::{Journal, Subject, Usage},
    ids::{ConvictionId, NodeId, OperatorId},
    time::{Day, Time},
};

const KEEP_DAYS: u64 = 400;

type UsageRow = (String, String, Day, Count, Count, Count, Count, Count);

impl Store {
    /// Writes a batch, whole or not at all.
    pub async fn write_journal(&self, journal: &Journal) -> Result<()> {
        let mut batch = Change(self.pool.begin().await?);
        for (&(day, subject), usage) in &journal.usage {
            batch.add_usage(day, subject, usage).await?;
        }
        for (&node, progress) in &journal.progress {
            batch.set_progress(node, progress).await?;
        }
        for ((node, engine), outcome) in &journal.exams {
            sqlx::query(
                "INSERT INTO exams (node_id, engine, outcome) VALUES ($1, $2, $3)
                 ON CONFLICT (node_id, engine) DO UPDATE SET outcome = excluded.outcome",
            )
            .bind(node)
            .bind(engine.as_str())
            .bind(to_json(outcome)?)
            .execute(&mut *batch.0)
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
        let mut journal = Journal::default();
        let usage: Vec<UsageRow> = sqlx::query_as(
            "SELECT kind, subject, day, searches, thread_ms, nodes, pool_ms, earned_ms
             FROM usage WHERE day >= $1",
        )
        .bind(today.before(1))
        .fetch_all(&self.pool)
        .await?;
        for (kind, id, day, searches, thread_ms, nodes, pool_ms, earned_ms) in usage {
            let [searches, thread_ms, nodes, pool_ms, earned_ms] =
                [searches, thread_ms, nodes, pool_ms, earned_ms].map(|count| count.0);
            let usage = Usage { searches, thread_ms, nodes, pool_ms, earned_ms };
            journal.usage.extend(subject(&kind, &id).map(|subject| ((day, subject), usage)));
        }

        let progress: Vec<(NodeId, Count, Count, Option<Time>)> =
            sqlx::query_as("SELECT id, results, passed, last_seen_at FROM nodes")
                .fetch_all(&self.pool)
                .await?;
        for (node, Count(results), Count(passed), last_seen) in progress {
            journal.progress.insert(node, Progress { results, passed, last_seen });
        }

        let exams: Vec<(NodeId, String, String)> =
            sqlx::query_as("SELECT node_id, engine, outcome FROM exams")
                .fetch_all(&self.pool)
                .await?;
        for (node, engine, outcome) in exams {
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
            sqlx::query_as(
                "SELECT id, node_id, operator_id, created_at, evidence, undone_at FROM convictions
             WHERE node_id = $1 OR operator_id = $1 ORDER BY created_at DESC LIMIT $2",
            )
            .bind(subject)
            .bind(Count(limit))
            .fetch_all(&self.pool)
            .await?;
        let read = |(id, node, operator, at, evidence, undone): (_, _, _, _, String, _)| {
            Ok((Conviction { id, node, operator, at, evidence: from_json(&evidence)? }, undone))
        };
        rows.into_iter().map(read).collect()
    }

    /// Drops guests' usage of past days, old usage and log lines, and exams of deleted nodes.
    pub async fn forget_old(&self, today: Day) -> Result<()> {
        let oldest = today.before(KEEP_DAYS);
        sqlx::query("DELETE FROM usage WHERE day < $1 OR (kind = 'guest' AND day < $2)")
            .bind(oldest)
            .bind(today)
            .execute(&self.pool)
            .await?;
        self.forget_expired_passes().await?;
        sqlx::query("DELETE FROM log WHERE at < $1").bind(oldest.end()).execute(&self.pool).await?;
        sqlx::query(
            "DELETE FROM exams WHERE node_id <> $1 AND node_id NOT IN (SELECT id FROM nodes)",
        )
        .bind(NodeId::built_in())
        .execute(&self.pool)
        .await?;
        Ok(())
    }
}

impl Change {
    async fn add_usage(&mut self, day: Day, subject: Subject, usage: &Usage) -> Result<()> {
        let (kind, id) = match subject {
            Subject::Node(id) => ("node", id.0),
            Subject::Token(id) => ("token", id.0),
            Subject::Operator(id) => ("operator", id.0),
            Subject::Guest(id) => ("guest", id.0),
        };
        // A search may end just after its token, node or operator was deleted.
        sqlx::query(
            "INSERT INTO usage (kind, subject, day, searches, thread_ms, nodes, pool_ms, earned_ms)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8
             WHERE $1 = 'guest' OR $2 = $9
                OR EXISTS (SELECT 1 FROM nodes WHERE id = $2)
                OR EXISTS (SELECT 1 FROM tokens WHERE id = $2)
                OR EXISTS (SELECT 1 FROM operators WHERE id = $2)
             ON CONFLICT (kind, subject, day) DO UPDATE SET
                searches = usage.searches + excluded.searches,
                thread_ms = usage.thread_ms + excluded.thread_ms,
                nodes = usage.nodes + excluded.nodes,
                pool_ms = usage.pool_ms + excluded.pool_ms,
                earned_ms = usage.earned_ms + excluded.earned_ms",
        )
        .bind(kind)
        .bind(id.as_str())
        .bind(day)
        .bind(Count(usage.searches))
        .bind(Count(usage.thread_ms))
        .bind(Count(usage.nodes))
        .bind(Count(usage.pool_ms))
        .bind(Count(usage.earned_ms))
        .bind(NodeId::built_in())
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    async fn set_progress(&mut self, node: NodeId, progress: &Progress) -> Result<()> {
        sqlx::query("UPDATE nodes SET results = $2, passed = $3, last_seen_at = $4 WHERE id = $1")
            .bind(node)
            .bind(Count(progress.results))
            .bind(Count(progress.passed))
            .bind(progress.last_seen)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    async fn convict(&mut self, conviction: &Conviction) -> Result<()> {
        // Selected from `operators`, so that one who has just left does not fail the batch.
        sqlx::query(
            "INSERT INTO convictions (id, node_id, operator_id, evidence, created_at)
             SELECT $1, $2, id, $4, $5 FROM operators WHERE id = $3",
        )
        .bind(conviction.id)
        .bind(conviction.node)
        .bind(conviction.operator)
        .bind(to_json(&conviction.evidence)?)
        .bind(conviction.at)
        .execute(&mut *self.0)
        .await?;
        sqlx::query("UPDATE nodes SET suspended_until = $2 WHERE id = $1")
            .bind(conviction.node)
            .bind(conviction.suspended_until())
            .execute(&mut *self.0)
            .await?;
        self.raise_revision().await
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
