//! Maia's nine levels, run by Lc0 where there is one and natively where there is not.

use std::{
    fs::File,
    io,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use outpost_protocol::{EngineId, client::Style};
use sha2::{Digest, Sha256};

use super::{
    Catalog, Engine, Spec, discover,
    spec::{SMALL_OVERHEAD_MB, cannot_read, known_id, weights_arg},
};
use crate::{NativeCommand, Settings, allowance::Allowance, native::MAIA_SUBCOMMAND};

pub const LEVELS: [u32; 9] = [1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900];

pub fn file_name(level: u32) -> String {
    format!("maia-{level}.pb.gz")
}

pub fn checksum(path: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}

/// The net alone decides the answers, so Lc0 and the native runner are twins on the same net.
pub(super) fn build_name(weights: &Path) -> Result<String> {
    Ok(format!("Maia net {:.12}", checksum(weights).with_context(|| cannot_read(weights))?))
}

/// Adds each level whose net is there, and one problem for all that is missing.
pub(super) async fn add_to(
    catalog: &mut Catalog,
    settings: &Settings,
    native: &NativeCommand,
    allowance: &Allowance,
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
    let (mut missing, mut faults) = (Vec::new(), Vec::new());
    for level in LEVELS.into_iter().filter(|&level| !taken.contains(&id(level))) {
        let weights = folder.join(file_name(level));
        if !weights.is_file() {
            missing.push(level.to_string());
            continue;
        }
        let natively = native_spec(level, weights, native, settings.maia_max_processes);
        match examine(natively, &mut lc0, allowance, &mut faults).await {
            Ok(engine) => catalog.engines.push(Arc::new(engine)),
            Err(error) => faults.push(format!("level {level} is left out ({error:#})")),
        }
    }
    if !missing.is_empty() {
        faults.push(format!(
            "{} has no net for {}, which `outpost-node fetch-maia` downloads",
            folder.display(),
            missing.join(", ")
        ));
    }
    if !faults.is_empty() {
        catalog.problems.push(format!("Maia: {}", faults.join("; ")));
    }
}

/// Tries Lc0 first. If it fails on a net that runs natively, Lc0 is at fault and is given up.
async fn examine(
    natively: Spec,
    lc0: &mut Option<PathBuf>,
    allowance: &Allowance,
    faults: &mut Vec<String>,
) -> Result<Engine> {
    let Some(program) = lc0.clone() else { return Engine::examine(natively, allowance).await };
    let args = natively.weights.iter().map(|weights| weights_arg(weights)).collect();
    match Engine::examine(Spec { program, args, ..natively.clone() }, allowance).await {
        Ok(engine) => Ok(engine),
        Err(error) => {
            let engine = Engine::examine(natively, allowance).await?;
            faults.push(format!("Lc0 does not work ({error:#}), so the nets run without it"));
            *lc0 = None;
            Ok(engine)
        }
    }
}

fn id(level: u32) -> EngineId {
    known_id(&format!("maia-{level}"))
}

fn native_spec(level: u32, weights: PathBuf, native: &NativeCommand, max_processes: u32) -> Spec {
    Spec {
        name: Some(format!("Maia {level}")),
        args: vec![MAIA_SUBCOMMAND.into(), weights.clone().into()],
        weights: Some(weights),
        max_instances: Some(max_processes),
        group: "maia".to_owned(),
        style: Style::Human,
        rating: Some(level),
        overhead_mb: SMALL_OVERHEAD_MB,
        ..Spec::new(id(level), native.program().to_owned())
    }
}
