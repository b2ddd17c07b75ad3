//! One job on one node.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{
    EngineId,
    client::{BestMove, EndReason, LimitKind, Verification},
    link::{Job, JobId, NodeLimits, POOL_MAX_MULTIPV, Tuning},
};

use super::rank::Rank;
use crate::model::{
    Audience, Bounds, Build, Caller, CheckId, Iteration, MAX_DEPTH, NodeId, OperatorId, Priority,
    Provenance, Question, ResultKey, RunFault, SearchKey, Source, Time, Trace, millis, pool_limits,
};

/// A pool job has stalled when it is silent for this long, and for `STALL_FACTOR` times as long
/// as all its iterations so far took.
const STALL: Duration = Duration::from_secs(10);
const STALL_FACTOR: u32 = 20;

const MOVETIME_GRACE: Duration = Duration::from_secs(2);
const STOP_GRACE: Duration = Duration::from_secs(5);
/// A private engine may take this long to start.
const START_GRACE: Duration = Duration::from_secs(30);

/// No thread searches this fast, whatever node count it claims.
pub(super) const MAX_NODES_PER_MS: u64 = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RunId {
    pub node: NodeId,
    pub job: JobId,
}

/// What a run is for. Its node cannot tell these apart.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Work {
    Search(SearchKey, Arc<Caller>),
    /// Whoever asked for the check pays for it.
    Replay(CheckId, Option<Payer>),
    Challenge,
}

/// A search that has asked for a check of its result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Payer {
    pub search: SearchKey,
    pub caller: Arc<Caller>,
    pub priority: Priority,
}

impl Work {
    /// The search whose cost it adds to, and who is charged.
    pub fn payer(&self) -> Option<(SearchKey, &Caller)> {
        match self {
            Self::Search(search, caller) | Self::Replay(_, Some(Payer { search, caller, .. })) => {
                Some((*search, caller))
            }
            Self::Replay(_, None) | Self::Challenge => None,
        }
    }
}

/// What a node is asked to do.
#[derive(Debug)]
pub(crate) struct Assignment {
    pub work: Work,
    pub engine: EngineId,
    pub question: Arc<Question>,
    pub bounds: Bounds,
    /// None for an exact search.
    pub tuning: Option<Tuning>,
    pub pool: bool,
    pub priority: Priority,
    /// Whether it waits at the node for a slot.
    pub ahead: bool,
    /// Whether it needs a new engine process.
    pub fresh: bool,
    /// Whether a volunteer's result needs a witness.
    pub verify: bool,
}

impl Assignment {
    /// An exact search for the pool.
    pub fn exact(work: Work, engine: EngineId, question: Arc<Question>, bounds: Bounds) -> Self {
        Self {
            work,
            engine,
            question,
            bounds,
            tuning: None,
            pool: true,
            priority: Priority::Interactive,
            ahead: false,
            fresh: false,
            verify: false,
        }
    }

    pub(super) fn job(&self, id: JobId) -> Job {
        Job::builder()
            .id(id)
            .engine(self.engine.clone())
            .game(self.question.game.clone())
            .multipv(self.question.multipv)
            .searchmoves(self.question.searchmoves.clone())
            .maybe_depth(self.bounds.depth)
            .maybe_nodes(self.bounds.nodes)
            .maybe_movetime(self.bounds.movetime)
            .maybe_tuning(self.tuning)
            .pool(self.pool)
            .fresh(self.fresh)
            .build()
    }
}

/// What a run keeps of its engine.
pub(super) struct EngineIdentity {
    pub build: Build,
    pub result_build: Arc<str>,
    pub human: bool,
}

#[derive(Debug)]
pub(crate) struct Run {
    pub id: RunId,
    pub work: Work,
    pub source: Source,
    pub build: Build,
    /// What its result is kept under.
    result_build: Arc<str>,
    pub human: bool,
    pub question: Arc<Question>,
    pub bounds: Bounds,
    pub tuning: Option<Tuning>,
    pub pool: bool,
    pub priority: Priority,
    /// Whether it had to wait at the node for a slot.
    pub(super) was_sent_ahead: bool,
    verify: bool,
    pub trace: Trace,
    /// When it got its slot; until then, when it was sent.
    pub started: Time,
    pub last_report: Time,
    /// When it was told to stop, and what its client will hear.
    pub stopping: Option<(Time, EndReason)>,
    metered_until: Time,
}

