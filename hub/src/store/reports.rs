//! What the portal reads beyond the directory. Each report is one query, however much it covers.

use std::collections::HashMap;

use outpost_hub_core::{Day, NodeId, OperatorId, Progress, Time};

use super::{
    Result, Store,
    accounts::with_theirs,
    columns::Count,
    row::{FromSqlRow, SqlRow},
    sql::{SqlQuery, sql},
};

/// The work of one operator, node or token.
#[derive(Debug, Clone)]
pub struct UsageRow {
    /// Whose.
    pub subject: String,
    /// The day, or the last of the days summed.
    pub day: Day,
    /// Searches.
    pub searches: u64,
    /// CPU time, less what was refunded.
    pub thread_ms: u64,
    /// The part of that which was pool work.
    pub pool_ms: u64,
    /// Nodes searched.
    pub nodes: u64,
}

impl FromSqlRow for UsageRow {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let Count(refunded_ms) = row.get("refunded_ms")?;
        Ok(Self {
            subject: row.get("subject")?,
            day: row.get("day")?,
            searches: row.get::<Count>("searches")?.0,
            thread_ms: row.get::<Count>("thread_ms")?.0.saturating_sub(refunded_ms),
            pool_ms: row.get::<Count>("pool_ms")?.0.saturating_sub(refunded_ms),
            nodes: row.get::<Count>("nodes")?.0,
        })
    }
}

/// What an operator's tokens or a guest used over some days.
#[derive(Debug, Clone)]
pub struct HeavyUser {
    /// The operator's id, or the guest's hashed address.
    pub id: String,
    /// Whether it is a guest.
    pub guest: bool,
    /// Searches.
    pub searches: u64,
    /// CPU time, less what was refunded.
    pub thread_ms: u64,
    /// The part of that which was spent in the pool.
    pub pool_ms: u64,
    /// Nodes searched.
    pub nodes: u64,
}

/// A line of the log.
#[derive(Debug, Clone)]
pub struct LogRow {
    /// When.
    pub at: Time,
    /// Who.
    pub actor: String,
    /// What.
    pub action: String,
    /// To what.
    pub subject: String,
    /// What that was called, if it is a deleted node.
    pub subject_name: Option<String>,
    /// More about it.
    pub detail: String,
}

impl FromSqlRow for LogRow {
    fn from_row(row: &SqlRow) -> Result<Self> {
        Ok(Self {
            at: row.get("at")?,
            actor: row.get("actor")?,
            action: row.get("action")?,
            subject: row.get("subject")?,
            subject_name: row.get("subject_name")?,
            detail: row.get("detail")?,
        })
    }
}

/// The lines of the log whose action, ids or deleted node's name hold `text`, or that name one of `ids`.
#[derive(Debug, Clone)]
pub struct LogFilter {
    /// In lower case; empty matches every line.
    pub text: String,
    /// Of operators and nodes.
    pub ids: Vec<String>,
}

