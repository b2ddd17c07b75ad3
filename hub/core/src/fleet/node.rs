//! A connected node: what it offers, and what it is doing.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use outpost_protocol::{
    EngineId,
    client::Style,
    link::{BuildVerdict, EngineOffer, JobId, Offer, Standing, Status},
};

use super::{
    pace::Pace,
    rank::Rank,
    run::{EngineIdentity, MAX_NODES_PER_MS, Run, Work},
};
use crate::model::{Bounds, Build, MAX_DEPTH, NodeEntry, NodeId, Time, millis, result_build};

/// Shorter runs say more about the network than about the engine.
const MIN_TIME_TO_MEASURE: Duration = Duration::from_millis(100);

/// A node's place in the pool, as `trust` has worked it out.
#[derive(Debug)]
pub(crate) struct NodeAdmission {
    pub standing: Standing,
    pub in_pool: bool,
    /// In the order of the node's engines.
    pub engines: Vec<EngineAdmission>,
    pub next_review: Time,
}

#[derive(Debug, Clone)]
pub(crate) struct EngineAdmission {
    pub verdict: BuildVerdict,
    /// The speed that it showed in its exam.
    pub exam_nps: Option<u64>,
    /// The deepest pool result of it that could be checked.
    pub checkable_depth: u32,
    /// The trusted engine that vouches for a volunteer's.
    pub twin: Option<Arc<EngineOffer>>,
}

#[derive(Debug)]
pub(crate) struct OfferedEngine {
    pub offer: Arc<EngineOffer>,
    pub build: Build,
    pub verdict: BuildVerdict,
    /// Measured by the hub; 0 until it has been.
    pub nps: u64,
    pub checkable_depth: u32,
    twin: Option<Arc<EngineOffer>>,
}

impl From<EngineOffer> for OfferedEngine {
    fn from(offer: EngineOffer) -> Self {
        Self {
            build: Build::from(&offer),
            offer: Arc::new(offer),
            verdict: BuildVerdict::Checking,
            nps: 0,
            checkable_depth: MAX_DEPTH,
            twin: None,
        }
    }
}

impl OfferedEngine {
    /// What its node calls it.
    pub fn id(&self) -> &EngineId {
        &self.offer.id
    }

    /// For pool work, a volunteer's engine is what its twin is.
    pub(super) fn identity(&self, pool: bool) -> EngineIdentity {
        let believed = self.twin.as_ref().filter(|_| pool).unwrap_or(&self.offer);
        let (build, human) = (self.build.clone(), believed.style == Style::Human);
        EngineIdentity { build, result_build: result_build(believed), human }
    }

    pub(super) fn measure(&mut self, run: &Run) {
        if run.threads() == 1 && run.time_searched() >= MIN_TIME_TO_MEASURE {
            let per_ms = run.trace.nodes() / millis(run.time_searched());
            let nps = per_ms.min(MAX_NODES_PER_MS) * 1000;
            self.nps = if self.nps == 0 { nps } else { (self.nps * 7 + nps) / 8 };
        }
    }
}

/// Other components only ever get a shared reference to one.
#[derive(Debug)]
pub(crate) struct ConnectedNode {
    pub entry: NodeEntry,
    pub version: String,
    pub connected_at: Time,
    /// Its engines are in `engines`.
    pub offer: Offer,
    pub engines: Vec<OfferedEngine>,
    /// Those that have a slot.
    pub runs: BTreeMap<JobId, Run>,
    /// Those that wait at the node for one, oldest first.
    pub ahead: VecDeque<Run>,
    pub pace: Pace,
    jobs_sent: u64,

    pub standing: Standing,
    /// Whether its switches, standing and health let it work for the pool.
    pub in_pool: bool,
    /// Since when unfinished checks have kept pool work from it.
    pub held_since: Option<Time>,
    /// What it was last told.
    pub status: Option<Status>,
    pub next_review: Time,
}

impl ConnectedNode {
    pub(super) fn new(entry: NodeEntry, version: String, mut offer: Offer, now: Time) -> Self {
        Self {
            entry,
            version,
            connected_at: now,
            engines: offer.engines.drain(..).map(OfferedEngine::from).collect(),
            offer,
            runs: BTreeMap::new(),
            ahead: VecDeque::new(),
            pace: Pace::default(),
            jobs_sent: 0,
            standing: Standing::Probation,
            in_pool: false,
            held_since: None,
            status: None,
            next_review: now,
        }
    }

