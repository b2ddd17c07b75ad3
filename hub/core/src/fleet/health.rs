//! Keeps a node whose searches fail out of the pool for a while. Failing is not cheating.

use std::time::Duration;

use crate::model::{RunFault, Time};

const FAILURES_TO_PAUSE: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_mins(30);

#[derive(Debug, Default)]
pub(super) struct Health {
    failures_in_a_row: u32,
    last_pause: Option<Pause>,
}

/// A time out of the pool.
#[derive(Debug)]
pub struct Pause {
    length: Duration,
    /// When it ends.
    pub until: Time,
    /// The failure that began it.
    pub cause: RunFault,
}

impl Health {
    pub fn succeeded(&mut self) {
        self.failures_in_a_row = 0;
    }

    /// Counts a failure; true if it starts a pause. Pauses that follow closely double.
    pub fn failed(&mut self, cause: &RunFault, now: Time) -> bool {
        if self.pause(now).is_some() {
            return false;
        }
        self.failures_in_a_row += 1;
        if self.failures_in_a_row < FAILURES_TO_PAUSE {
            return false;
        }
        let recent = self.last_pause.as_ref().filter(|last| now.since(last.until) < LONGEST_PAUSE);
        let length = recent.map_or(FIRST_PAUSE, |last| (last.length * 2).min(LONGEST_PAUSE));
        self.last_pause = Some(Pause { length, until: now + length, cause: cause.clone() });
        self.failures_in_a_row = 0;
        true
    }

    pub fn pause(&self, now: Time) -> Option<&Pause> {
        self.last_pause.as_ref().filter(|pause| now < pause.until)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::START;

    fn pause_after_three_failures(health: &mut Health, now: Time) -> Duration {
        let paused = [0; 3].map(|_| health.failed(&RunFault::Stalled, now));
        assert_eq!(paused, [false, false, true]);
        health.pause(now).unwrap().until.since(now)
    }

    #[test]
    fn pauses_double_until_the_node_has_been_well_for_a_while() {
        let mut health = Health::default();
        let pauses = [0, 1, 3, 60]
            .map(|minutes| START + Duration::from_mins(minutes))
            .map(|now| pause_after_three_failures(&mut health, now).as_secs());
        assert_eq!(pauses, [30, 60, 120, 30]);
    }

    #[test]
    fn a_success_forgives_earlier_failures() {
        let mut health = Health::default();
        for _ in 0..5 {
            assert!(!health.failed(&RunFault::Stalled, START));
            health.succeeded();
        }
    }
}
