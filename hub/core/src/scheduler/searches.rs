//! Every search from its submission to its one end, across any number of runs.

use std::{collections::VecDeque, time::Duration};

use outpost_protocol::client::{BestMove, EndReason};
use rustc_hash::FxHashMap;

use super::{
    context::SchedulerContext,
    event::SchedulerEvent,
    failover::Failover,
    queues::Queues,
    search::{ActiveSearch, SearchStage},
};
use crate::{
    fleet::{Assignment, EndedRun, RunEnd},
    model::{
        HubId, Iteration, NodeId, Observation, SearchEvent, SearchKey, SearchOutcome,
        SearchRefusal, Time,
    },
    peers::{Handover, Route},
};

/// How long a search waits for the nodes of a lost hub to link to another.
const NODES_RELINK_WITHIN: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct Searches {
    active: FxHashMap<SearchKey, ActiveSearch>,
    unplaced: VecDeque<SearchKey>,
    pub queues: Queues,
    failover: Failover,
    pub events: VecDeque<SchedulerEvent>,
}

impl Searches {
    pub fn get(&self, key: SearchKey) -> Option<&ActiveSearch> {
        self.active.get(&key)
    }

    pub fn get_mut(&mut self, key: SearchKey) -> Option<&mut ActiveSearch> {
        self.active.get_mut(&key)
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &ActiveSearch> {
        self.active.values()
    }

    pub fn next_unplaced(&mut self) -> Option<SearchKey> {
        let is_unplaced = |it: &ActiveSearch| matches!(it.stage, SearchStage::Unplaced);
        std::iter::from_fn(|| self.unplaced.pop_front())
            .find(|key| self.active.get(key).is_some_and(is_unplaced))
    }

    /// Refuses a search, answers it from the cache, or leaves it to be placed.
    pub fn submit(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, asked: Handover) {
        let mut search = match cx.supply().engine_for(&asked.request) {
            Ok(engine) => ActiveSearch::new(key, asked, engine, cx.now),
            Err(refusal) => return self.tell(key, SearchEvent::Ended(Err(refusal))),
        };
        if !search.question.game.has_legal_move() {
            self.announce_end(search, EndReason::Completed, None);
        } else if let Some(iteration) = cached_answer(cx, &search) {
            self.observe(Observation::CacheHit);
            self.tell(key, SearchEvent::Lines(iteration.clone()));
            search.shown = Some(iteration);
            self.announce_end(search, EndReason::Completed, None);
        } else if self.failover.crashed_lately(&search, cx.now) {
            self.tell(key, SearchEvent::Ended(Err(SearchRefusal::CrashesEngines)));
        } else {
            self.active.insert(key, search);
            self.unplaced.push_back(key);
        }
    }

    pub fn enqueue(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        nodes: Vec<NodeId>,
        pool: bool,
    ) {
        let Some(search) = self.active.get_mut(&key) else { return };
        match self.queues.add(search, nodes, pool, cx.now) {
            Some(place) if search.runs == 0 => self.tell(key, SearchEvent::Queued(place as u32)),
            Some(_) => {}
            None => self.refuse(cx, key, SearchRefusal::QueueFull),
        }
    }

    /// Takes a search out of the queues, since it is its turn at `node` or else in the pool.
    pub fn take_turn(&mut self, key: SearchKey, node: Option<NodeId>, now: Time) {
        if let Some(search) = self.active.get_mut(&key) {
            self.queues.remove(search);
            self.queues.served(node, &search.request, now);
        }
    }

    pub fn start(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        (node, assignment): (NodeId, Assignment),
        slice: Duration,
    ) {
        let Some(search) = self.active.get_mut(&key) else { return };
        let Some(run) = cx.fleet.start(node, assignment, cx.now) else { return };
        search.stage = SearchStage::Running { run, slice };
        search.runs += 1;
        if search.runs == 1 {
            let waited = cx.now.since(search.submitted);
            self.observe(Observation::Waited(waited));
        }
    }

    pub fn forward(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, route: Route) {
        let Some(search) = self.active.get_mut(&key) else { return };
        self.queues.remove(search);
        if route.node.is_none() {
            self.queues.served(None, &search.request, cx.now);
        }
        search.stage = SearchStage::Forwarded;
        cx.peers.forward(key, route, search.handover(), cx.now);
        self.observe(Observation::Forwarded);
    }

    /// Has the waiting searches that `affected` picks look for a node afresh, oldest first.
    pub fn reroute(&mut self, affected: impl Fn(&ActiveSearch) -> bool) {
        let picked = self.active.values_mut().filter(|it| it.is_waiting() && affected(it));
        let mut picked: Vec<_> = picked.collect();
        picked.sort_unstable_by_key(|search| (search.submitted, search.key));
        for search in picked {
            self.queues.remove(search);
            self.unplaced.push_back(search.key);
        }
    }

    /// Passes on an iteration. After a restart the last one is repeated until the new run
    /// catches up, so that the client never sees depth fall.
    pub fn show(&mut self, key: SearchKey, iteration: Iteration, now: Time) {
        let Some(search) = self.active.get_mut(&key) else { return };
        let first_after = search.shown.is_none().then(|| now.since(search.submitted));
        let deeper = search.shown.take().filter(|shown| shown.depth() > iteration.depth());
        let deepest = search.shown.insert(deeper.unwrap_or(iteration)).clone();
        first_after.into_iter().for_each(|time| self.observe(Observation::FirstLine(time)));
        self.tell(key, SearchEvent::Lines(deepest));
    }

    pub fn on_run_ended(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        ended: &EndedRun,
    ) {
        let (Some(search), run) = (self.active.get_mut(&key), &ended.run) else { return };
        (search.stage, search.waiting_since) = (SearchStage::Unplaced, cx.now);
        search.spent += ended.elapsed;
        let stopped_for = run.stopping.map(|(_, reason)| reason);
        match (&ended.end, stopped_for) {
            (RunEnd::Done(reason, best), _) => {
                let asked = search.request.bounds;
                let by_hub =
                    asked.is_endless() || (asked.depth.is_none() && run.is_at_last_depth());
                let reason = stopped_for.unwrap_or(if by_hub { EndReason::Limit } else { *reason });
                let needs_choice =
                    search.request.strength.is_some() || run.trace.iterations.is_empty();
                self.conclude(cx, key, reason, best.filter(|_| needs_choice));
            }
            (RunEnd::Overdue, _) => self.conclude(cx, key, EndReason::Limit, None),
            (_, Some(reason)) => self.conclude(cx, key, reason, None),
            (RunEnd::Failed(fault), None) => {
                if fault.discredits_lines() {
                    search.shown = None;
                    self.events.push_back(SchedulerEvent::LinesDiscredited(key));
                }
                if let Err(refusal) = self.failover.count(search, run.id.node, fault, cx.now) {
                    return self.refuse(cx, key, refusal);
                }
                self.observe(Observation::Failover);
                self.restart(key);
            }
            (RunEnd::Interrupted | RunEnd::Enough, None) => self.restart(key),
        }
    }

    /// Takes in news of a search that was forwarded.
    pub fn on_news(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, news: SearchEvent) {
        let Some(search) = self.active.get_mut(&key) else { return };
        match &news {
            SearchEvent::Queued(_) => {}
            SearchEvent::Lines(iteration) => {
                (search.shown, search.runs) = (Some(iteration.clone()), search.runs.max(1));
            }
            SearchEvent::Ended(Err(refusal)) if refusal.is_local() => {
                return self.take_back(cx, key, Some(refusal.clone()));
            }
            SearchEvent::Ended(_) => {
                cx.peers.end_forwarded(key);
                self.active.remove(&key);
            }
        }
        self.tell(key, news);
    }

    /// Drops a lost hub's searches, and brings back those that it was running for this one.
    pub fn on_hub_lost(&mut self, cx: &mut SchedulerContext<'_>, hub: HubId) {
        let shared =
            |&key: &SearchKey| key.peer() == Some(hub) || cx.peers.is_forwarded_to(key, hub);
        let mut keys: Vec<_> = self.active.keys().copied().filter(shared).collect();
        keys.sort_unstable();
        for key in keys {
            match key.peer() {
                Some(_) => self.conclude(cx, key, EndReason::Stopped, None),
                None => self.take_back(cx, key, None),
            }
        }
    }

    /// Finds another place for a search whose hub refused it, or else was lost.
    fn take_back(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        refusal: Option<SearchRefusal>,
    ) {
        let Some(forwarded) = cx.peers.end_forwarded(key) else { return };
        let Some(search) = self.active.get_mut(&key) else { return };
        (search.stage, search.waiting_since) = (SearchStage::Unplaced, cx.now);
        if search.shown.is_some() {
            search.spent += cx.now.since(forwarded.since);
        }
        match refusal {
            _ if forwarded.stopping => return self.conclude(cx, key, EndReason::Stopped, None),
            Some(refusal) => search.refused_by.push((forwarded.hub, refusal)),
            None => {
                search.awaits_nodes_until = cx.now + NODES_RELINK_WITHIN;
                self.observe(Observation::Failover);
            }
        }
        self.restart(key);
    }

    fn restart(&mut self, key: SearchKey) {
        if let Some(shown) = self.get(key).and_then(|search| search.shown.clone()) {
            self.tell(key, SearchEvent::Lines(shown));
        }
        self.unplaced.push_back(key);
    }

    /// Ends a search early. The hub already holds its last iteration, so the node is asked only
    /// when there is none yet or the engine plays something else on purpose.
    pub fn stop(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, reason: EndReason) {
        let Some(search) = self.get(key) else { return };
        let must_ask = search.shown.is_none() || search.request.strength.is_some();
        match search.stage {
            SearchStage::Forwarded if must_ask => cx.peers.stop_forwarded(key),
            SearchStage::Running { run, .. } if must_ask => cx.fleet.stop(run, reason, cx.now),
            _ => self.conclude(cx, key, reason, None),
        }
    }

    /// Ends a search now, with `chosen` or else the head of its last iteration.
    pub fn conclude(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        reason: EndReason,
        chosen: Option<BestMove>,
    ) {
        if let Some(search) = self.remove(cx, key) {
            self.announce_end(search, reason, chosen);
        }
    }

    pub fn refuse(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, why: SearchRefusal) {
        if self.remove(cx, key).is_some() {
            self.tell(key, SearchEvent::Ended(Err(why)));
        }
    }

    /// Takes a search out of every queue and slot.
    fn remove(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) -> Option<ActiveSearch> {
        let mut search = self.active.remove(&key)?;
        match search.stage {
            SearchStage::Running { run, .. } => cx.fleet.end(run, RunEnd::Enough, cx.now),
            SearchStage::Forwarded => cx.peers.abort_forwarded(key),
            SearchStage::Waiting { .. } | SearchStage::Unplaced => self.queues.remove(&mut search),
        }
        Some(search)
    }

    fn announce_end(&mut self, search: ActiveSearch, reason: EndReason, chosen: Option<BestMove>) {
        let outcome = SearchOutcome {
            best: chosen.or_else(|| search.shown.as_ref()?.best()),
            cached: search.runs == 0 && search.shown.is_some(),
            last: search.shown,
            reason,
            budget: None,
        };
        self.events.push_back(SchedulerEvent::Finished(search.key, search.request.caller, outcome));
    }

    fn tell(&mut self, key: SearchKey, news: SearchEvent) {
        self.events.push_back(SchedulerEvent::News(key, news));
    }

    fn observe(&mut self, observation: Observation) {
        self.events.push_back(SchedulerEvent::Observed(observation));
    }
}

/// What the cache holds for any build that the search might run on.
fn cached_answer(cx: &mut SchedulerContext<'_>, search: &ActiveSearch) -> Option<Iteration> {
    let request = &search.request;
    if request.strength.is_some() {
        return None;
    }
    let mut builds: Vec<_> = cx.supply().choices_for(request).map(|it| it.build).collect();
    builds.dedup();
    let builds: Vec<_> = builds.into_iter().cloned().collect();
    let answer =
        |build| cx.results.answer(&search.question, build, request.caller.token, request.bounds);
    builds.iter().find_map(answer)
}
