//! Keeps a node whose searches fail out of the pool for a while. Failing is not cheating.

use std::time::Duration;

use crate::time::Time;

const FAILURES_TO_PAUSE: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_mins(30);

#[derive(Debug, Default)]
pub(super) struct Health {
    failures_in_a_row: u32,
    last_pause: Option<Pause>,
}

#[derive(Debug)]
pub(super) struct Pause {
    length: Duration,
    pub until: Time,
    pub cause: String,
}

impl Health {
    pub fn succeeded(&mut self) {
        self.failures_in_a_row = 0;
    }

    /// Counts a failure; true if it starts a pause. Pauses that follow closely double.
    pub fn failed(&mut self, cause: &str, now: Time) -> bool {
        if self.pause(now).is_some() {
            return false;
        }
        self.failures_in_a_row += 1;
        if self.failures_in_a_row < FAILURES_TO_PAUSE {
            return false;
        }
        let recent = self.last_pause.as_ref().filter(|last| now.since(last.until) < LONGEST_PAUSE);
        let length = recent.map_or(FIRST_PAUSE, |last| (last.length * 2).min(LONGEST_PAUSE));
        self.last_pause = Some(Pause { length, until: now + length, cause: cause.to_owned() });
        self.failures_in_a_row = 0;
        true
    }

    pub fn pause(&self, now: Time) -> Option<&Pause> {
        self.last_pause.as_ref().filter(|pause| now < pause.until)
    }
}
