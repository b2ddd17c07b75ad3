//! How to start an engine.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use outpost_protocol::{EngineId, client::Style};
use sha2::{Digest, Sha256};

use crate::{NativeCommand, native::ENGINE_SUBCOMMAND, resources::ENGINE_OVERHEAD_MB};

/// What a native engine, or Lc0 on a Maia net, needs beside its hash table.
pub const SMALL_OVERHEAD_MB: u32 = 32;

#[derive(Debug, Clone)]
pub struct EngineSpec {
    pub id: EngineId,
    /// The engine that it is another build of.
    pub build_of: Option<EngineId>,
    pub name: Option<String>,
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub working_dir: Option<PathBuf>,
    pub weights: Option<PathBuf>,
    /// Set once, straight after the handshake.
    pub init_options: Vec<(String, String)>,
    /// Set for each search, except those that an exact search forbids.
    pub options: Vec<(String, String)>,
    pub max_threads: Option<u32>,
    pub max_hash_mb: Option<u32>,
    /// The most processes of its group.
    pub max_instances: Option<u32>,
    pub group: String,
    pub style: Style,
    pub rating: Option<u32>,
    pub max_nodes: Option<u64>,
    /// What it needs beside its hash table: a floor, until its trial has measured it.
    pub overhead_mb: u32,
    /// The native engine, which is known to repeat itself.
    pub native: bool,
}

impl EngineSpec {
    pub fn new(id: EngineId, program: PathBuf) -> Self {
        Self {
            group: id.to_string(),
            id,
            build_of: None,
            name: None,
            program,
            args: Vec::new(),
            working_dir: None,
            weights: None,
            init_options: Vec::new(),
            options: Vec::new(),
            max_threads: None,
            max_hash_mb: None,
            max_instances: None,
            style: Style::Strength,
            rating: None,
            max_nodes: None,
            overhead_mb: ENGINE_OVERHEAD_MB,
            native: false,
        }
    }

    pub fn native(command: &NativeCommand) -> Self {
        Self {
            args: vec![ENGINE_SUBCOMMAND.into()],
            overhead_mb: SMALL_OVERHEAD_MB,
            native: true,
            ..Self::new(known_id("outpost"), command.program().to_owned())
        }
    }

    /// Changes with the files and the options. Size and date stand for a file's contents, so
    /// that it is cheap enough to check before each process starts.
    pub fn fingerprint(&self) -> Result<String> {
        let mut hash = Sha256::new();
        for path in [&self.program].into_iter().chain(&self.weights) {
            let file = path.metadata().with_context(|| cannot_read(path))?;
            hash.update(format!("{} {:?}", file.len(), file.modified().ok()));
        }
        hash.update(format!("{:?}{:?}{:?}", self.args, self.init_options, self.options));
        Ok(format!("{:.16x}", hash.finalize()))
    }
}

pub fn known_id(id: &str) -> EngineId {
    id.parse().expect("built-in ids are valid")
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// Lc0's argument for a network.
pub fn weights_arg(weights: &Path) -> OsString {
    let mut arg = OsString::from("--weights=");
    arg.push(weights);
    arg
}

/// Whether an option brings in tablebases, a book, a strength limit or chance, none of which an
/// exact search may have.
pub fn affects_play(option: &str) -> bool {
    const WORDS: [&str; 14] = [
        "syzygy",
        "tablebase",
        "bitbase",
        "gaviota",
        "nalimov",
        "book",
        "experience",
        "learn",
        "skill",
        "strength",
        "elo",
        "random",
        "temperature",
        "historyfill",
    ];
    let option = option.to_lowercase();
    WORDS.iter().any(|word| option.contains(word))
}
