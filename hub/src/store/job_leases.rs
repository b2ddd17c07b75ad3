//! The writes of the hub that runs a job, which count only while its lease stands.

use outpost_hub_core::{NodeId, Retraction, Time};
use outpost_protocol::{
    jobs::{Job, JobState},
    review::Sides,
};

use super::{
    OwnedJob, Result, Store, StoreChange,
    columns::{Count, to_json},
    contributions,
    sql::{SqlQuery, SqlValue, sql},
};

/// Drawn anew each time that a job is taken.
#[derive(Debug, Clone, Copy)]
pub struct JobLease(pub i64);

#[derive(Debug)]
pub struct AnswerRow {
    pub number: u64,
    pub ply: usize,
    pub producer: Option<NodeId>,
    pub witness: Option<NodeId>,
    pub verified: bool,
    /// JSON.
    pub body: String,
}

#[derive(Debug)]
pub struct EndedItem {
    pub number: u64,
    /// JSON; none if it failed.
    pub result: Option<String>,
    pub accuracy: Option<Sides<Option<f64>>>,
}

/// What a job has found since it was last saved.
#[derive(Debug, Default)]
pub struct JobProgress {
    /// The items that its plan has made, each with its number.
    pub added: Vec<(u64, String)>,
    pub answers: Vec<AnswerRow>,
    pub items: Vec<EndedItem>,
}

impl Store {
    /// The jobs that wait for a hub, oldest first, leaving out those whose owner has `per_owner`
    /// older ones unfinished.
    pub async fn waiting_jobs(&self, now: Time, per_owner: u32, limit: u32) -> Result<Vec<String>> {
        sql("SELECT id FROM (
                SELECT id, created_at, lease_until,
                    ROW_NUMBER() OVER (PARTITION BY owner ORDER BY created_at, id) AS turn
                FROM jobs WHERE state IN ('queued', 'running') AND loaded) AS unfinished
             WHERE lease_until < $1 AND turn <= $2 ORDER BY turn, created_at LIMIT $3")
        .bind(now)
        .bind(per_owner)
        .bind(limit)
        .scalars(&self.pool)
        .await
    }

