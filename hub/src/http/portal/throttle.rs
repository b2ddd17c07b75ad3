//! Rate limits in constant memory.

use std::{
    hash::{BuildHasher, Hash, RandomState},
    num::NonZeroU32,
    time::Duration,
};

use axum::http::StatusCode;
use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};

use super::refusal::{Refusal, Result};

/// Counts attempts per key. Keys are hashed into 65,536 counters, so no flood can grow it.
#[derive(Debug)]
pub struct Throttle {
    limiter: Option<DefaultKeyedRateLimiter<u16>>,
    hasher: RandomState,
}

impl Throttle {
    /// Allows `burst` attempts at once and one more each `period`; any number unless `enabled`.
    pub fn new(enabled: bool, burst: u32, period: Duration) -> Self {
        let quota = Quota::with_period(period).zip(NonZeroU32::new(burst)).filter(|_| enabled);
        let limiter =
            quota.map(|(quota, burst)| DefaultKeyedRateLimiter::keyed(quota.allow_burst(burst)));
        Self { limiter, hasher: RandomState::new() }
    }

    pub fn check(&self, key: impl Hash) -> Result<()> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        limiter.check_key(&(self.hasher.hash_one(key) as u16)).map_err(|until| {
            let seconds = until.wait_time_from(limiter.clock().now()).as_secs() + 1;
            Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("too many attempts: try again in {seconds} s"),
            )
        })
    }
}
