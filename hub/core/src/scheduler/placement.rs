//! Where a search should go. Nothing here changes anything.

use std::time::Duration;

use super::{affinity::Affinity, queues::Queues, search::ActiveSearch, supply::Supply};
use crate::{
    fleet::{ConnectedNode, Rank, Run, RunId, Work},
    model::{HubId, NodeId, SearchRefusal, SlotDemand, check_fit},
    peers::Route,
    trust::Twin,
};

#[derive(Debug)]
pub(super) enum Destination {
    Private(NodeId),
    Pool(NodeId),
    /// In the slot of another search of the same token, which goes on afterwards.
    InPlaceOf {
        run: RunId,
        pool: bool,
    },
    Forward(Route),
    /// Wait for these private nodes, and perhaps for the pool.
    Queue {
        nodes: Vec<NodeId>,
        pool: bool,
    },
    Nowhere,
}

impl Destination {
    /// Whether the search would wait for the pool or run in it.
    pub fn uses_pool(&self) -> bool {
        matches!(
            self,
            Self::Pool(_)
                | Self::Queue { pool: true, .. }
                | Self::Forward(Route { node: None, .. })
        )
    }
}

/// The options of one search.
pub(super) struct Placer<'a> {
    pub supply: Supply<'a>,
    pub search: &'a ActiveSearch,
}

