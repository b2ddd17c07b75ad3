//! Every search from its submission to its one end, across any number of runs.

use std::{collections::VecDeque, time::Duration};

use outpost_protocol::client::{BestMove, EndReason, Verification};
use rustc_hash::FxHashMap;

use super::{
    context::SchedulerContext,
    deferred::Deferred,
    event::SchedulerEvent,
    failover::Failover,
    lines::SourcedLines,
    queues::Queues,
    search::{ActiveSearch, SearchStage},
    unchecked::UncheckedAnswers,
};
use crate::{
    fleet::{Assignment, EndedRun, Payer, RunEnd, RunId},
    model::{
        HubId, NodeId, Observation, Priority, Provenance, ResultKey, RunFault, SearchEvent,
        SearchKey, SearchOutcome, SearchRefusal, SearchRequest, Time,
    },
    peers::{ForwardedSearch, Handover, Route},
    trust::{Claim, SecondOpinion},
};

/// How long a search waits for the nodes of a lost hub to link to another.
const NODES_RELINK_WITHIN: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct ActiveSearches {
    active: FxHashMap<SearchKey, ActiveSearch>,
    unplaced: VecDeque<SearchKey>,
    pub queues: Queues,
    pub deferred: Deferred,
    pub unchecked: UncheckedAnswers,
    failover: Failover,
    pub events: VecDeque<SchedulerEvent>,
}

impl ActiveSearches {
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

    /// Refuses a search, answers it from the cache, or leaves it to be placed. The store is asked
    /// meanwhile, and only a background search waits for it.
    pub fn submit(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, asked: Handover) {
        let mut search = match cx.supply().engine_for(&asked.request) {
            Ok(engine) => ActiveSearch::new(key, asked, engine, cx.now),
            Err(refusal) => return self.tell(key, SearchEvent::Ended(Err(refusal))),
        };
        if !search.question.game.has_legal_move() {
            return self.announce_end(search, EndReason::Completed, None);
        }
        let keys = result_keys(cx, &search);
        if let Some(lines) = kept_answer(cx, &search, &keys) {
            return self.answer_from_cache(search, lines);
        }
        if let Some(refusal) = self.failover.standing_refusal(&search, cx.now) {
            return self.tell(key, SearchEvent::Ended(Err(refusal)));
        }
        let asks_store = cx.results.has_store() && !keys.is_empty();
        self.events.extend(asks_store.then_some(SchedulerEvent::LookUp(key, keys)));
        let waits = asks_store && search.request.priority.is_background();
        search.stage = SearchStage::Deferred;
        self.active.insert(key, search);
        if waits { self.deferred.await_store(key, cx.now) } else { self.follow_or_place(key) }
    }

    /// Ends a search that the cache can answer by now, wherever it is.
    pub fn try_cache(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        let Some(search) = self.get(key) else { return };
        if let Some(lines) = kept_answer(cx, search, &result_keys(cx, search))
            && let Some(search) = self.remove(cx, key, RunEnd::Interrupted)
        {
            self.answer_from_cache(search, lines);
        }
    }

    fn answer_from_cache(&mut self, mut search: ActiveSearch, lines: SourcedLines) {
        self.observe(Observation::CacheHit);
        self.tell(search.key, SearchEvent::Lines(lines.iteration.clone()));
        search.lines.replace(lines);
        search.runs = 0;
        self.announce_end(search, EndReason::Completed, None);
    }

