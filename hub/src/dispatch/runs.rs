//! A job on a node, from `start` to whatever ends it.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{
    EngineId,
    client::{BestMove, EndReason, Style},
    link::{HubMessage, Job, JobId, POOL_MAX_MULTIPV, Tuning},
};

use super::{
    Action, Dispatcher, Observation, Priority, SearchKey, Subject, Usage,
    cache::{Audience, Entry},
    checks::CheckId,
    searches::Place,
    timers::slice_among,
};
use crate::{
    audit::{Block, Bounds, Build, Claim, MAX_DEPTH, Question, Trace, Violation},
    ids::NodeId,
    time::{Time, millis},
};

/// Shorter runs say more about the network than about the engine.
const MIN_TIME_TO_MEASURE: Duration = Duration::from_millis(100);

/// No core is this much faster than a trusted one, whatever node count it claims.
const MAX_CREDIT_RATIO: u64 = 4;

/// Nor does any thread search this fast.
const MAX_NODES_PER_MS: u64 = 100_000;

/// What a node says about a job, once inspected.
#[derive(Debug, Clone)]
pub enum NodeEvent {
    /// An iteration has finished.
    Report(Block),
    /// The job has ended, perhaps with a move of the engine's own choosing.
    Done(EndReason, Option<BestMove>),
    /// The job will not be finished there.
    Failed(Fault),
}

/// Why a run gave no result.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("its engine crashed: {0}")]
    Crashed(String),
    #[error("it refused a search: {0}")]
    Refused(String),
    #[error("it handed a search back")]
    HandedBack,
    #[error("it sent a bad result: {0}")]
    Invalid(Violation),
    #[error("it ended a search for no reason")]
    EndedEarly,
    #[error("a search stalled")]
    Stalled,
    #[error("its link was lost")]
    LinkLost,
    #[error("it was convicted")]
    Convicted,
}

impl Fault {
    /// Whether what the run reported before is not to be believed either.
    pub(super) fn discredits_lines(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::Convicted)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Search(SearchKey),
    Replay(CheckId),
    Challenge,
}

/// What a node is asked to do.
#[derive(Debug)]
pub(super) struct Assignment {
    pub work: Work,
    pub engine: EngineId,
    pub question: Arc<Question>,
    pub bounds: Bounds,
    pub tuning: Option<Tuning>,
    pub pool: bool,
    pub fresh: bool,
}

#[derive(Debug)]
pub(super) struct Run {
    pub work: Work,
    pub build: Build,
    pub question: Arc<Question>,
    pub bounds: Bounds,
    pub tuning: Option<Tuning>,
    pub threads: u32,
    pub pool: bool,
    pub trace: Trace,
    pub started: Time,
    pub last_report: Time,
    pub charged_until: Time,
    /// When it was told to stop, and what its client will hear.
    pub stopping: Option<(Time, EndReason)>,
    /// The shortest slice since others began to wait.
    pub slice: Duration,
}

impl Run {
    pub fn claim(&self, node: NodeId) -> Claim {
        Claim::new(node, self.build.clone(), self.question.clone(), self.bounds, self.trace.clone())
    }

    /// A tuned run may repeat a depth and have many lines, so less of it is kept.
    fn record(&mut self, block: Block) {
        let blocks = &mut self.trace.blocks;
        if self.tuning.is_some() {
            let whole = self.question.multipv <= POOL_MAX_MULTIPV && block.depth() <= MAX_DEPTH;
            while blocks.pop_if(|last| !whole || last.depth() >= block.depth()).is_some() {}
        }
        blocks.push(block);
    }
}

/// How a run leaves its slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The node said `done`.
    Done,
    /// The hub has what it needs from it.
    Enough,
    /// Its work will be done again.
    Interrupted,
    /// Its work will be done again, and nothing it said is believed.
    Discredited,
}

impl Dispatcher {
    /// Takes in what a node says about one of its jobs.
    pub fn hear(&mut self, now: Time, node: NodeId, job: JobId, event: NodeEvent) {
        self.step(now, |this| match event {
            NodeEvent::Report(block) => this.reported(node, job, block),
            NodeEvent::Done(reason, best) => this.done(node, job, reason, best),
            NodeEvent::Failed(fault) => this.fail(node, job, &fault),
        });
    }

