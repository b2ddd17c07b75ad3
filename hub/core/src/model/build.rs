//! What makes two engines the same.

use std::{fmt, sync::Arc};

use outpost_protocol::{EngineId, link::EngineOffer};
use serde::{Deserialize, Serialize};

/// An engine's id with its name and version. Engines of one build may be twins.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Build {
    /// What jobs call it.
    pub engine: EngineId,
    /// What it calls itself.
    pub name: Arc<str>,
}

impl From<&EngineOffer> for Build {
    fn from(offer: &EngineOffer) -> Self {
        Self { engine: offer.id.clone(), name: offer.build.as_str().into() }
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