impl Store {
    /// The sum over all days for each of `subjects`, which are all of one `kind`.
    pub async fn usage_totals(
        &self,
        kind: &str,
        subjects: &[String],
    ) -> Result<HashMap<String, UsageRow>> {
        let mut query =
            sql("SELECT subject, MAX(day) AS day, CAST(SUM(searches) AS BIGINT) AS searches,
                CAST(SUM(thread_ms) AS BIGINT) AS thread_ms, CAST(SUM(nodes) AS BIGINT) AS nodes,
                CAST(SUM(pool_ms) AS BIGINT) AS pool_ms, CAST(SUM(refunded_ms) AS BIGINT) AS refunded_ms
             FROM usage WHERE kind = ");
        query.push_bind(kind).push(" AND subject").push_in(subjects);
        query.push(" GROUP BY subject");
        let rows: Vec<UsageRow> = query.all(&self.pool).await?;
        Ok(rows.into_iter().map(|row| (row.subject.clone(), row)).collect())
    }

    /// The days from `first` on in which `subject` did anything.
    pub async fn usage_by_day(
        &self,
        kind: &str,
        subject: &str,
        first: Day,
    ) -> Result<Vec<UsageRow>> {
        let query = sql("SELECT * FROM usage WHERE kind = $1 AND subject = $2 AND day >= $3");
        query.bind(kind).bind(subject).bind(first).all(&self.pool).await
    }

    /// Every day of an operator and of their nodes and tokens.
    pub async fn usage_of(&self, operator: OperatorId) -> Result<Vec<UsageRow>> {
        let text = with_theirs!(
            "SELECT * FROM usage WHERE kind IN ('operator', 'node', 'token')
                AND subject IN (SELECT id FROM theirs) ORDER BY subject, day"
        );
        sql(text).bind(operator).all(&self.pool).await
    }

    /// The 50 operators and guests that have used most of the pool since `first`, then most time.
    pub async fn heaviest_users(&self, first: Day) -> Result<Vec<HeavyUser>> {
        let query = sql("SELECT subject, kind, CAST(SUM(searches) AS BIGINT),
                CAST(SUM(thread_ms - refunded_ms) AS BIGINT) AS total,
                CAST(SUM(pool_ms - refunded_ms) AS BIGINT) AS pool, CAST(SUM(nodes) AS BIGINT)
             FROM usage WHERE kind IN ('operator', 'guest') AND day >= $1 AND thread_ms + searches > 0
             GROUP BY kind, subject ORDER BY pool DESC, total DESC, subject LIMIT 50");
        let rows: Vec<(String, String, Count, Count, Count, Count)> =
            query.bind(first).all(&self.pool).await?;
        let users = rows.into_iter().map(
            |(id, kind, Count(searches), Count(thread_ms), Count(pool_ms), Count(nodes))| {
                HeavyUser { id, guest: kind == "guest", searches, thread_ms, pool_ms, nodes }
            },
        );
        Ok(users.collect())
    }

    /// The records of `nodes`.
    pub async fn progress(&self, nodes: &[String]) -> Result<HashMap<NodeId, Progress>> {
        let mut query = sql("SELECT id, results, passed, last_seen_at FROM nodes WHERE id");
        query.push_in(nodes);
        let rows = query.all(&self.pool).await?.into_iter();
        Ok(rows
            .map(|(id, Count(results), Count(passed), last_seen)| {
                (id, Progress { results, passed, last_seen })
            })
            .collect())
    }

    /// How many lines of the log match.
    pub async fn count_log(&self, filter: &LogFilter) -> Result<usize> {
        let query = filter.query("SELECT COUNT(*) FROM log");
        let Count(count) = query.scalar(&self.pool).await?;
        Ok(usize::try_from(count).unwrap_or(usize::MAX))
    }

    /// Matching lines of the log, newest first.
    pub async fn read_log(
        &self,
        filter: &LogFilter,
        offset: usize,
        limit: usize,
    ) -> Result<Vec<LogRow>> {
        let mut query = filter.query("SELECT * FROM log");
        query.push(" ORDER BY at DESC, subject, action LIMIT ").push_bind(Count(limit as u64));
        query.push(" OFFSET ").push_bind(Count(offset as u64));
        query.all(&self.pool).await
    }

    /// The lines by or about an operator and their nodes and tokens, oldest first.
    pub async fn log_of(&self, operator: OperatorId) -> Result<Vec<LogRow>> {
        let text = with_theirs!(
            "SELECT * FROM log WHERE actor = $1 OR subject IN (SELECT id FROM theirs) ORDER BY at"
        );
        sql(text).bind(operator).all(&self.pool).await
    }
}

impl LogFilter {
    fn query(&self, select: &'static str) -> SqlQuery {
        let mut query = sql(select);
        if !self.text.is_empty() {
            let literal = self.text.replace('!', "!!").replace('%', "!%").replace('_', "!_");
            query.push(" WHERE (actor || ' ' || action || ' ' || subject || ' ' || LOWER(COALESCE(subject_name, ''))) LIKE ");
            query.push_bind(format!("%{literal}%")).push(" ESCAPE '!' OR actor").push_in(&self.ids);
            query.push(" OR subject").push_in(&self.ids);
        }
        query
    }
}
