//! Limits how much a node may send between two heartbeats.

use std::time::Duration;

/// Each new offer costs the dispatcher some work; an honest node sends a few an hour.
const MAX_OFFERS: u32 = 50;

/// An honest job has at most 99 depths, and repeats one at most ten times a second. The margin
/// is for frames that the network held up and then delivered together.
const FRAMES_PER_JOB: u64 = 200;
const FRAMES_PER_JOB_SECOND: u64 = 50;

#[derive(Debug)]
pub(super) struct Pace {
    per_job: u64,
    frames_left: u64,
    offers: u32,
}

impl Pace {
    /// The allowance until the next heartbeat. The link itself counts as one more job.
    pub fn new(heartbeat: Duration, running_jobs: usize) -> Self {
        let per_job = FRAMES_PER_JOB + FRAMES_PER_JOB_SECOND * heartbeat.as_secs();
        Self { per_job, frames_left: per_job * (1 + running_jobs as u64), offers: 0 }
    }

    pub fn job_started(&mut self) {
        self.frames_left += self.per_job;
    }

    pub fn count_frame(&mut self) -> Result<(), &'static str> {
        self.frames_left = self.frames_left.checked_sub(1).ok_or("too many frames")?;
        Ok(())
    }

    pub fn count_offer(&mut self) -> Result<(), &'static str> {
        self.offers += 1;
        if self.offers > MAX_OFFERS { Err("too many offers") } else { Ok(()) }
    }
}
