//! The owner's limits, with defaults filled in and contradictions settled.

use std::time::Duration;

use outpost_protocol::link::{MAX_JOBS_AHEAD, NodeLimits, POOL_HASH_MB};

use crate::{Settings, machine, settings::ProcessPriority};

/// The least that is set aside for an engine's process beside its hash table, since threads and
/// long searches take more than a trial shows.
pub const ENGINE_OVERHEAD_MB: u32 = 128;

/// What one more search needs at the least.
pub const MIN_MEMORY_MB: u32 = ENGINE_OVERHEAD_MB + POOL_HASH_MB;

/// Enough for searches of 10 ms on a link whose round trip takes 300.
const JOBS_AHEAD_PER_SLOT: u32 = 64;

/// What the node may use.
#[derive(Debug, Clone, Copy)]
pub struct Resources {
    pub cores: u32,
    pub slots: u32,
    pub refuses_idle: bool,
    /// At least `slot_mb` for each slot.
    pub memory_mb: u32,
    /// What the largest engine needs for one search.
    pub slot_mb: u32,
    pub limits: NodeLimits,
    pub idle_timeout: Duration,
    priority: Option<ProcessPriority>,
    wanted_slots: u32,
    wanted_hash_mb: u32,
}

impl Resources {
    pub fn new(settings: &Settings) -> Self {
        let cores = settings.node_cpus.unwrap_or_else(machine::cores);
        let memory_mb = settings.node_memory_mb.unwrap_or_else(machine::spare_memory_mb);
        // A pool slot is one thread.
        let threads = if settings.serves_only_the_pool() { 1 } else { cores };
        let limits = NodeLimits::builder()
            .max_threads(settings.max_threads.unwrap_or(threads).min(threads))
            .max_hash_mb(settings.max_hash_mb)
            .max_depth(settings.max_depth)
            .max_multipv(settings.max_multipv)
            .max_movetime_ms(settings.max_movetime_ms)
            .build();
        let mut resources = Self {
            cores,
            slots: cores,
            refuses_idle: settings.node_idle_work == Some(false),
            memory_mb: memory_mb.max(MIN_MEMORY_MB),
            slot_mb: 0,
            limits,
            idle_timeout: Duration::from_millis(settings.engine_idle_ms),
            priority: settings.node_priority,
            wanted_slots: settings.max_sessions.unwrap_or(cores),
            wanted_hash_mb: settings.max_hash_mb,
        };
        resources.fit(MIN_MEMORY_MB);
        resources
    }

    /// Keeps only as many slots as could all run an engine that needs `search_mb`.
    pub fn fit(&mut self, search_mb: u32) {
        self.slot_mb = self.slot_mb.max(search_mb).min(self.memory_mb);
        self.slots = self.wanted_slots.min(self.cores).min(self.memory_mb / self.slot_mb);
        let spare_mb = self.memory_mb - self.slots * self.slot_mb;
        self.limits.max_hash_mb = self.wanted_hash_mb.min(spare_mb + POOL_HASH_MB);
    }

    /// Why there are fewer slots than the owner would expect, if there are.
    pub fn shortage(&self) -> Option<String> {
        let Self { slots, wanted_slots, cores, slot_mb, memory_mb, .. } = self;
        (slots < wanted_slots).then(|| {
            format!(
                "{slots} searches fit at once, not {wanted_slots}: each needs one of the {cores} \
                 cores (NODE_CPUS) and {slot_mb} of the {memory_mb} MB (NODE_MEMORY_MB)"
            )
        })
    }

    /// How many jobs the hub may send before a slot is free for them.
    pub fn ahead(&self) -> u32 {
        (self.slots * JOBS_AHEAD_PER_SLOT).min(MAX_JOBS_AHEAD)
    }

    /// That of the pool's searches, or of the owner's.
    pub fn priority(&self, pool: bool) -> ProcessPriority {
        self.priority.unwrap_or(if pool {
            ProcessPriority::Lowest
        } else {
            ProcessPriority::Normal
        })
    }
}
