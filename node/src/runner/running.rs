//! The searches under way, and what they take of the machine.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use outpost_protocol::link::JobId;
use tokio::{sync::watch, time::Instant};

use super::task::SearchSerial;
use crate::{engine::LocalEngine, search::Control};

#[derive(Debug)]
pub struct RunningJob {
    /// None once the hub expects to hear no more of it.
    pub id: Option<JobId>,
    pub engine: Arc<LocalEngine>,
    pub controls: watch::Sender<Control>,
    pub threads: u32,
    pub memory_mb: u32,
    pub pool: bool,
    pub started: Instant,
    pub counted_until: Instant,
}

#[derive(Debug, Default)]
pub struct RunningJobs {
    jobs: BTreeMap<SearchSerial, RunningJob>,
    last_serial: SearchSerial,
}

impl RunningJobs {
    pub fn insert(&mut self, job: RunningJob) -> SearchSerial {
        self.last_serial += 1;
        self.jobs.insert(self.last_serial, job);
        self.last_serial
    }

    pub fn remove(&mut self, serial: SearchSerial) -> Option<RunningJob> {
        self.jobs.remove(&serial)
    }

    pub fn id_of(&self, serial: SearchSerial) -> Option<JobId> {
        self.jobs.get(&serial)?.id
    }

    pub fn iter(&self) -> impl Iterator<Item = &RunningJob> {
        self.jobs.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut RunningJob> {
        self.jobs.values_mut()
    }

    pub fn count(&self) -> u32 {
        self.jobs.len() as u32
    }

    pub fn pool_count(&self) -> u32 {
        self.iter().filter(|job| job.pool).count() as u32
    }

    /// For how long the pool's oldest search has run.
    pub fn longest_for_pool(&self) -> Duration {
        self.iter()
            .filter(|job| job.pool)
            .map(|job| job.started.elapsed())
            .max()
            .unwrap_or_default()
    }

    pub fn threads(&self) -> u32 {
        self.iter().map(|job| job.threads).sum()
    }

    pub fn memory_mb(&self) -> u32 {
        self.iter().map(|job| job.memory_mb).sum()
    }

    /// How many more processes of this engine's group may search, on a node with `slots`.
    pub fn room_in_group(&self, engine: &LocalEngine, slots: u32) -> usize {
        let busy = self.iter().filter(|job| job.engine.spec.group == engine.spec.group);
        (engine.spec.max_instances.unwrap_or(slots) as usize).saturating_sub(busy.count())
    }
}
