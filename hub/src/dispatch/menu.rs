//! What a caller can be offered, and whether a request fits it.

use std::{cmp::Reverse, sync::Arc};

use outpost_protocol::{
    client::{Budget, Style},
    link::{EngineOffer, NodeLimits, POOL_HASH_MB, POOL_MAX_MULTIPV},
};

use super::{Caller, Dispatcher, Refusal, Request, node::Node, roster::DistantNode, twins::Twin};
use crate::{audit::Build, ids::NodeId, time::Time};

/// What one caller may use at the moment.
#[derive(Debug, Clone)]
pub struct Menu {
    /// Strongest first, and human-style engines last.
    pub engines: Vec<Arc<EngineOffer>>,
    /// The most that any of its nodes allows.
    pub limits: NodeLimits,
    /// How many searches could run at once.
    pub slots: usize,
    /// What is left today.
    pub budget: Option<Budget>,
}

/// One engine that could take a caller's search.
pub(super) struct Choice<'a> {
    pub engine: &'a Arc<EngineOffer>,
    pub build: &'a Build,
    pub limits: NodeLimits,
    pub pool: bool,
}

/// A node's limits as they apply to pool work.
pub(super) fn pool_limits(mut limits: NodeLimits) -> NodeLimits {
    limits.max_threads = 1;
    limits.max_hash_mb = limits.max_hash_mb.min(POOL_HASH_MB);
    limits.max_multipv = limits.max_multipv.min(POOL_MAX_MULTIPV);
    limits
}

/// Checks what a node will not adjust. Threads and hash it lowers by itself.
pub(super) fn check_fit(
    request: &Request,
    engine: &EngineOffer,
    limits: &NodeLimits,
) -> Result<(), Misfit> {
    let at_most = |what, asked: Option<u64>, max: u64| match asked {
        Some(asked) if asked > max => Err(Misfit::Over(what, max)),
        _ => Ok(()),
    };
    let needs = |needed: bool, has: bool, what| {
        if needed && !has { Err(Misfit::Lacks(what)) } else { Ok(()) }
    };
    at_most("depth", request.bounds.depth.map(u64::from), limits.max_depth.into())?;
    at_most("multipv", Some(request.multipv.into()), limits.max_multipv.into())?;
    at_most("movetime", request.bounds.movetime, limits.max_movetime_ms)?;
    at_most("nodes", request.bounds.nodes, engine.max_nodes.unwrap_or(u64::MAX))?;
    needs(request.game.is_chess960(), engine.chess960, "play Chess960")?;
    needs(request.strength.is_some(), engine.weakens, "play at a given rating")?;
    needs(
        request.wants_policy,
        engine.style == Style::Human,
        "give policyMoves: it is not human-style",
    )
}