    /// Has a volunteer's kept answer confirmed in place of a new run. False if there is none.
    pub fn ask_second_opinion(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) -> bool {
        let Some(search) = self.active.get_mut(&key) else { return false };
        let (keys, request) = (result_keys(cx, search), &search.request);
        let result = cx.results.unchecked_answer(&keys, request.bounds);
        let Some(result) = result.filter(|it| cx.trust.believes(&it.provenance)) else {
            return false;
        };
        let claim = Claim::of_kept(&result, search.question.clone(), request.bounds, search.human);
        let payer =
            Payer { search: key, caller: request.caller.clone(), priority: request.priority };
        let (producer, reason) = (claim.node, EndReason::Completed);
        (search.stage, search.runs) = (SearchStage::Verifying { producer, run: None, reason }, 1);
        if let Some(iteration) = result.iterations.last().cloned() {
            search
                .lines
                .replace(SourcedLines { iteration, provenance: Some(result.provenance.clone()) });
            self.tell_lines(key);
        }
        let wanted = Box::new(SecondOpinion { payer, claim, result });
        self.events.push_back(SchedulerEvent::SecondOpinionWanted(wanted));
        true
    }

    /// Moves on a search that was deferred.
    pub fn follow_or_place(&mut self, key: SearchKey) {
        let search = self.active.get(&key).filter(|it| matches!(it.stage, SearchStage::Deferred));
        if search.is_some_and(|search| !self.deferred.follow(search, |it| self.active.get(&it))) {
            self.active.entry(key).and_modify(|search| search.stage = SearchStage::Unplaced);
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
            Some(place) if search.runs == 0 || search.request.priority.is_background() => {
                self.tell(key, SearchEvent::Queued(place as u32))
            }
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
        (search.stage, search.announced_source) = (SearchStage::Forwarded, None);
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

    /// Passes on an iteration, or repeats an earlier run's while that is deeper.
    pub fn show(&mut self, key: SearchKey, lines: SourcedLines, now: Time) {
        let Some(search) = self.active.get_mut(&key) else { return };
        let first_after = search.lines.is_empty().then(|| now.since(search.submitted));
        // A job needs only to hear that its search has begun, and another hub that it goes on.
        let is_awaited = search.request.priority < Priority::Job || key.peer().is_some();
        search.lines.add(lines);
        first_after.into_iter().for_each(|time| self.observe(Observation::FirstLine(time)));
        if is_awaited || first_after.is_some() {
            self.tell_lines(key);
        }
    }

    fn tell_lines(&mut self, key: SearchKey) {
        let Some(search) = self.active.get_mut(&key) else { return };
        let Some(SourcedLines { iteration, provenance }) = search.lines.shown() else { return };
        let source = provenance.as_ref().filter(|_| search.lines.shows_best());
        if key.peer().is_some() && source != search.announced_source.as_ref() {
            search.announced_source = source.cloned();
            self.events.push_back(SchedulerEvent::SourceChanged(key, source.cloned()));
        }
        self.events.push_back(SchedulerEvent::News(key, SearchEvent::Lines(iteration.clone())));
    }

    pub fn on_run_ended(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        ended: &EndedRun,
    ) {
        let run = &ended.run;
        let is_its = |it: &&mut ActiveSearch| matches!(it.stage, SearchStage::Running { run: id, .. } if id == run.id);
        let Some(search) = self.active.get_mut(&key).filter(is_its) else { return };
        (search.stage, search.waiting_since) = (SearchStage::Unplaced, cx.now);
        search.spent += ended.elapsed;
        let stopped_for = run.stopping.map(|(_, reason)| reason);
        if stopped_for.is_none() {
            let node = cx.fleet.node(run.id.node);
            search.limit = node.map(|node| ended.limit_met(&node.offer.limits));
        }
        let (reason, chosen) = match (&ended.end, stopped_for) {
            (RunEnd::Done(reason, best), _) => {
                let asked = search.request.bounds;
                let by_hub =
                    asked.is_endless() || (asked.depth.is_none() && run.is_at_last_depth());
                // An exact search's move is the head of its last line, which a replay compares.
                let may_choose = run.trace.iterations.is_empty()
                    || search.request.strength.is_some()
                    || (run.tuning.is_some() && search.lines.ends_with_latest());
                let reason = stopped_for.unwrap_or(if by_hub { EndReason::Limit } else { *reason });
                (reason, best.filter(|_| may_choose))
            }
            (RunEnd::Overdue, _) => (EndReason::Limit, None),
            (_, Some(reason)) => {
                if !ended.is_believed() {
                    search.lines.withdraw(run.id.node);
                }
                (reason, None)
            }
            (RunEnd::Failed(fault), None) => return self.fail(cx, key, run.id.node, fault),
            (RunEnd::Interrupted | RunEnd::Enough, None) => return self.restart(key),
        };
        if ended.awaits_witness() {
            search.stage = SearchStage::verifying(run.id, reason);
        } else {
            self.end_now(cx, key, reason, chosen);
        }
    }

    /// Ends a search with the result that a witness has confirmed, or runs it again.
    pub fn on_verified(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        checked: Option<RunId>,
        confirmed: Option<SourcedLines>,
    ) {
        let Some(search) = self.active.get_mut(&key) else { return };
        let SearchStage::Verifying { producer, run, reason } = search.stage else { return };
        match confirmed {
            _ if run != checked => {}
            Some(lines) => {
                let iteration = lines.iteration.clone();
                search.lines.replace(lines);
                self.tell(key, SearchEvent::Lines(iteration));
                self.end_now(cx, key, reason, None);
            }
            None if reason == EndReason::Stopped => self.end_now(cx, key, reason, None),
            None => {
                (search.stage, search.spent) = (SearchStage::Unplaced, Duration::ZERO);
                search.waiting_since = cx.now;
                self.events
                    .extend(run.is_none().then_some(SchedulerEvent::SecondOpinionUnwanted(key)));
                self.fail(cx, key, producer, &RunFault::Unconfirmed);
            }
        }
    }

    /// Takes back the lines that rest on a node, and runs again what waited for its witness.
    pub fn on_retracted(&mut self, cx: &mut SchedulerContext<'_>, node: NodeId) {
        let mut unconfirmed = Vec::new();
        for search in self.active.values_mut() {
            if search.lines.withdraw(node) {
                self.events.push_back(SchedulerEvent::LinesDiscredited(search.key));
            }
            if let SearchStage::Verifying { producer, run, .. } = search.stage
                && producer == node
            {
                unconfirmed.push((run, search.key));
            }
        }
        unconfirmed.sort_unstable();
        unconfirmed.into_iter().for_each(|(run, key)| self.on_verified(cx, key, run, None));
    }

    /// Gives a search that `node` has failed another run, if it deserves one.
    fn fail(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        node: NodeId,
        fault: &RunFault,
    ) {
        let Some(search) = self.active.get_mut(&key) else { return };
        if fault.discredits_lines() {
            search.lines.clear();
            self.events.push_back(SchedulerEvent::LinesDiscredited(key));
        }
        if let Err(refusal) = self.failover.count(search, node, fault, cx.now) {
            return self.refuse(cx, key, refusal);
        }
        self.observe(Observation::Failover);
        self.restart(key);
    }

    /// Takes in news of a search that was forwarded.
    pub fn on_news(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        mut news: SearchEvent,
    ) {
        let Some(search) = self.active.get_mut(&key) else { return };
        let refusal = match &news {
            SearchEvent::Queued(_) => return self.tell(key, news),
            SearchEvent::Lines(iteration) => {
                let provenance = search.announced_source.clone();
                search.lines.replace(SourcedLines { iteration: iteration.clone(), provenance });
                search.runs = search.runs.max(1);
                return self.tell(key, news);
            }
            SearchEvent::Ended(Err(refusal)) => {
                Some(refusal.clone()).filter(|it| it.is_local(search.request.priority))
            }
            // A hub of release 0.1 knows of neither `verify` nor `build`.
            SearchEvent::Ended(Ok(SearchOutcome { best, provenance, cost_ms, .. })) => {
                search.cost_ms += cost_ms;
                let (request, provenance) = (&search.request, provenance.as_ref());
                let is_checked = !request.verify || provenance.is_some_and(Provenance::is_verified);
                let is_of_build = provenance
                    .map_or(request.build.is_none(), |it| request.takes_build(&it.build.name));
                let falls_short = best.is_some() && !(is_checked && is_of_build);
                falls_short.then_some(SearchRefusal::KeepsFailing)
            }
        };
        let forwarded = cx.peers.end_forwarded(key);
        if refusal.is_some() {
            return self.take_back(cx, key, forwarded, refusal);
        }
        if let (SearchEvent::Ended(Ok(outcome)), Some(forwarded)) = (&mut news, forwarded) {
            outcome.cost_ms = search.cost_ms;
            if outcome.provenance.as_ref().is_some_and(|it| !it.is_verified()) {
                self.unchecked.remember(search, forwarded.hub);
            }
        }
        self.remove(cx, key, RunEnd::Enough);
        self.tell(key, news);
    }

    pub fn on_hub_silent(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        let forwarded = cx.peers.abort_forwarded(key);
        self.take_back(cx, key, forwarded, Some(SearchRefusal::KeepsFailing));
    }

    /// Drops a lost hub's searches, and brings back those that it was running for this one.
    pub fn on_hub_lost(&mut self, cx: &mut SchedulerContext<'_>, hub: HubId) {
        let shared =
            |&key: &SearchKey| key.peer() == Some(hub) || cx.peers.is_forwarded_to(key, hub);
        let mut keys: Vec<_> = self.active.keys().copied().filter(shared).collect();
        keys.sort_unstable();
        for key in keys {
            match key.peer() {
                Some(_) => self.end_now(cx, key, EndReason::Stopped, None),
                None => {
                    let forwarded = cx.peers.end_forwarded(key);
                    self.take_back(cx, key, forwarded, None);
                }
            }
        }
    }

    /// Finds another place for a search whose hub refused it, or else was lost.
    fn take_back(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        forwarded: Option<ForwardedSearch>,
        refusal: Option<SearchRefusal>,
    ) {
        let (Some(search), Some(forwarded)) = (self.active.get_mut(&key), forwarded) else {
            return;
        };
        (search.stage, search.waiting_since) = (SearchStage::Unplaced, cx.now);
        if !search.lines.is_empty() {
            search.spent += cx.now.since(forwarded.since);
        }
        match refusal {
            _ if forwarded.stopping => return self.end_now(cx, key, EndReason::Stopped, None),
            Some(refusal) => search.refused_by.push((forwarded.hub, refusal)),
            None => {
                search.awaits_nodes_until = cx.now + NODES_RELINK_WITHIN;
                self.observe(Observation::Failover);
            }
        }
        self.restart(key);
    }

    fn restart(&mut self, key: SearchKey) {
        self.active.entry(key).and_modify(|search| match search.request.priority.is_background() {
            true => search.lines.clear(),
            false => search.lines.begin_new_run(),
        });
        self.tell_lines(key);
        self.unplaced.push_back(key);
    }

    /// Ends a search early. The hub already holds its last iteration, so the node is asked only
    /// when there is none that could stand, or the move is the engine's to choose. Where others
    /// wait for the slot, a private engine is not waited for.
    pub fn stop(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, reason: EndReason) {
        let Some(search) = self.active.get_mut(&key) else { return };
        let ActiveSearch { request, lines, .. } = &*search;
        let stands = |lines: &SourcedLines| {
            lines.provenance.is_some() && (!request.verify || lines.is_verified())
        };
        let can_end = request.strength.is_none() && lines.best().is_some_and(stands);
        let engine_chooses = |run| {
            reason == EndReason::Stopped && cx.fleet.run(run).is_some_and(|it| it.tuning.is_some())
        };
        match search.stage {
            SearchStage::Forwarded if !can_end => cx.peers.stop_forwarded(key),
            SearchStage::Running { run, .. } if cx.fleet.run(run).is_none() => {
                self.end_now(cx, key, reason, None)
            }
            SearchStage::Running { run, .. }
                if !can_end
                    && request.verify
                    && lines.latest().is_some_and(|it| !it.is_verified()) =>
            {
                search.stage = SearchStage::verifying(run, reason);
                cx.fleet.end(run, RunEnd::Enough, cx.now);
            }
            SearchStage::Running { run, .. } if !can_end || engine_chooses(run) => {
                cx.fleet.stop(run, reason, cx.now)
            }
            SearchStage::Verifying { producer, run, .. } => {
                search.stage = SearchStage::Verifying { producer, run, reason }
            }
            _ => self.end_now(cx, key, reason, None),
        }
    }

    /// Ends a search with `chosen`, or else with the head of its best lines.
    pub fn end_now(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        reason: EndReason,
        chosen: Option<BestMove>,
    ) {
        if let Some(search) = self.remove(cx, key, RunEnd::Enough) {
            self.announce_end(search, reason, chosen);
        }
    }

    pub fn refuse(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, why: SearchRefusal) {
        if self.remove(cx, key, RunEnd::Enough).is_some() {
            self.tell(key, SearchEvent::Ended(Err(why)));
        }
    }

    /// Takes a search out of every queue, and ends its run with `end`.
    fn remove(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        end: RunEnd,
    ) -> Option<ActiveSearch> {
        let mut search = self.active.remove(&key)?;
        self.deferred.on_search_removed(&search);
        match search.stage {
            SearchStage::Running { run, .. } => {
                search.cost_ms += cx.fleet.run(run).map_or(0, |run| run.unmetered_ms(cx.now));
                cx.fleet.end(run, end, cx.now);
            }
            SearchStage::Verifying { run: None, .. } => {
                self.events.push_back(SchedulerEvent::SecondOpinionUnwanted(key));
            }
            SearchStage::Forwarded => _ = cx.peers.abort_forwarded(key),
            _ => self.queues.remove(&mut search),
        }
        Some(search)
    }

    fn announce_end(&mut self, search: ActiveSearch, reason: EndReason, chosen: Option<BestMove>) {
        let lines =
            search.lines.best().filter(|lines| !search.request.verify || lines.is_verified());
        if let Some(lines) = lines.filter(|_| !search.lines.shows_best()) {
            self.tell(search.key, SearchEvent::Lines(lines.iteration.clone()));
        }
        let outcome = SearchOutcome {
            best: chosen.or_else(|| lines?.iteration.best()),
            cached: search.runs == 0 && lines.is_some(),
            last: lines.map(|lines| lines.iteration.clone()),
            provenance: lines.and_then(|lines| lines.provenance.clone()),
            reason,
            limit: search.limit.filter(|_| reason == EndReason::Limit),
            cost_ms: search.cost_ms,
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

/// Where its answer could be kept. A weakened search has none, nor has one with no limit to cover.
fn result_keys(cx: &SchedulerContext<'_>, search: &ActiveSearch) -> Vec<ResultKey> {
    let request = &search.request;
    let is_limited = request.bounds.depth.is_some() || request.bounds.nodes.is_some();
    if request.strength.is_some() || !is_limited {
        return Vec::new();
    }
    cx.supply().result_keys(request, &search.question)
}

fn kept_answer(
    cx: &mut SchedulerContext<'_>,
    search: &ActiveSearch,
    keys: &[ResultKey],
) -> Option<SourcedLines> {
    let SearchRequest { verify, bounds, .. } = search.request;
    let wanted = if verify { Verification::Agreed } else { Verification::Unchecked };
    let answer = cx.results.answer(keys, bounds, wanted);
    let (iteration, provenance) =
        answer.or_else(|| verify.then(|| cx.results.replayed_answer(keys, bounds))?)?;
    Some(SourcedLines { iteration, provenance: Some(provenance) })
}
