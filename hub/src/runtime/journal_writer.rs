//! Stores the dispatcher's journal in batches, off the relay path.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

use crate::{
    dispatch::{Journal, Subject},
    http::Hub,
    time::{Day, Time},
};

const EVERY: Duration = Duration::from_secs(1);

/// Writes every second, and once more when `done`. A batch that fails is kept for the next try.
pub async fn run(hub: Hub, done: CancellationToken) {
    let store = hub.registry.store();
    let mut unsaved = Journal::default();
    let mut tidied = Day::default();
    loop {
        let last = done.run_until_cancelled(tokio::time::sleep(EVERY)).await.is_none();
        unsaved.append(hub.dispatch.take_journal());
        if !unsaved.is_empty() {
            match store.write_journal(&unsaved).await {
                Ok(()) => share_totals(&hub, std::mem::take(&mut unsaved)).await,
                Err(error) => {
                    hub.metrics.store_failures.inc();
                    tracing::warn!("usage and standing are not stored yet: {error}");
                }
            }
        }
        if last {
            return;
        }
        let today = Time::now().day();
        if tidied != today && store.forget_old(today).await.is_ok() {
            tidied = today;
        }
    }
}

/// Among several hubs, reads back what everyone in a stored batch has used at all of them.
async fn share_totals(hub: &Hub, stored: Journal) {
    let budgeted = stored.usage.into_keys().filter(|(_, it)| !matches!(it, Subject::Node(_)));
    let keys: Vec<_> = budgeted.collect();
    if hub.broker.is_some()
        && !keys.is_empty()
        && let Ok(totals) = hub.registry.store().read_totals(&keys).await
    {
        hub.dispatch.learn_totals(totals);
    }
}
