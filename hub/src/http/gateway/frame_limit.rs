//! Limits how fast one socket may send.

use std::time::Duration;

use outpost_hub_core::Time;

use crate::net::rate::{Limiter, Rate};

const REFUSALS_BEFORE_CLOSING: u32 = 100;

/// A rate, and how it is told to a client that exceeds it.
#[derive(Debug, Clone, Copy)]
pub(super) struct FrameRule {
    /// Refused frames count too, so its burst includes them.
    rate: Rate,
    pub text: &'static str,
}

pub(super) const FRAMES: FrameRule = FrameRule {
    rate: Rate::steady(300 + REFUSALS_BEFORE_CLOSING, Duration::from_millis(10)),
    text: "a socket may send 100 frames a second, in bursts of 300",
};

pub(super) const ROOM_FRAMES: FrameRule = FrameRule {
    rate: Rate::steady(100 + REFUSALS_BEFORE_CLOSING, Duration::from_millis(100)),
    text: "a socket may send 10 room frames a second, in bursts of 100",
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FrameSpeed {
    Fine,
    TooFast,
    /// It has been told often enough.
    Flood,
}

#[derive(Debug)]
pub(super) struct FrameLimit(Option<Limiter>);

impl FrameLimit {
    pub fn new(rule: FrameRule, enforced: bool) -> Self {
        Self(enforced.then(|| Limiter::new(rule.rate)))
    }

    pub fn count(&mut self, now: Time) -> FrameSpeed {
        let Some(limiter) = &mut self.0 else { return FrameSpeed::Fine };
        match limiter.take(now) {
            Some(REFUSALS_BEFORE_CLOSING..) => FrameSpeed::Fine,
            Some(_) => FrameSpeed::TooFast,
            None => FrameSpeed::Flood,
        }
    }

    /// A client that waits for each answer is no flood, however fast the answers come.
    pub fn refund(&mut self) {
        self.0.iter_mut().for_each(Limiter::refund);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_warned_and_then_cut_off() {
        let mut limit = FrameLimit::new(FRAMES, true);
        let speeds: Vec<_> = (0..401).map(|_| limit.count(Time(0))).collect();
        assert_eq!(speeds[299..=300], [FrameSpeed::Fine, FrameSpeed::TooFast]);
        assert_eq!(speeds[399..], [FrameSpeed::TooFast, FrameSpeed::Flood]);
    }

    #[test]
    fn steady_or_answered_requests_are_never_refused() {
        let mut limit = FrameLimit::new(FRAMES, true);
        assert!((0..10_000).all(|i| limit.count(Time(i * 10)) == FrameSpeed::Fine));
        for _ in 0..10_000 {
            assert_eq!(limit.count(Time(100_000)), FrameSpeed::Fine);
            limit.refund();
        }
    }
}
