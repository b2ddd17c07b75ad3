//! Which search runs where, and when it must give way.
//!
//! `placement` and `slots` decide, `searches` keeps each search's state, and this file carries the
//! decisions out.

mod affinity;
mod context;
mod deferred;
mod event;
mod failover;
mod fair_queue;
mod lines;
mod menu;
mod placement;
mod queues;
mod search;
mod searches;
mod slots;
mod supply;
#[cfg(test)]
mod tests;
mod tuning;
mod unchecked;
mod view;

use std::{collections::VecDeque, time::Duration};

use outpost_protocol::client::{EndReason, LimitKind};

use self::{
    affinity::Affinity,
    lines::SourcedLines,
    placement::{Destination, Placer},
    search::{ActiveSearch, LONGEST_SLICE, SearchStage},
    searches::ActiveSearches,
    slots::{Contenders, NextWork, slice_among},
};
pub(crate) use self::{context::SchedulerContext, event::SchedulerEvent, supply::Supply};
pub use self::{menu::Availability, tuning::DEFAULT_HASH_MB, view::SearchView};
use crate::{
    fleet::{ConnectedNode, EndedRun, OfferedEngine, Run, RunEnd, RunId, TimeSpent, Work},
    model::{
        HubId, Iteration, NodeId, Priority, PriorityCounts, Provenance, SearchEvent, SearchKey,
        SearchRefusal, Time,
    },
    peers::{Handover, Route},
};

/// Of an interactive search. Any other waits for as long as it takes.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub(crate) struct Scheduler {
    searches: ActiveSearches,
    affinity: Affinity,
    /// The nodes that may have a slot for something that waits.
    to_fill: VecDeque<NodeId>,
}

/// What other components may ask.
impl Scheduler {
    pub fn len(&self) -> usize {
        self.searches.all().len()
    }

    pub fn views(&self) -> impl Iterator<Item = SearchView> {
        self.searches.all().filter_map(SearchView::of)
    }

    pub fn waiting(&self) -> usize {
        self.searches.all().filter(|search| search.is_waiting()).count()
    }

    pub fn waiting_for_pool(&self) -> PriorityCounts {
        self.searches.queues.pool().waiting()
    }
}

/// What it reacts to.
impl Scheduler {
    pub fn next_event(&mut self) -> Option<SchedulerEvent> {
        self.searches.events.pop_front()
    }

    pub fn submit(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, asked: Handover) {
        self.searches.submit(cx, key, asked);
    }

    pub fn stop(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        self.searches.stop(cx, key, EndReason::Stopped);
    }

    pub fn abort(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        self.searches.end_now(cx, key, EndReason::Stopped, None);
    }

    pub fn end_by_administrator(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        self.searches.refuse(cx, key, SearchRefusal::EndedByAdministrator);
    }

    pub fn on_report(&mut self, run: &Run, iteration: Iteration, now: Time) {
        if let Some(key) = run.search() {
            self.searches.show(
                key,
                SourcedLines { iteration, provenance: Some(run.provenance()) },
                now,
            );
        }
    }

    /// The cache now has all that the store had for a search.
    pub fn on_store_answered(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        found: bool,
    ) {
        self.searches.deferred.on_store_answered(key);
        if found {
            self.searches.try_cache(cx, key);
        }
    }

    pub fn end_late_look_ups(&mut self, now: Time) {
        self.searches.deferred.end_late_look_ups(now);
    }

    pub fn on_verified(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        run: Option<RunId>,
        confirmed: Option<(Iteration, Provenance)>,
    ) {
        let lines =
            confirmed.map(|(iteration, it)| SourcedLines { iteration, provenance: Some(it) });
        self.searches.on_verified(cx, key, run, lines);
    }

    pub fn on_retracted(&mut self, cx: &mut SchedulerContext<'_>, node: NodeId) {
        self.searches.on_retracted(cx, node);
    }

    pub fn on_run_ended(&mut self, cx: &mut SchedulerContext<'_>, ended: &EndedRun) {
        ended.run.search().into_iter().for_each(|key| self.searches.on_run_ended(cx, key, ended));
    }

    pub fn on_time_spent(&mut self, spent: &TimeSpent) {
        if let Some(search) = spent.work.payer().and_then(|(key, _)| self.searches.get_mut(key)) {
            search.cost_ms += spent.thread_ms();
        }
    }

    pub fn on_room_at_node(&mut self, node: NodeId) {
        self.to_fill.push_back(node);
    }

