//! Limits how fast one socket may send.

use crate::time::{Time, millis};

#[derive(Debug, Clone, Copy)]
pub(super) struct Rate {
    ms_per_frame: i64,
    burst: i64,
    pub rule: &'static str,
}

pub(super) const FRAMES: Rate = Rate {
    ms_per_frame: 10,
    burst: 300,
    rule: "a socket may send 100 frames a second, in bursts of 300",
};

pub(super) const ROOM_FRAMES: Rate = Rate {
    ms_per_frame: 100,
    burst: 100,
    rule: "a socket may send 10 room frames a second, in bursts of 100",
};

const REFUSALS_BEFORE_CLOSING: i64 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Fine,
    TooFast,
    /// It has been told often enough.
    Flood,
}

/// A token bucket, held as milliseconds of credit.
#[derive(Debug)]
pub(super) struct Pace {
    rate: Rate,
    enforced: bool,
    credit: i64,
    counted: Time,
}

impl Pace {
    pub fn new(rate: Rate, enforced: bool, now: Time) -> Self {
        Self { rate, enforced, credit: rate.burst * rate.ms_per_frame, counted: now }
    }

    fn earn(&mut self, ms: i64) {
        self.credit = self.credit.saturating_add(ms).min(self.rate.burst * self.rate.ms_per_frame);
    }

    pub fn count(&mut self, now: Time) -> Verdict {
        self.earn(millis(now.since(self.counted)).try_into().unwrap_or(i64::MAX));
        self.counted = now;
        self.credit -= self.rate.ms_per_frame;
        match self.credit {
            _ if !self.enforced => Verdict::Fine,
            0.. => Verdict::Fine,
            debt if debt >= -REFUSALS_BEFORE_CLOSING * self.rate.ms_per_frame => Verdict::TooFast,
            _ => Verdict::Flood,
        }
    }

    /// A client that waits for each answer is no flood, however fast the answers come.
    pub fn refund(&mut self) {
        self.earn(self.rate.ms_per_frame);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_warned_and_then_cut_off() {
        let mut pace = Pace::new(FRAMES, true, Time(0));
        let verdicts: Vec<_> = (0..401).map(|_| pace.count(Time(0))).collect();
        assert_eq!(verdicts[299..=300], [Verdict::Fine, Verdict::TooFast]);
        assert_eq!(verdicts[399..], [Verdict::TooFast, Verdict::Flood]);
    }

    #[test]
    fn steady_or_answered_requests_are_never_refused() {
        let mut pace = Pace::new(FRAMES, true, Time(0));
        assert!((0..10_000).all(|i| pace.count(Time(i * 10)) == Verdict::Fine));
        for _ in 0..10_000 {
            assert_eq!(pace.count(Time(100_000)), Verdict::Fine);
            pace.refund();
        }
    }
}
