//! An engine on this machine: how to start it, what it can do, and its processes.

mod process;
pub mod spec;

use outpost_formats::uci::DeclaredOptions;
use outpost_protocol::{
    client::Style,
    link::{EngineOffer, POOL_HASH_MB},
};

pub use self::{
    process::{EngineProcess, MAX_NAME_CHARS, ProcessError},
    spec::{EngineSpec, affects_play},
};

/// An engine that has started and answered.
#[derive(Debug, Clone)]
pub struct LocalEngine {
    pub spec: EngineSpec,
    pub offer: EngineOffer,
    pub options: DeclaredOptions,
    /// Ethereal, for one, reads nothing more until its search ends once it is sent `isready`.
    pub answers_while_searching: bool,
    /// It is offered however this went.
    pub trial: Trial,
}

/// How the trial searches went.
#[derive(Debug, Clone)]
pub enum Trial {
    Passed,
    /// The engine is slow or stuck, or the machine is busy.
    Unfinished,
    Failed(String),
}

impl LocalEngine {
    pub fn is_human(&self) -> bool {
        self.spec.style == Style::Human
    }

    /// A hub takes each build of an engine only once from a node.
    pub fn is_same_build(&self, other: &Self) -> bool {
        self.offer.engine() == other.offer.engine() && self.offer.build == other.offer.build
    }

    /// What one search needs at the least.
    pub fn least_memory_mb(&self) -> u32 {
        self.spec.overhead_mb + POOL_HASH_MB
    }

    /// Lc0 has no hash table, but a tree that grows until it is told how far.
    pub fn has_memory_limit(&self) -> bool {
        !self.is_human() && self.options.has("RamLimitMb")
    }

    /// Whether a process started now would be another build than the one on offer.
    pub fn has_changed(&self) -> bool {
        !self.spec.fingerprint().is_ok_and(|fingerprint| fingerprint == self.offer.fingerprint)
    }
}
