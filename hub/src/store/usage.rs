//! Daily usage, and the dues by which a node's part of it can be reversed.

use std::collections::{BTreeSet, HashMap};

use outpost_hub_core::{Day, Dues, NodeId, Subject, SubjectUsage, Usage};

use super::{
    Result, Store, StoreChange,
    columns::{Count, if_subject_exists, read_subject, subject_columns},
    sql::{SqlQuery, SqlRow, SqlValue, sql},
};

const SUBJECTS_PER_QUERY: usize = 1000;

impl Store {
    /// The stored totals of these subjects on these days.
    pub async fn read_totals(&self, keys: &[(Day, Subject)]) -> Result<Vec<SubjectUsage>> {
        let mut totals = Vec::new();
        for keys in keys.chunks(SUBJECTS_PER_QUERY) {
            let days = BTreeSet::from_iter(keys.iter().map(|&(day, _)| day));
            let ids = keys.iter().map(|&(_, subject)| subject_columns(subject).1.to_string());
            let mut query =
                sql("SELECT * FROM usage WHERE kind IN ('token', 'operator', 'guest', 'node')");
            query.push(" AND day").push_in(days).push(" AND subject").push_in(ids);
            totals.extend(self.usage_rows(query).await?);
        }
        Ok(totals)
    }

    pub(super) async fn usage_since(&self, first: Day) -> Result<Vec<SubjectUsage>> {
        self.usage_rows(sql("SELECT * FROM usage WHERE day >= $1").bind(first)).await
    }

    async fn usage_rows(&self, query: SqlQuery) -> Result<Vec<SubjectUsage>> {
        Ok(query.map(&self.pool, read_usage).await?.into_iter().flatten().collect())
    }
}

fn read_key(row: &SqlRow) -> Result<Option<(Day, Subject)>> {
    let (day, kind, id): (_, String, String) =
        (row.get("day")?, row.get("kind")?, row.get("subject")?);
    Ok(read_subject(&kind, &id).map(|subject| (day, subject)))
}

fn read_usage(row: &SqlRow) -> Result<Option<SubjectUsage>> {
    let count = |name| row.get(name).map(|Count(count)| count);
    let usage = Usage {
        searches: count("searches")?,
        thread_ms: count("thread_ms")?,
        nodes: count("nodes")?,
        pool_ms: count("pool_ms")?,
        earned_ms: count("earned_ms")?,
        forfeited_ms: count("forfeited_ms")?,
        refunded_ms: count("refunded_ms")?,
    };
    Ok(read_key(row)?.map(|key| (key, usage)))
}

/// Rows are written in the order of their keys, so that two hubs cannot deadlock.
impl StoreChange {
    pub(super) async fn add_usage(&mut self, usage: &HashMap<(Day, Subject), Usage>) -> Result<()> {
        let mut usage = Vec::from_iter(usage);
        usage.sort_unstable_by_key(|&(&(day, subject), _)| (subject_columns(subject), day));
        let rows = usage.into_iter().map(|(&(day, subject), usage)| {
            let (kind, id) = subject_columns(subject);
            let count = |count| SqlValue::from(Count(count));
            [
                kind.into(),
                id.as_str().into(),
                day.into(),
                count(usage.searches),
                count(usage.thread_ms),
                count(usage.nodes),
                count(usage.pool_ms),
                count(usage.earned_ms),
            ]
        });
        let head =
            "INSERT INTO usage (kind, subject, day, searches, thread_ms, nodes, pool_ms, earned_ms)
            SELECT * FROM (";
        let tail = if_subject_exists!(
            "ON CONFLICT (kind, subject, day) DO UPDATE SET
                searches = usage.searches + excluded.searches,
                thread_ms = usage.thread_ms + excluded.thread_ms,
                nodes = usage.nodes + excluded.nodes,
                pool_ms = usage.pool_ms + excluded.pool_ms,
                earned_ms = usage.earned_ms + excluded.earned_ms"
        );
        self.0.insert(head, rows, tail).await.map(drop)
    }

    pub(super) async fn add_dues(
        &mut self,
        dues: &HashMap<(Day, NodeId, Subject), Dues>,
    ) -> Result<()> {
        let mut dues = Vec::from_iter(dues);
        dues.sort_unstable_by_key(|&(&key, _)| key);
        let rows = dues.into_iter().map(|(&(day, node, subject), dues)| {
            let (kind, id) = subject_columns(subject);
            let [earned, charged] = [dues.earned_ms, dues.charged_ms].map(|ms| Count(ms).into());
            [kind.into(), id.as_str().into(), day.into(), node.into(), earned, charged]
        });
        let head =
            "INSERT INTO dues (kind, subject, day, node_id, earned_ms, charged_ms) SELECT * FROM (";
        let tail = if_subject_exists!(
            "ON CONFLICT (node_id, kind, subject, day) DO UPDATE SET
                earned_ms = dues.earned_ms + excluded.earned_ms,
                charged_ms = dues.charged_ms + excluded.charged_ms"
        );
        self.0.insert(head, rows, tail).await.map(drop)
    }

    /// Takes back what a node's pool work earned, and gives back what it cost. Gives the totals
    /// that this changed. The dues go, so doing it again changes nothing.
    pub(super) async fn reverse_dues(&mut self, node: NodeId) -> Result<Vec<(Day, Subject)>> {
        let reverse = sql("UPDATE usage SET
                forfeited_ms = usage.forfeited_ms + dues.earned_ms,
                refunded_ms = usage.refunded_ms + dues.charged_ms
            FROM dues WHERE dues.node_id = $1
                AND usage.kind = dues.kind AND usage.subject = dues.subject AND usage.day = dues.day");
        self.run(reverse.bind(node)).await?;
        let delete = sql("DELETE FROM dues WHERE node_id = $1 RETURNING kind, subject, day");
        Ok(delete.bind(node).map(&mut self.0, read_key).await?.into_iter().flatten().collect())
    }
}