    /// A node has come or changed, here or at another hub.
    pub fn on_node_changed(&mut self, node: NodeId) {
        self.searches.reroute(|search| search.request.caller.nodes.contains(&node));
    }

    pub fn on_node_left(&mut self, node: NodeId) {
        self.affinity.remove_node(node);
        if self.searches.queues.remove_node(node) {
            self.on_node_changed(node);
        }
    }

    pub fn on_twins_changed(&mut self) {
        self.searches.reroute(|search| search.request.caller.pool);
    }

    pub fn on_news(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey, news: SearchEvent) {
        self.searches.on_news(cx, key, news);
    }

    pub fn on_lines_retracted(&mut self, key: SearchKey) {
        self.searches.get_mut(key).into_iter().for_each(|search| search.lines.clear());
    }

    pub fn on_source_announced(&mut self, key: SearchKey, source: Option<Provenance>) {
        if let Some(search) = self.searches.get_mut(key) {
            search.announced_source = source;
        }
    }

    pub fn on_hub_silent(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        self.searches.on_hub_silent(cx, key);
    }

    pub fn on_hub_lost(&mut self, cx: &mut SchedulerContext<'_>, hub: HubId) {
        self.searches.on_hub_lost(cx, hub);
    }

    /// Moves searches out of the pool's queue while `hub` has room for them.
    pub fn on_room_at_hub(&mut self, cx: &mut SchedulerContext<'_>, hub: HubId) {
        while let Some((key, route)) = self.next_for_hub(cx.supply(), hub) {
            self.searches.forward(cx, key, route);
        }
    }
}

/// Giving out slots.
impl Scheduler {
    /// Fills one slot or places one search; false if there is nothing to do. Free slots go to
    /// those already waiting before anyone new is placed.
    pub fn advance(&mut self, cx: &mut SchedulerContext<'_>) -> bool {
        if let Some(&node) = self.to_fill.front() {
            self.fill_slot(cx, node);
        } else if let Some(key) = self.searches.deferred.next_ready() {
            self.searches.try_cache(cx, key);
            self.searches.follow_or_place(key);
        } else if let Some(key) = self.searches.next_unplaced() {
            self.place(cx, key);
        } else {
            return false;
        }
        true
    }

