//! The connected nodes and the runs on them.
//!
//! The fleet starts what it is told to, and decides only when a run has ended and whether a node
//! is well. It knows nothing of what the runs are for.

mod health;
mod inspector;
mod node;
mod pace;
mod pool_index;
mod rank;
mod run;
#[cfg(test)]
mod tests;
mod view;

use std::{cmp::Reverse, collections::VecDeque, time::Duration};

use outpost_protocol::{
    EngineId,
    client::{BestMove, EndReason},
    link::{HubMessage, LinkError, LinkErrorCode, Offer, Status},
};
use rustc_hash::FxHashMap;

use self::{
    health::Health,
    pool_index::{PoolIndex, Vacancy},
};
pub use self::{health::Pause, inspector::Inspector, view::NodeView};
pub(crate) use self::{
    node::{ConnectedNode, EngineAdmission, NodeAdmission, OfferedEngine},
    rank::Rank,
    run::{Assignment, EndedRun, Payer, Run, RunEnd, RunId, TimeSpent, Work},
    view::NodeActivity,
};
use crate::model::{
    Build, DAY, Directory, Incident, Iteration, Load, MAX_DEPTH, NodeEntry, NodeId, RunFault, Time,
};

/// What a node says about a job, once inspected.
#[derive(Debug, Clone)]
pub enum NodeEvent {
    /// An iteration has finished.
    Report(Iteration),
    /// The job has ended, perhaps with a move of the engine's own choosing.
    Done(EndReason, Option<BestMove>),
    /// The job will not be finished there.
    Failed(RunFault),
}

#[derive(Debug)]
pub(crate) enum FleetEvent {
    Send(NodeId, HubMessage),
    /// A node has connected, or changed its offer.
    NodeChanged(NodeId),
    /// A node no longer offers an engine as it did.
    EngineWithdrawn(NodeId, EngineId),
    StatusChanged(NodeId),
    NodeLeft {
        id: NodeId,
        trusted: bool,
    },
    /// A node may be able to take work that it could not before.
    MayHaveRoom(NodeId),
    /// A run has started whose result a second machine must confirm.
    WitnessNeeded(RunId),
    Reported(RunId, Work, Iteration),
    TimeSpent(TimeSpent),
    RunEnded(Box<EndedRun>),
    Incident(NodeId, Incident),
}

#[derive(Debug, Default)]
pub(crate) struct Fleet {
    nodes: FxHashMap<NodeId, ConnectedNode>,
    index: PoolIndex,
    /// Outlives a link, so that reconnecting ends no pause.
    health: FxHashMap<NodeId, Health>,
    /// When each build last began a client's search for the pool.
    last_used: FxHashMap<Build, Time>,
    events: VecDeque<FleetEvent>,
}

impl Fleet {
    pub fn next_event(&mut self) -> Option<FleetEvent> {
        self.events.pop_front()
    }

    pub fn node(&self, id: NodeId) -> Option<&ConnectedNode> {
        self.nodes.get(&id)
    }

    pub fn nodes(&self) -> impl Iterator<Item = &ConnectedNode> {
        self.nodes.values()
    }

    /// What a node calls `build`, if it offers it.
    pub fn engine_id(&self, id: NodeId, build: &Build) -> Option<EngineId> {
        Some(self.node(id)?.engine_of(build)?.id().clone())
    }

