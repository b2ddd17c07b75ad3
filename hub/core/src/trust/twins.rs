//! The trusted engines in the pool. They decide what the pool offers and who may join it.

use std::{collections::BTreeMap, sync::Arc};

use outpost_protocol::link::{EngineOffer, NodeLimits, PoolBuild};

use crate::{
    fleet::Fleet,
    model::{Build, ExamResult, HubId, MAX_DEPTH, NodeId, Time},
};

/// The speed that a donation is credited at while no trusted twin has been timed.
const DEFAULT_NPS: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Site {
    /// On this node of this hub.
    Here(NodeId),
    /// On some node of that hub.
    Peer(HubId),
}

/// One engine of a trusted node.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Twin {
    pub site: Site,
    pub engine: Arc<EngineOffer>,
    pub limits: NodeLimits,
    /// How its repeat test ended, and the speed that it showed.
    pub tested: Option<(ExamResult, u64)>,
}

impl Twin {
    /// Its node, if that is linked to this hub.
    pub fn node(&self) -> Option<NodeId> {
        match self.site {
            Site::Here(node) => Some(node),
            Site::Peer(_) => None,
        }
    }

    /// Its hub, if that is another.
    pub fn hub(&self) -> Option<HubId> {
        match self.site {
            Site::Here(_) => None,
            Site::Peer(hub) => Some(hub),
        }
    }

    /// Whether it may judge others.
    pub fn is_proven(&self) -> bool {
        matches!(self.tested, Some((ExamResult::Passed, _)))
    }

    /// An untested trusted engine serves, so that a new hub works at once.
    pub fn serves(&self) -> bool {
        self.tested.is_none() || self.is_proven()
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Twins(BTreeMap<Build, Vec<Twin>>);

impl Twins {
    pub fn add(&mut self, twin: Twin) {
        let twins = self.0.entry(Build::from(&*twin.engine)).or_default();
        twins.insert(twins.partition_point(|other| other.site <= twin.site), twin);
    }

    pub fn of(&self, build: &Build) -> &[Twin] {
        self.0.get(build).map_or(&[], Vec::as_slice)
    }

    pub fn proven(&self, build: &Build) -> impl Iterator<Item = &Twin> {
        self.of(build).iter().filter(|twin| twin.is_proven())
    }

    pub fn all(&self) -> impl Iterator<Item = (&Build, &Twin)> {
        self.0.iter().flat_map(|(build, twins)| twins.iter().map(move |twin| (build, twin)))
    }

    /// Every engine that serves the pool.
    pub fn serving(&self) -> impl Iterator<Item = (&Build, &Twin)> {
        self.all().filter(|(_, twin)| twin.serves())
    }

    /// The builds that the pool takes.
    pub fn taken(&self) -> impl Iterator<Item = &Build> {
        self.0.iter().filter(|(_, twins)| twins.iter().any(Twin::serves)).map(|(build, _)| build)
    }

    /// The same, as a node is told.
    pub fn pool_builds(&self, fleet: &Fleet, now: Time) -> Vec<PoolBuild> {
        let told = |build: &Build| {
            let named = PoolBuild::builder().engine(build.engine.clone()).name(build.to_string());
            named.in_use(fleet.is_in_use(build, now)).build()
        };
        self.taken().map(told).collect()
    }

    /// The deepest result of `build` that could be replayed.
    pub fn max_depth(&self, build: &Build) -> u32 {
        self.proven(build).map(|twin| twin.limits.max_depth).max().unwrap_or(MAX_DEPTH)
    }

    /// How fast a trusted node runs `build`.
    pub fn nps(&self, build: &Build) -> u64 {
        let timed = self.proven(build).filter_map(|twin| twin.tested).map(|(_, nps)| nps);
        timed.filter(|&nps| nps > 0).max().unwrap_or(DEFAULT_NPS)
    }
}
