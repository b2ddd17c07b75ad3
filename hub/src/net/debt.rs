//! Work that is paid for with time: it adds to a debt, which runs down by itself.

use std::time::{Duration, Instant};

use hashlink::LruCache;
use outpost_hub_core::GuestId;

const MAX_REMEMBERED: usize = 65_536;

/// When all that was added will have run down.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Debt(Option<Instant>);

impl Debt {
    pub fn owed(self, now: Instant) -> Duration {
        self.0.map_or(Duration::ZERO, |paid_at| paid_at.saturating_duration_since(now))
    }

    #[must_use]
    pub fn plus(self, cost: Duration, now: Instant) -> Self {
        Self(Some(now + self.owed(now) + cost))
    }
}

/// The debt of each address.
#[derive(Debug)]
pub(super) struct Debts(LruCache<GuestId, Debt>);

impl Debts {
    pub fn new() -> Self {
        Self(LruCache::new(MAX_REMEMBERED))
    }

    fn of(&self, address: GuestId) -> Debt {
        self.0.peek(&address).copied().unwrap_or_default()
    }

    pub fn owed(&self, address: GuestId, now: Instant) -> Duration {
        self.of(address).owed(now)
    }

    pub fn add(&mut self, address: GuestId, cost: Duration, now: Instant) {
        self.0.insert(address, self.of(address).plus(cost, now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_add_up_and_run_down_and_idle_time_is_not_saved() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let debt = Debt::default().plus(seconds(5), start).plus(seconds(5), start + seconds(2));
        assert_eq!([2, 9, 60].map(|at| debt.owed(start + seconds(at)).as_secs()), [8, 1, 0]);
        let later = start + seconds(60);
        assert_eq!(debt.plus(seconds(3), later).owed(later), seconds(3));
    }
}
