//! Starts the waiting jobs for which there are cores, memory and a process.

use std::sync::Arc;

use outpost_protocol::link::Failure;
use tokio::time::Instant;

use super::{
    Runner, Running, Waiting,
    task::{self, SearchTask},
};
use crate::{
    allowance::MIN_MEMORY_MB,
    engine::Engine,
    search::{Orders, Plan},
};

impl Runner {
    /// Jobs start in order, except that one held by its engine's or the pool's own cap lets others
    /// pass.
    pub(super) fn launch_what_fits(&mut self) {
        while let Some(at) = self.waiting.iter().position(|job| !self.is_capped(job)) {
            let threads: u32 = self.running.values().map(|job| job.threads).sum();
            if self.running.len() >= self.allowance.slots as usize
                || threads + self.waiting[at].plan.threads > self.allowance.cores
            {
                return;
            }
            if let Some(job) = self.waiting.remove(at) {
                self.launch(job);
            }
        }
    }

    fn is_capped(&self, job: &Waiting) -> bool {
        let pool_jobs = self.running.values().filter(|other| other.pool).count();
        self.room_in_group(&job.engine) == 0
            || (job.pool && pool_jobs >= self.share.slots() as usize)
    }

    fn room_in_group(&self, engine: &Engine) -> usize {
        let busy = self.running.values().filter(|job| job.engine.spec.group == engine.spec.group);
        let most = engine.spec.max_instances.unwrap_or(self.allowance.slots);
        (most as usize).saturating_sub(busy.count())
    }

    fn launch(&mut self, job: Waiting) {
        let Waiting { id, engine, mut plan, order, pool, fresh } = job;
        let process = if fresh { None } else { self.shelf.take(&engine, plan.affinity) };
        if process.is_none() && engine.has_changed() {
            self.withdraw(&engine);
            return self.fail(id, Failure::HandedBack, "the engine's file has changed".to_owned());
        }
        let memory_mb = self.make_room(&engine, &mut plan);
        let orders = Orders::new(order);
        self.last_serial += 1;
        let running = Running {
            id: Some(id),
            engine: engine.clone(),
            orders: orders.clone(),
            threads: plan.threads,
            memory_mb,
            pool,
            counted_until: Instant::now(),
        };
        self.running.insert(self.last_serial, running);
        let task = SearchTask {
            serial: self.last_serial,
            engine,
            plan,
            process,
            priority: self.allowance.priority,
            orders,
            reports: self.reports.clone(),
        };
        self.tasks.push(task.run());
    }

    /// Lowers the hash table until every other slot could still start a search, and ends the idle
    /// processes that no longer fit. Returns the memory that the search takes.
    fn make_room(&mut self, engine: &Engine, plan: &mut Plan) -> u32 {
        let in_use: u32 = self.running.values().map(|job| job.memory_mb).sum();
        let free = self.allowance.memory_mb - in_use;
        let other_slots = self.allowance.slots - self.running.len() as u32 - 1;
        plan.hash_mb =
            plan.hash_mb.min(free - other_slots * MIN_MEMORY_MB - engine.spec.overhead_mb);
        let memory_mb = plan.hash_mb + engine.spec.overhead_mb;
        self.shelf.trim_group(&engine.spec.group, self.room_in_group(engine) - 1);
        self.shelf.trim_memory(free - memory_mb);
        memory_mb
    }

    /// Takes an engine off the offer until it has been examined again. Its new file may be
    /// another version, whose answers would convict this node under the old name.
    fn withdraw(&mut self, engine: &Arc<Engine>) {
        let Some(at) = self.engines.iter().position(|known| Arc::ptr_eq(known, engine)) else {
            return;
        };
        self.engines.remove(at);
        self.shelf.remove_engine(engine);
        self.announce();
        let spec = engine.spec.clone();
        self.tasks.push(task::examine_again(spec, self.allowance));
    }
}
