//! Fits the hub's jobs into the owner's cores, memory and processes.
//!
//! The runner does no I/O of its own: searches are futures that advance while it waits for their
//! progress, and what the hub should hear collects in an outbox.

mod launch;
mod shelf;
mod task;
mod team;

use std::{
    collections::{BTreeMap, VecDeque},
    future::poll_fn,
    mem,
    sync::Arc,
    task::Poll,
    time::Duration,
};

use outpost_protocol::{
    client::EndReason,
    link::{Done, Failed, Failure, Job, JobId, NodeMessage, Offer, Report},
};
use tokio::time::Instant;
use tracing::{info, warn};

use self::{
    shelf::Shelf,
    task::{Event, Reports, Serial, Setback},
    team::Team,
};
use crate::{
    allowance::Allowance,
    engine::{Engine, Fault, Process},
    pool::PoolShare,
    search::{Ending, Order, Orders, Plan},
};

/// Jobs wait only for cancelled ones to end, so a hub that keeps to the offer needs few places.
const SPARE_QUEUE_PLACES: usize = 16;

#[derive(Debug)]
struct Waiting {
    id: JobId,
    engine: Arc<Engine>,
    plan: Plan,
    order: Order,
    pool: bool,
    fresh: bool,
}

#[derive(Debug)]
struct Running {
    /// None once the hub expects to hear no more of it.
    id: Option<JobId>,
    engine: Arc<Engine>,
    orders: Orders,
    threads: u32,
    memory_mb: u32,
    pool: bool,
    counted_until: Instant,
}

/// What the node has done since it started.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Totals {
    pub searches: u64,
    pub pool_searches: u64,
    pub cpu: Duration,
}

#[derive(Debug)]
pub struct Runner {
    allowance: Allowance,
    engines: Vec<Arc<Engine>>,
    share: PoolShare,
    pause: Option<String>,
    stopping: bool,
    waiting: VecDeque<Waiting>,
    running: BTreeMap<Serial, Running>,
    last_serial: Serial,
    shelf: Shelf,
    tasks: Team<Event>,
    reports: Reports,
    outbox: Vec<NodeMessage>,
    totals: Totals,
}

impl Runner {
    pub fn new(allowance: Allowance, engines: Vec<Arc<Engine>>, share: PoolShare) -> Self {
        Self {
            allowance,
            engines,
            pause: share.pause(Instant::now()),
            share,
            stopping: false,
            waiting: VecDeque::new(),
            running: BTreeMap::new(),
            last_serial: 0,
            shelf: Shelf::default(),
            tasks: Team::new(),
            reports: Reports::default(),
            outbox: Vec::new(),
            totals: Totals::default(),
        }
    }

    pub fn offer(&self) -> Offer {
        let open = !self.stopping;
        Offer::builder()
            .engines(self.engines.iter().map(|engine| engine.offer.clone()).collect())
            .slots(if open { self.allowance.slots } else { 0 })
            .cores(self.allowance.cores)
            .pool_slots(if open && self.pause.is_none() { self.share.slots() } else { 0 })
            .maybe_pool_pause(self.pause.clone())
            .limits(self.allowance.limits)
            .build()
    }

    pub fn outbox(&self) -> &[NodeMessage] {
        &self.outbox
    }

