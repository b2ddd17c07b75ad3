//! Fits the hub's jobs into the owner's cores, memory and processes.
//!
//! The runner does no I/O of its own: searches run as tasks, and what the hub should hear collects
//! in an outbox.

mod contention;
mod idle;
mod running;
mod task;

use std::{collections::VecDeque, mem, sync::Arc, time::Duration};

use outpost_protocol::{
    client::EndReason,
    link::{Done, Failed, Failure, Job, JobId, NodeMessage, Offer, POOL_HASH_MB, Report},
};
use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::Instant,
};
use tracing::{info, warn};

use self::{
    contention::Contention,
    idle::IdleProcesses,
    running::{RunningJob, RunningJobs},
    task::{FinishedIteration, SearchFailure, SearchSerial, SearchTask, TaskOutput},
};
use crate::{
    NativeCommand,
    engine::{EngineProcess, LocalEngine, ProcessError},
    pool::PoolShare,
    resources::Resources,
    search::{Control, SearchEnding, SearchPlan},
};

/// Beyond those sent ahead, jobs wait only for cancelled ones to end.
const SPARE_QUEUE_PLACES: u32 = 16;

#[derive(Debug)]
struct WaitingJob {
    id: JobId,
    engine: Arc<LocalEngine>,
    plan: SearchPlan,
    control: Control,
    pool: bool,
    fresh: bool,
}

/// What the node has done since it started.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct NodeTotals {
    pub searches: u64,
    pub pool_searches: u64,
    pub cpu: Duration,
}

#[derive(Debug)]
pub struct Runner {
    resources: Resources,
    engines: Vec<Arc<LocalEngine>>,
    share: PoolShare,
    contention: Contention,
    pause: Option<String>,
    stopping: bool,
    waiting: VecDeque<WaitingJob>,
    running: RunningJobs,
    idle: IdleProcesses,
    tasks: JoinSet<TaskOutput>,
    report_sender: mpsc::UnboundedSender<FinishedIteration>,
    reports: mpsc::UnboundedReceiver<FinishedIteration>,
    outbox: Vec<NodeMessage>,
    totals: NodeTotals,
}

impl Runner {
    pub fn new(
        resources: Resources,
        engines: Vec<Arc<LocalEngine>>,
        share: PoolShare,
        native: &NativeCommand,
    ) -> Self {
        let (report_sender, reports) = mpsc::unbounded_channel();
        Self {
            resources,
            engines,
            pause: share.pause(Instant::now()),
            share,
            contention: Contention::new(native, resources.priority(true)),
            stopping: false,
            waiting: VecDeque::new(),
            running: RunningJobs::default(),
            idle: IdleProcesses::default(),
            tasks: JoinSet::new(),
            report_sender,
            reports,
            outbox: Vec::new(),
            totals: NodeTotals::default(),
        }
    }

    pub fn offer(&self) -> Offer {
        let open = !self.stopping;
        let pool_slots = if open && self.pause.is_none() {
            self.share.slots().min(self.resources.slots)
        } else {
            0
        };
        let slots = if self.share.is_exclusive() { pool_slots } else { self.resources.slots };
        Offer::builder()
            .engines(self.engines.iter().map(|engine| engine.offer.clone()).collect())
            .slots(if open { slots } else { 0 })
            .cores(self.resources.cores)
            .pool_slots(pool_slots)
            .maybe_pool_pause(self.pause.clone())
            .limits(self.resources.limits)
            .ahead(self.resources.ahead())
            .refuses_idle(self.resources.refuses_idle)
            .build()
    }

    pub fn outbox(&self) -> &[NodeMessage] {
        &self.outbox
    }

    pub fn take_outbox(&mut self) -> Vec<NodeMessage> {
        mem::take(&mut self.outbox)
    }

    pub fn totals(&self) -> NodeTotals {
        self.totals
    }

    pub fn searching(&self) -> u32 {
        self.running.count()
    }

    pub fn has_processes(&self) -> bool {
        self.running.count() > 0 || !self.idle.is_empty()
    }

