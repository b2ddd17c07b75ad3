//! Takes the jobs that no hub is running, and starts a runner for each.

use std::{sync::Arc, time::Duration};

use outpost_prepare::tablebases::Tablebases;
use prometheus::IntGauge;
use tokio::{sync::Notify, task::JoinSet, time::timeout};
use tokio_util::sync::CancellationToken;

use super::{
    rated_games,
    runner::{JobRunner, LEASE},
};
use crate::{
    clock,
    registry::{self, Registry},
    runtime::DispatchHandle,
    store::JobLease,
};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// On one hub.
const MAX_RUNNING: usize = 256;
/// A token's later jobs stay queued.
const RUNNING_PER_OWNER: u32 = 4;

#[derive(Debug)]
pub struct Supervisor {
    pub registry: Registry,
    pub dispatch: DispatchHandle,
    pub tablebases: Arc<Tablebases>,
    /// Whether this hub is one of several.
    pub in_cluster: bool,
    /// Told when a job may be waiting.
    pub wake: Arc<Notify>,
    /// What an operator's jobs may take in the store.
    pub max_bytes: u64,
    pub running: IntGauge,
    pub shutdown: CancellationToken,
}

impl Supervisor {
    /// Runs jobs until the hub stops, and then lets other hubs have them.
    pub async fn run(self) {
        if !self.in_cluster {
            // They are this hub's own, from before a crash. If this fails, they soon run out.
            self.registry.store().end_job_leases(None).await.ok();
        }
        let mut runners = JoinSet::new();
        while !self.shutdown.is_cancelled() {
            while runners.try_join_next().is_some() {}
            if let Err(error) = self.take_jobs(&mut runners).await {
                tracing::warn!("cannot look for jobs to run: {error}");
            }
            self.running.set(runners.len() as i64);
            self.shutdown.run_until_cancelled(timeout(LOOK_EVERY, self.wake.notified())).await;
        }
        while runners.join_next().await.is_some() {}
    }

    async fn take_jobs(&self, runners: &mut JoinSet<()>) -> registry::Result<()> {
        let (store, room) = (self.registry.store(), MAX_RUNNING.saturating_sub(runners.len()));
        if let Err(error) = rated_games::file_finished(store, self.max_bytes).await {
            tracing::warn!("rated games are not in the libraries yet: {error}");
        }
        for id in store.waiting_jobs(clock::wall(), RUNNING_PER_OWNER, room as u32).await? {
            let (lease, now) = (JobLease(rand::random()), clock::wall());
            let Some(job) = store.take_job(&id, lease, now, now + LEASE).await? else { continue };
            // Its token may be newer than this hub's directory.
            self.registry.refresh().await?;
            let runner = JobRunner::new(
                self.registry.clone(),
                self.dispatch.clone(),
                self.tablebases.clone(),
                job,
                lease,
            );
            let (store, wake, shutdown) = (store.clone(), self.wake.clone(), self.shutdown.clone());
            runners.spawn(async move {
                match shutdown.run_until_cancelled(runner.run()).await {
                    Some(Ok(())) => wake.notify_one(),
                    Some(Err(error)) => {
                        tracing::warn!(job = id, "it will be tried again: {error:#}")
                    }
                    None => drop(store.end_job_leases(Some(lease)).await),
                }
            });
        }
        Ok(())
    }
}
