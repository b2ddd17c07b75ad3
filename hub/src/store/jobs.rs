//! Jobs' rows, as their owners and readers see and change them.

use outpost_hub_core::Time;
use outpost_protocol::{
    jobs::{Job, JobState},
    repertoire::RepertoireOptions,
    tree::TreeOptions,
};
use serde::{Deserialize, Serialize};

use super::{
    Error, JobOwner, JobReader, Result, Store,
    columns::{Count, from_json, from_name, to_json},
    sql::{FromSqlRow, SqlQuery, SqlRow, sql},
};

/// What a job takes besides its file and its effort.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct JobOptions {
    pub repertoire: Option<RepertoireOptions>,
    pub tree: Option<TreeOptions>,
}

/// A job as its owner sees it.
#[derive(Debug, Clone)]
pub struct OwnedJob {
    pub owner: JobOwner,
    pub job: Job,
}

impl OwnedJob {
    fn seen_by(self, reader: &JobReader) -> Job {
        let Self { owner, mut job } = self;
        if reader.owner() != Some(owner) {
            (job.own, job.link) = (false, None);
        }
        job
    }
}

impl FromSqlRow for OwnedJob {
    fn from_row(row: &SqlRow) -> Result<Self> {
        let count = |name| row.get(name).map(|Count(count)| count);
        let any_count = |name| row.get::<Option<Count>>(name).map(|it| it.map(|Count(n)| n));
        let engine = row.get::<Option<String>>("engine")?.map(|id| id.parse()).transpose();
        let JobOptions { repertoire, tree } = from_json(&row.get::<String>("options")?)?;
        let job = Job::builder()
            .maybe_repertoire(repertoire)
            .maybe_tree(tree)
            .id(row.get("id")?)
            .kind(from_name(row.get("kind")?)?)
            .state(from_name(row.get("state")?)?)
            .name(row.get("name")?)
            .done(count("done")?)
            .total(count("total")?)
            .items_done(count("items_done")?)
            .items(count("items")?)
            .rejected(count("rejected")?)
            .problems(from_json(&row.get::<String>("problems")?)?)
            .maybe_note(row.get("note")?)
            .maybe_seconds_left(any_count("seconds_left")?)
            .maybe_engine(engine.map_err(|error| Error::Decode(Box::new(error)))?)
            .maybe_engine_build(row.get("build")?)
            .maybe_nodes(any_count("nodes")?)
            .maybe_depth(any_count("depth")?.and_then(|depth| depth.try_into().ok()))
            .cost_ms(count("cost_ms")?)
            .created_at(row.get::<Time>("created_at")?.0)
            .own(true)
            .shared_with_group(row.get("shared")?)
            .maybe_link(row.get("link")?);
        Ok(Self { owner: JobOwner::of_row(row)?, job: job.build() })
    }
}

/// What an owner can do to a job.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum JobChange {
    Pause,
    Resume,
    Cancel,
    /// Gives it a link with this key, unless it has one.
    Link(String),
    Unlink,
    ShareWithGroup(bool),
}

impl JobChange {
    /// The state that it leads to, and those from which it can.
    pub fn transition(&self) -> Option<(JobState, &'static [JobState])> {
        use JobState::*;
        match self {
            Self::Pause => Some((Paused, &[Queued, Running])),
            Self::Resume => Some((Queued, &[Paused, Failed])),
            Self::Cancel => Some((Cancelled, &[Queued, Running, Paused, Failed])),
            Self::Link(_) | Self::Unlink | Self::ShareWithGroup(_) => None,
        }
    }
}

fn readable_jobs(reader: &JobReader) -> SqlQuery {
    let mut query = sql("SELECT * FROM jobs WHERE");
    reader.push_sees_job(&mut query);
    query
}

impl Store {
    /// The jobs that `reader` may see, latest first.
    pub async fn jobs(&self, reader: &JobReader) -> Result<Vec<Job>> {
        let mut query = readable_jobs(reader);
        query.push(" ORDER BY created_at DESC, id");
        let jobs: Vec<OwnedJob> = query.all(&self.pool).await?;
        Ok(jobs.into_iter().map(|job| job.seen_by(reader)).collect())
    }

    pub async fn job(&self, reader: &JobReader, id: &str) -> Result<Option<Job>> {
        let mut query = readable_jobs(reader);
        query.push(" AND id = ").push_bind(id);
        Ok(query.optional::<OwnedJob>(&self.pool).await?.map(|job| job.seen_by(reader)))
    }

    /// Does nothing if the job is another's, or in a state from which the change cannot be made.
    pub async fn change_job(&self, owner: JobOwner, id: &str, change: &JobChange) -> Result<()> {
        let mut query = sql("UPDATE jobs SET ");
        match change {
            JobChange::Link(key) => query.push("link = COALESCE(link, ").push_bind(key).push(")"),
            JobChange::Unlink => query.push("link = NULL"),
            JobChange::ShareWithGroup(shared) => query.push("shared = ").push_bind(*shared),
            _ => query.push("lease = NULL, lease_until = 0, note = NULL, seconds_left = NULL"),
        };
        match change.transition() {
            Some((to, from)) => {
                query.push(", state = ").push_bind(to.to_string());
                query
                    .push(" WHERE state")
                    .push_in(from.iter().map(JobState::to_string))
                    .push(" AND")
            }
            None => query.push(" WHERE"),
        };
        query.push(" loaded AND id = ").push_bind(id).push(" AND owner = ").push_bind(owner.key());
        query.run(&self.pool).await.map(drop)
    }

    /// Replaces a tree's options if they are still `old`, and has it go on unless it is paused or
    /// cancelled. Gives whether they were.
    pub async fn steer_tree(
        &self,
        id: &str,
        old: TreeOptions,
        new: TreeOptions,
        bytes: u64,
    ) -> Result<bool> {
        let json = |tree| to_json(&JobOptions { repertoire: None, tree: Some(tree) });
        let total = Count(new.positions);
        let steer = sql("UPDATE jobs SET options = $3, bytes = $4, lease = NULL, lease_until = 0,
                total = CASE WHEN done > $5 THEN done ELSE $5 END,
                items = CASE WHEN done > $5 THEN done ELSE $5 END,
                state = CASE state WHEN 'done' THEN 'queued' ELSE state END
             WHERE id = $1 AND options = $2");
        let steer = steer.bind(id).bind(json(old)?).bind(json(new)?).bind(Count(bytes)).bind(total);
        Ok(steer.run(&self.pool).await? > 0)
    }

    /// Deletes a job with its games. Gives whether `owner` had it.
    pub async fn delete_job(&self, owner: JobOwner, id: &str) -> Result<bool> {
        let delete =
            sql("DELETE FROM jobs WHERE id = $1 AND owner = $2").bind(id).bind(owner.key());
        Ok(delete.run(&self.pool).await? > 0)
    }
}