    pub fn start(&mut self, mut job: Job) {
        job.pool |= self.share.is_exclusive();
        let (id, pool, fresh) = (job.id, job.pool, job.fresh);
        if self.jobs().any(|(known, _)| known == id) {
            return warn!("the hub started job {} twice", id.0);
        }
        match self.admit(job) {
            Err((cause, detail)) => self.fail(id, cause, detail),
            Ok((_, plan)) if !plan.game.has_legal_move() => self.finish(id, EndReason::Completed),
            Ok((engine, plan)) => {
                self.waiting.push_back(WaitingJob {
                    id,
                    engine,
                    plan,
                    control: Control::Run,
                    pool,
                    fresh,
                });
                self.launch_what_fits();
            }
        }
    }

    fn admit(&self, job: Job) -> Result<(Arc<LocalEngine>, SearchPlan), (Failure, String)> {
        let refused = |detail: &str| (Failure::Refused, detail.to_owned());
        if job.pool && self.share.slots() == 0 {
            return Err(refused("this node is not in the pool"));
        }
        if let (true, Some(pause)) = (job.pool, &self.pause) {
            return Err((Failure::HandedBack, pause.clone()));
        }
        let places = self.resources.slots + self.resources.ahead() + SPARE_QUEUE_PLACES;
        if self.waiting.len() >= places as usize {
            return Err(refused("every slot is taken and too many jobs are waiting"));
        }
        let engine = self.engines.iter().find(|engine| engine.spec.id == job.engine);
        let engine = engine.ok_or_else(|| refused("this node does not offer that engine"))?;
        let plan = SearchPlan::new(job, engine, &self.resources.limits);
        Ok((engine.clone(), plan.map_err(|rejection| refused(&rejection.to_string()))?))
    }

    pub fn stop(&mut self, id: JobId) {
        if let Some(job) = self.running.iter().find(|job| job.id == Some(id)) {
            job.controls.send_replace(Control::Stop);
        } else if let Some(at) = self.waiting.iter().position(|job| job.id == id) {
            // An exact search owes its first iteration even now.
            if self.waiting[at].plan.is_exact() {
                self.waiting[at].control = Control::Stop;
            } else {
                self.waiting.remove(at);
                self.finish(id, EndReason::Stopped);
                self.launch_what_fits();
            }
        }
    }

    pub fn cancel(&mut self, id: JobId) {
        self.drop_jobs(|job, _| job == id);
        self.launch_what_fits();
    }

    /// The link is gone, and with it every job.
    pub fn cancel_all(&mut self) {
        self.drop_jobs(|_, _| true);
        self.outbox.clear();
    }

    /// Withdraws the offer and hands every job back.
    pub fn begin_shutdown(&mut self) {
        self.stopping = true;
        self.announce();
        self.hand_back(|_| true, "the node is stopping");
    }

    pub fn fail(&mut self, id: JobId, cause: Failure, detail: String) {
        let failed = Failed::builder().job(id).cause(cause).detail(detail).build();
        self.outbox.push(NodeMessage::Failed(failed));
    }

    /// Waits for news from the tasks, and acts on it. Safe to drop.
    pub async fn progress(&mut self) {
        tokio::select! {
            biased;
            Some(joined) = self.tasks.join_next() => {
                // A search's last reports come before its end.
                self.forward_queued_reports();
                self.on_task_end(joined.expect("a task of the runner panicked"));
            }
            Some(iteration) = self.reports.recv() => {
                self.forward_report(iteration);
                self.forward_queued_reports();
            }
        }
    }

    /// Kills every engine.
    pub async fn shut_down(mut self) {
        self.tasks.shutdown().await;
    }

    fn forward_queued_reports(&mut self) {
        while let Ok(iteration) = self.reports.try_recv() {
            self.forward_report(iteration);
        }
    }

