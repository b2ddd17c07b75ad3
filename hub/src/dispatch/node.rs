//! A connected node: what it offers, and what it is doing.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use outpost_protocol::{
    EngineId,
    link::{BuildVerdict, EngineOffer, JobId, Offer, Standing, Status},
};
use rustc_hash::FxHashMap;

use super::{
    checks::CheckId, exams::Sitting, health::Health, peer_message::Activity, queue::FairQueue,
    runs::Run,
};
use crate::{
    audit::{Build, ExamOutcome, Progress},
    directory::NodeEntry,
    ids::NodeId,
    time::Time,
};

/// A node with this many unfinished checks gets no more pool work until one ends.
const MAX_OPEN_CHECKS: usize = 4;

/// What outlives a node's connection.
#[derive(Debug, Default)]
pub(super) struct Record {
    pub progress: Progress,
    pub health: Health,
    pub exams: BTreeMap<EngineId, ExamOutcome>,
    /// Its sampled results that have no verdict yet.
    pub open_checks: Vec<CheckId>,
    /// A conviction that the directory does not show yet: its number among the node's, and the
    /// end of its suspension.
    pub unsaved_conviction: Option<(u32, Time)>,
}

impl Record {
    pub fn is_held(&self) -> bool {
        self.open_checks.len() >= MAX_OPEN_CHECKS
    }
}

#[derive(Debug)]
pub(super) struct Engine {
    pub offer: Arc<EngineOffer>,
    pub build: Build,
    pub verdict: BuildVerdict,
    /// Measured by the hub; 0 until it has been.
    pub nps: u64,
    pub sitting: Option<Sitting>,
    /// The speed under which it stands in [`FreeNodes`], if it does.
    listed: Option<u64>,
}

