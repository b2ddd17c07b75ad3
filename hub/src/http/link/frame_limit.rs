//! Limits how much a node may send between two heartbeats.

use std::time::Duration;

use crate::net::rate::FixedLimiter;

/// Each new offer costs the dispatcher some work; an honest node sends a few an hour.
const MAX_OFFERS: u32 = 50;

/// An honest job has at most 99 depths, and repeats one at most ten times a second. The margin
/// is for frames that the network held up and then delivered together.
const FRAMES_PER_JOB: u64 = 200;
const FRAMES_PER_JOB_SECOND: u64 = 50;

#[derive(Debug)]
pub(super) struct LinkLimit {
    per_job: u32,
    frames: FixedLimiter,
    offers: FixedLimiter,
}

impl LinkLimit {
    /// The allowance until the next heartbeat. The link itself counts as one more job.
    pub fn new(heartbeat: Duration, running_jobs: usize) -> Self {
        let per_job = FRAMES_PER_JOB + FRAMES_PER_JOB_SECOND * heartbeat.as_secs();
        let frames = per_job.saturating_mul(1 + running_jobs as u64);
        let [per_job, frames] = [per_job, frames].map(|it| it.try_into().unwrap_or(u32::MAX));
        Self { per_job, frames: FixedLimiter::new(frames), offers: FixedLimiter::new(MAX_OFFERS) }
    }

    pub fn job_started(&mut self) {
        self.frames.add(self.per_job);
    }

    pub fn count_frame(&mut self) -> Result<(), &'static str> {
        if self.frames.take() { Ok(()) } else { Err("too many frames") }
    }

    pub fn count_offer(&mut self) -> Result<(), &'static str> {
        if self.offers.take() { Ok(()) } else { Err("too many offers") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_and_each_job_add_to_the_frames_but_not_to_the_offers() {
        let mut limit = LinkLimit::new(Duration::from_secs(10), 1);
        limit.job_started();
        assert_eq!((0..5000).filter(|_| limit.count_frame().is_ok()).count(), 3 * 700);
        assert_eq!((0..5000).filter(|_| limit.count_offer().is_ok()).count(), 50);
    }
}
