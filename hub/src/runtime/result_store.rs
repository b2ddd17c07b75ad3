//! Finds stored results for the dispatcher, off the relay path, and keeps them within their size.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use outpost_hub_core::{KeptResult, ResultKey, SearchKey};
use prometheus::IntGauge;
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};

use crate::{
    clock,
    store::{self, Store},
};

/// Searches that may wait for the store. Any more are computed.
const MAX_WAITING: usize = 1024;
/// Searches that share one query.
const BATCH: usize = 128;
/// The dispatcher waits no longer either.
const PATIENCE: Duration = Duration::from_millis(250);

const TIDY_EVERY: Duration = Duration::from_secs(1);
/// Uses beyond these in one round are not recorded, which only makes eviction less exact.
const MAX_UNSAVED_USES: usize = 4096;

/// A search that waits to hear what is stored under these keys.
pub type Lookup = (SearchKey, Vec<ResultKey>);

/// Both ends of the queue of lookups.
pub fn lookup_queue() -> (mpsc::Sender<Lookup>, mpsc::Receiver<Lookup>) {
    mpsc::channel(MAX_WAITING)
}

/// A cloneable handle to the stored results. The journal writes them.
#[derive(Debug, Clone)]
pub struct ResultStore {
    store: Store,
    max_bytes: u64,
    /// Found since the order of eviction was last stored.
    used: Arc<Mutex<HashSet<ResultKey>>>,
}

impl ResultStore {
    /// A size of 0 switches it off.
    pub fn new(store: Store, max_mb: u32) -> Self {
        Self { store, max_bytes: u64::from(max_mb) * 1_000_000, used: Arc::default() }
    }

    pub fn is_on(&self) -> bool {
        self.max_bytes > 0
    }

    /// The results under `keys`, which counts as a use of each. Their provenance is not checked.
    pub async fn find(&self, keys: &[ResultKey]) -> store::Result<Vec<KeptResult>> {
        if !self.is_on() {
            return Ok(Vec::new());
        }
        let found = self.store.results(keys).await?;
        let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        let room = MAX_UNSAVED_USES.saturating_sub(used.len());
        used.extend(found.iter().take(room).map(|result| result.key.clone()));
        Ok(found)
    }

    /// Gives every lookup to `answer`, with nothing if the store is slow or failing. One query
    /// runs at a time, which leaves the other connections free.
    pub async fn answer_lookups(
        self,
        mut queue: mpsc::Receiver<Lookup>,
        answer: impl Fn(SearchKey, Vec<KeptResult>),
    ) {
        let mut lookups = Vec::new();
        while queue.recv_many(&mut lookups, BATCH).await > 0 {
            let keys: HashSet<_> = lookups.iter().flat_map(|(_, keys)| keys).cloned().collect();
            let found = match timeout(PATIENCE, self.find(&Vec::from_iter(keys))).await {
                Ok(Ok(found)) => found,
                failure => {
                    tracing::debug!("stored results cannot be read: {failure:?}");
                    Vec::new()
                }
            };
            for (search, keys) in lookups.drain(..) {
                answer(search, found.iter().filter(|it| keys.contains(&it.key)).cloned().collect());
            }
        }
    }

    /// Records uses and evicts, every second for ever. `size` is kept at the bytes stored.
    pub async fn tidy(self, size: IntGauge) {
        loop {
            match self.tidy_once().await {
                Ok(bytes) => size.set(bytes.try_into().unwrap_or(i64::MAX)),
                Err(error) => tracing::debug!("stored results cannot be tidied yet: {error}"),
            }
            sleep(TIDY_EVERY).await;
        }
    }

    async fn tidy_once(&self) -> store::Result<u64> {
        let used = Vec::from_iter(self.used.lock().unwrap_or_else(PoisonError::into_inner).drain());
        self.store.mark_results_used(&used, clock::now()).await?;
        self.store.evict_results(self.max_bytes).await
    }
}