    /// Takes a new offer, and gives the engines that it changed or left out.
    pub(super) fn change_offer(&mut self, mut offer: Offer) -> Vec<OfferedEngine> {
        let mut old = std::mem::take(&mut self.engines);
        let kept_or_new = |new| match old.iter().position(|engine| *engine.offer == new) {
            Some(index) => old.swap_remove(index),
            None => OfferedEngine::from(new),
        };
        self.engines = offer.engines.drain(..).map(kept_or_new).collect();
        self.offer = offer;
        old
    }

    /// True if that changes what work it may take.
    pub(super) fn admit(&mut self, admission: NodeAdmission) -> bool {
        let verdicts = self.engines.iter().map(|engine| engine.verdict);
        let is_same = (self.standing, self.in_pool) == (admission.standing, admission.in_pool)
            && verdicts.eq(admission.engines.iter().map(|engine| engine.verdict));
        self.standing = admission.standing;
        self.in_pool = admission.in_pool;
        self.next_review = admission.next_review;
        for (engine, admission) in self.engines.iter_mut().zip(admission.engines) {
            engine.verdict = admission.verdict;
            engine.checkable_depth = admission.checkable_depth;
            engine.twin = admission.twin;
            if engine.nps == 0 {
                engine.nps = admission.exam_nps.unwrap_or(0);
            }
        }
        !is_same
    }

    pub(super) fn next_job_id(&mut self) -> JobId {
        self.jobs_sent += 1;
        JobId(self.jobs_sent)
    }

    pub fn id(&self) -> NodeId {
        self.entry.id
    }

    pub fn engine(&self, id: &EngineId) -> Option<&OfferedEngine> {
        self.engines.iter().find(|engine| engine.id() == id)
    }

    pub fn engine_of(&self, build: &Build) -> Option<&OfferedEngine> {
        self.engines.iter().find(|engine| engine.build == *build)
    }

    pub(super) fn engine_mut(&mut self, build: &Build) -> Option<&mut OfferedEngine> {
        self.engines.iter_mut().find(|engine| engine.build == *build)
    }

    /// Searches at once: each needs a slot and a core.
    pub fn capacity(&self) -> usize {
        self.offer.slots.min(self.offer.cores) as usize
    }

    /// The lesser of the shares that its owner chose on the node and on the hub.
    pub fn pool_slots(&self) -> usize {
        let on_hub = (self.capacity() * self.entry.pool_share.min(100) as usize).div_ceil(100);
        on_hub.min(self.offer.pool_slots as usize)
    }

    pub fn pool_runs(&self) -> usize {
        self.runs.values().filter(|run| run.pool).count()
    }

    /// How many runs do not give way to `rank`.
    pub fn runs_down_to(&self, rank: Rank) -> usize {
        self.runs.values().filter(|run| run.rank() <= rank).count()
    }

    pub fn free_cores(&self) -> u32 {
        self.offer.cores.saturating_sub(self.runs.values().map(Run::threads).sum())
    }

    fn has_instance(&self, engine: &OfferedEngine, counts: impl Fn(&Run) -> bool) -> bool {
        let uses_it = |run: &&Run| run.build == engine.build && counts(run);
        let busy = || self.runs.values().filter(uses_it).count();
        engine.offer.max_instances.is_none_or(|max| busy() < max as usize)
    }

    /// Whether `engine` runs fewer searches than it may.
    pub fn has_instance_of(&self, engine: &OfferedEngine) -> bool {
        self.has_instance(engine, |_| true)
    }

    /// Whether a one-thread job could start now, displacing nothing.
    pub fn has_room(&self, engine: &OfferedEngine) -> bool {
        self.runs.len() < self.capacity() && self.free_cores() > 0 && self.has_instance_of(engine)
    }

    /// Whether a search of `rank` could start once later ranks, and wide searches, have made way.
    pub fn has_room_for(&self, engine: &OfferedEngine, rank: Rank) -> bool {
        let stays = |run: &Run| run.rank() <= rank;
        let staying = || self.runs.values().filter(|run| stays(run));
        let has_core = || staying().map(Run::threads).sum::<u32>() < self.offer.cores;
        let has_share = || staying().filter(|run| run.pool).count() < self.pool_slots();
        staying().count() < self.capacity()
            && (rank.shares_cores() || has_core())
            && (!rank.is_pool() || (self.in_pool && has_share()))
            && self.has_instance(engine, stays)
    }

    /// Whether the pool could have another of its slots, for some engine.
    pub fn has_pool_slot(&self) -> bool {
        self.in_pool && self.pool_runs() < self.pool_slots() && self.runs.len() < self.capacity()
    }

    pub fn has_pool_room(&self, engine: &OfferedEngine) -> bool {
        self.has_pool_slot() && self.has_room(engine)
    }

    /// How many more pool jobs `engine` could start now.
    pub fn free_pool_slots(&self, engine: &OfferedEngine) -> usize {
        if !(self.serves_pool_with(engine) && self.has_pool_room(engine)) {
            return 0;
        }
        (self.pool_slots() - self.pool_runs()).min(self.capacity() - self.runs.len())
    }