    pub fn take_outbox(&mut self) -> Vec<NodeMessage> {
        mem::take(&mut self.outbox)
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    pub fn searching(&self) -> usize {
        self.running.len()
    }

    pub fn has_processes(&self) -> bool {
        !self.running.is_empty() || !self.shelf.is_empty()
    }

    pub fn start(&mut self, job: Job) {
        let (id, pool, fresh) = (job.id, job.pool, job.fresh);
        if self.jobs().any(|(known, _)| known == id) {
            return warn!("the hub started job {} twice", id.0);
        }
        match self.admit(job) {
            Err((cause, detail)) => self.fail(id, cause, detail),
            Ok((_, plan)) if !plan.game.has_legal_move() => self.finish(id, EndReason::Completed),
            Ok((engine, plan)) => {
                self.waiting.push_back(Waiting {
                    id,
                    engine,
                    plan,
                    order: Order::Run,
                    pool,
                    fresh,
                });
                self.launch_what_fits();
            }
        }
    }

    fn admit(&self, job: Job) -> Result<(Arc<Engine>, Plan), (Failure, String)> {
        let refused = |detail: &str| (Failure::Refused, detail.to_owned());
        if job.pool && self.share.slots() == 0 {
            return Err(refused("this node is not in the pool"));
        }
        if let (true, Some(pause)) = (job.pool, &self.pause) {
            return Err((Failure::HandedBack, pause.clone()));
        }
        if self.waiting.len() >= self.allowance.slots as usize + SPARE_QUEUE_PLACES {
            return Err(refused("every slot is taken and too many jobs are waiting"));
        }
        let engine = self.engines.iter().find(|engine| engine.spec.id == job.engine);
        let engine = engine.ok_or_else(|| refused("this node does not offer that engine"))?;
        let plan = Plan::new(job, engine, &self.allowance.limits);
        Ok((engine.clone(), plan.map_err(|refusal| refused(&refusal.to_string()))?))
    }

    pub fn stop(&mut self, id: JobId) {
        if let Some(job) = self.running.values().find(|job| job.id == Some(id)) {
            job.orders.give(Order::Stop);
        } else if let Some(at) = self.waiting.iter().position(|job| job.id == id) {
            // An exact search owes its first iteration even now.
            if self.waiting[at].plan.is_exact() {
                self.waiting[at].order = Order::Stop;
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

    /// Advances the tasks until one has news. Safe to drop.
    pub fn progress(&mut self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let events = self.tasks.advance(context);
            if !self.collect_reports() && events.is_empty() {
                return Poll::Pending;
            }
            for event in events {
                match event {
                    Event::Ended(serial, result) => self.end(serial, result),
                    Event::Examined(engine) => {
                        info!("{} is now {}", engine.spec.id, engine.offer.build);
                        self.engines.push(Arc::new(*engine));
                        self.announce();
                    }
                }
            }
            Poll::Ready(())
        })
    }

    /// Gives whether there were any for the hub.
    fn collect_reports(&mut self) -> bool {
        let before = self.outbox.len();
        for (serial, lines) in self.reports.open().drain(..) {
            if let Some(id) = self.running.get(&serial).and_then(|job| job.id) {
                let report = Report::builder().job(id).lines(lines).build();
                self.outbox.push(NodeMessage::Report(report));
            }
        }
        self.outbox.len() > before
    }

    /// Does what depends only on the time.
    pub fn tend(&mut self) {
        self.shelf.expire(self.allowance.idle_timeout);
        self.count_cpu();
        self.review_pause();
    }

    fn end(&mut self, serial: Serial, result: Result<(Ending, Box<Process>), Setback>) {
        self.count_cpu();
        let Some(job) = self.running.remove(&serial) else { return };
        match (result, job.id) {
            (Ok((ending, process)), id) => {
                let is_offered = self.engines.iter().any(|known| Arc::ptr_eq(known, &job.engine));
                if ending.reusable && is_offered {
                    self.shelf.put(job.engine, process, job.memory_mb);
                }
                if let Some(id) = id {
                    self.totals.searches += 1;
                    self.totals.pool_searches += u64::from(job.pool);
                    let done =
                        Done::builder().job(id).reason(ending.reason).maybe_best(ending.best);
                    self.outbox.push(NodeMessage::Done(done.build()));
                }
            }
            (Err(setback), Some(id)) => {
                let (cause, fault) = match setback {
                    Setback::Start(fault) | Setback::Search(fault @ Fault::IgnoredSearchmoves) => {
                        (Failure::Refused, fault)
                    }
                    Setback::Search(fault) => (Failure::Crashed, fault),
                };
                warn!("{} failed a search: {fault}", job.engine.spec.id);
                self.fail(id, cause, format!("{}: {fault}", job.engine.spec.id));
            }
            (Err(_), None) => {}
        }
        self.review_pause();
        self.launch_what_fits();
    }

    fn count_cpu(&mut self) {
        let now = Instant::now();
        for job in self.running.values_mut() {
            let cpu = (now - mem::replace(&mut job.counted_until, now)) * job.threads;
            self.totals.cpu += cpu;
            if job.pool {
                self.share.charge(cpu, now);
            }
        }
    }

    fn review_pause(&mut self) {
        let pause = self.share.pause(Instant::now());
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
        let running = self.running.values().filter_map(|job| Some((job.id?, job.pool)));
        running.chain(self.waiting.iter().map(|job| (job.id, job.pool)))
    }

    fn drop_jobs(&mut self, is_chosen: impl Fn(JobId, bool) -> bool) {
        self.waiting.retain(|job| !is_chosen(job.id, job.pool));
        for job in self.running.values_mut() {
            if job.id.take_if(|&mut id| is_chosen(id, job.pool)).is_some() {
                job.orders.give(Order::Cancel);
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
