//! One client's search, and the nodes that could run it.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{
    EngineId,
    client::{EndReason, LimitKind, Style},
    link::{EngineOffer, Tuning},
};

use super::lines::SearchLines;
use crate::{
    fleet::{Assignment, ConnectedNode, OfferedEngine, Rank, RunId, Work},
    model::{
        Bounds, HubId, NodeId, Provenance, Question, SearchKey, SearchRefusal, SearchRequest, Time,
        check_fit, millis, pool_limits,
    },
    peers::Handover,
};

/// How long a search may keep its slot while others wait.
pub(super) const LONGEST_SLICE: Duration = Duration::from_secs(5);

/// Human-style engines look this many plies back.
const HISTORY_PLIES: usize = 7;

/// A volunteer that allows less depth than this gets no pool search that names none.
const USEFUL_DEPTH: u32 = 20;

/// A restarted search gets at least this much of its `movetime` again.
const MIN_RESTART_MS: u64 = 100;

#[derive(Debug)]
pub(super) enum SearchStage {
    /// Waiting for the store, or for the same search by someone else.
    Deferred,
    /// About to be placed.
    Unplaced,
    /// In the queues of these private nodes, and perhaps the pool's. In none, it is waiting for a
    /// node to come back.
    Waiting { nodes: Vec<NodeId>, pool: bool },
    /// Its node has it, though perhaps no slot for it yet. `slice` is the shortest since others
    /// began to wait.
    Running { run: RunId, slice: Duration },
    /// In the hands of another hub.
    Forwarded,
    /// It ends for `reason` once a witness has confirmed what `producer` found, in its own `run`
    /// or else in a kept result.
    Verifying { producer: NodeId, run: Option<RunId>, reason: EndReason },
}

impl SearchStage {
    pub fn verifying(run: RunId, reason: EndReason) -> Self {
        Self::Verifying { producer: run.node, run: Some(run), reason }
    }
}

#[derive(Debug)]
pub(super) struct ActiveSearch {
    pub key: SearchKey,
    pub request: SearchRequest,
    pub question: Arc<Question>,
    pub human: bool,
    pub stage: SearchStage,
    pub submitted: Time,
    /// When it last lost a slot, or else was submitted.
    pub waiting_since: Time,
    /// How many runs it has been given, and how long the finished ones took.
    pub runs: u32,
    pub spent: Duration,
    /// The thread-milliseconds that this hub has counted for it.
    pub cost_ms: u64,
    pub lines: SearchLines,
    /// Between hubs: where the lines were last said to come from.
    pub announced_source: Option<Provenance>,
    /// Nodes that failed it; used again only when no other can take it.
    pub avoid: Vec<NodeId>,
    /// Other hubs that could not run it, and why.
    pub refused_by: Vec<(HubId, SearchRefusal)>,
    /// Until when it waits for the nodes of a lost hub to link to another.
    pub awaits_nodes_until: Time,
    /// How long a background search may run while others wait.
    pub review_slice: Duration,
    /// The limit that it last met.
    pub limit: Option<LimitKind>,
    pub faults: u32,
    pub crashes: u32,
}