    /// None if another hub was quicker.
    pub async fn take_job(
        &self,
        id: &str,
        lease: JobLease,
        now: Time,
        until: Time,
    ) -> Result<Option<OwnedJob>> {
        let mut tx = self.pool.begin().await?;
        let job = sql("UPDATE jobs SET state = 'running', lease = $2, lease_until = $4
             WHERE id = $1 AND state IN ('queued', 'running') AND lease_until < $3 RETURNING *")
        .bind(id)
        .bind(lease.0)
        .bind(now)
        .bind(until)
        .optional(&mut tx)
        .await?;
        tx.commit().await.map(|()| job)
    }

    /// Ends one lease, or all, so that their jobs can be taken at once.
    pub async fn end_job_leases(&self, lease: Option<JobLease>) -> Result<()> {
        sql("UPDATE jobs SET lease = NULL, lease_until = 0, seconds_left = NULL
             WHERE state IN ('queued', 'running') AND lease = COALESCE($1, lease)")
        .bind(lease.map(|lease| lease.0))
        .run(&self.pool)
        .await
        .map(drop)
    }

    /// Writes a job's row and progress, and renews its lease. Gives false, and writes nothing, if
    /// that is lost.
    pub async fn save_job(
        &self,
        job: &Job,
        progress: &JobProgress,
        lease: JobLease,
        until: Time,
    ) -> Result<bool> {
        let mut tx = self.pool.begin().await?;
        let is_running = job.state == JobState::Running;
        let saved =
            sql("UPDATE jobs SET state = $3, note = $4, engine = $5, build = $6, done = $7,
                total = $8, items_done = $9, items = $10, rejected = $11, problems = $12,
                seconds_left = $13, cost_ms = $14, lease_until = $15
             WHERE id = $1 AND lease = $2")
            .bind(&job.id)
            .bind(lease.0)
            .bind(job.state.to_string())
            .bind(job.note.as_ref())
            .bind(job.engine.as_ref().map(|id| id.as_str()))
            .bind(job.build.as_ref())
            .bind(Count(job.done))
            .bind(Count(job.total))
            .bind(Count(job.items_done))
            .bind(Count(job.items))
            .bind(Count(job.rejected))
            .bind(to_json(&job.problems)?)
            .bind(job.seconds_left.filter(|_| is_running).map(Count))
            .bind(Count(job.cost_ms))
            .bind(if is_running { until } else { Time(0) })
            .run(&mut tx)
            .await?;
        if saved == 0 {
            return Ok(false);
        }
        let added = progress.added.iter().map(|(number, input)| -> [SqlValue; 4] {
            [(&job.id).into(), Count(*number).into(), "open".into(), input.into()]
        });
        tx.insert("INSERT INTO job_items (job_id, number, state, input)", added, "").await?;
        let rows = progress.answers.iter().map(|it| -> [SqlValue; 7] {
            [
                (&job.id).into(),
                Count(it.number).into(),
                Count(it.ply as u64).into(),
                it.producer.into(),
                it.witness.into(),
                it.verified.into(),
                (&it.body).into(),
            ]
        });
        let head =
            "INSERT INTO job_answers (job_id, number, ply, producer, witness, verified, body)";
        let replace =
            "ON CONFLICT (job_id, number, ply) DO UPDATE SET producer = excluded.producer,
            witness = excluded.witness, verified = excluded.verified, body = excluded.body";
        tx.insert(head, rows, replace).await?;
        for item in &progress.items {
            if item.result.is_some() {
                contributions::count_item(&job.id, item.number).run(&mut tx).await?;
            }
            sql("UPDATE job_items SET state = $3, result = $4, accuracy = $5, counted = TRUE
                 WHERE job_id = $1 AND number = $2")
            .bind(&job.id)
            .bind(Count(item.number))
            .bind(if item.result.is_some() { "done" } else { "failed" })
            .bind(item.result.as_ref())
            .bind(item.accuracy.as_ref().map(to_json).transpose()?)
            .run(&mut tx)
            .await?;
            if item.result.is_none() {
                let delete = sql("DELETE FROM job_answers WHERE job_id = $1 AND number = $2");
                delete.bind(&job.id).bind(Count(item.number)).run(&mut tx).await?;
            }
        }
        tx.commit().await.map(|()| true)
    }
}

/// The rows of `job_answers` that a retraction of the node `$1` withdraws. A node that was only
/// revoked or deleted (`$2` is false) has done nothing wrong, so what was verified stays.
macro_rules! withdrawn {
    ($before:literal, $after:literal) => {
        concat!(
            $before,
            " FROM job_answers WHERE (producer = $1 OR witness = $1) AND ($2 OR NOT verified)",
            $after
        )
    };
}

impl StoreChange {
    /// Withdraws all that rests on the nodes that `select` gives. A running hub would do so on
    /// seeing their sanction, but none may be running.
    pub(super) async fn disbelieve_in_jobs(&mut self, select: SqlQuery) -> Result<()> {
        for node in select.scalars(&mut self.0).await? {
            self.withdraw_job_answers(Retraction { node, reverses_credit: true }).await?;
        }
        Ok(())
    }

    /// Opens the items that rest on a node. Their jobs lose their leases, so that the hubs that run
    /// them start afresh from what is stored.
    pub async fn withdraw_job_answers(&mut self, retraction: Retraction) -> Result<()> {
        let of_node = |text| sql(text).bind(retraction.node).bind(retraction.reverses_credit);
        let jobs: Vec<String> = of_node(withdrawn!(
            "UPDATE jobs SET lease = NULL, lease_until = 0,
                state = CASE state WHEN 'done' THEN 'queued' ELSE state END
             WHERE id IN (SELECT job_id",
            ") RETURNING id"
        ))
        .scalars(&mut self.0)
        .await?;
        self.run(of_node(withdrawn!(
            "UPDATE job_items SET state = 'open', result = NULL, accuracy = NULL
             WHERE (job_id, number) IN (SELECT job_id, number",
            ")"
        )))
        .await?;
        self.run(of_node(withdrawn!("DELETE", ""))).await?;
        if retraction.reverses_credit {
            self.run(contributions::forfeit(retraction.node)).await?;
        }
        for job in jobs {
            let recount = sql("UPDATE jobs SET
                    done = (SELECT COUNT(*) FROM job_answers WHERE job_id = $1),
                    items_done = (SELECT COUNT(*) FROM job_items WHERE job_id = $1 AND state = 'done')
                 WHERE id = $1");
            self.run(recount.bind(job)).await?;
        }
        Ok(())
    }
}