impl From<EngineOffer> for Engine {
    fn from(offer: EngineOffer) -> Self {
        let build = Build::from(&offer);
        Self {
            offer: Arc::new(offer),
            build,
            verdict: BuildVerdict::Checking,
            nps: 0,
            sitting: None,
            listed: None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Node {
    pub entry: NodeEntry,
    pub version: String,
    pub connected_at: Time,
    /// Its engines are in `engines`.
    pub offer: Offer,
    pub engines: Vec<Engine>,
    pub runs: BTreeMap<JobId, Run>,
    pub jobs_sent: u64,
    /// Its owner's searches that wait for it.
    pub queue: FairQueue,
    /// The sessions whose hash its processes may still hold, latest last.
    sessions: VecDeque<u64>,

    pub standing: Standing,
    /// Whether its switches, standing and health let it work for the pool.
    pub in_pool: bool,
    /// Since when unfinished checks have kept pool work from it.
    pub held_since: Option<Time>,
    /// What it was last told.
    pub status: Option<Status>,
    pub next_review: Time,
    /// What the other hubs were last told.
    pub announced: Activity,
}

impl Node {
    pub fn new(entry: NodeEntry, version: String, mut offer: Offer, now: Time) -> Self {
        Self {
            entry,
            version,
            connected_at: now,
            engines: offer.engines.drain(..).map(Engine::from).collect(),
            offer,
            runs: BTreeMap::new(),
            jobs_sent: 0,
            queue: FairQueue::default(),
            sessions: VecDeque::new(),
            standing: Standing::Probation,
            in_pool: false,
            held_since: None,
            status: None,
            next_review: now,
            announced: Activity::default(),
        }
    }

    pub fn id(&self) -> NodeId {
        self.entry.id
    }

    pub fn engine(&self, id: &EngineId) -> Option<&Engine> {
        self.engines.iter().find(|engine| engine.offer.id == *id)
    }

    pub fn engine_mut(&mut self, id: &EngineId) -> Option<&mut Engine> {
        self.engines.iter_mut().find(|engine| engine.offer.id == *id)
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

    pub fn pool_jobs(&self) -> Vec<JobId> {
        self.runs.iter().filter(|(_, run)| run.pool).map(|(&job, _)| job).collect()
    }

    pub fn private_runs(&self) -> usize {
        self.runs.len() - self.pool_runs()
    }

    pub fn free_cores(&self) -> u32 {
        self.offer.cores.saturating_sub(self.runs.values().map(|run| run.threads).sum())
    }

    fn has_instance(&self, engine: &EngineOffer, counts: impl Fn(&Run) -> bool) -> bool {
        let busy = || {
            self.runs.values().filter(|run| run.build.engine == engine.id && counts(run)).count()
        };
        engine.max_instances.is_none_or(|max| busy() < max as usize)
    }

    /// Whether `engine` runs fewer searches than it may.
    pub fn has_instance_of(&self, engine: &EngineOffer) -> bool {
        self.has_instance(engine, |_| true)
    }

    /// Whether a one-thread job could start now, displacing nothing.
    pub fn has_room(&self, engine: &EngineOffer) -> bool {
        self.runs.len() < self.capacity() && self.free_cores() > 0 && self.has_instance_of(engine)
    }

    /// Whether an owner's search could start once pool work and wide searches have made way.
    pub fn has_private_room(&self, engine: &EngineOffer) -> bool {
        self.private_runs() < self.capacity() && self.has_instance(engine, |run| !run.pool)
    }

    pub fn has_pool_room(&self, engine: &EngineOffer) -> bool {
        self.in_pool && self.pool_runs() < self.pool_slots() && self.has_room(engine)
    }

    /// How many more pool jobs `engine` could start now.
    pub fn free_pool_slots(&self, engine: &Engine) -> usize {
        if !(self.serves_pool_with(engine) && self.has_pool_room(&engine.offer)) {
            return 0;
        }
        (self.pool_slots() - self.pool_runs()).min(self.capacity() - self.runs.len())
    }

    /// Whether `engine` is in the pool, even if unfinished checks hold it back for now.
    pub fn lends(&self, engine: &Engine) -> bool {
        self.in_pool && engine.verdict == BuildVerdict::Accepted
    }

    pub fn lends_any(&self) -> bool {
        self.engines.iter().any(|engine| self.lends(engine))
    }

    /// Whether the pool may give `engine` a search or a replay when it has room.
    pub fn serves_pool_with(&self, engine: &Engine) -> bool {
        self.lends(engine) && self.held_since.is_none()
    }

    pub fn knows_session(&self, session: u64) -> bool {
        self.sessions.contains(&session)
    }

    pub fn remember_session(&mut self, session: u64) {
        self.sessions.retain(|&known| known != session);
        self.sessions.push_back(session);
        if self.sessions.len() > self.capacity() {
            self.sessions.pop_front();
        }
    }
}

/// For each engine, the pool nodes with room for it, fastest first. Choosing a node reads only
/// the front, so its cost does not grow with the pool.
#[derive(Debug, Default)]
pub(super) struct FreeNodes(FxHashMap<EngineId, BTreeSet<(Reverse<u64>, NodeId)>>);

impl FreeNodes {
    pub fn fastest_first(&self, engine: &EngineId) -> impl Iterator<Item = NodeId> + '_ {
        self.0.get(engine).into_iter().flatten().map(|&(_, node)| node)
    }

    /// Brings `node`'s entries up to date.
    pub fn update(&mut self, node: &mut Node) {
        for index in 0..node.engines.len() {
            let engine = &node.engines[index];
            let free = node.serves_pool_with(engine) && node.has_pool_room(&engine.offer);
            let nps = free.then_some(engine.nps);
            self.list(node.id(), &mut node.engines[index], nps);
        }
    }

    pub fn remove(&mut self, node: &mut Node) {
        let id = node.id();
        node.engines.iter_mut().for_each(|engine| self.list(id, engine, None));
    }

    fn list(&mut self, node: NodeId, engine: &mut Engine, nps: Option<u64>) {
        if engine.listed == nps {
            return;
        }
        let nodes = self.0.entry(engine.offer.id.clone()).or_default();
        if let Some(old) = std::mem::replace(&mut engine.listed, nps) {
            nodes.remove(&(Reverse(old), node));
        }
        nodes.extend(nps.map(|nps| (Reverse(nps), node)));
    }
}