/// A stretch of a run's time.
#[derive(Debug)]
pub(crate) struct TimeSpent {
    pub node: NodeId,
    pub work: Work,
    pub pool: bool,
    pub priority: Priority,
    pub threads: u32,
    pub time: Duration,
}

impl TimeSpent {
    pub fn thread_ms(&self) -> u64 {
        millis(self.time) * u64::from(self.threads)
    }
}

impl Run {
    pub(super) fn new(
        id: RunId,
        source: Source,
        engine: EngineIdentity,
        assignment: Assignment,
        now: Time,
    ) -> Self {
        let Assignment { work, question, bounds, tuning, pool, priority, ahead, verify, .. } =
            assignment;
        Self {
            id,
            work,
            source,
            build: engine.build,
            result_build: engine.result_build,
            human: engine.human,
            verify,
            question,
            bounds,
            tuning,
            pool,
            priority,
            was_sent_ahead: ahead,
            trace: Trace::default(),
            started: now,
            last_report: now,
            stopping: None,
            metered_until: now,
        }
    }

    /// Starts its clocks again, so that a wait at the node is neither charged nor taken for a stall.
    pub(super) fn begin(&mut self, now: Time) {
        (self.started, self.last_report, self.metered_until) = (now, now, now);
    }

    pub fn rank(&self) -> Rank {
        Rank::new(self.priority, self.pool)
    }

    pub fn threads(&self) -> u32 {
        self.tuning.map_or(1, |tuning| tuning.threads)
    }

    pub fn search(&self) -> Option<SearchKey> {
        match self.work {
            Work::Search(key, _) => Some(key),
            Work::Replay(..) | Work::Challenge => None,
        }
    }

    /// Whether its client has no reason to believe its node.
    pub fn is_a_volunteers(&self) -> bool {
        self.pool && !self.source.trusted
    }

    pub fn needs_witness(&self) -> bool {
        self.verify && self.is_a_volunteers()
    }

    pub fn provenance(&self) -> Provenance {
        Provenance {
            build: self.build.clone(),
            verification: if self.is_a_volunteers() {
                Verification::Unchecked
            } else {
                Verification::Trusted
            },
            producer: self.source,
            witness: None,
            checked_depth: 0,
        }
    }

    pub fn result_key(&self, audience: Audience) -> ResultKey {
        ResultKey { question: self.question.digest, build: self.result_build.clone(), audience }
    }

    /// How long its iterations so far took.
    pub fn time_searched(&self) -> Duration {
        self.last_report.since(self.started)
    }

    pub fn is_at_last_depth(&self) -> bool {
        self.bounds.depth.is_some_and(|depth| self.trace.depth() >= depth)
    }

    /// The node limit that ended it, if one did.
    pub fn node_limit(&self) -> Option<u64> {
        // With a depth limit as well, the last iteration is withheld one short of it.
        let by_nodes = self.bounds.depth.is_none_or(|depth| self.trace.depth() + 1 < depth);
        self.bounds.nodes.filter(|_| self.trace.ended && by_nodes)
    }

    /// The thread-milliseconds that it has taken and not yet been charged.
    pub fn unmetered_ms(&self, now: Time) -> u64 {
        millis(now.since(self.metered_until)) * u64::from(self.threads())
    }

    /// Gives what is kept of a report: of a volunteer's, only what a replay would compare.
    pub(super) fn record(&mut self, report: Iteration, now: Time) -> Iteration {
        self.last_report = now;
        let iteration = match (self.is_a_volunteers(), self.human) {
            (false, _) => report,
            (true, false) => report.comparable(self.time_searched()),
            (true, true) => {
                let (depth, max_nodes) = (self.trace.depth() + 1, self.bounds.nodes.unwrap_or(1));
                report.comparable_policy(self.time_searched(), depth, max_nodes)
            }
        };
        // A tuned run may repeat a depth and have many lines, so less of it is kept.
        let kept = &mut self.trace.iterations;
        if self.tuning.is_some() {
            let whole = self.question.multipv <= POOL_MAX_MULTIPV && iteration.depth() <= MAX_DEPTH;
            while kept.pop_if(|last| !whole || last.depth() >= iteration.depth()).is_some() {}
        }
        kept.push(iteration.clone());
        iteration
    }