impl Placer<'_> {
    /// A slot that is free or gives way, on the caller's own nodes and then in the pool; failing
    /// those, the shortest wait.
    pub fn choose(&self, queues: &Queues, affinity: &Affinity) -> Destination {
        let (own, pool) = (self.own_nodes(), self.may_use_pool());
        if let Some(node) = self.best_own_node(&own, affinity) {
            Destination::Private(node)
        } else if let Some(route) = self.own_route().filter(Route::has_room) {
            Destination::Forward(route)
        } else if let Some(node) = pool.then(|| self.fastest_pool_node()).flatten() {
            Destination::Pool(node)
        } else if let Some(run) = self.own_search_to_interrupt(&own, pool) {
            Destination::InPlaceOf { run: run.id, pool: run.pool }
        } else if let Some(route) = self.better_hub(&own, pool, queues) {
            Destination::Forward(route)
        } else if !own.is_empty() || (pool && self.pool_is_worth_waiting_for()) {
            Destination::Queue { nodes: own.iter().map(|node| node.id()).collect(), pool }
        } else {
            Destination::Nowhere
        }
    }

    /// Why it has nowhere to go.
    pub fn refusal(&self) -> SearchRefusal {
        use SearchRefusal::*;
        let elsewhere = self.search.refused_by.last().map(|(_, refusal)| refusal.clone());
        let refusal = match self.supply.why_not(&self.search.request) {
            KeepsFailing => elsewhere.unwrap_or(KeepsFailing),
            refusal => refusal,
        };
        match refusal {
            NodeOffline | PoolEmpty | UnknownEngine(_) if self.search.runs > 0 => {
                let request = &self.search.request;
                self.supply
                    .pool_pause(&request.caller, |id| *id == request.engine)
                    .unwrap_or(NodeLost)
            }
            refusal => refusal,
        }
    }

    /// The caller's nodes at this hub that could run it.
    pub fn own_nodes(&self) -> Vec<&ConnectedNode> {
        let request = &self.search.request;
        let nodes = self.supply.own_nodes(&request.caller);
        let able = nodes.filter(|it| self.search.private_engine(it).is_some());
        if self.supply.has_time(request, false) { able.collect() } else { Vec::new() }
    }

    /// Whether this hub's part of the pool could run it.
    pub fn may_use_pool(&self) -> bool {
        let Self { supply, search } = *self;
        let twins = || supply.twins_for(&search.request);
        let has_volunteer = || {
            twins().next().is_some()
                && supply.fleet.nodes().any(|it| search.lent_engine(it).is_some())
        };
        let is_here = |twin: &Twin| {
            let node = twin.node().and_then(|id| supply.fleet.node(id));
            node.is_some_and(|node| search.request.is_welcome_at(&node.offer))
        };
        search.request.caller.pool
            && (twins().any(is_here) || has_volunteer())
            && supply.has_time(&search.request, true)
    }

    /// The node that this session last used, else the least busy.
    fn best_own_node(&self, own: &[&ConnectedNode], affinity: &Affinity) -> Option<NodeId> {
        let with_room = own.iter().filter_map(|node| {
            let engine = self.search.private_engine(node);
            let engine = engine.filter(|it| node.has_room_for(it, self.search.rank(false)))?;
            let warm = affinity.is_warm(node.id(), self.search.request.session);
            Some(((warm, node.has_room(engine), node.free_cores(), engine.nps), node.id()))
        });
        with_room.max().map(|(_, node)| node)
    }

    fn fastest_pool_node(&self) -> Option<NodeId> {
        let rank = self.search.rank(true);
        let mut open = self.supply.fleet.open_to(&self.search.request.engine, rank);
        open.find(|node| {
            self.search.pool_engine(node).is_some_and(|it| node.has_room_for(it, rank))
        })
        .map(ConnectedNode::id)
    }

    /// For a brief search, the newest interactive one of the same token whose slot it could use.
    fn own_search_to_interrupt(&self, own: &[&ConnectedNode], pool: bool) -> Option<&Run> {
        let Self { supply, search } = *self;
        let suits = |node: &ConnectedNode, run: &Run| {
            let engine = match run.pool {
                true => search.pool_engine(node).filter(|_| pool),
                false => search
                    .private_engine(node)
                    .filter(|_| own.iter().any(|it| it.id() == node.id())),
            };
            engine.is_some_and(|engine| node.has_instance_of(engine))
        };
        let is_own = |run: &Run| {
            matches!(&run.work, Work::Search(_, it) if it.token == search.request.caller.token)
                && !(run.human || run.priority.is_background() || run.stopping.is_some())
        };
        let runs = search
            .is_brief()
            .then(|| supply.fleet.runs_where(|node, run| is_own(run) && suits(node, run)))?;
        supply.fleet.run(*runs.last()?)
    }

    /// Whether a free slot at this hub would start it in less than `wait`.
    pub fn could_start_within(&self, wait: Duration) -> bool {
        let is_near = |node: &ConnectedNode| node.pace.round_trip() < wait;
        let is_free = |node: &&ConnectedNode| {
            self.search.private_engine(node).is_some_and(|engine| node.has_room(engine))
        };
        let mut in_pool = self.supply.fleet.free_for(&self.search.request.engine);
        self.own_nodes().into_iter().filter(is_free).any(is_near)
            || (in_pool.any(|node| is_near(node) && self.search.pool_engine(node).is_some())
                && self.may_use_pool())
    }

    /// False when the only nodes that could take it are the ones that failed it.
    fn pool_is_worth_waiting_for(&self) -> bool {
        self.search.avoid.is_empty()
            || self.supply.fleet.nodes().any(|node| self.search.pool_engine(node).is_some())
    }

    /// For a search with no slot here: a hub whose pool has one, or where the wait is shorter.
    /// It waits where its own nodes are, if it has any.
    fn better_hub(&self, own: &[&ConnectedNode], pool: bool, queues: &Queues) -> Option<Route> {
        let (own_route, pool_route) = (self.own_route(), self.pool_route());
        if pool_route.is_some_and(|route| route.has_room()) {
            return pool_route;
        }
        let priority = self.search.request.priority;
        let (route, crowding_here) = if own.is_empty() && own_route.is_none() {
            let route = pool_route?;
            let slots = self.supply.peers.own_announced_slots(&self.search.request.engine);
            let here =
                SlotDemand { demand: slots + queues.pool().waiting().down_to(priority), slots };
            (route, (pool && self.pool_is_worth_waiting_for()).then(|| here.crowding()))
        } else {
            let here = own.iter().map(|node| SlotDemand {
                demand: node.runs_down_to(Rank::new(priority, false))
                    + queues.of(node.id()).waiting().down_to(priority),
                slots: node.capacity(),
            });
            (own_route?, here.map(SlotDemand::crowding).min())
        };
        crowding_here.is_none_or(|here| route.demand.crowding() < here).then_some(route)
    }

    /// The caller's least crowded node at another hub.
    fn own_route(&self) -> Option<Route> {
        let Self { supply, search } = *self;
        let request = &search.request;
        let routes = supply.remote_nodes(&request.caller).filter_map(|(id, node)| {
            let engine = node.engines.iter().find(|it| request.asks_for(it))?;
            check_fit(request, engine, &node.view.offer.limits).ok()?;
            let suits = !search.avoid.contains(&id) && request.is_welcome_at(&node.view.offer);
            suits.then(|| supply.peers.route_to_node(id, node, request.priority))
        });
        self.may_be_forwarded(false).then(|| self.least_crowded(routes))?
    }

    /// The other hub whose part of the pool is least crowded.
    pub fn pool_route(&self) -> Option<Route> {
        self.pool_route_among(|_| true)
    }

    pub fn pool_route_among(&self, hubs: impl Fn(HubId) -> bool) -> Option<Route> {
        let request = &self.search.request;
        let allowed = request.caller.pool
            && self.may_be_forwarded(true)
            && self.supply.twins_for(request).next().is_some();
        let routes = self.supply.peers.routes_to_pool(&request.engine, request.priority);
        allowed.then(|| self.least_crowded(routes.filter(|route| hubs(route.hub))))?
    }

    fn may_be_forwarded(&self, pool: bool) -> bool {
        self.supply.peers.any()
            && self.search.key.peer().is_none()
            && self.supply.has_time(&self.search.request, pool)
    }

    fn least_crowded(&self, routes: impl Iterator<Item = Route>) -> Option<Route> {
        let refused_by = &self.search.refused_by;
        let untried = routes.filter(|route| refused_by.iter().all(|(hub, _)| *hub != route.hub));
        untried.min_by_key(|route| route.demand.crowding())
    }
}