    fn contenders<'a>(&'a self, supply: Supply<'a>, node: &'a ConnectedNode) -> Contenders<'a> {
        Contenders { node, searches: &self.searches, trust: supply.trust }
    }

    fn fill_slot(&mut self, cx: &mut SchedulerContext<'_>, id: NodeId) {
        let next = cx.fleet.node(id).and_then(|node| {
            let contenders = self.contenders(cx.supply(), node);
            let for_slot = contenders.next().map(|work| (work, false));
            for_slot.or_else(|| Some((contenders.next_ahead()?, true)))
        });
        match next {
            Some((NextWork::Search(key, rank), ahead)) => {
                self.start(cx, key, id, rank.is_pool(), ahead)
            }
            Some((NextWork::Challenge(engine), _)) => {
                self.searches.events.push_back(SchedulerEvent::SlotForChallenge(id, engine));
            }
            Some((NextWork::Replay(check), _)) => {
                self.searches.events.push_back(SchedulerEvent::SlotForReplay(id, check));
            }
            None => drop(self.to_fill.pop_front()),
        }
    }

    fn place(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        let Some(search) = self.searches.get(key) else { return };
        let placer = Placer { supply: cx.supply(), search };
        let mut placement = placer.choose(&self.searches.queues, &self.affinity);
        if search.request.verify && search.runs == 0 && placement.uses_pool() {
            let answered_at = self.searches.unchecked.hub_for(search);
            let route = answered_at.and_then(|hub| placer.pool_route_among(|it| it == hub));
            if let Some(route) = route {
                placement = Destination::Forward(route);
            } else if self.searches.ask_second_opinion(cx, key) {
                return;
            }
        }
        match placement {
            Destination::Private(node) => self.start(cx, key, node, false, false),
            Destination::Pool(node) => self.start(cx, key, node, true, false),
            Destination::InPlaceOf { run, pool } => {
                cx.fleet.vacate(run, cx.now);
                self.start(cx, key, run.node, pool, false);
            }
            Destination::Forward(route) => self.searches.forward(cx, key, route),
            Destination::Queue { nodes, pool } => {
                self.look_for_room_ahead(cx, key, &nodes, pool);
                self.searches.enqueue(cx, key, nodes, pool);
            }
            Destination::Nowhere => self.place_as_last_resort(cx, key),
        }
    }

    /// Has a node filled at which a search that is about to be queued could wait instead.
    fn look_for_room_ahead(
        &mut self,
        cx: &SchedulerContext<'_>,
        key: SearchKey,
        own: &[NodeId],
        pool: bool,
    ) {
        let search = self.searches.get(key).filter(|it| it.request.priority.is_background());
        let Some(search) = search else { return };
        let own = own.iter().filter_map(|&id| cx.fleet.node(id)).filter(|it| it.has_room_ahead());
        let pooled = pool.then(|| cx.fleet.with_room_ahead()).into_iter().flatten();
        let mut nodes = own.chain(pooled.filter(|node| search.pool_engine(node).is_some()));
        self.to_fill.extend(nodes.next().map(ConnectedNode::id));
    }

    /// Tries the nodes that failed it, then waits for a lost hub's nodes, then gives up.
    fn place_as_last_resort(&mut self, cx: &mut SchedulerContext<'_>, key: SearchKey) {
        let Some(search) = self.searches.get_mut(key) else { return };
        if !search.avoid.is_empty() {
            search.avoid.clear();
            return self.place(cx, key);
        }
        if cx.now < search.awaits_nodes_until {
            search.stage = SearchStage::Waiting { nodes: Vec::new(), pool: false };
            return;
        }
        match (Placer { supply: cx.supply(), search }).refusal() {
            SearchRefusal::BudgetSpent(_) | SearchRefusal::TokenTimeSpent(_)
                if !search.lines.is_empty() =>
            {
                search.limit = Some(LimitKind::Budget);
                self.searches.end_now(cx, key, EndReason::Limit, None);
            }
            refusal => self.searches.refuse(cx, key, refusal),
        }
    }

    fn next_for_hub(&self, supply: Supply<'_>, hub: HubId) -> Option<(SearchKey, Route)> {
        Priority::ALL.into_iter().find_map(|priority| {
            let engines = supply.peers.engines_with_room(hub, priority);
            let keys = (!engines.is_empty()).then(|| self.searches.queues.pool().iter(priority))?;
            let waiting = keys.filter_map(|key| self.searches.get(key));
            waiting.filter(|search| engines.contains(&&search.request.engine)).find_map(|search| {
                Some((search.key, Placer { supply, search }.pool_route().filter(Route::has_room)?))
            })
        })
    }

    /// Gives a search to a node, which makes room for it unless it is sent `ahead`.
    fn start(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        id: NodeId,
        pool: bool,
        ahead: bool,
    ) {
        self.searches.take_turn(key, (!pool).then_some(id), cx.now);
        let (Some(search), Some(node)) = (self.searches.get(key), cx.fleet.node(id)) else {
            return;
        };
        let engine = if pool { search.lent_engine(node) } else { search.private_engine(node) };
        let engine = engine.map_or(&search.request.engine, OfferedEngine::id).clone();
        let mut tuning = match pool {
            true => tuning::for_pool(&search.request),
            false => tuning::for_owner(search, node, self.searches.queues.of(id).waiting()),
        };
        if tuning.is_some() && !pool {
            self.affinity.remember(node, search.request.session);
        }
        let wanted = tuning.map_or(1, |it| it.threads);
        let threads = match ahead {
            true => 1,
            false => cx.fleet.make_room(id, &engine, search.rank(pool), wanted, cx.now),
        };
        tuning.iter_mut().for_each(|tuning| tuning.threads = threads);
        // Counted now, with itself: by the next tick those who started with it have left the queue.
        let slice = slice_among(1 + self.searches.queues.crowd(id, pool));
        self.searches.start(cx, key, (id, search.assignment(engine, tuning, pool, ahead)), slice);
    }

    /// Takes back the search that was last sent ahead to a node, if a free slot would start it
    /// sooner. False if there is none.
    pub fn move_to_free_slot(&mut self, cx: &mut SchedulerContext<'_>, id: NodeId) -> bool {
        let movable = cx.fleet.node(id).and_then(|node| {
            let (run, key) = node.ahead.iter().rev().find_map(|it| Some((it.id, it.search()?)))?;
            let placer = Placer { supply: cx.supply(), search: self.searches.get(key)? };
            placer.could_start_within(node.wait_ahead()).then_some(run)
        });
        movable.map(|run| cx.fleet.end(run, RunEnd::Interrupted, cx.now)).is_some()
    }
}

