//! Makes a job of a file, within its operator's limits.

use std::{io, sync::Arc, time::Duration};

use outpost_protocol::jobs::{JobKind, NewJob};
use tokio::sync::{Notify, mpsc};

use super::file::JobFile;
use crate::{
    clock,
    config::JobSettings,
    library::Indexer,
    net::{ClientAddress, WorkError, WorkerLimits, Workers},
    store::{self, FileSurvey, JobAddition, JobDraft, JobOwner, JobTotals, NewItem, Store},
};

/// One thread, since a zip archive is held in memory.
const READERS: WorkerLimits =
    WorkerLimits { threads: 1, max_waiting: 64, max_wait: Duration::from_mins(1), rest: false };

/// A job whose file has not been heard of for this long was left by a hub that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(90);
const ITEMS_PER_WRITE: usize = 200;
const BYTES_PER_WRITE: usize = 1 << 20;

/// Why a file is not taken.
#[derive(Debug, thiserror::Error)]
pub enum IntakeError {
    #[error("the file cannot be read: {0}")]
    File(#[from] io::Error),
    #[error("{0}")]
    NoRoom(String),
    #[error("this Idempotency-Key was used for another file or other settings")]
    KeyReused,
    #[error("the hub is busy reading other files; try again shortly")]
    Busy,
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl From<WorkError> for IntakeError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Busy => Self::Busy,
            WorkError::Panicked => io::Error::other("its reader failed").into(),
        }
    }
}

/// A job that someone asks for, with its settings checked.
#[derive(Debug)]
pub struct JobRequest {
    pub owner: JobOwner,
    pub address: ClientAddress,
    pub asked: NewJob,
    pub file: Arc<JobFile>,
    pub idempotency_key: Option<String>,
    /// Equal for equal files and settings.
    pub fingerprint: String,
}

/// A cloneable handle for adding jobs.
#[derive(Debug, Clone)]
pub struct Intake {
    store: Store,
    /// For each operator.
    pub limit: JobTotals,
    readers: Arc<Workers>,
    /// Told when a job may be waiting.
    pub wake: Arc<Notify>,
}

impl Intake {
    pub fn new(store: Store, settings: JobSettings) -> io::Result<Self> {
        let bytes = settings.job_storage_mb.saturating_mul(1_000_000);
        let limit = JobTotals { jobs: settings.max_jobs, bytes };
        let readers = Arc::new(Workers::start("files", READERS)?);
        Ok(Self { store, limit, readers, wake: Arc::default() })
    }

    /// Refuses an owner who has no room for any file, unless the request is a repeated one.
    pub async fn check_room(&self, owner: JobOwner, key: Option<&str>) -> Result<(), IntakeError> {
        let used = self.store.job_totals(owner).await?;
        let has_room = used.jobs < self.limit.jobs && used.bytes < self.limit.bytes;
        if has_room || self.store.earlier_job(owner, key).await?.is_some() {
            return Ok(());
        }
        Err(self.no_room(used, 0))
    }

    /// Refuses an owner who has no room for a job to grow by `bytes`.
    pub async fn check_growth(&self, owner: JobOwner, bytes: u64) -> Result<(), IntakeError> {
        let used = self.store.job_totals(owner).await?;
        let fits = bytes == 0 || used.bytes + bytes <= self.limit.bytes;
        fits.then_some(()).ok_or_else(|| self.no_room(JobTotals { jobs: 0, ..used }, bytes))
    }

    pub async fn survey(
        &self,
        address: ClientAddress,
        file: Arc<JobFile>,
    ) -> Result<FileSurvey, IntakeError> {
        Ok(self.readers.run(address, move || file.survey()).await??)
    }