    fn forward_report(&mut self, (serial, lines): FinishedIteration) {
        if let Some(id) = self.running.id_of(serial) {
            self.outbox.push(NodeMessage::Report(Report::builder().job(id).lines(lines).build()));
        }
    }

    fn on_task_end(&mut self, output: TaskOutput) {
        match output {
            TaskOutput::Ended(serial, result) => self.end(serial, result),
            TaskOutput::Examined(engine) => {
                info!("{} is now {}", engine.spec.id, engine.offer.build);
                if !self.engines.iter().any(|known| known.is_same_build(&engine)) {
                    self.resources.fit(engine.least_memory_mb());
                    self.engines.push(Arc::new(*engine));
                    self.announce();
                }
            }
            TaskOutput::Probed { is_starved } => {
                self.contention.record(is_starved);
                self.review_pause();
            }
        }
    }

    /// Does what depends only on the time.
    pub fn tick(&mut self) {
        self.idle.expire(self.resources.idle_timeout);
        self.count_cpu();
        self.review_pause();
        if let Some(probe) = self.contention.probe(self.running.longest_for_pool()) {
            self.tasks.spawn(async { TaskOutput::Probed { is_starved: probe.await } });
        }
    }

    fn end(
        &mut self,
        serial: SearchSerial,
        result: Result<(SearchEnding, Box<EngineProcess>), SearchFailure>,
    ) {
        self.count_cpu();
        let Some(job) = self.running.remove(serial) else { return };
        match (result, job.id) {
            (Ok((ending, process)), id) => {
                let is_offered = self.engines.iter().any(|known| Arc::ptr_eq(known, &job.engine));
                if ending.reusable && is_offered {
                    self.idle.put(job.engine, process, job.memory_mb);
                }
                if let Some(id) = id {
                    self.totals.searches += 1;
                    self.totals.pool_searches += u64::from(job.pool);
                    let done =
                        Done::builder().job(id).reason(ending.reason).maybe_best(ending.best);
                    self.outbox.push(NodeMessage::Done(done.build()));
                }
            }
            (Err(failure), Some(id)) => {
                let (cause, error) = match failure {
                    SearchFailure::Start(error)
                    | SearchFailure::Search(error @ ProcessError::IgnoredSearchmoves) => {
                        (Failure::Refused, error)
                    }
                    SearchFailure::Search(error @ ProcessError::IllegalMove) => {
                        (Failure::IllegalMove, error)
                    }
                    SearchFailure::Search(error) => (Failure::Crashed, error),
                };
                warn!("{} failed a search: {error}", job.engine.spec.id);
                self.fail(id, cause, format!("{}: {error}", job.engine.spec.id));
            }
            (Err(_), None) => {}
        }
        self.review_pause();
        self.launch_what_fits();
    }

    /// Jobs start in order, except that one held by its engine's or the pool's own cap lets others
    /// pass.
    fn launch_what_fits(&mut self) {
        while let Some(at) = self.waiting.iter().position(|job| !self.is_capped(job)) {
            if self.running.count() >= self.resources.slots
                || self.running.threads() + self.waiting[at].plan.threads > self.resources.cores
            {
                return;
            }
            if let Some(job) = self.waiting.remove(at) {
                self.launch(job);
            }
        }
    }

    fn is_capped(&self, job: &WaitingJob) -> bool {
        self.running.room_in_group(&job.engine, self.resources.slots) == 0
            || (job.pool && self.running.pool_count() >= self.share.slots())
    }

    fn launch(&mut self, job: WaitingJob) {
        let WaitingJob { id, engine, mut plan, control, pool, fresh } = job;
        let priority = self.resources.priority(pool);
        let process = if fresh { None } else { self.idle.take(&engine, priority, plan.affinity) };
        if process.is_none() && engine.has_changed() {
            self.withdraw(&engine);
            return self.fail(id, Failure::HandedBack, "the engine's file has changed".to_owned());
        }
        let memory_mb = self.make_room(&engine, &mut plan);
        let (sender, controls) = watch::channel(control);
        let serial = self.running.insert(RunningJob {
            id: Some(id),
            engine: engine.clone(),
            controls: sender,
            threads: plan.threads,
            memory_mb,
            pool,
            started: Instant::now(),
            counted_until: Instant::now(),
        });
        let task = SearchTask {
            serial,
            engine,
            plan,
            process,
            priority,
            controls,
            reports: self.report_sender.clone(),
        };
        self.tasks.spawn(task.run());
    }

