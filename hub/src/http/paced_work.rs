//! Requests that read much from the store and then think for a while, a few at a time.

use std::{io, time::Duration};

use axum::http::StatusCode;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::error::{ApiError, ApiResult};
use crate::net::{ClientAddress, WorkError, WorkerLimits, Workers};

/// Bounds the memory of what has been read.
const AT_ONCE: usize = 4;
const MAX_WAIT: Duration = Duration::from_secs(20);
const WORKERS: WorkerLimits =
    WorkerLimits { threads: 1, max_waiting: AT_ONCE, max_wait: MAX_WAIT, rest: false };

#[derive(Debug)]
pub struct PacedWork {
    turns: Semaphore,
    workers: Workers,
}

/// The right to read, and to use the thread.
pub struct Turn<'a> {
    _permit: SemaphorePermit<'a>,
    workers: &'a Workers,
    address: ClientAddress,
}

impl PacedWork {
    pub fn start(name: &str) -> io::Result<Self> {
        Ok(Self { turns: Semaphore::new(AT_ONCE), workers: Workers::start(name, WORKERS)? })
    }

    pub(super) async fn turn(&self, address: ClientAddress) -> ApiResult<Turn<'_>> {
        let permit = tokio::time::timeout(MAX_WAIT, self.turns.acquire()).await;
        let permit = permit.ok().and_then(Result::ok).ok_or_else(busy)?;
        Ok(Turn { _permit: permit, workers: &self.workers, address })
    }
}

impl Turn<'_> {
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
    ) -> ApiResult<T> {
        match self.workers.run(self.address, work).await {
            Ok(result) => Ok(result?),
            Err(WorkError::Busy) => Err(busy()),
            Err(WorkError::Panicked) => Err(anyhow::anyhow!("a worker panicked").into()),
        }
    }
}

fn busy() -> ApiError {
    ApiError::new(
        StatusCode::SERVICE_UNAVAILABLE,
        "the hub is busy with requests like this; try again shortly",
    )
}
