//! Works out what to offer the hub of one engine.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use outpost_formats::uci::build_name;
use outpost_protocol::{
    client::{EloRange, Style},
    display_text,
    link::{EngineOffer, POOL_HASH_MB},
};
use tracing::warn;

use super::{
    discover, maia_nets,
    trial::{self, UNREPEATABLE},
};
use crate::{
    engine::{EngineProcess, EngineSpec, LocalEngine, MAX_NAME_CHARS, Trial, affects_play},
    resources::Resources,
    settings::ProcessPriority,
};

/// Starts the engine once, to learn what it is and whether it repeats itself. That is brief,
/// and runs at normal priority so that a busy machine does not make it fail.
pub async fn examine(spec: EngineSpec, resources: &Resources) -> Result<LocalEngine> {
    let fingerprint = spec.fingerprint()?;
    let (process, greeting) = match EngineProcess::start(&spec, ProcessPriority::Normal).await {
        Ok(started) => started,
        Err(error) => bail!("{}: {}", spec.program.display(), error.in_full()),
    };
    for warning in &greeting.warnings {
        warn!("{}: {warning}", spec.id);
    }
    let options = greeting.options;
    let human = spec.style == Style::Human;
    let build = match (&spec.weights, greeting.name) {
        (Some(weights), _) if human => maia_nets::build_name(weights)?,
        (_, name) if name.is_empty() => spec.id.to_string(),
        (_, name) => build_name(&name).to_owned(),
    };
    let private_only = why_private_only(&spec, &build, options.range("Hash"), resources);
    let most_lines = options.range("MultiPV").map_or(1, |range| *range.end());
    let has_levels = !human && options.has("UCI_LimitStrength") && options.has("UCI_Elo");
    let elo = options.range("UCI_Elo").filter(|_| has_levels).and_then(|range| {
        Some(EloRange {
            min: (*range.start()).try_into().ok()?,
            max: (*range.end()).try_into().ok()?,
        })
    });
    let offer = EngineOffer::builder()
        .id(spec.id.clone())
        .maybe_build_of(spec.build_of.clone())
        .name(display_text(spec.name.as_ref().unwrap_or(&build), MAX_NAME_CHARS))
        .maybe_rating(spec.rating.or_else(|| discover::rating(&build)))
        .build(build)
        .fingerprint(fingerprint)
        .style(spec.style)
        .maybe_max_nodes(if human { Some(1) } else { spec.max_nodes })
        .maybe_max_instances(spec.max_instances)
        .max_multipv(if human { 1 } else { most_lines.clamp(1, 500) as u32 })
        .chess960(options.has("UCI_Chess960"))
        .weakens(human || has_levels)
        .maybe_elo(elo)
        .ignores_seed(has_levels && !options.has("Seed"))
        .maybe_private_only(private_only)
        .finish();
    let engine =
        LocalEngine { spec, offer, options, answers_while_searching: true, trial: Trial::Passed };
    let engine = trial::run(engine, process).await?;
    let (needed, allowed) = (engine.least_memory_mb(), resources.memory_mb);
    ensure!(
        needed <= allowed,
        "it needs {needed} MB for one search, and NODE_MEMORY_MB is {allowed}"
    );
    Ok(engine)
}

/// The owner's options that the engine lacks, or would not take as they are written.
pub fn option_problems(LocalEngine { spec, options, .. }: &LocalEngine) -> Vec<String> {
    let unknown = spec.options.iter().filter(|(name, _)| !options.has(name));
    let unknown = unknown.map(|(name, _)| format!("has no option named {name:?}"));
    let unfit = spec.options.iter().chain(&spec.init_options).filter_map(|(name, value)| {
        Some(format!("takes {} for {name:?}, not {value}", options.expected(name, value)?))
    });
    unknown.chain(unfit).map(|cause| format!("{} {cause}: check ENGINES_CONFIG", spec.id)).collect()
}

fn why_private_only(
    spec: &EngineSpec,
    build: &str,
    hash_range: Option<RangeInclusive<i64>>,
    resources: &Resources,
) -> Option<String> {
    if let Some((name, _)) = spec.init_options.iter().find(|(name, _)| affects_play(name)) {
        Some(format!("its initOptions set {name}, which could be undone if it were under options"))
    } else if spec.style == Style::Human {
        None
    } else if discover::is_known_not_to_repeat(build) {
        Some(UNREPEATABLE.to_owned())
    } else if resources.limits.max_hash_mb < POOL_HASH_MB {
        Some(format!("MAX_HASH_MB is below the pool's {POOL_HASH_MB} MB"))
    } else if hash_range.is_some_and(|range| !range.contains(&POOL_HASH_MB.into())) {
        Some(format!("it cannot use the pool's {POOL_HASH_MB} MB of hash"))
    } else {
        None
    }
}