    /// Lowers the hash table until every other slot could still start a search, and ends the idle
    /// processes that no longer fit. Returns the memory that the search takes.
    fn make_room(&mut self, engine: &LocalEngine, plan: &mut SearchPlan) -> u32 {
        let free = self.resources.memory_mb.saturating_sub(self.running.memory_mb());
        let other_slots = self.resources.slots - self.running.count() - 1;
        let spare =
            free.saturating_sub(other_slots * self.resources.slot_mb + engine.spec.overhead_mb);
        plan.hash_mb = plan.hash_mb.min(spare.max(POOL_HASH_MB));
        let memory_mb = plan.hash_mb + engine.spec.overhead_mb;
        let room = self.running.room_in_group(engine, self.resources.slots);
        self.idle.trim_group(&engine.spec.group, room - 1);
        self.idle.trim_memory(free.saturating_sub(memory_mb));
        memory_mb
    }

    /// Takes an engine off the offer until it has been examined again. Its new file may be
    /// another version, whose answers would convict this node under the old name.
    fn withdraw(&mut self, engine: &Arc<LocalEngine>) {
        let Some(at) = self.engines.iter().position(|known| Arc::ptr_eq(known, engine)) else {
            return;
        };
        self.engines.remove(at);
        self.idle.remove_engine(engine);
        self.announce();
        let spec = engine.spec.clone();
        self.tasks.spawn(task::examine_again(spec, self.resources));
    }

    fn count_cpu(&mut self) {
        let now = Instant::now();
        for job in self.running.iter_mut() {
            let cpu = (now - mem::replace(&mut job.counted_until, now)) * job.threads;
            self.totals.cpu += cpu;
            if job.pool {
                self.share.charge(cpu, now);
            }
        }
    }

    fn review_pause(&mut self) {
        let pause = self.share.pause(Instant::now()).or_else(|| self.contention.pause());
        if pause == self.pause {
            return;
        }
        self.pause.clone_from(&pause);
        self.announce();
        match pause {
            Some(reason) => {
                info!("pausing pool work: {reason}");
                self.hand_back(|pool| pool, &reason);
                self.launch_what_fits();
            }
            None => info!("resuming pool work"),
        }
    }

    fn hand_back(&mut self, is_chosen: impl Fn(bool) -> bool, reason: &str) {
        let chosen: Vec<_> = self.jobs().filter(|&(_, pool)| is_chosen(pool)).collect();
        self.drop_jobs(|_, pool| is_chosen(pool));
        for (id, _) in chosen {
            self.fail(id, Failure::HandedBack, reason.to_owned());
        }
    }

    /// Every job that the hub is waiting for, and whether it is the pool's.
    fn jobs(&self) -> impl Iterator<Item = (JobId, bool)> {
        let running = self.running.iter().filter_map(|job| Some((job.id?, job.pool)));
        running.chain(self.waiting.iter().map(|job| (job.id, job.pool)))
    }

    fn drop_jobs(&mut self, is_chosen: impl Fn(JobId, bool) -> bool) {
        self.waiting.retain(|job| !is_chosen(job.id, job.pool));
        for job in self.running.iter_mut() {
            if job.id.take_if(|&mut id| is_chosen(id, job.pool)).is_some() {
                job.controls.send_replace(Control::Cancel);
            }
        }
    }

    fn finish(&mut self, id: JobId, reason: EndReason) {
        self.outbox.push(NodeMessage::Done(Done::builder().job(id).reason(reason).build()));
    }

    fn announce(&mut self) {
        self.outbox.push(NodeMessage::Offer(self.offer()));
    }
}
