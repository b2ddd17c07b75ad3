//! What a caller can be offered, at this hub and the others.

use std::{cmp::Reverse, sync::Arc};

use outpost_protocol::{
    EngineId,
    client::Style,
    link::{EngineOffer, NodeLimits},
};

use super::{
    fair_queue::MAX_BACKGROUND_PER_TOKEN,
    menu::{self, Availability},
};
use crate::{
    fleet::{ConnectedNode, Fleet},
    ledger::Ledger,
    model::{
        Audience, Build, Caller, NodeId, Priority, Question, ResultKey, SearchRefusal,
        SearchRequest, Time, check_fit, pool_limits, result_build,
    },
    peers::{Peers, RemoteNode},
    trust::{Trust, Twin},
};

/// One engine that could take a caller's search.
struct EngineChoice<'a> {
    engine: &'a Arc<EngineOffer>,
    limits: NodeLimits,
    /// The caller's own node; none for the pool.
    node: Option<NodeId>,
}

/// All that the scheduler reads of the other components.
#[derive(Clone, Copy)]
pub(crate) struct Supply<'a> {
    pub fleet: &'a Fleet,
    pub ledger: &'a Ledger,
    pub trust: &'a Trust,
    pub peers: &'a Peers,
    pub now: Time,
}

impl<'a> Supply<'a> {
    /// What `caller` may use now at `priority`, or why nothing.
    pub fn availability(
        self,
        caller: &Caller,
        priority: Priority,
    ) -> Result<Availability, SearchRefusal> {
        let mut limits =
            self.choices(caller).next().ok_or_else(|| self.nobody_there(caller))?.limits;
        let only_pool = self.choices(caller).all(|choice| choice.node.is_none());
        self.ledger.allows(caller, priority, only_pool, self.now)?;

        for choice in self.choices(caller) {
            limits.max_threads = limits.max_threads.max(choice.limits.max_threads);
            limits.max_hash_mb = limits.max_hash_mb.max(choice.limits.max_hash_mb);
            limits.max_depth = limits.max_depth.max(choice.limits.max_depth);
            limits.max_multipv = limits.max_multipv.max(choice.limits.max_multipv);
            limits.max_movetime_ms = limits.max_movetime_ms.max(choice.limits.max_movetime_ms);
        }
        limits.max_threads = limits.max_threads.min(caller.max_threads.unwrap_or(u32::MAX)).max(1);
        let offers = self.choices(caller).map(|choice| choice.engine);
        let engines = menu::list(offers, |build| self.slots_with(caller, build));
        let remote = self.remote_nodes(caller).map(|(_, node)| node.capacity());
        let mut slots: usize =
            self.own_nodes(caller).map(ConnectedNode::capacity).chain(remote).sum();
        if caller.pool {
            slots += self.fleet.pool_slots();
            slots += self.peers.loads().map(|load| load.pool_slots).sum::<usize>();
        }
        // Half as many again wait at the hub, while the store is asked about those that follow.
        let at_nodes = slots + self.wanted_ahead(caller);
        let in_flight = (at_nodes + at_nodes / 2 + 1).min(MAX_BACKGROUND_PER_TOKEN);
        let budget = self.ledger.budget(caller, self.now);
        Ok(Availability { engines, limits, slots, in_flight, budget })
    }

    /// How many of the caller's slots at this hub run `build`.
    fn slots_with(self, caller: &Caller, build: &Build) -> usize {
        let own = self.own_nodes(caller).filter(|node| node.engine_of(build).is_some());
        let lends = |node: &&ConnectedNode| node.engine_of(build).is_some_and(|it| node.lends(it));
        let pool = self.fleet.nodes().filter(|node| caller.pool && lends(node));
        own.map(ConnectedNode::capacity).chain(pool.map(ConnectedNode::pool_slots)).sum()
    }

    /// Turns a request that names a build by its id into one for that build of its engine.
    pub fn name_build(self, request: &mut SearchRequest) {
        let offers = || self.choices(&request.caller).map(|choice| &**choice.engine);
        if offers().all(|offer| *offer.engine() != request.engine)
            && let Some(build) =
                offers().map(Build::from).find(|it| it.id().as_ref() == Some(&request.engine))
        {
            (request.engine, request.build) = (build.engine, Some(build.name));
        }
    }