impl ActiveSearch {
    /// Fits what was asked to what `engine` does.
    pub fn new(key: SearchKey, asked: Handover, engine: &EngineOffer, now: Time) -> Self {
        let Handover { mut request, shown, runs, crashes, spent } = asked;
        let human = engine.style == Style::Human;
        let nodes = request.bounds.nodes.or(engine.max_nodes);
        if human {
            request.bounds = Bounds { nodes: nodes.or(Some(1)), ..Bounds::default() };
            request.multipv = request.multipv.min(1);
        } else {
            request.bounds.nodes = nodes;
            request.multipv = request.multipv.min(engine.max_multipv.unwrap_or(u32::MAX));
        }
        request.game = request.game.recent(HISTORY_PLIES);
        let game = match human {
            true => request.game.clone(),
            false => request.game.recent(0).without_passed_square(),
        };
        Self {
            key,
            question: Arc::new(Question::new(game, request.multipv, request.searchmoves.clone())),
            request,
            human,
            stage: SearchStage::Unplaced,
            submitted: now,
            waiting_since: now,
            runs,
            spent,
            cost_ms: 0,
            lines: SearchLines::from_earlier_run(shown),
            announced_source: None,
            avoid: Vec::new(),
            refused_by: Vec::new(),
            awaits_nodes_until: Time::default(),
            review_slice: LONGEST_SLICE,
            limit: None,
            faults: 0,
            crashes,
        }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.stage, SearchStage::Waiting { .. })
    }

    pub fn rank(&self, pool: bool) -> Rank {
        Rank::new(self.request.priority, pool)
    }

    /// A human-style engine does not search, so its answer takes milliseconds.
    pub fn is_brief(&self) -> bool {
        self.human && !self.request.priority.is_background()
    }

    pub fn handover(&self) -> Handover {
        let Self { runs, crashes, spent, .. } = *self;
        let shown = self.lines.shown().map(|lines| lines.iteration.clone());
        Handover { request: self.request.clone(), shown, runs, crashes, spent }
    }

    /// Its next run, which gets what is left of its time.
    pub fn assignment(
        &self,
        engine: EngineId,
        tuning: Option<Tuning>,
        pool: bool,
        ahead: bool,
    ) -> Assignment {
        let SearchRequest { bounds, caller, .. } = &self.request;
        let left = |movetime: u64| {
            movetime.saturating_sub(millis(self.spent)).max(movetime.min(MIN_RESTART_MS))
        };
        Assignment {
            work: Work::Search(self.key, caller.clone()),
            engine,
            question: self.question.clone(),
            bounds: Bounds { movetime: bounds.movetime.map(left), ..*bounds },
            tuning,
            pool,
            priority: self.request.priority,
            ahead,
            fresh: false,
            verify: self.request.verify,
        }
    }

    /// The builds at `node` that it asks for.
    fn engines_at<'a>(&self, node: &'a ConnectedNode) -> impl Iterator<Item = &'a OfferedEngine> {
        let engines = node.engines.iter().filter(|engine| self.request.asks_for(&engine.offer));
        engines.filter(|_| self.request.is_welcome_at(&node.offer))
    }

    /// The engine with which `node` could run it for its owner, room aside.
    pub fn private_engine<'a>(&self, node: &'a ConnectedNode) -> Option<&'a OfferedEngine> {
        let engine = self.engines_at(node).next()?;
        let fits = check_fit(&self.request, &engine.offer, &node.offer.limits).is_ok();
        (fits && !self.avoid.contains(&node.id())).then_some(engine)
    }

    /// The engine with which `node` could run it for the pool now, room aside.
    pub fn pool_engine<'a>(&self, node: &'a ConnectedNode) -> Option<&'a OfferedEngine> {
        let available = node.held_since.is_none() && !self.avoid.contains(&node.id());
        self.lent_engine(node).filter(|_| available)
    }

    /// The same, even if the node is held back or has failed it.
    pub fn lent_engine<'a>(&self, node: &'a ConnectedNode) -> Option<&'a OfferedEngine> {
        let (request, limits) = (&self.request, pool_limits(node.offer.limits));
        let engine = self.engines_at(node).find(|engine| node.lends(engine))?;
        let Bounds { depth, movetime, .. } = request.bounds;
        let lets_it_run = (depth.is_some() || limits.max_depth >= USEFUL_DEPTH)
            && (movetime.is_some() || limits.max_movetime_ms >= millis(LONGEST_SLICE));
        // A weakened search cannot be replayed, so a volunteer gets none. Nodes of release 0.1
        // drop a passed square, so that honest twins could differ over one.
        let can_be_replayed =
            request.strength.is_none() && self.question.game.passed_square().is_none();
        let suits = node.entry.trusted || (lets_it_run && can_be_replayed);
        let fits = check_fit(request, &engine.offer, &limits).is_ok();
        (suits && fits).then_some(engine)
    }
}
