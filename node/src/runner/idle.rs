//! Idle engine processes, least recently used first.

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;

use crate::{
    engine::{EngineProcess, LocalEngine},
    settings::ProcessPriority,
};

#[derive(Debug)]
struct IdleProcess {
    engine: Arc<LocalEngine>,
    process: Box<EngineProcess>,
    memory_mb: u32,
    since: Instant,
}

#[derive(Debug, Default)]
pub struct IdleProcesses(Vec<IdleProcess>);

impl IdleProcesses {
    pub fn put(&mut self, engine: Arc<LocalEngine>, process: Box<EngineProcess>, memory_mb: u32) {
        self.0.push(IdleProcess { engine, process, memory_mb, since: Instant::now() });
    }

    /// The process that last served `affinity`, or else one whose hash table nobody wants, or
    /// else the one idle longest.
    pub fn take(
        &mut self,
        engine: &Arc<LocalEngine>,
        priority: ProcessPriority,
        affinity: Option<u64>,
    ) -> Option<Box<EngineProcess>> {
        loop {
            let of_engine = self.0.iter().enumerate().filter(|(_, idle)| {
                Arc::ptr_eq(&idle.engine, engine) && idle.process.priority == priority
            });
            let (at, _) = of_engine.min_by_key(|(_, idle)| {
                (idle.process.affinity != affinity, idle.process.affinity.is_some())
            })?;
            let mut process = self.0.remove(at).process;
            if process.is_alive() {
                return Some(process);
            }
        }
    }

    /// Ends processes of a group until at most `room` are left.
    pub fn trim_group(&mut self, group: &str, room: usize) {
        let in_group = |idle: &IdleProcess| idle.engine.spec.group == group;
        let mut excess = self.0.iter().filter(|idle| in_group(idle)).count().saturating_sub(room);
        self.0.retain(|idle| {
            let goes = excess > 0 && in_group(idle);
            excess -= usize::from(goes);
            !goes
        });
    }

    /// Ends processes until the rest fit in `room_mb`.
    pub fn trim_memory(&mut self, room_mb: u32) {
        while self.0.iter().map(|idle| idle.memory_mb).sum::<u32>() > room_mb {
            self.0.remove(0);
        }
    }

    /// Ends the processes that have been idle too long, and forgets those that died.
    pub fn expire(&mut self, timeout: Duration) {
        self.0.retain_mut(|idle| idle.since.elapsed() < timeout && idle.process.is_alive());
    }

    pub fn remove_engine(&mut self, engine: &Arc<LocalEngine>) {
        self.0.retain(|idle| !Arc::ptr_eq(&idle.engine, engine));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