    /// The jobs that should be waiting at the caller's nodes when those are full.
    fn wanted_ahead(self, caller: &Caller) -> usize {
        let local = self.own_nodes(caller).map(|node| node.wanted_ahead(node.capacity()));
        let remote = self.remote_nodes(caller).map(|(_, node)| node.wanted_ahead);
        let pool = caller.pool.then(|| self.fleet.pool_ahead() + self.peers.pool_ahead());
        local.chain(remote).chain(pool).sum()
    }

    /// Whether the caller has time left for `request`, on the pool or on a private node.
    pub(super) fn has_time(self, request: &SearchRequest, pool: bool) -> bool {
        self.ledger.allows(&request.caller, request.priority, pool, self.now).is_ok()
    }

    /// The caller's private nodes that are connected and not stopping.
    pub(super) fn own_nodes(self, caller: &Caller) -> impl Iterator<Item = &'a ConnectedNode> {
        let connected = caller.nodes.iter().filter_map(|&id| self.fleet.node(id));
        connected.filter(|node| node.capacity() > 0)
    }

    /// The same at other hubs.
    pub(super) fn remote_nodes(
        self,
        caller: &Caller,
    ) -> impl Iterator<Item = (NodeId, &'a RemoteNode)> {
        let listed = caller.nodes.iter().filter_map(|&id| Some((id, self.peers.node(id)?)));
        listed.filter(|&(id, node)| node.capacity() > 0 && self.fleet.node(id).is_none())
    }

    /// The trusted engines, at any hub, that could run `request` for the pool.
    pub(super) fn twins_for(self, request: &SearchRequest) -> impl Iterator<Item = &'a Twin> {
        self.trust.twins().serving().map(|(_, twin)| twin).filter(|twin| {
            request.asks_for(&twin.engine)
                && check_fit(request, &twin.engine, &pool_limits(twin.limits)).is_ok()
        })
    }

    /// The engines of the caller's own nodes, then the pool's. The pool is described by its
    /// trusted nodes alone, so no stranger's text reaches a client.
    fn choices(self, caller: &Caller) -> impl Iterator<Item = EngineChoice<'a>> {
        let private = |engine, limits, id| EngineChoice { engine, limits, node: Some(id) };
        let local = self.own_nodes(caller).flat_map(move |node| {
            node.engines.iter().map(move |it| private(&it.offer, node.offer.limits, node.id()))
        });
        let remote = self.remote_nodes(caller).flat_map(move |(id, node)| {
            node.engines.iter().map(move |engine| private(engine, node.view.offer.limits, id))
        });
        let twins = caller.pool.then(|| self.trust.twins().serving()).into_iter().flatten();
        let pool = twins.map(|(_, twin)| EngineChoice {
            engine: &twin.engine,
            limits: pool_limits(twin.limits),
            node: None,
        });
        local.chain(remote).chain(pool)
    }

    /// The caller's choices for the engine that `request` names.
    fn choices_for(self, request: &SearchRequest) -> impl Iterator<Item = EngineChoice<'a>> {
        self.choices(&request.caller).filter(|choice| request.asks_for(choice.engine))
    }

    /// Where an answer to `question` that the caller may have would be kept, the best checked first.
    pub(super) fn result_keys(
        self,
        request: &SearchRequest,
        question: &Question,
    ) -> Vec<ResultKey> {
        let mut choices: Vec<_> =
            self.choices_for(request).map(|it| (it.engine, it.node)).collect();
        choices.dedup();
        let mut keys = Vec::new();
        for (engine, node) in choices {
            let (question, build) = (question.digest, result_build(engine));
            let asker = Audience::Only(request.caller.token);
            for audience in
                node.map(Audience::UsersOf).into_iter().chain([Audience::Everyone, asker])
            {
                let key = ResultKey { question, build: build.clone(), audience };
                if !keys.contains(&key) {
                    keys.push(key);
                }
            }
        }
        keys
    }

    /// Where the answers to `question` that everyone may have are kept, the strongest engine's first.
    pub fn public_keys(self, question: &Question) -> Vec<ResultKey> {
        let twins = self.trust.twins().serving().map(|(_, twin)| &twin.engine);
        let mut engines: Vec<_> = twins.filter(|engine| engine.style == Style::Strength).collect();
        engines.sort_by_key(|engine| Reverse(engine.rating));
        let (question, audience) = (question.digest, Audience::Everyone);
        let key = |engine: &Arc<_>| ResultKey { question, build: result_build(engine), audience };
        let mut keys: Vec<_> = engines.into_iter().map(key).collect();
        keys.dedup();
        keys
    }

    /// The first engine that `request` fits.
    pub(super) fn engine_for(
        self,
        request: &SearchRequest,
    ) -> Result<&'a EngineOffer, SearchRefusal> {
        let fits = |it: &EngineChoice<'_>| check_fit(request, it.engine, &it.limits).is_ok();
        let choice = self.choices_for(request).find(fits);
        choice.map(|choice| &**choice.engine).ok_or_else(|| self.why_not(request))
    }

    /// Why no choice serves `request`.
    pub(super) fn why_not(self, request: &SearchRequest) -> SearchRefusal {
        let caller = &request.caller;
        let fits: Vec<_> =
            self.choices_for(request).map(|it| check_fit(request, it.engine, &it.limits)).collect();
        let own_offline = self.has_nodes(caller)
            && self.own_nodes(caller).next().is_none()
            && self.remote_nodes(caller).next().is_none();
        match fits.first() {
            None if own_offline || self.choices(caller).next().is_none() => {
                self.nobody_there(caller)
            }
            None => self
                .pool_pause(caller, |id| *id == request.engine)
                .unwrap_or_else(|| SearchRefusal::UnknownEngine(request.engine.clone())),
            Some(Err(misfit)) if fits.iter().all(Result::is_err) => {
                SearchRefusal::BeyondLimits(misfit.to_string())
            }
            Some(_) => {
                let spent = self.ledger.allows(caller, request.priority, true, self.now).err();
                spent.unwrap_or(match request.priority {
                    // No node takes idle work, so it must wait for a budget.
                    Priority::Idle => SearchRefusal::BudgetSpent(self.now.day().end()),
                    _ => SearchRefusal::KeepsFailing,
                })
            }
        }
    }

    /// The owner's reason, if a trusted node that has a `wanted` engine keeps it from the pool.
    pub(super) fn pool_pause(
        self,
        caller: &Caller,
        wanted: impl Fn(&EngineId) -> bool,
    ) -> Option<SearchRefusal> {
        let local = self.fleet.nodes().filter_map(|node| {
            let pause = node.offer.pool_pause.as_ref()?;
            node.engines.iter().any(|it| wanted(&it.build.engine)).then(|| (node.id(), pause))
        });
        let remote = self.peers.nodes().filter_map(|(id, node)| {
            let pause = node.view.offer.pool_pause.as_ref()?;
            node.engines.iter().any(|it| wanted(it.engine())).then_some((id, pause))
        });
        let is_trusted = |id| self.trust.entry(id).is_some_and(|entry| entry.trusted && entry.pool);
        let paused = local.chain(remote).filter(|&(id, _)| caller.pool && is_trusted(id));
        paused.min().map(|(_, reason)| SearchRefusal::PoolPaused(reason.clone()))
    }

    fn nobody_there(self, caller: &Caller) -> SearchRefusal {
        match (self.has_nodes(caller), caller.pool) {
            (true, _) => SearchRefusal::NodeOffline,
            (_, true) => self.pool_pause(caller, |_| true).unwrap_or(SearchRefusal::PoolEmpty),
            _ => SearchRefusal::NodeRevoked,
        }
    }

    /// Whether the caller has a private node that could ever connect.
    fn has_nodes(self, caller: &Caller) -> bool {
        caller.nodes.iter().any(|&id| self.trust.entry(id).is_none_or(|it| it.revoked_at.is_none()))
    }
}
