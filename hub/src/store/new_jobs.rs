//! Adds a job, a batch of items at a time, so that no other writer waits long.

use outpost_hub_core::Time;
use outpost_protocol::jobs::{JobKind, JobProblem, JobState, NewJob};

use super::{
    GameIndex, JobOptions, JobOwner, Result, Store,
    columns::{Count, to_json},
    explorer_rows,
    pool::{Lock, Transaction},
    sql::{On, SqlValue, sql},
};

/// What a file holds.
#[derive(Debug, Clone, Default)]
pub struct FileSurvey {
    pub items: u64,
    pub positions: u64,
    pub rejected: u64,
    /// The first of the rejected.
    pub problems: Vec<JobProblem>,
    /// About what it will take in the store.
    pub bytes: u64,
}

#[derive(Debug)]
pub struct JobDraft {
    pub id: String,
    pub owner: JobOwner,
    pub name: String,
    pub asked: NewJob,
    pub options: JobOptions,
    pub survey: FileSurvey,
    pub idempotency_key: Option<String>,
    pub fingerprint: String,
}

/// A game or a position, ready to be stored.
#[derive(Debug)]
pub struct NewItem {
    pub number: u64,
    pub input: String,
    pub game: Option<GameIndex>,
}

/// What one operator's jobs take, or may take.
#[derive(Debug, Clone, Copy)]
pub struct JobTotals {
    pub jobs: u64,
    pub bytes: u64,
}

/// The job that an earlier request with the same `Idempotency-Key` made.
#[derive(Debug)]
pub struct EarlierJob {
    pub id: String,
    pub fingerprint: String,
    pub loaded: bool,
}

#[derive(Debug)]
pub enum JobAddition {
    Added,
    Repeated(EarlierJob),
    /// With what the operator had before.
    NoRoom(JobTotals),
}

impl Store {
    pub async fn job_totals(&self, owner: JobOwner) -> Result<JobTotals> {
        totals(owner, On::Pool(&self.pool)).await
    }

    pub async fn earlier_job(
        &self,
        owner: JobOwner,
        key: Option<&str>,
    ) -> Result<Option<EarlierJob>> {
        earlier(owner, key, On::Pool(&self.pool)).await
    }

    /// Adds a job with no items. Nobody sees it until it is opened, and if nothing is heard of it
    /// by `until` it is deleted.
    pub async fn add_job(
        &self,
        draft: &JobDraft,
        limit: JobTotals,
        now: Time,
        until: Time,
    ) -> Result<JobAddition> {
        let JobDraft { owner, asked, survey, .. } = draft;
        let mut tx = self.pool.begin_with(Lock::Uploads).await?;
        sql("DELETE FROM jobs WHERE NOT loaded AND lease_until < $1")
            .bind(now)
            .run(&mut tx)
            .await?;
        if let Some(job) =
            earlier(*owner, draft.idempotency_key.as_deref(), (&mut tx).into()).await?
        {
            return Ok(JobAddition::Repeated(job));
        }
        let used = totals(*owner, (&mut tx).into()).await?;
        if used.jobs >= limit.jobs || used.bytes + survey.bytes > limit.bytes {
            return Ok(JobAddition::NoRoom(used));
        }
        let (token, operator) = owner.token().unzip();
        let (state, done, total) = match asked.kind {
            JobKind::Import => (JobState::Done, survey.items, survey.items),
            _ => (JobState::Queued, 0, survey.positions),
        };
        sql("INSERT INTO jobs (id, owner, token_id, operator_id, kind, name, engine, nodes, depth,
                state, done, items_done, total, items, rejected, problems, bytes, created_at,
                lease_until, idempotency_key, fingerprint, options, cost_ms, loaded, shared)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $11, $12, $13, $14, $15, $16, $17,
                $18, $19, $20, $21, 0, FALSE, FALSE)")
        .bind(&draft.id)
        .bind(owner.key())
        .bind(token)
        .bind(operator)
        .bind(asked.kind.to_string())
        .bind(&draft.name)
        .bind(asked.engine.as_ref().map(|id| id.as_str()))
        .bind(asked.nodes.map(Count))
        .bind(asked.depth)
        .bind(state.to_string())
        .bind(Count(done))
        .bind(Count(total))
        .bind(Count(survey.items))
        .bind(Count(survey.rejected))
        .bind(to_json(&survey.problems)?)
        .bind(Count(survey.bytes))
        .bind(now)
        .bind(until)
        .bind(draft.idempotency_key.as_ref())
        .bind(&draft.fingerprint)
        .bind(to_json(&draft.options)?)
        .run(&mut tx)
        .await?;
        tx.commit().await.map(|()| JobAddition::Added)
    }

    /// Adds to a job that is not opened yet, and keeps it until `until`.
    pub async fn add_job_items(
        &self,
        draft: &JobDraft,
        items: &[NewItem],
        until: Time,
    ) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        let renew =
            sql("UPDATE jobs SET lease_until = $2 WHERE id = $1").bind(&draft.id).bind(until);
        renew.run(&mut tx).await?;
        if draft.asked.kind == JobKind::Repertoire {
            let rows = items.iter().map(|item| -> [SqlValue; 3] {
                [(&draft.id).into(), Count(item.number).into(), (&item.input).into()]
            });
            tx.insert("INSERT INTO job_chapters (job_id, number, pgn)", rows, "").await?;
            return tx.commit().await;
        }
        let state = if draft.asked.kind == JobKind::Import { "done" } else { "open" };
        insert_items(&mut tx, &draft.id, state, items).await?;
        tx.commit().await
    }

    /// Lets a job be seen and run.
    pub async fn open_job(&self, id: &str) -> Result<()> {
        let open = sql("UPDATE jobs SET loaded = TRUE, lease_until = 0 WHERE id = $1").bind(id);
        open.run(&self.pool).await.map(drop)
    }
}

pub(super) async fn insert_items(
    tx: &mut Transaction,
    job: &str,
    state: &str,
    items: &[NewItem],
) -> Result<()> {
    let rows = items.iter().map(|item| -> [SqlValue; 4] {
        [job.into(), Count(item.number).into(), state.into(), (&item.input).into()]
    });
    tx.insert("INSERT INTO job_items (job_id, number, state, input)", rows, "").await?;
    let games = || items.iter().filter_map(|item| Some((item.number, item.game.as_ref()?)));
    GameIndex::insert_all(tx, job, games()).await?;
    explorer_rows::add(tx, job, games()).await?;
    Ok(())
}

/// The mark of the jobs that the hub itself makes of rated games, in place of a fingerprint. They
/// take storage, but do not count as jobs.
pub(super) const RATED_MARK: &str = "rated";

pub(super) async fn totals(owner: JobOwner, on: On<'_>) -> Result<JobTotals> {
    let (Count(jobs), Count(bytes)) = sql(
        "SELECT COUNT(NULLIF(fingerprint, $3)), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM jobs
             WHERE operator_id = $1 OR owner = $2",
    )
    .bind(owner.token().map(|(_, operator)| operator))
    .bind(owner.key())
    .bind(RATED_MARK)
    .one(on)
    .await?;
    Ok(JobTotals { jobs, bytes })
}

async fn earlier(owner: JobOwner, key: Option<&str>, on: On<'_>) -> Result<Option<EarlierJob>> {
    let query =
        sql("SELECT id, fingerprint, loaded FROM jobs WHERE owner = $1 AND idempotency_key = $2");
    let row = query.bind(owner.key()).bind(key).optional(on).await?;
    Ok(row.map(|(id, fingerprint, loaded)| EarlierJob { id, fingerprint, loaded }))
}
