//! Stores the dispatcher's journal in batches, off the relay path.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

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
        // The totals that the store knows better than the dispatcher.
        let mut stale = BTreeSet::new();
        let mut tidied = Day::default();
        loop {
            let last = done.run_until_cancelled(tokio::time::sleep(EVERY)).await.is_none();
            unsaved.append(self.dispatch.take_journal());
            if !unsaved.is_empty() {
                match self.store.write_journal(&unsaved).await {
                    Ok(reversed) => {
                        stale.extend(reversed);
                        stale.extend(self.shared_totals(std::mem::take(&mut unsaved)));
                    }
                    Err(error) => {
                        self.metrics.store_failures.inc();
                        tracing::warn!("usage and standing are not stored yet: {error}");
                    }
                }
            }
            if !stale.is_empty()
                && let Ok(totals) =
                    self.store.read_totals(&Vec::from_iter(stale.iter().copied())).await
            {
                self.dispatch.learn_totals(totals);
                stale.clear();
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

    /// The budgets in a stored batch that other hubs may have drawn on too.
    fn shared_totals(&self, stored: Journal) -> impl Iterator<Item = (Day, Subject)> {
        let is_shared =
            |(_, it): &(Day, Subject)| self.in_cluster && !matches!(it, Subject::Node(_));
        stored.usage.into_keys().filter(is_shared)
    }
}
