//! How often the review store may be written.

use std::{collections::HashMap, time::Duration};

use outpost_hub_core::{Day, GuestId, Time};

use crate::net::rate::{Limiter, Rate};

const BURST: u32 = 20;
const BURST_WINDOW: Duration = Duration::from_secs(4);
const MAX_ADDRESSES: usize = 100_000;

/// Limits the writes of one socket.
pub(super) fn socket_limiter() -> Limiter {
    Limiter::new(Rate::per_window(BURST, BURST_WINDOW))
}

/// Each address's writes in the present UTC day.
#[derive(Debug)]
pub(super) struct DailyQuota {
    limit: u32,
    day: Day,
    writes: HashMap<GuestId, u32>,
}

impl DailyQuota {
    pub(super) fn new(limit: u32) -> Self {
        Self { limit, day: Day::default(), writes: HashMap::new() }
    }

    /// Counts a write, unless it is one too many.
    pub(super) fn take(&mut self, address: GuestId, now: Time) -> bool {
        if self.day != now.day() {
            *self = Self { day: now.day(), ..Self::new(self.limit) };
        }
        if self.writes.len() == MAX_ADDRESSES && !self.writes.contains_key(&address) {
            return false;
        }
        let writes = self.writes.entry(address).or_default();
        let allowed = *writes < self.limit;
        *writes += u32::from(allowed);
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outpost_hub_core::DAY;

    #[test]
    fn both_quotas_come_back_with_time() {
        let mut limiter = socket_limiter();
        let mut take = |now| limiter.take(now).is_some();
        assert_eq!((0..30).filter(|_| take(Time(0))).count(), BURST as usize);
        assert!(!take(Time(3999)) && take(Time(4000)));
        assert_eq!((0..30).filter(|_| take(Time(4000))).count(), BURST as usize - 1);

        let [a, b] = ["aaaaaaaa", "bbbbbbbb"].map(|id| id.parse().unwrap());
        let mut quota = DailyQuota::new(2);
        assert_eq!((0..5).filter(|_| quota.take(a, Time(1))).count(), 2);
        assert!(quota.take(b, Time(1)) && quota.take(a, Time(0) + DAY));
    }
}
