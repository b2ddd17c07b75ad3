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
    engine::{EngineSpec, LocalEngine},
    resources::Resources,
};

const MAX_ENGINES: usize = 64;

/// The engines that work, and what is wrong with the others.
#[derive(Debug, Default)]
pub struct Catalog {
    pub engines: Vec<Arc<LocalEngine>>,
    pub problems: Vec<String>,
}

impl Catalog {
    /// Finds and tries every engine. Only a file that cannot be read is an error.
    pub async fn assemble(
        settings: &Settings,
        native: &NativeCommand,
        resources: &Resources,
    ) -> Result<Self> {
        let (specs, switched_off) = match &settings.engines_config {
            Some(path) => config::read(path)?,
            None => (discover::stockfish().into_iter().collect(), Vec::new()),
        };
        let mut taken = switched_off;
        taken.extend(specs.iter().map(|spec| spec.id.clone()));
        let native_spec = Some(EngineSpec::native(native)).filter(|spec| !taken.contains(&spec.id));

        let mut catalog = Self::default();
        for spec in native_spec.into_iter().chain(specs) {
            let id = spec.id.clone();
            match examine(spec, resources).await {
                Ok(engine) => {
                    catalog.problems.extend(examine::option_problems(&engine));
                    catalog.engines.push(Arc::new(engine));
                }
                Err(error) => catalog.problems.push(format!("{id} is left out: {error:#}")),
            }
        }
        maia::add_to(&mut catalog, settings, native, resources, &taken).await;
        ensure!(
            catalog.engines.len() <= MAX_ENGINES,
            "a node offers at most {MAX_ENGINES} engines"
        );
        Ok(catalog)
    }
}
