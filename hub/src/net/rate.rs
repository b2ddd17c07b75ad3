//! Rate limiters, on `governor`.

use std::{
    hash::{BuildHasher, Hash, RandomState},
    num::NonZeroU32,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use governor::{
    DefaultKeyedRateLimiter, Quota, RateLimiter,
    clock::Clock,
    middleware::StateInformationMiddleware,
    nanos::Nanos,
    state::{InMemoryState, NotKeyed},
};
use outpost_hub_core::{Time, millis};

/// How often something may happen.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    burst: NonZeroU32,
    period: Duration,
    /// Time is counted in whole steps of this length.
    step: Duration,
}

impl Rate {
    /// `burst` at once, and one more each `period`.
    pub const fn steady(burst: u32, period: Duration) -> Self {
        let burst = NonZeroU32::new(burst).expect("a rate allows something");
        Self { burst, period, step: Duration::from_millis(1) }
    }

    /// `count` in each `window`, all of which come back when the next one begins.
    pub const fn per_window(count: u32, window: Duration) -> Self {
        let period = window.checked_div(count).expect("a rate allows something");
        Self { step: window, ..Self::steady(count, period) }
    }

    fn quota(self) -> Quota {
        Quota::with_period(self.period).expect("a rate has a period").allow_burst(self.burst)
    }
}

/// A clock that moves only when it is told to.
#[derive(Debug, Default)]
struct ManualClock(AtomicU64);

impl ManualClock {
    fn advance(&self, by: Duration) {
        self.0.fetch_add(Nanos::from(by).as_u64(), Relaxed);
    }
}

impl Clock for ManualClock {
    type Instant = Nanos;

    fn now(&self) -> Nanos {
        self.0.load(Relaxed).into()
    }
}

/// Limits one sender. It is given the time, so code without a clock can use it.
#[derive(Debug)]
pub struct Limiter {
    rate: Rate,
    governor: RateLimiter<NotKeyed, InMemoryState, ManualClock, StateInformationMiddleware>,
    last_step: Time,
}

impl Limiter {
    pub fn new(rate: Rate) -> Self {
        let governor = RateLimiter::direct_with_clock(rate.quota(), ManualClock::default());
        Self { rate, governor: governor.with_middleware(), last_step: Time(0) }
    }

    /// Counts an event and gives how many more may follow at once; none if it is one too many.
    pub fn take(&mut self, now: Time) -> Option<u32> {
        let step = Time(now.0 - now.0 % millis(self.rate.step));
        // By differences, so that a system clock that is set back locks nobody out.
        self.governor.clock().advance(step.since(self.last_step));
        self.last_step = step;
        self.governor.check().ok().map(|state| state.remaining_burst_capacity())
    }

    /// Gives one event back.
    pub fn refund(&mut self) {
        self.governor.clock().advance(self.rate.period);
    }
}

/// A number of events that time does not renew.
#[derive(Debug)]
pub struct FixedLimiter(Limiter);

impl FixedLimiter {
    /// Allows `count` events, and at least one.
    pub fn new(count: u32) -> Self {
        Self(Limiter::new(Rate::steady(count.max(1), Duration::from_nanos(1))))
    }

    /// Counts an event, unless it is one too many.
    pub fn take(&mut self) -> bool {
        self.0.take(Time(0)).is_some()
    }

    /// Allows `count` more.
    pub fn add(&mut self, count: u32) {
        let left = self.0.take(Time(0)).map_or(0, |others| others + 1);
        *self = Self::new(left.saturating_add(count));
    }
}

/// Limits each of many senders. Keys are hashed into 65,536 counters, so no flood can grow it.
#[derive(Debug)]
pub struct KeyedLimiter {
    governor: Option<DefaultKeyedRateLimiter<u16>>,
    hasher: RandomState,
}

/// A sender must wait this long.
#[derive(Debug, Clone, Copy)]
pub struct RetryAfter(pub Duration);

impl KeyedLimiter {
    /// Allows anything unless `enabled`.
    pub fn new(rate: Rate, enabled: bool) -> Self {
        let governor = enabled.then(|| RateLimiter::keyed(rate.quota()));
        Self { governor, hasher: RandomState::new() }
    }

    /// Counts an event of `key`, unless it is one too many.
    pub fn check(&self, key: impl Hash) -> Result<(), RetryAfter> {
        let Some(governor) = &self.governor else { return Ok(()) };
        let checked = governor.check_key(&(self.hasher.hash_one(key) as u16));
        checked.map_err(|until| RetryAfter(until.wait_time_from(governor.clock().now())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outpost_hub_core::DAY;

    const THREE_THEN_ONE_A_SECOND: Rate = Rate::steady(3, Duration::from_secs(1));

    #[test]
    fn a_burst_is_followed_by_the_steady_rate() {
        let mut limiter = Limiter::new(THREE_THEN_ONE_A_SECOND);
        let answers = [0, 0, 0, 999, 1000, 1000, 60_000].map(|ms| limiter.take(Time(ms)));
        assert_eq!(answers, [Some(2), Some(1), Some(0), None, Some(0), None, Some(2)]);
    }

    #[test]
    fn a_clock_that_is_set_back_locks_nobody_out() {
        let mut limiter = Limiter::new(THREE_THEN_ONE_A_SECOND);
        limiter.take(Time(0) + DAY);
        assert!((0..10).all(|second| limiter.take(Time(second * 1000)).is_some()));
    }

    #[test]
    fn what_is_added_to_an_allowance_comes_on_top_of_what_is_left() {
        let mut allowance = FixedLimiter::new(3);
        assert!(allowance.take());
        allowance.add(5);
        assert_eq!((0..20).filter(|_| allowance.take()).count(), 7);
        allowance.add(2);
        assert_eq!((0..20).filter(|_| allowance.take()).count(), 2);
    }

    #[test]
    fn a_key_is_told_how_long_to_wait_unless_limits_are_off() {
        let [on, off] = [true, false].map(|on| KeyedLimiter::new(Rate::steady(1, DAY), on));
        assert!(on.check("key").is_ok());
        assert!(on.check("key").unwrap_err().0 > DAY / 2);
        assert!((0..3).all(|_| off.check("key").is_ok()));
    }

    #[test]
    fn any_number_of_keys_share_a_bounded_map() {
        let limiter = KeyedLimiter::new(Rate::steady(1, DAY), true);
        assert!((0..100_000).filter(|key| limiter.check(key).is_ok()).count() > 40_000);
        assert!(limiter.governor.unwrap().len() <= 65_536);
    }
}
