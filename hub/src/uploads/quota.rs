//! How often the review store may be written.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use crate::{
    ids::GuestId,
    time::{Day, Time},
};

const BURST: usize = 20;
const BURST_WINDOW: Duration = Duration::from_secs(4);
const MAX_ADDRESSES: usize = 100_000;

/// One socket's recent writes.
#[derive(Debug, Default)]
pub(super) struct Pace(VecDeque<Time>);

impl Pace {
    /// Counts a write, unless it is one too many.
    pub(super) fn take(&mut self, now: Time) -> bool {
        self.0.retain(|&at| now.since(at) < BURST_WINDOW);
        let allowed = self.0.len() < BURST;
        self.0.extend(allowed.then_some(now));
        allowed
    }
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
    use crate::time::DAY;

    #[test]
    fn both_quotas_come_back_with_time() {
        let mut pace = Pace::default();
        assert_eq!((0..30).filter(|_| pace.take(Time(0))).count(), BURST);
        assert!(!pace.take(Time(3999)) && pace.take(Time(4000)));

        let [a, b] = ["aaaaaaaa", "bbbbbbbb"].map(|id| id.parse().unwrap());
        let mut quota = DailyQuota::new(2);
        assert_eq!((0..5).filter(|_| quota.take(a, Time(1))).count(), 2);
        assert!(quota.take(b, Time(1)) && quota.take(a, Time(0) + DAY));
    }
}