    pub(super) fn start_run(&mut self, id: NodeId, assignment: Assignment) -> Option<JobId> {
        let Assignment { work, engine, question, mut bounds, tuning, pool, fresh } = assignment;
        let node = self.nodes.get_mut(&id)?;
        let offered = node.engine(&engine)?;
        let build = offered.build.clone();
        if tuning.is_none() && offered.offer.style == Style::Strength {
            // Every exact search has a last depth, and it is one that a replay can reach.
            let checkable =
                if pool && !node.entry.trusted { self.twins.max_depth(&build) } else { MAX_DEPTH };
            bounds.depth.get_or_insert(node.offer.limits.max_depth.min(checkable).min(MAX_DEPTH));
        }
        node.jobs_sent += 1;
        let job_id = JobId(node.jobs_sent);
        let job = Job::builder()
            .id(job_id)
            .engine(engine)
            .game(question.game.clone())
            .multipv(question.multipv)
            .searchmoves(question.searchmoves.clone())
            .maybe_depth(bounds.depth)
            .maybe_nodes(bounds.nodes)
            .maybe_movetime(bounds.movetime)
            .maybe_tuning(tuning)
            .pool(pool)
            .fresh(fresh)
            .build();
        self.actions.push(Action::Node(id, HubMessage::Start(Box::new(job))));
        // Counted now, with itself: by the next tick those who started with it have left the queue.
        let queues = [Some(&node.queue), pool.then_some(&self.pool_queue)].into_iter().flatten();
        let crowd = 1 + queues.map(|queue| queue.waiting(Priority::Interactive)).sum::<usize>();
        let run = Run {
            work,
            build,
            question,
            bounds,
            tuning,
            threads: tuning.map_or(1, |tuning| tuning.threads),
            pool,
            trace: Trace::default(),
            started: self.now,
            last_report: self.now,
            charged_until: self.now,
            stopping: None,
            slice: slice_among(crowd),
        };
        node.runs.insert(job_id, run);
        self.free.update(node);
        Some(job_id)
    }

    fn reported(&mut self, node: NodeId, job: JobId, block: Block) {
        let Some(run) = self.nodes.get_mut(&node).and_then(|node| node.runs.get_mut(&job)) else {
            return;
        };
        run.last_report = self.now;
        run.record(block.clone());
        match run.work {
            Work::Search(key) => self.show(key, block),
            Work::Replay(check) => self.weigh_replay(check, node, job),
            Work::Challenge => {}
        }
    }

    fn done(&mut self, id: NodeId, job: JobId, reason: EndReason, best: Option<BestMove>) {
        let Some(node) = self.nodes.get_mut(&id) else { return };
        let Some(run) = node.runs.get_mut(&job) else { return };
        let elapsed = millis(self.now.since(run.started));
        let at_last_depth = run.bounds.depth.is_some_and(|depth| run.trace.depth() >= depth);
        let excused = match reason {
            EndReason::Completed => true,
            EndReason::Stopped => run.stopping.is_some(),
            EndReason::Limit => at_last_depth || elapsed >= node.offer.limits.max_movetime_ms / 2,
        };
        // A bare move cannot be replayed, so only a node that is believed may give one.
        let answered =
            !run.trace.blocks.is_empty() || (node.entry.trusted && run.work != Work::Challenge);
        if run.pool && !(excused && answered) {
            return self.fail(id, job, &Fault::EndedEarly);
        }
        run.trace.ended = reason == EndReason::Completed
            && run.stopping.is_none()
            && run.bounds.movetime.is_none_or(|movetime| elapsed < movetime / 2);
        if run.pool {
            self.records.entry(id).or_default().health.succeeded();
        }

        match run.work {
            Work::Search(key) => {
                let Some(request) = self.searches.get(&key).map(|search| &search.request) else {
                    return;
                };
                let hubs_limit = request.bounds.is_endless()
                    || (request.bounds.depth.is_none() && at_last_depth);
                let reason = match run.stopping {
                    Some((_, reason)) => reason,
                    None if hubs_limit => EndReason::Limit,
                    None => reason,
                };
                let chosen =
                    best.filter(|_| request.strength.is_some() || run.trace.blocks.is_empty());
                self.end_run(id, job, Ending::Done);
                self.conclude(key, reason, chosen);
            }
            Work::Replay(check) => self.replay_ended(check, id, job),
            Work::Challenge => self.challenge_answered(id, job),
        }
    }

    /// Takes a job from a node that failed it, and sends its work elsewhere.
    pub(super) fn fail(&mut self, id: NodeId, job: JobId, fault: &Fault) {
        let ending =
            if fault.discredits_lines() { Ending::Discredited } else { Ending::Interrupted };
        let Some(run) = self.end_run(id, job, ending) else { return };
        self.resume(id, &run, Some(fault));
        let blameless = match fault {
            Fault::LinkLost | Fault::Convicted => true,
            Fault::HandedBack => self.nodes.get(&id).is_none_or(|node| node.pool_slots() == 0),
            _ => false,
        };
        if !blameless {
            tracing::debug!(node = %id, "{fault}");
            if run.pool {
                self.count_failure(id, &run.build.engine, fault);
            }
        }
    }

    /// Takes a job from a node that is needed for something else.
    pub(super) fn displace(&mut self, id: NodeId, job: JobId) {
        if let Some(run) = self.end_run(id, job, Ending::Interrupted) {
            self.resume(id, &run, None);
        }
    }

