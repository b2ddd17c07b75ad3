//! What an owner is told of an engine's use to the pool, by the hub and by `check` alike.

use outpost_protocol::link::{EngineOffer, PoolBuild};

use crate::stockfish::{self, StockfishVersion};

/// Advice that follows from the builds that a pool takes.
#[derive(Debug, Clone, Copy)]
pub struct PoolAdvice<'a>(pub &'a [PoolBuild]);

impl PoolAdvice<'_> {
    /// Whether the pool takes `engine` and uses it, and how to mend that.
    pub fn on(self, engine: &EngineOffer) -> String {
        let versions = Vec::from_iter(self.0.iter().filter(|it| it.engine == *engine.engine()));
        if versions.is_empty() {
            "No trusted node runs this engine, so it gets private work only.".to_owned()
        } else if !self.takes(engine) {
            let (names, remedy) = (names(&versions), remedy(&versions));
            format!("The pool takes {names}, not this version; private use goes on. {remedy}")
        } else if self.none_in_use([engine].into_iter()).is_some() {
            "The pool takes this build, but nobody has asked for it in the last day.".to_owned()
        } else {
            "The pool takes this build.".to_owned()
        }
    }

    /// Whether the pool takes the build of `engine`.
    pub fn takes(self, engine: &EngineOffer) -> bool {
        self.0.iter().any(|build| is_of(build, engine))
    }

    /// What to do if people use the pool, but none of `engines`.
    pub fn none_in_use<'a>(
        self,
        mut engines: impl Iterator<Item = &'a EngineOffer>,
    ) -> Option<String> {
        let used = Vec::from_iter(self.0.iter().filter(|build| build.in_use));
        let has_one = engines.any(|engine| used.iter().any(|build| is_of(build, engine)));
        (!used.is_empty() && !has_one).then(|| {
            format!("People ask for {}, which this node lacks. {}", names(&used), remedy(&used))
        })
    }
}

fn is_of(build: &PoolBuild, engine: &EngineOffer) -> bool {
    build.engine == *engine.engine() && build.name == engine.build
}

fn names(builds: &[&PoolBuild]) -> String {
    Vec::from_iter(builds.iter().map(|build| build.name.as_str())).join(" or ")
}

/// How to get one of `builds`.
fn remedy(builds: &[&PoolBuild]) -> &'static str {
    let versions = || builds.iter().filter_map(|build| StockfishVersion::of_build(&build.name));
    let any_is = |engine| builds.iter().any(|build| build.engine.as_str().starts_with(engine));
    if versions().any(|version| stockfish::is_released(&version)) {
        "Run `outpost-node fetch-stockfish`, and restart the node."
    } else if versions().next().is_some() {
        "Install that version from your system's packages, or ask the hub's administrator to run \
         `outpost-hub fetch-stockfish`."
    } else if any_is("maia") {
        "Run `outpost-node fetch-maia`, and restart the node."
    } else if any_is("outpost") {
        "Run `outpost-node update`, or paste the portal's line again."
    } else {
        "Install it, and list it in ENGINES_CONFIG."
    }
}