#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(super) enum Misfit {
    #[error("{0} may be at most {1} here")]
    Over(&'static str, u64),
    #[error("this engine cannot {0}")]
    Lacks(&'static str),
}

impl Dispatcher {
    /// What `caller` may use now, or why nothing.
    pub fn menu(&self, caller: &Caller, now: Time) -> Result<Menu, Refusal> {
        let mut limits = self.choices(caller).next().ok_or_else(|| nobody_there(caller))?.limits;
        let only_pool = self.choices(caller).all(|choice| choice.pool);
        self.ledger.allows(caller, only_pool, &self.directory, now)?;

        let mut engines: Vec<Arc<EngineOffer>> = Vec::new();
        for choice in self.choices(caller) {
            limits.max_threads = limits.max_threads.max(choice.limits.max_threads);
            limits.max_hash_mb = limits.max_hash_mb.max(choice.limits.max_hash_mb);
            limits.max_depth = limits.max_depth.max(choice.limits.max_depth);
            limits.max_multipv = limits.max_multipv.max(choice.limits.max_multipv);
            limits.max_movetime_ms = limits.max_movetime_ms.max(choice.limits.max_movetime_ms);
            if engines.iter().all(|listed| listed.id != choice.engine.id) {
                engines.push(choice.engine.clone());
            }
        }
        limits.max_threads = limits.max_threads.min(caller.max_threads.unwrap_or(u32::MAX)).max(1);
        engines.sort_by_key(|engine| match engine.style {
            Style::Strength => (None, Reverse(engine.rating)),
            Style::Human => (Some(engine.rating), Reverse(None)),
        });
        let distant = self.distant_nodes(caller).map(|(_, node)| node.capacity());
        let mut slots = self.own_nodes(caller).map(Node::capacity).chain(distant).sum();
        if caller.pool {
            let peers = self.peers.hubs.values().map(|peer| peer.capacity.load.pool_slots);
            slots += self.pool_slots + peers.sum::<usize>();
        }
        Ok(Menu {
            engines,
            limits,
            slots,
            budget: self.ledger.budget(caller, &self.directory, now),
        })
    }

    /// The caller's private nodes that are connected and not stopping.
    pub(super) fn own_nodes<'a>(&'a self, caller: &'a Caller) -> impl Iterator<Item = &'a Node> {
        caller.nodes.iter().filter_map(|id| self.nodes.get(id)).filter(|node| node.capacity() > 0)
    }

    /// The same at other hubs.
    pub(super) fn distant_nodes<'a>(
        &'a self,
        caller: &'a Caller,
    ) -> impl Iterator<Item = (NodeId, &'a DistantNode)> {
        let listed = caller.nodes.iter().filter_map(|&id| Some((id, self.peers.roster.get(id)?)));
        listed.filter(|(id, node)| node.capacity() > 0 && !self.nodes.contains_key(id))
    }

    /// The trusted engines, at any hub, that could run `request` for the pool.
    pub(super) fn twins_for<'a>(&'a self, request: &'a Request) -> impl Iterator<Item = &'a Twin> {
        self.twins.serving().map(|(_, twin)| twin).filter(|twin| {
            twin.engine.id == request.engine
                && check_fit(request, &twin.engine, &pool_limits(twin.limits)).is_ok()
        })
    }

    /// The engines of the caller's own nodes, then the pool's. The pool is described by its
    /// trusted nodes alone, so no stranger's text reaches a client.
    pub(super) fn choices<'a>(&'a self, caller: &'a Caller) -> impl Iterator<Item = Choice<'a>> {
        let private = self.own_nodes(caller).flat_map(|node| {
            let limits = node.offer.limits;
            node.engines.iter().map(move |e| Choice {
                engine: &e.offer,
                build: &e.build,
                limits,
                pool: false,
            })
        });
        let distant = self.distant_nodes(caller).flat_map(|(_, node)| {
            let limits = node.view.offer.limits;
            node.engines.iter().map(move |(engine, build)| Choice {
                engine,
                build,
                limits,
                pool: false,
            })
        });
        let pool =
            caller.pool.then(|| self.twins.serving()).into_iter().flatten().map(|(build, twin)| {
                Choice { engine: &twin.engine, build, limits: pool_limits(twin.limits), pool: true }
            });
        private.chain(distant).chain(pool)
    }

    /// The caller's choices for the engine that `request` names.
    pub(super) fn choices_for<'a>(
        &'a self,
        request: &'a Request,
    ) -> impl Iterator<Item = Choice<'a>> {
        self.choices(&request.caller).filter(|choice| choice.engine.id == request.engine)
    }

    /// Why no choice serves `request`.
    pub(super) fn why_not(&self, request: &Request) -> Refusal {
        let caller = &request.caller;
        let misfits: Vec<_> =
            self.choices_for(request).map(|c| check_fit(request, c.engine, &c.limits)).collect();
        let own_offline = !caller.nodes.is_empty()
            && self.own_nodes(caller).next().is_none()
            && self.distant_nodes(caller).next().is_none();
        match misfits.first() {
            None if own_offline || self.choices(caller).next().is_none() => nobody_there(caller),
            None => Refusal::UnknownEngine(request.engine.clone()),
            Some(Err(misfit)) if misfits.iter().all(Result::is_err) => {
                Refusal::BeyondLimits(misfit.to_string())
            }
            Some(_) => {
                let spent = self.ledger.allows(caller, true, &self.directory, self.now).err();
                spent.unwrap_or(Refusal::KeepsFailing)
            }
        }
    }
}

fn nobody_there(caller: &Caller) -> Refusal {
    if caller.nodes.is_empty() && caller.pool { Refusal::PoolEmpty } else { Refusal::NodeOffline }
}