    /// Whether `engine` is in the pool, even if unfinished checks hold it back for now.
    pub fn lends(&self, engine: &OfferedEngine) -> bool {
        self.in_pool && engine.verdict == BuildVerdict::Accepted
    }

    pub fn lends_any(&self) -> bool {
        self.engines.iter().any(|engine| self.lends(engine))
    }

    /// Whether the pool may give `engine` a search or a replay when it has room.
    pub fn serves_pool_with(&self, engine: &OfferedEngine) -> bool {
        self.lends(engine) && self.held_since.is_none()
    }

    /// The next run that must go before a search of `rank` can have `threads` on `engine`: the
    /// newest of the latest rank, and failing that the widest.
    pub(super) fn run_in_the_way(
        &self,
        engine: &EngineId,
        rank: Rank,
        threads: u32,
    ) -> Option<&Run> {
        let offered = self.engine(engine)?;
        let lacks_instance = !self.has_instance_of(offered);
        let lacks_share = rank.is_pool() && self.pool_runs() >= self.pool_slots();
        let (blocked, crowded) = (!self.has_room(offered), self.free_cores() < threads);
        let helps = |run: &&Run| match (lacks_instance, lacks_share) {
            (true, _) => run.build == offered.build,
            (_, true) => run.pool,
            _ => blocked || (crowded && !run.rank().shares_cores()),
        };
        let later = self.runs.values().filter(|run| run.rank() > rank).filter(helps);
        let narrows = blocked && rank.shares_cores();
        let wide = self.runs.values().filter(|run| narrows && run.threads() > 1);
        later.max_by_key(|run| run.rank()).or_else(|| wide.max_by_key(|run| run.threads()))
    }
}

/// Sending ahead. The node starts waiting jobs by a rule that the hub knows, and says in order what
/// has ended, so the hub can tell when each one began.
impl ConnectedNode {
    /// How many jobs should be waiting for so many of its slots.
    pub fn wanted_ahead(&self, slots: usize) -> usize {
        self.pace.jobs_ahead(slots).min(self.offer.ahead as usize)
    }

    /// The slots whose runs will end soon. An interactive search may never.
    fn slots_turning_over(&self) -> usize {
        let is_brief =
            |run: &&Run| run.priority.is_background() || matches!(run.work, Work::Replay(..));
        self.runs.values().filter(is_brief).count()
    }

    pub fn has_room_ahead(&self) -> bool {
        self.offer.ahead > 0 && self.ahead.len() < self.wanted_ahead(self.slots_turning_over())
    }

    /// About how long the job that was last sent ahead has still to wait.
    pub fn wait_ahead(&self) -> Duration {
        self.pace.wait(self.ahead.len(), self.slots_turning_over())
    }

    /// Whether the node would itself keep waiting jobs within the pool's share. It knows only the
    /// share that was chosen on the node.
    pub(super) fn keeps_pool_share(&self) -> bool {
        self.pool_slots() >= self.capacity().min(self.offer.pool_slots as usize)
    }

    /// Whether a job may wait at the node. The hub could not tell when one starts whose engine is
    /// limited to a few processes, and must time one with a `movetime` exactly.
    pub fn takes_ahead(&self, engine: &OfferedEngine, bounds: Bounds, pool: bool) -> bool {
        engine.offer.max_instances.is_none()
            && bounds.movetime.is_none()
            && (!pool || self.keeps_pool_share())
    }

    /// The waiting job that the node starts now, if it has a slot for one.
    pub(super) fn next_to_begin(&self) -> Option<JobId> {
        if self.ahead.is_empty() || self.runs.len() >= self.capacity() || self.free_cores() == 0 {
            return None;
        }
        let has_share = self.pool_runs() < self.pool_slots();
        self.ahead.iter().find(|run| has_share || !run.pool).map(|run| run.id.job)
    }

    /// Ends a job's wait, if it is waiting.
    pub(super) fn take_waiting(&mut self, job: JobId, now: Time) -> Option<Run> {
        let mut run = self.ahead.remove(self.ahead.iter().position(|run| run.id.job == job)?)?;
        run.begin(now);
        Some(run)
    }

    /// Whether the jobs that wait there should be taken back.
    pub(super) fn has_stale_work_ahead(&self, now: Time) -> bool {
        let is_barred = !self.in_pool || self.held_since.is_some() || !self.keeps_pool_share();
        self.ahead.front().is_some_and(|run| now.since(run.started) >= self.pace.longest_wait())
            || (is_barred && self.ahead.iter().any(|run| run.pool))
    }
}
