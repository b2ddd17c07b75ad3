//! The connected nodes and the runs on them.
//!
//! The fleet starts what it is told to, and decides only when a run has ended and whether a node
//! is well. It knows nothing of what the runs are for.

mod health;
mod inspector;
mod node;
mod pool_index;
mod run;
#[cfg(test)]
mod tests;
mod view;

use std::collections::VecDeque;

use outpost_protocol::{
    EngineId,
    client::{BestMove, EndReason},
    link::{HubMessage, LinkError, LinkErrorCode, Offer, Status},
};
use rustc_hash::FxHashMap;

use self::{health::Health, pool_index::PoolIndex};
pub use self::{health::Pause, inspector::Inspector, view::NodeView};
pub(crate) use self::{
    node::{Admission, ConnectedNode, EngineAdmission, OfferedEngine},
    run::{Assignment, EndedRun, Run, RunEnd, RunId, TimeSpent, Work},
    view::NodeActivity,
};
use crate::model::{
    Directory, Incident, Iteration, Load, MAX_DEPTH, NodeEntry, NodeId, RunFault, Time,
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

    /// The nodes that could start a pool job on `engine` now, fastest first.
    pub fn free_for(&self, engine: &EngineId) -> impl Iterator<Item = &ConnectedNode> + use<'_> {
        self.index.fastest_first(engine).filter_map(|id| self.node(id))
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

    pub fn pause(&self, id: NodeId, now: Time) -> Option<&Pause> {
        self.health.get(&id)?.pause(now)
    }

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

    pub fn change_offer(&mut self, id: NodeId, offer: Offer) {
        let Some(withdrawn) = self.edit(id, |node| node.change_offer(offer)) else { return };
        let event = |engine: OfferedEngine| FleetEvent::EngineWithdrawn(id, engine.build.engine);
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

    pub fn admit(&mut self, id: NodeId, admission: Admission) {
        if self.edit(id, |node| node.admit(admission)) == Some(true) {
            self.offer_slots(id);
        }
    }

    /// Sets whether unfinished checks keep pool work from a node.
    pub fn hold(&mut self, id: NodeId, held: bool, now: Time) {
        self.edit(id, |node| node.held_since = held.then(|| node.held_since.unwrap_or(now)));
        self.offer_slots(id);
    }

    pub fn set_speed(&mut self, id: NodeId, engine: &EngineId, nps: u64) {
        self.edit(id, |node| node.engine_mut(engine).map(|engine| engine.nps = nps));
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
        let node = self.nodes.get_mut(&id)?;
        let engine = node.engine(&assignment.engine)?;
        let identity = engine.identity(assignment.pool);
        if assignment.tuning.is_none() && !identity.human {
            // Every exact search has a last depth, and it is one that a replay can reach.
            let checkable = if assignment.pool { engine.checkable_depth } else { MAX_DEPTH };
            let deepest = node.offer.limits.max_depth.min(checkable).min(MAX_DEPTH);
            assignment.bounds.depth.get_or_insert(deepest);
        }
        let run = RunId { node: id, job: node.next_job_id() };
        let job = Box::new(assignment.job(run.job));
        self.events.push_back(FleetEvent::Send(id, HubMessage::Start(job)));
        let started = Run::new(run, (&node.entry).into(), identity, assignment, now);
        self.events.extend(started.needs_witness().then_some(FleetEvent::WitnessNeeded(run)));
        node.runs.insert(run.job, started);
        self.index.update(node);
        Some(run)
    }

    /// Interrupts runs until an owner's search fits on a node. Gives the threads that it may have.
    pub fn make_room(&mut self, id: NodeId, engine: &EngineId, threads: u32, now: Time) -> u32 {
        while let Some(run) = self.node(id).and_then(|node| node.run_in_the_way(engine, threads)) {
            self.end(run.id, RunEnd::Interrupted, now);
        }
        self.node(id).map_or(1, |node| threads.min(node.free_cores()).max(1))
    }

    /// Asks a run for its best move, once.
    pub fn stop(&mut self, id: RunId, reason: EndReason, now: Time) {
        if let Some(run) = self.run_mut(id).filter(|run| run.stopping.is_none()) {
            run.stopping = Some((now, reason));
            self.events.push_back(FleetEvent::Send(id.node, HubMessage::Stop { job: id.job }));
        }
    }

    pub fn hear(&mut self, id: RunId, event: NodeEvent, now: Time) {
        match event {
            NodeEvent::Report(iteration) => {
                let Some(run) = self.run_mut(id) else { return };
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
        let Some(node) = self.nodes.get_mut(&id.node) else { return };
        let Some(mut run) = node.runs.remove(&id.job) else { return };
        node.engine_mut(&run.build.engine).into_iter().for_each(|engine| engine.measure(&run));
        let incidents =
            judge_health(node, self.health.entry(id.node).or_default(), &run, &end, now);
        self.index.update(node);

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
    }

    /// Ends those of a node's runs that `wanted` picks.
    pub fn end_all(&mut self, id: NodeId, wanted: fn(&Run) -> bool, end: &RunEnd, now: Time) {
        let runs = self.node(id).into_iter().flat_map(|node| node.runs.values());
        for run in runs.filter(|run| wanted(run)).map(|run| run.id).collect::<Vec<_>>() {
            self.end(run, end.clone(), now);
        }
    }

    /// Ends the runs that have fallen silent or outrun their time.
    pub fn end_late_runs(&mut self, now: Time) {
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
                node.engine_mut(&run.build.engine).into_iter().for_each(|engine| engine.nps /= 2);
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
