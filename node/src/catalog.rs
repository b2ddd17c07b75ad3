//! Finds a node's engines and tries them.

mod config;
mod digest;
mod discover;
mod examine;
mod maia;
pub mod maia_nets;
mod trial;

use std::sync::Arc;

use anyhow::{Result, ensure};

pub use self::examine::examine;
use crate::{
    NativeCommand, Settings,
    engine::{EngineSpec, LocalEngine, spec::known_id},
    resources::Resources,
};

const MAX_ENGINES: usize = 64;

/// The engines that work, and what is wrong with the others.
#[derive(Debug)]
pub struct Catalog {
    pub engines: Vec<Arc<LocalEngine>>,
    pub problems: Vec<String>,
    /// Fitted to the memory that the engines need.
    pub resources: Resources,
}

impl Catalog {
    /// Finds and tries every engine. Only a file that cannot be read is an error.
    pub async fn assemble(settings: &Settings, native: &NativeCommand) -> Result<Self> {
        let (mut specs, switched_off) = match &settings.engines_config {
            Some(path) => config::read(path)?,
            None => (discover::stockfish().into_iter().collect(), Vec::new()),
        };
        let fetched = settings.stockfish.installed().into_iter().map(discover::fetched_stockfish);
        let wants_stockfish = !switched_off.contains(&known_id("stockfish"));
        let mut taken = switched_off;
        taken.extend(specs.iter().map(|spec| spec.id.clone()));
        specs.extend(fetched.filter(|spec| wants_stockfish && !taken.contains(&spec.id)));
        let native_spec = Some(EngineSpec::native(native)).filter(|spec| !taken.contains(&spec.id));

        let resources = Resources::new(settings);
        let mut catalog = Self { engines: Vec::new(), problems: Vec::new(), resources };
        for spec in native_spec.into_iter().chain(specs) {
            let id = spec.id.clone();
            match examine(spec, &resources).await {
                Ok(engine) => catalog.add(engine),
                Err(error) => catalog.problems.push(format!("{id} is left out: {error:#}")),
            }
        }
        maia::add_to(&mut catalog, settings, native, &resources, &taken).await;
        ensure!(
            catalog.engines.len() <= MAX_ENGINES,
            "a node offers at most {MAX_ENGINES} engines"
        );
        Ok(catalog)
    }

    fn add(&mut self, engine: LocalEngine) {
        if !self.engines.iter().any(|known| known.is_same_build(&engine)) {
            self.problems.extend(examine::option_problems(&engine));
            self.resources.fit(engine.least_memory_mb());
            self.engines.push(Arc::new(engine));
        }
    }
}
