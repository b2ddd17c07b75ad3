//! Maia's nine levels, run by Lc0 where there is one and natively where there is not.

use std::path::{self, PathBuf};

use anyhow::Result;
use outpost_protocol::{EngineId, client::Style};

use super::{
    Catalog, discover, examine,
    maia_nets::{LEVELS, file_name},
};
use crate::{
    NativeCommand, Settings,
    engine::{
        EngineSpec, LocalEngine,
        spec::{SMALL_OVERHEAD_MB, known_id, weights_arg},
    },
    native::MAIA_SUBCOMMAND,
    resources::Resources,
};

/// Adds each level whose net is there, and one problem for all that is missing.
pub(super) async fn add_to(
    catalog: &mut Catalog,
    settings: &Settings,
    native: &NativeCommand,
    resources: &Resources,
    taken: &[EngineId],
) {
    let Some(folder) = settings.maia_folder().and_then(|dir| path::absolute(dir).ok()) else {
        return;
    };
    if !settings.maia.unwrap_or(settings.maia_dir.is_some() || folder.is_dir()) {
        return;
    }
    let mut lc0 =
        discover::program_in(folder.clone(), "lc0").or_else(|| discover::find_program("lc0"));
    let (mut missing, mut problems) = (Vec::new(), Vec::new());
    for level in LEVELS.into_iter().filter(|&level| !taken.contains(&id(level))) {
        let weights = folder.join(file_name(level));
        if !weights.is_file() {
            missing.push(level.to_string());
            continue;
        }
        let natively = native_spec(level, weights, native, settings.maia_max_processes);
        match examine_level(natively, &mut lc0, resources, &mut problems).await {
            Ok(engine) => catalog.add(engine),
            Err(error) => problems.push(format!("level {level} is left out ({error:#})")),
        }
    }
    if !missing.is_empty() {
        problems.push(format!(
            "{} has no net for {}, which `outpost-node fetch-maia` downloads",
            folder.display(),
            missing.join(", ")
        ));
    }
    if !problems.is_empty() {
        catalog.problems.push(format!("Maia: {}", problems.join("; ")));
    }
}

/// Tries Lc0 first. If it fails on a net that runs natively, Lc0 is at fault and is given up.
async fn examine_level(
    natively: EngineSpec,
    lc0: &mut Option<PathBuf>,
    resources: &Resources,
    problems: &mut Vec<String>,
) -> Result<LocalEngine> {
    let Some(program) = lc0.clone() else { return examine(natively, resources).await };
    let args = natively.weights.iter().map(|weights| weights_arg(weights)).collect();
    match examine(EngineSpec { program, args, ..natively.clone() }, resources).await {
        Ok(engine) => Ok(engine),
        Err(error) => {
            let engine = examine(natively, resources).await?;
            problems.push(format!("Lc0 does not work ({error:#}), so the nets run without it"));
            *lc0 = None;
            Ok(engine)
        }
    }
}

fn id(level: u32) -> EngineId {
    known_id(&format!("maia-{level}"))
}

fn native_spec(
    level: u32,
    weights: PathBuf,
    native: &NativeCommand,
    max_processes: u32,
) -> EngineSpec {
    EngineSpec {
        name: Some(format!("Maia {level}")),
        args: vec![MAIA_SUBCOMMAND.into(), weights.clone().into()],
        weights: Some(weights),
        max_instances: Some(max_processes),
        group: "maia".to_owned(),
        style: Style::Human,
        rating: Some(level),
        overhead_mb: SMALL_OVERHEAD_MB,
        ..EngineSpec::new(id(level), native.program().to_owned())
    }
}