    /// Gives the job's id, which for a repeated request is that of the first.
    pub async fn add(self, request: JobRequest) -> Result<String, IntakeError> {
        let JobRequest { owner, address, asked, file, idempotency_key, fingerprint } = request;
        let survey = self.survey(address, file.clone()).await?;
        let name = asked.name.clone().unwrap_or_else(|| default_name(asked.kind, &survey));
        if survey.items == 0 {
            return Err(nothing_to_do(asked.kind, &survey).into());
        }
        let id = hex::encode(rand::random::<[u8; 8]>());
        let options = file.plan.clone();
        let draft =
            JobDraft { id, owner, name, asked, options, survey, idempotency_key, fingerprint };
        loop {
            let now = clock::wall();
            match self.store.add_job(&draft, self.limit, now, now + ABANDONED_AFTER).await? {
                JobAddition::Added => break,
                JobAddition::NoRoom(used) => return Err(self.no_room(used, draft.survey.bytes)),
                JobAddition::Repeated(job) if job.fingerprint != draft.fingerprint => {
                    return Err(IntakeError::KeyReused);
                }
                JobAddition::Repeated(job) if job.loaded => return Ok(job.id),
                JobAddition::Repeated(_) => tokio::time::sleep(Duration::from_millis(250)).await,
            }
        }
        if let Err(error) = self.load(&draft, address, file).await {
            self.store.delete_job(owner, &draft.id).await.ok();
            return Err(error);
        }
        self.wake.notify_one();
        Ok(draft.id)
    }

    async fn load(
        &self,
        draft: &JobDraft,
        address: ClientAddress,
        file: Arc<JobFile>,
    ) -> Result<(), IntakeError> {
        let openings = self.store.openings().await?;
        let (sender, mut batches) = mpsc::channel(1);
        let read = move || send_batches(file.items(Indexer::new(openings))?, &sender);
        let write = async move {
            while let Some(items) = batches.recv().await {
                self.store.add_job_items(draft, &items, clock::wall() + ABANDONED_AFTER).await?;
            }
            Ok::<_, store::Error>(())
        };
        let (read, written) = tokio::join!(self.readers.run(address, read), write);
        written?;
        read??;
        Ok(self.store.open_job(&draft.id).await?)
    }

    fn no_room(&self, used: JobTotals, bytes: u64) -> IntakeError {
        let megabytes = |bytes: u64| bytes.div_ceil(1_000_000);
        IntakeError::NoRoom(match self.limit.jobs {
            0 => "this hub runs no jobs (MAX_JOBS)".to_owned(),
            most if used.jobs >= most => {
                format!("an operator's tokens may keep {most} jobs (MAX_JOBS): delete one first")
            }
            _ => format!(
                "an operator's jobs may take {} MB (JOB_STORAGE_MB), and with this one they would \
                 take at least {}: delete one first, or send a smaller file",
                megabytes(self.limit.bytes),
                megabytes(used.bytes + bytes.max(1)),
            ),
        })
    }
}

fn send_batches(
    items: impl Iterator<Item = io::Result<NewItem>>,
    sender: &mpsc::Sender<Vec<NewItem>>,
) -> io::Result<()> {
    let mut items = items.peekable();
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while let Some(item) = items.next().transpose()? {
        bytes += item.input.len();
        batch.push(item);
        if batch.len() == ITEMS_PER_WRITE || bytes >= BYTES_PER_WRITE || items.peek().is_none() {
            sender.blocking_send(std::mem::take(&mut batch)).map_err(io::Error::other)?;
            bytes = 0;
        }
    }
    Ok(())
}

fn noun(kind: JobKind) -> &'static str {
    if kind.has_games() { "game" } else { "position" }
}

fn default_name(kind: JobKind, survey: &FileSurvey) -> String {
    format!("{} {}{}", survey.items, noun(kind), if survey.items == 1 { "" } else { "s" })
}

fn nothing_to_do(kind: JobKind, survey: &FileSurvey) -> io::Error {
    let noun = if kind == JobKind::Positions { "position" } else { "game" };
    io::Error::other(match survey.problems.first() {
        Some(first) => {
            let line = first.line.unwrap_or(first.number);
            format!(
                "it has no {noun} without a fault. The first is in line {line}: {}",
                first.cause
            )
        }
        None => format!("it has no {noun}"),
    })
}