/// What the passing of time ends.
impl Scheduler {
    /// The runs that have had their slice, oldest first.
    pub fn slices_over(&mut self, cx: &SchedulerContext<'_>) -> Vec<RunId> {
        // A slice only shrinks while others wait: the last of a crowd is served as briskly as the
        // first.
        for run in cx.fleet.nodes().flat_map(|node| node.runs.values()) {
            let crowd = self.searches.queues.crowd(run.id.node, run.pool);
            let stage =
                run.search().and_then(|key| self.searches.get_mut(key)).map(|it| &mut it.stage);
            if let Some(SearchStage::Running { slice, .. }) = stage {
                *slice = if crowd == 0 { LONGEST_SLICE } else { slice_among(crowd).min(*slice) };
            }
        }
        cx.fleet
            .runs_where(|node, run| self.contenders(cx.supply(), node).is_slice_over(run, cx.now))
    }

    /// Ends a run that has had its slice, if someone wants its slot.
    pub fn end_slice(&mut self, cx: &mut SchedulerContext<'_>, id: RunId) {
        let Some((node, run)) = cx.fleet.node(id.node).zip(cx.fleet.run(id)) else { return };
        match run.work {
            _ if !self.contenders(cx.supply(), node).want_slot_of(run) => {}
            Work::Search(key, _) => {
                self.searches.get_mut(key).into_iter().for_each(|search| search.review_slice *= 2);
                self.cut_short(cx, key, id, LimitKind::Queue);
            }
            Work::Replay(check, _) => {
                self.searches.events.push_back(SchedulerEvent::ReplayMustYield(check));
            }
            Work::Challenge => {}
        }
    }

    /// Ends the runs whose callers have no time left.
    pub fn enforce_budgets(&mut self, cx: &mut SchedulerContext<'_>) {
        let (ledger, now) = (cx.ledger, cx.now);
        let is_out_of_time = |run: &Run| {
            let allows = |caller| ledger.allows(caller, run.priority, run.pool, now).is_ok();
            matches!(&run.work, Work::Search(_, caller) if !allows(caller))
        };
        for node in cx.fleet.with_work_ahead() {
            cx.fleet.recall(node, is_out_of_time, now);
        }
        for id in cx.fleet.runs_where(|_, run| is_out_of_time(run)) {
            let key = cx.fleet.run(id).and_then(|run| run.search());
            key.into_iter().for_each(|key| self.cut_short(cx, key, id, LimitKind::Budget));
        }
    }

    /// An interactive search ends with what it has. Any other wants a whole result or a refusal,
    /// so it starts again.
    fn cut_short(
        &mut self,
        cx: &mut SchedulerContext<'_>,
        key: SearchKey,
        run: RunId,
        limit: LimitKind,
    ) {
        let Some(search) = self.searches.get_mut(key) else { return };
        if search.request.priority.is_background() {
            cx.fleet.end(run, RunEnd::Interrupted, cx.now);
        } else {
            search.limit = Some(limit);
            self.searches.stop(cx, key, EndReason::Limit);
        }
    }

    /// Looks again at every search that waits.
    pub fn sweep_queues(&mut self, cx: &mut SchedulerContext<'_>) {
        self.searches.reroute(|search| has_lost_a_queue(cx.supply(), search));
        self.end_long_waits(cx);
        self.searches.reroute(|search| {
            matches!(&search.stage, SearchStage::Waiting { nodes, pool: false } if nodes.is_empty())
        });
        self.searches.queues.forget_idle(cx.now);
    }

    fn end_long_waits(&mut self, cx: &mut SchedulerContext<'_>) {
        let mut too_long = Vec::new();
        for search in self.searches.all().filter(|search| search.is_waiting()) {
            let is_late = cx.now.since(search.waiting_since) >= LONGEST_WAIT;
            if is_late && !search.request.priority.is_background() {
                too_long.push((search.key, !search.lines.is_empty()));
            }
        }
        for (key, has_result) in too_long {
            self.searches.get_mut(key).into_iter().for_each(|it| it.limit = Some(LimitKind::Queue));
            match has_result {
                true => self.searches.end_now(cx, key, EndReason::Limit, None),
                false => self.searches.refuse(cx, key, SearchRefusal::WaitedTooLong),
            }
        }
    }
}

/// Whether a search waits for the pool or for private nodes that can no longer run it.
fn has_lost_a_queue(supply: Supply<'_>, search: &ActiveSearch) -> bool {
    let SearchStage::Waiting { nodes, pool } = &search.stage else { return false };
    let placer = Placer { supply, search };
    (*pool && !placer.may_use_pool()) || (!nodes.is_empty() && placer.own_nodes().is_empty())
}