    /// Its time since this was last called.
    pub(super) fn meter(&mut self, now: Time) -> Option<TimeSpent> {
        let time = now.since(std::mem::replace(&mut self.metered_until, now));
        (!time.is_zero()).then(|| TimeSpent {
            node: self.id.node,
            work: self.work.clone(),
            pool: self.pool,
            priority: self.priority,
            threads: self.threads(),
            time,
        })
    }

    /// Whether its node had cause to end it for `reason`.
    pub(super) fn may_end(&self, reason: EndReason, limits: &NodeLimits, now: Time) -> bool {
        match reason {
            EndReason::Completed => true,
            EndReason::Stopped => self.stopping.is_some(),
            EndReason::Limit => {
                self.is_at_last_depth()
                    || millis(now.since(self.started)) >= limits.max_movetime_ms / 2
            }
        }
    }

    /// Notes whether it ended by itself, rather than by a stop or the clock.
    pub(super) fn note_end(&mut self, reason: EndReason, now: Time) {
        let elapsed = millis(now.since(self.started));
        self.trace.ended = reason == EndReason::Completed
            && self.stopping.is_none()
            && self.bounds.movetime.is_none_or(|movetime| elapsed < movetime / 2);
    }

    pub(super) fn has_stalled(&self, now: Time) -> bool {
        let ignores_stop = self.stopping.is_some_and(|(since, _)| now.since(since) >= STOP_GRACE);
        let longest_silence = STALL.max(self.time_searched() * STALL_FACTOR);
        ignores_stop || (self.pool && now.since(self.last_report) >= longest_silence)
    }

    pub(super) fn is_overdue(&self, limits: &NodeLimits, now: Time) -> bool {
        let limits = if self.pool { pool_limits(*limits) } else { *limits };
        let allowed = Duration::from_millis(self.bounds.movetime.unwrap_or(limits.max_movetime_ms));
        let grace = if self.trace.iterations.is_empty() { START_GRACE } else { MOVETIME_GRACE };
        now.since(self.started) >= allowed + grace
    }
}

/// How a run leaves its slot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum RunEnd {
    /// The node said `done`, perhaps with a move of the engine's own choosing.
    Done(EndReason, Option<BestMove>),
    /// The hub has what it needs from it.
    Enough,
    /// It has lines, but ran well past its time.
    Overdue,
    /// Its slot is needed, or its work no longer is.
    Interrupted,
    Failed(RunFault),
}

/// A run that has left its slot. Its node may be gone.
#[derive(Debug)]
pub(crate) struct EndedRun {
    pub run: Run,
    pub end: RunEnd,
    /// How long it had its slot.
    pub elapsed: Duration,
    pub owner: Option<OperatorId>,
}

impl EndedRun {
    pub fn fault(&self) -> Option<&RunFault> {
        match &self.end {
            RunEnd::Failed(fault) => Some(fault),
            _ => None,
        }
    }

    /// Whether its work need not be done again.
    pub fn is_finished(&self) -> bool {
        matches!(self.end, RunEnd::Done(..) | RunEnd::Enough | RunEnd::Overdue)
    }

    /// The limit that it met, if it ended at one of a node with these `limits`.
    pub fn limit_met(&self, limits: &NodeLimits) -> LimitKind {
        // The node's clock starts later than the hub's.
        if self.end == RunEnd::Overdue || millis(self.elapsed) >= limits.max_movetime_ms {
            LimitKind::Time
        } else if self.run.is_at_last_depth() || self.run.trace.depth() >= limits.max_depth {
            LimitKind::Depth
        } else {
            LimitKind::Engine
        }
    }

    /// Whether what it reported may be used.
    pub fn is_believed(&self) -> bool {
        !self.fault().is_some_and(RunFault::discredits_lines)
    }

    /// Whether it left a search's iterations at full strength, to be cached and checked.
    pub fn has_result(&self) -> bool {
        let run = &self.run;
        self.is_believed()
            && run.search().is_some()
            && run.tuning.is_none_or(|tuning| tuning.strength.is_none())
            && !run.trace.iterations.is_empty()
    }

    /// Whether its search ends only once a witness has confirmed it.
    pub fn awaits_witness(&self) -> bool {
        self.run.needs_witness() && self.is_finished() && self.has_result()
    }

    /// The nodes that it reported, as far as that is possible in its time.
    pub fn plausible_nodes(&self) -> u64 {
        let thread_ms = millis(self.elapsed).max(1) * u64::from(self.run.threads());
        self.run.trace.nodes().min(thread_ms * MAX_NODES_PER_MS)
    }
}
