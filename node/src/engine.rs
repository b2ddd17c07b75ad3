//! The engines of a node: where they come from, what they can do, and their processes.

mod config;
mod discover;
pub mod maia;
mod process;
mod spec;
mod trial;

use std::{ops::RangeInclusive, sync::Arc};

use anyhow::{Result, bail, ensure};
use outpost_protocol::{
    client::Style,
    display_text,
    link::{EngineOffer, POOL_HASH_MB},
};
use tracing::warn;

pub use self::{
    process::{Fault, Process},
    spec::{Spec, affects_play},
    trial::Trial,
};
use crate::{NativeCommand, Settings, allowance::Allowance, settings::Priority, uci::Options};

const MAX_ENGINES: usize = 64;
const MAX_NAME_CHARS: usize = 64;
const UNREPEATABLE: &str =
    "it does not always give the same answer twice, so its work cannot be checked";

/// An engine that has started and answered.
#[derive(Debug, Clone)]
pub struct Engine {
    pub spec: Spec,
    pub offer: EngineOffer,
    pub options: Options,
    /// Ethereal, for one, reads nothing more until its search ends once it is sent `isready`.
    pub answers_while_searching: bool,
    /// It is offered however this went.
    pub trial: Trial,
}

/// The engines that work, and what is wrong with the others.
#[derive(Debug, Default)]
pub struct Catalog {
    pub engines: Vec<Arc<Engine>>,
    pub problems: Vec<String>,
}

impl Catalog {
    /// Finds and tries every engine. Only a file that cannot be read is an error.
    pub async fn assemble(
        settings: &Settings,
        native: &NativeCommand,
        allowance: &Allowance,
    ) -> Result<Self> {
        let (specs, switched_off) = match &settings.engines_config {
            Some(path) => config::read(path)?,
            None => (discover::stockfish().into_iter().collect(), Vec::new()),
        };
        let mut taken = switched_off;
        taken.extend(specs.iter().map(|spec| spec.id.clone()));
        let native_spec = Some(Spec::native(native)).filter(|spec| !taken.contains(&spec.id));

        let mut catalog = Self::default();
        for spec in native_spec.into_iter().chain(specs) {
            let id = spec.id.clone();
            match Engine::examine(spec, allowance).await {
                Ok(engine) => catalog.engines.push(Arc::new(engine)),
                Err(error) => catalog.problems.push(format!("{id} is left out: {error:#}")),
            }
        }
        maia::add_to(&mut catalog, settings, native, allowance, &taken).await;
        ensure!(
            catalog.engines.len() <= MAX_ENGINES,
            "a node offers at most {MAX_ENGINES} engines"
        );
        Ok(catalog)
    }
}

impl Engine {
    /// Starts the engine once, to learn what it is and whether it repeats itself. That is brief,
    /// and runs at normal priority so that a busy machine does not make it fail.
    pub async fn examine(spec: Spec, allowance: &Allowance) -> Result<Self> {
        let fingerprint = spec.fingerprint()?;
        let (process, greeting) = match Process::start(&spec, Priority::Normal).await {
            Ok(started) => started,
            Err(fault) => bail!("{}: {}", spec.program.display(), fault.in_full()),
        };
        for warning in &greeting.warnings {
            warn!("{}: {warning}", spec.id);
        }
        let options = greeting.options;
        for (name, _) in spec.options.iter().filter(|(name, _)| !options.has(name)) {
            warn!("{} has no option named {name:?}: check ENGINES_CONFIG", spec.id);
        }
        let human = spec.style == Style::Human;
        let build = match (&spec.weights, greeting.name) {
            (Some(weights), _) if human => maia::build_name(weights)?,
            (_, name) if name.is_empty() => spec.id.to_string(),
            (_, name) => name,
        };
        let private_only = bar_to_exact_searches(&spec, &build, options.range("Hash"), allowance);
        let most_lines = options.range("MultiPV").map_or(1, |range| *range.end());
        let offer = EngineOffer::builder()
            .id(spec.id.clone())
            .name(display_text(spec.name.as_ref().unwrap_or(&build), MAX_NAME_CHARS))
            .maybe_rating(spec.rating.or_else(|| discover::rating(&build)))
            .build(build)
            .fingerprint(fingerprint)
            .style(spec.style)
            .maybe_max_nodes(if human { Some(1) } else { spec.max_nodes })
            .maybe_max_instances(spec.max_instances)
            .max_multipv(if human { 1 } else { most_lines.clamp(1, 500) as u32 })
            .chess960(options.has("UCI_Chess960"))
            .weakens(human || (options.has("UCI_LimitStrength") && options.has("UCI_Elo")))
            .maybe_private_only(private_only)
            .finish();
        let engine =
            Self { spec, offer, options, answers_while_searching: true, trial: Trial::Passed };
        trial::run(engine, process).await
    }

    pub fn is_human(&self) -> bool {
        self.spec.style == Style::Human
    }

    /// Whether a process started now would be another build than the one on offer.
    pub fn has_changed(&self) -> bool {
        !self.spec.fingerprint().is_ok_and(|fingerprint| fingerprint == self.offer.fingerprint)
    }
}

fn bar_to_exact_searches(
    spec: &Spec,
    build: &str,
    hash_range: Option<RangeInclusive<i64>>,
    allowance: &Allowance,
) -> Option<String> {
    if let Some((name, _)) = spec.init_options.iter().find(|(name, _)| affects_play(name)) {
        Some(format!("its initOptions set {name}, which could be undone if it were under options"))
    } else if spec.style == Style::Human {
        None
    } else if discover::is_known_not_to_repeat(build) {
        Some(UNREPEATABLE.to_owned())
    } else if allowance.limits.max_hash_mb < POOL_HASH_MB {
        Some(format!("MAX_HASH_MB is below the pool's {POOL_HASH_MB} MB"))
    } else if hash_range.is_some_and(|range| !range.contains(&POOL_HASH_MB.into())) {
        Some(format!("it cannot use the pool's {POOL_HASH_MB} MB of hash"))
    } else {
        None
    }
}