    fn resume(&mut self, node: NodeId, run: &Run, fault: Option<&Fault>) {
        match (run.work, run.stopping) {
            (Work::Search(key), Some((_, reason))) => self.conclude(key, reason, None),
            (Work::Search(key), None) => self.restart(key, fault.map(|fault| (node, fault))),
            (Work::Replay(check), _) => self.retry_check(check, fault.is_some()),
            (Work::Challenge, _) => self.challenge_again(node, &run.build.engine),
        }
    }

    /// Frees a job's slot, and settles its cost and what it reported.
    pub(super) fn end_run(&mut self, id: NodeId, job: JobId, ending: Ending) -> Option<Run> {
        self.charge(id, job);
        let node = self.nodes.get_mut(&id)?;
        let run = node.runs.remove(&job)?;
        self.freed.push_back(id);
        if ending != Ending::Done {
            self.actions.push(Action::Node(id, HubMessage::Cancel { job }));
        }
        let searched = run.last_report.since(run.started);
        if run.threads == 1
            && searched >= MIN_TIME_TO_MEASURE
            && let Some(engine) = node.engine_mut(&run.build.engine)
        {
            let nps = (run.trace.nodes() / millis(searched)).min(MAX_NODES_PER_MS) * 1000;
            engine.nps = if engine.nps == 0 { nps } else { (engine.nps * 7 + nps) / 8 };
        }
        if let Work::Search(key) = run.work
            && let Some(search) = self.searches.get_mut(&key)
        {
            search.place = Place::Loose;
            search.waiting_since = self.now;
            search.spent += self.now.since(run.started);
        }
        if ending != Ending::Discredited {
            self.credit(id, &run, ending != Ending::Interrupted);
            self.keep_result(id, &run);
        }
        Some(run)
    }

    /// Counts a job's time since it was last counted.
    pub(super) fn charge(&mut self, id: NodeId, job: JobId) {
        let Some(run) = self.nodes.get_mut(&id).and_then(|node| node.runs.get_mut(&job)) else {
            return;
        };
        let time = self.now.since(std::mem::replace(&mut run.charged_until, self.now));
        if time.is_zero() {
            return;
        }
        let thread_ms = millis(time) * u64::from(run.threads);
        let usage =
            Usage { thread_ms, pool_ms: if run.pool { thread_ms } else { 0 }, ..Usage::default() };
        let work = run.work;
        if run.pool {
            self.observe(Observation::PoolTime { time, replay: matches!(work, Work::Replay(_)) });
        }
        self.book(id, work, usage);
    }

    fn book(&mut self, node: NodeId, work: Work, usage: Usage) {
        self.ledger.add(Subject::Node(node), usage, self.now);
        if let Work::Search(key) = work
            && let Some(search) = self.searches.get(&key)
        {
            self.ledger.charge(&search.request.caller, usage, self.now);
        }
    }

    /// Counts a job's nodes. A donation earns the time that a trusted twin would have needed.
    fn credit(&mut self, id: NodeId, run: &Run, finished: bool) {
        let elapsed = millis(self.now.since(run.started)).max(1);
        let nodes = run.trace.nodes().min(elapsed * u64::from(run.threads) * MAX_NODES_PER_MS);
        let searches = u64::from(finished && run.work != Work::Challenge);
        self.book(id, run.work, Usage { searches, nodes, ..Usage::default() });

        let owner = self.nodes.get(&id).and_then(|node| node.entry.operator);
        if let Some(owner) = owner.filter(|_| run.pool && run.work != Work::Challenge) {
            let earned_ms =
                (nodes * 1000 / self.twins.nps(&run.build)).min(elapsed * MAX_CREDIT_RATIO);
            for subject in [Subject::Node(id), Subject::Operator(owner)] {
                self.ledger.add(subject, Usage { earned_ms, ..Usage::default() }, self.now);
            }
        }
    }

    /// Caches a search's iterations, and puts a volunteer's up for sampling.
    fn keep_result(&mut self, id: NodeId, run: &Run) {
        let Work::Search(key) = run.work else { return };
        let (Some(search), Some(node)) = (self.searches.get(&key), self.nodes.get(&id)) else {
            return;
        };
        if search.request.strength.is_some() || run.trace.blocks.is_empty() {
            return;
        }
        let trusted = node.entry.trusted;
        let audience = if run.pool && trusted {
            Audience::Everyone
        } else {
            Audience::Only(search.request.caller.token)
        };
        let mut entry = Entry::new(id, &run.trace.blocks, run.bounds, run.trace.ended);
        if run.tuning.is_some() && !run.trace.ended {
            // Only exact runs know their last iteration to be finished.
            entry.blocks.pop();
        }
        if run.question.multipv <= POOL_MAX_MULTIPV && run.trace.depth() <= MAX_DEPTH {
            self.cache.insert(&run.question, &run.build, audience, entry);
        }
        if run.pool && !trusted {
            self.sample(run.claim(id));
        }
    }
}
