//! Counts how often each of many has done something lately.

use std::{hash::Hash, time::Duration};

use hashlink::LruCache;
use outpost_hub_core::Time;

const MAX_REMEMBERED: usize = 65_536;

/// Each key's window opens with its first event.
#[derive(Debug)]
pub struct Tally<K: Eq + Hash> {
    limit: u32,
    window: Duration,
    counts: LruCache<K, (Time, u32)>,
}

impl<K: Eq + Hash> Tally<K> {
    /// Allows `limit` events in each `window`.
    pub fn new(limit: u32, window: Duration) -> Self {
        Self { limit, window, counts: LruCache::new(MAX_REMEMBERED) }
    }

    fn current(&self, key: &K, now: Time) -> (Time, u32) {
        self.counts
            .peek(key)
            .copied()
            .filter(|&(since, _)| now.since(since) < self.window)
            .unwrap_or((now, 0))
    }

    /// Whether `key` has reached the limit.
    pub fn is_full(&self, key: &K, now: Time) -> bool {
        self.current(key, now).1 >= self.limit
    }

    /// Counts an event.
    pub fn add(&mut self, key: K, now: Time) {
        let (since, count) = self.current(&key, now);
        self.counts.insert(key, (since, count.saturating_add(1)));
    }
}
