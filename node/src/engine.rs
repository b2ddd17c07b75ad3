//! An engine on this machine: how to start it, what it can do, and its processes.

mod process;
pub mod spec;

use outpost_formats::uci::DeclaredOptions;
use outpost_protocol::{client::Style, link::EngineOffer};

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

    /// Whether a process started now would be another build than the one on offer.
    pub fn has_changed(&self) -> bool {
        !self.spec.fingerprint().is_ok_and(|fingerprint| fingerprint == self.offer.fingerprint)
    }
}
