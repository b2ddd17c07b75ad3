//! The owner's limits, with defaults filled in and contradictions settled.

use std::time::Duration;

use outpost_protocol::link::{MAX_JOBS_AHEAD, NodeLimits, POOL_HASH_MB};
use tracing::warn;

use crate::{Settings, machine, settings::ProcessPriority};

/// What an engine's process is taken to need beside its hash table. Stockfish needs about 100.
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
    /// How many jobs the hub may send before a slot is free for them.
    pub ahead: u32,
    pub refuses_idle: bool,
    /// At least [`MIN_MEMORY_MB`] for each slot.
    pub memory_mb: u32,
    pub limits: NodeLimits,
    pub idle_timeout: Duration,
    pub priority: ProcessPriority,
}

impl Resources {
    pub fn new(settings: &Settings) -> Self {
        let cores = settings.node_cpus.unwrap_or_else(machine::cores);
        let memory_mb =
            settings.node_memory_mb.unwrap_or_else(machine::spare_memory_mb).max(MIN_MEMORY_MB);
        let wanted_slots = settings.max_sessions.unwrap_or(cores);
        let slots = wanted_slots.min(cores).min(memory_mb / MIN_MEMORY_MB);
        if slots < wanted_slots {
            warn!(
                "{slots} searches fit at once, not {wanted_slots}: each needs one of the {cores} \
                 cores (NODE_CPUS) and {MIN_MEMORY_MB} of the {memory_mb} MB (NODE_MEMORY_MB)"
            );
        }
        // A pool slot is one thread.
        let threads = if settings.serves_only_the_pool() { 1 } else { cores };
        let limits = NodeLimits::builder()
            .max_threads(settings.max_threads.unwrap_or(threads).min(threads))
            .max_hash_mb(settings.max_hash_mb.min(memory_mb - slots * MIN_MEMORY_MB + POOL_HASH_MB))
            .max_depth(settings.max_depth)
            .max_multipv(settings.max_multipv)
            .max_movetime_ms(settings.max_movetime_ms)
            .build();
        Self {
            cores,
            slots,
            ahead: (slots * JOBS_AHEAD_PER_SLOT).min(MAX_JOBS_AHEAD),
            refuses_idle: settings.node_idle_work == Some(false),
            memory_mb,
            limits,
            idle_timeout: Duration::from_millis(settings.engine_idle_ms),
            priority: settings.node_priority,
        }
    }
}
