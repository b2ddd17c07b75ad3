//! On whose word a result rests.

use outpost_protocol::client::Verification;

use super::{build::Build, directory::NodeEntry, ids::NodeId};

/// A node as it stood when it gave a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Source {
    /// The node.
    pub node: NodeId,
    /// How often it had been convicted, so that a later conviction shows.
    pub convictions: u32,
    /// Whether it was trusted.
    pub trusted: bool,
}

impl From<&NodeEntry> for Source {
    fn from(entry: &NodeEntry) -> Self {
        Self { node: entry.id, convictions: entry.convictions, trusted: entry.trusted }
    }
}

/// Where a result came from, and how well it is checked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Provenance {
    /// The engine.
    pub build: Build,
    /// How far it can be believed.
    pub verification: Verification,
    /// Who searched.
    pub producer: Source,
    /// Who found the same.
    pub witness: Option<Source>,
    /// The last iteration that the witness compared; 0 without one.
    pub checked_depth: u32,
}

impl Provenance {
    /// The nodes whose retraction withdraws the result.
    pub fn rests_on(&self) -> impl Iterator<Item = Source> + use<> {
        [self.producer].into_iter().chain(self.witness)
    }

    pub(crate) fn involves(&self, node: NodeId) -> bool {
        self.rests_on().any(|source| source.node == node)
    }

    pub(crate) fn is_verified(&self) -> bool {
        self.verification != Verification::Unchecked
    }
}

/// A node is no longer believed, so all that rests on it is withdrawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Retraction {
    /// The node.
    pub node: NodeId,
    /// Whether it loses its credit, and its clients get their time back. A node that was only
    /// revoked or deleted has done nothing wrong.
    pub reverses_credit: bool,
}