    /// The nodes that could start a pool job on `engine` now, fastest first.
    pub fn free_for(&self, engine: &EngineId) -> impl Iterator<Item = &ConnectedNode> + use<'_> {
        self.open_to(engine, Rank::PoolIdle)
    }

    /// The same, and then those with a run that would give way to `rank`, the latest rank first.
    pub fn open_to(
        &self,
        engine: &EngineId,
        rank: Rank,
    ) -> impl Iterator<Item = &ConnectedNode> + use<'_> {
        let too_costly = Vacancy::InPlaceOf(Reverse(rank));
        let open = self.index.vacancies(engine).take_while(move |&(it, _)| it < too_costly);
        open.filter_map(|(_, id)| self.node(id))
    }

    /// The nodes at which another pool job could wait.
    pub fn with_room_ahead(&self) -> impl Iterator<Item = &ConnectedNode> {
        self.index.with_room_ahead().filter_map(|id| self.node(id))
    }

    /// The jobs that should be waiting at nodes when the pool is full.
    pub fn pool_ahead(&self) -> usize {
        self.index.ahead()
    }

    /// The slots open to the pool, busy or not.
    pub fn pool_slots(&self) -> usize {
        self.index.slots()
    }

    /// The fleet's part of the hub's load.
    pub fn load(&self) -> Load {
        Load {
            nodes: self.nodes.len(),
            pool_nodes: self.nodes().filter(|node| node.lends_any()).count(),
            slots: self.nodes().map(ConnectedNode::capacity).sum(),
            pool_slots: self.pool_slots(),
            busy: self.nodes().map(|node| node.runs.len()).sum(),
            ..Load::default()
        }
    }

    /// Whether the pool has searched with `build` in the last day.
    pub fn is_in_use(&self, build: &Build, now: Time) -> bool {
        self.last_used.get(build).is_some_and(|&at| now.since(at) < DAY)
    }

    pub fn pause(&self, id: NodeId, now: Time) -> Option<&Pause> {
        self.health.get(&id)?.pause(now)
    }

    /// None too while it waits at its node for a slot.
    pub fn run(&self, id: RunId) -> Option<&Run> {
        self.node(id.node)?.runs.get(&id.job)
    }

    /// Oldest first.
    pub fn runs_where(&self, wanted: impl Fn(&ConnectedNode, &Run) -> bool) -> Vec<RunId> {
        let runs = self.nodes().flat_map(|node| node.runs.values().map(move |run| (node, run)));
        let found = runs.filter(|(node, run)| wanted(node, run));
        let mut found: Vec<_> = found.map(|(_, run)| (run.started, run.id)).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, id)| id).collect()
    }

    /// Adds a node that is not connected.
    pub fn connect(&mut self, entry: NodeEntry, version: String, offer: Offer, now: Time) {
        let id = entry.id;
        self.nodes.insert(id, ConnectedNode::new(entry, version, offer, now));
        self.events.push_back(FleetEvent::NodeChanged(id));
    }

    pub fn change_offer(&mut self, id: NodeId, offer: Offer, now: Time) {
        self.recall(id, |_| true, now);
        let Some(withdrawn) = self.edit(id, |node| node.change_offer(offer)) else { return };
        let event = |engine: OfferedEngine| FleetEvent::EngineWithdrawn(id, engine.id().clone());
        self.events.extend(withdrawn.into_iter().map(event));
        self.events.push_back(FleetEvent::NodeChanged(id));
        self.offer_slots(id);
    }

    pub fn disconnect(&mut self, id: NodeId, now: Time) {
        self.end_all(id, |_| true, &RunEnd::Failed(RunFault::LinkLost), now);
        let Some(node) = self.nodes.remove(&id) else { return };
        self.index.remove(id);
        self.events.push_back(FleetEvent::NodeLeft { id, trusted: node.entry.trusted });
    }

    /// Drops a node's link if the node has opened a later one, to another hub.
    pub fn yield_link(&mut self, id: NodeId, other_opened: Time, now: Time) {
        if self.node(id).is_some_and(|node| node.connected_at < other_opened) {
            self.events.push_back(FleetEvent::Send(id, HubMessage::Error(link_replaced())));
            self.disconnect(id, now);
        }
    }

    pub fn forget_deleted(&mut self, directory: &Directory) {
        self.health.retain(|id, _| directory.nodes.contains_key(id));
    }

    pub fn set_entry(&mut self, entry: NodeEntry) {
        let id = entry.id;
        if self.node(id).is_some_and(|node| node.entry != entry) {
            self.edit(id, |node| node.entry = entry);
            self.offer_slots(id);
        }
    }

    pub fn admit(&mut self, id: NodeId, admission: NodeAdmission) {
        if self.edit(id, |node| node.admit(admission)) == Some(true) {
            self.offer_slots(id);
        }
    }

    /// Sets whether unfinished checks keep pool work from a node.
    pub fn hold(&mut self, id: NodeId, held: bool, now: Time) {
        self.edit(id, |node| node.held_since = held.then(|| node.held_since.unwrap_or(now)));
        self.offer_slots(id);
    }

    pub fn set_speed(&mut self, id: NodeId, build: &Build, nps: u64) {
        self.edit(id, |node| node.engine_mut(build).map(|engine| engine.nps = nps));
    }

    /// Tells a node its status, unless that is what it was last told.
    pub fn tell_status(&mut self, id: NodeId, status: Status) {
        let node = self.nodes.get_mut(&id);
        if let Some(node) = node.filter(|node| node.status.as_ref() != Some(&status)) {
            node.status = Some(status.clone());
            self.events.push_back(FleetEvent::Send(id, HubMessage::Status(status)));
            self.events.push_back(FleetEvent::StatusChanged(id));
        }
    }

    /// Has a node's free slots offered to whatever waits.
    pub fn offer_slots(&mut self, id: NodeId) {
        self.events.push_back(FleetEvent::MayHaveRoom(id));
    }

    /// None if the node or its engine is gone.
    pub fn start(&mut self, id: NodeId, mut assignment: Assignment, now: Time) -> Option<RunId> {
        let (ahead, rank) = (assignment.ahead, Rank::new(assignment.priority, assignment.pool));
        if ahead && assignment.work.payer().is_some() {
            self.recall(id, |run| run.rank() > rank.max(Rank::PoolReview), now);
        }
        let node = self.nodes.get_mut(&id)?;
        let engine = node.engine(&assignment.engine)?;
        let identity = engine.identity(assignment.pool);
        if assignment.tuning.is_none() && !identity.human {
            // Every exact search has a last depth, and it is one that a replay can reach.
            let checkable = if assignment.pool { engine.checkable_depth } else { MAX_DEPTH };
            let deepest = node.offer.limits.max_depth.min(checkable).min(MAX_DEPTH);
            assignment.bounds.depth.get_or_insert(deepest);
        }
        if assignment.pool && matches!(assignment.work, Work::Search(..)) {
            self.last_used.insert(identity.build.clone(), now);
        }
        let run = RunId { node: id, job: node.next_job_id() };
        let job = Box::new(assignment.job(run.job));
        self.events.push_back(FleetEvent::Send(id, HubMessage::Start(job)));
        let started = Run::new(run, (&node.entry).into(), identity, assignment, now);
        if ahead {
            node.ahead.push_back(started);
        } else {
            give_slot(node, started, &mut self.events);
            self.events.extend(node.has_room_ahead().then_some(FleetEvent::MayHaveRoom(id)));
        }
        self.index.update(node);
        Some(run)
    }

    /// Interrupts runs until a search of `rank` fits on a node. Gives the threads that it may have.
    pub fn make_room(
        &mut self,
        id: NodeId,
        engine: &EngineId,
        rank: Rank,
        threads: u32,
        now: Time,
    ) -> u32 {
        while let Some(run) = self.node(id).and_then(|it| it.run_in_the_way(engine, rank, threads))
        {
            self.vacate(run.id, now);
        }
        self.node(id).map_or(1, |node| threads.min(node.free_cores()).max(1))
    }

    /// Interrupts a run so that the next job gets its slot. The node may have gone on to any of
    /// the jobs that were sent ahead, so all of those are taken back.
    pub fn vacate(&mut self, id: RunId, now: Time) {
        self.recall(id.node, |_| true, now);
        self.end(id, RunEnd::Interrupted, now);
    }

    /// Takes back those of the jobs waiting at a node that `wanted` picks. The newest go first, so
    /// that the node starts none of them meanwhile.
    pub fn recall(&mut self, id: NodeId, wanted: impl Fn(&Run) -> bool, now: Time) {
        let waiting = self.node(id).into_iter().flat_map(|node| node.ahead.iter().rev());
        for run in waiting.filter(|run| wanted(run)).map(|run| run.id).collect::<Vec<_>>() {
            self.end(run, RunEnd::Interrupted, now);
        }
    }

    /// The nodes at which jobs are waiting.
    pub fn with_work_ahead(&self) -> Vec<NodeId> {
        let nodes = self.nodes().filter(|node| !node.ahead.is_empty());
        let mut ids: Vec<_> = nodes.map(ConnectedNode::id).collect();
        ids.sort_unstable();
        ids
    }

    /// Asks a run for its best move, once.
    pub fn stop(&mut self, id: RunId, reason: EndReason, now: Time) {
        if let Some(run) = self.run_mut(id).filter(|run| run.stopping.is_none()) {
            run.stopping = Some((now, reason));
            self.events.push_back(FleetEvent::Send(id.node, HubMessage::Stop { job: id.job }));
        }
    }

    pub fn note_ping(&mut self, id: NodeId, took: Duration) {
        self.edit(id, |node| node.pace.note_ping(took));
    }

    pub fn hear(&mut self, id: RunId, event: NodeEvent, now: Time) {
        let Some(node) = self.nodes.get_mut(&id.node) else { return };
        // A node may start its waiting jobs in another order than it should.
        if !matches!(event, NodeEvent::Failed(_))
            && !node.runs.contains_key(&id.job)
            && let Some(run) = node.take_waiting(id.job, now)
        {
            give_slot(node, run, &mut self.events);
            self.index.update(node);
        }
        match event {
            NodeEvent::Report(iteration) => {
                let Some(run) = node.runs.get_mut(&id.job) else { return };
                if run.trace.iterations.is_empty() && run.tuning.is_none() && !run.was_sent_ahead {
                    node.pace.note_first_line(now.since(run.started));
                }
                let (iteration, work) = (run.record(iteration, now), run.work.clone());
                self.events.push_back(FleetEvent::Reported(id, work, iteration));
            }
            NodeEvent::Done(reason, best) => self.on_done(id, reason, best, now),
            NodeEvent::Failed(fault) => self.end(id, RunEnd::Failed(fault), now),
        }
    }

    fn on_done(&mut self, id: RunId, reason: EndReason, best: Option<BestMove>, now: Time) {
        let Some(node) = self.nodes.get_mut(&id.node) else { return };
        let Some(run) = node.runs.get_mut(&id.job) else { return };
        // A bare move cannot be replayed, so only a node that is believed may give one.
        let answered =
            !run.trace.iterations.is_empty() || (run.source.trusted && run.work != Work::Challenge);
        if run.pool && !(answered && run.may_end(reason, &node.offer.limits, now)) {
            return self.end(id, RunEnd::Failed(RunFault::EndedEarly), now);
        }
        run.note_end(reason, now);
        self.end(id, RunEnd::Done(reason, best), now);
    }

    /// Frees a run's slot at once: no word from its node is waited for.
    pub fn end(&mut self, id: RunId, end: RunEnd, now: Time) {
        if matches!(end, RunEnd::Failed(_)) && self.run(id).is_some() {
            self.stop_sending_ahead(id.node, now);
        }
        let Some(node) = self.nodes.get_mut(&id.node) else { return };
        let run = node.runs.remove(&id.job).or_else(|| node.take_waiting(id.job, now));
        let Some(mut run) = run else { return };
        if matches!(end, RunEnd::Done(..)) && run.priority.is_background() {
            node.pace.note_search(now.since(run.started));
        }
        node.engine_mut(&run.build).into_iter().for_each(|engine| engine.measure(&run));
        let incidents =
            judge_health(node, self.health.entry(id.node).or_default(), &run, &end, now);

        let events = &mut self.events;
        events.extend(run.meter(now).map(FleetEvent::TimeSpent));
        events.push_back(FleetEvent::MayHaveRoom(id.node));
        if !matches!(end, RunEnd::Done(..)) {
            events.push_back(FleetEvent::Send(id.node, HubMessage::Cancel { job: id.job }));
        }
        let (owner, elapsed) = (node.entry.operator, now.since(run.started));
        let ended = EndedRun { run, end, elapsed, owner };
        events.push_back(FleetEvent::RunEnded(Box::new(ended)));
        events.extend(incidents.into_iter().map(|it| FleetEvent::Incident(id.node, it)));
        while let Some(next) = node.next_to_begin().and_then(|job| node.take_waiting(job, now)) {
            give_slot(node, next, events);
        }
        self.index.update(node);
    }

    /// Takes back all that waits at a node, and sends no more until it has finished a search.
    fn stop_sending_ahead(&mut self, id: NodeId, now: Time) {
        self.edit(id, |node| node.pace.reset());
        self.recall(id, |_| true, now);
    }

    /// Ends those of a node's runs that `wanted` picks.
    pub fn end_all(&mut self, id: NodeId, wanted: fn(&Run) -> bool, end: &RunEnd, now: Time) {
        self.recall(id, wanted, now);
        let runs = self.node(id).into_iter().flat_map(|node| node.runs.values());
        for run in runs.filter(|run| wanted(run)).map(|run| run.id).collect::<Vec<_>>() {
            self.end(run, end.clone(), now);
        }
    }

    /// Ends the runs that have fallen silent, outrun their time or waited too long for a slot.
    pub fn end_late_runs(&mut self, now: Time) {
        for id in self.with_work_ahead() {
            if self.node(id).is_some_and(|node| node.has_stale_work_ahead(now)) {
                self.stop_sending_ahead(id, now);
            }
        }
        for id in self.runs_where(|_, run| run.has_stalled(now)) {
            self.end(id, RunEnd::Failed(RunFault::Stalled), now);
        }
        for id in self.runs_where(|node, run| run.is_overdue(&node.offer.limits, now)) {
            let has_lines = |run: &Run| run.search().is_some() && !run.trace.iterations.is_empty();
            let usable = self.run(id).is_some_and(has_lines);
            let end = if usable { RunEnd::Overdue } else { RunEnd::Failed(RunFault::Stalled) };
            self.end(id, end, now);
        }
    }

    /// Reports the time that every run has taken since it was last reported.
    pub fn meter(&mut self, now: Time) {
        let runs = self.nodes.values_mut().flat_map(|node| node.runs.values_mut());
        self.events.extend(runs.filter_map(|run| run.meter(now)).map(FleetEvent::TimeSpent));
    }

    fn run_mut(&mut self, id: RunId) -> Option<&mut Run> {
        self.nodes.get_mut(&id.node)?.runs.get_mut(&id.job)
    }

    /// Changes a node, and its place in the index with it.
    fn edit<T>(&mut self, id: NodeId, change: impl FnOnce(&mut ConnectedNode) -> T) -> Option<T> {
        let node = self.nodes.get_mut(&id)?;
        let result = change(node);
        self.index.update(node);
        Some(result)
    }
}

