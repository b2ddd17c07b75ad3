//! What makes two engines the same.

use std::{fmt, sync::Arc};

use outpost_protocol::{EngineId, link::EngineOffer};
use serde::{Deserialize, Serialize};

/// An engine's id with its name and version. Engines of one build may be twins.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Build {
    /// What clients call it.
    pub engine: EngineId,
    /// What it calls itself.
    pub name: Arc<str>,
}

impl Build {
    /// What a client calls this build and no other: `stockfish-15-1` for "Stockfish 15.1".
    pub(crate) fn id(&self) -> Option<EngineId> {
        let words = self.name.split(|c: char| !c.is_ascii_alphanumeric());
        Vec::from_iter(words.filter(|word| !word.is_empty())).join("-").to_lowercase().parse().ok()
    }
}

impl From<&EngineOffer> for Build {
    fn from(offer: &EngineOffer) -> Self {
        Self { engine: offer.engine().clone(), name: offer.build.as_str().into() }
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// What an engine's results are kept under: its name and its answers to fixed searches. For a node
/// that gives no digest of those, the engine's file has to do.
pub(crate) fn result_build(engine: &EngineOffer) -> Arc<str> {
    format!("{} {}", engine.build, engine.digest.as_ref().unwrap_or(&engine.fingerprint)).into()
}

/// How an engine compared with its build in an exam. It is stored as JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExamResult {
    /// The pool takes the engine.
    Passed,
    /// It answered unlike its trusted namesake.
    Differs,
    /// It answered unlike itself.
    Unrepeatable,
    /// It answered well but too slowly.
    Slow,
}
