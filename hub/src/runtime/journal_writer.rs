//! Stores the dispatcher's journal in batches, off the relay path.

use std::{sync::Arc, time::Duration};

use outpost_hub_core::{Day, Journal, Subject};
use tokio_util::sync::CancellationToken;

use super::{DispatchHandle, Metrics};
use crate::{clock, store::Store};

const EVERY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct JournalWriter {
    pub dispatch: DispatchHandle,
    pub store: Store,
    pub metrics: Arc<Metrics>,
    /// Whether this hub is one of several.
    pub in_cluster: bool,
}

impl JournalWriter {
    /// Writes every second, and once more when `done`. A batch that fails is kept for the next try.
    pub async fn run(self, done: CancellationToken) {
        let mut unsaved = Journal::default();
        let mut tidied = Day::default();
        loop {
            let last = done.run_until_cancelled(tokio::time::sleep(EVERY)).await.is_none();
            unsaved.append(self.dispatch.take_journal());
            if !unsaved.is_empty() {
                match self.store.write_journal(&unsaved).await {
                    Ok(()) => self.share_totals(std::mem::take(&mut unsaved)).await,
                    Err(error) => {
                        self.metrics.store_failures.inc();
                        tracing::warn!("usage and standing are not stored yet: {error}");
                    }
                }
            }
            if last {
                return;
            }
            let today = clock::now().day();
            if tidied != today && self.store.forget_old(today).await.is_ok() {
                tidied = today;
            }
        }
    }

    /// Among several hubs, reads back what everyone in a stored batch has used at all of them.
    async fn share_totals(&self, stored: Journal) {
        let budgeted = stored.usage.into_keys().filter(|(_, it)| !matches!(it, Subject::Node(_)));
        let keys: Vec<_> = budgeted.collect();
        if self.in_cluster
            && !keys.is_empty()
            && let Ok(totals) = self.store.read_totals(&keys).await
        {
            self.dispatch.learn_totals(totals);
        }
    }
}
