//! Notices when a task that the hub cannot do without has ended.

use std::sync::{Arc, OnceLock};

use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

/// Starts tasks that must last until the hub stops. If one does not, the hub stops.
#[derive(Debug, Clone)]
pub struct EssentialTasks {
    shutdown: CancellationToken,
    first_lost: Arc<OnceLock<&'static str>>,
}

impl EssentialTasks {
    pub fn new(shutdown: CancellationToken) -> Self {
        Self { shutdown, first_lost: Arc::default() }
    }

    /// Starts a task. The handle resolves when it has ended.
    pub fn spawn(
        &self,
        name: &'static str,
        task: impl Future<Output: Send> + Send + 'static,
    ) -> JoinHandle<()> {
        self.watch(name, tokio::spawn(task))
    }

    /// The same for one that has been started.
    pub fn watch<T: Send + 'static>(
        &self,
        name: &'static str,
        task: JoinHandle<T>,
    ) -> JoinHandle<()> {
        let Self { shutdown, first_lost } = self.clone();
        tokio::spawn(async move {
            match task.await {
                Err(error) if error.is_panic() => tracing::error!("{name} failed: {error}"),
                _ if shutdown.is_cancelled() => return,
                _ => tracing::error!("{name} ended by itself"),
            }
            first_lost.get_or_init(|| name);
            shutdown.cancel();
        })
    }

    /// Fails if a task was lost.
    pub fn check(&self) -> anyhow::Result<()> {
        match self.first_lost.get() {
            Some(name) => anyhow::bail!("the hub stopped because it cannot run without {name}"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_task_that_panics_or_returns_stops_the_hub_and_is_named() {
        for task in [async { panic!("on purpose") }.boxed(), async {}.boxed()] {
            let shutdown = CancellationToken::new();
            let tasks = EssentialTasks::new(shutdown.clone());
            let other = tasks.spawn("the other", shutdown.clone().cancelled_owned());
            tasks.spawn("the timer", task);
            other.await.unwrap();
            assert!(tasks.check().unwrap_err().to_string().ends_with("without the timer"));
        }
    }

    #[tokio::test]
    async fn a_task_may_end_when_the_hub_stops() {
        let shutdown = CancellationToken::new();
        let tasks = EssentialTasks::new(shutdown.clone());
        let task = tasks.spawn("the timer", shutdown.clone().cancelled_owned());
        shutdown.cancel();
        task.await.unwrap();
        assert!(tasks.check().is_ok());
    }
}