fn give_slot(node: &mut ConnectedNode, run: Run, events: &mut VecDeque<FleetEvent>) {
    events.extend(run.needs_witness().then_some(FleetEvent::WitnessNeeded(run.id)));
    node.runs.insert(run.id.job, run);
}

/// Counts the end of a run for or against its node.
fn judge_health(
    node: &mut ConnectedNode,
    health: &mut Health,
    run: &Run,
    end: &RunEnd,
    now: Time,
) -> Vec<Incident> {
    match (end, &run.work) {
        (RunEnd::Done(..), _) | (RunEnd::Enough, Work::Replay(..)) if run.pool => {
            health.succeeded()
        }
        (RunEnd::Failed(RunFault::LinkLost | RunFault::Retracted), _) => {}
        (RunEnd::Failed(RunFault::HandedBack), _) if node.pool_slots() == 0 => {}
        (RunEnd::Failed(fault), _) => {
            let mut incidents = vec![Incident::RunFailed(fault.clone())];
            if run.pool {
                // The next search then prefers another node.
                node.engine_mut(&run.build).into_iter().for_each(|engine| engine.nps /= 2);
                incidents
                    .extend(health.failed(fault, now).then(|| Incident::Paused(fault.clone())));
            }
            return incidents;
        }
        _ => {}
    }
    Vec::new()
}

/// What a node is told when its token connects again.
pub fn link_replaced() -> LinkError {
    LinkError::new(LinkErrorCode::Replaced, "another node connected with this token")
}
