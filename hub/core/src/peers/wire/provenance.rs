//! Where a forwarded search's result came from.

use outpost_protocol::client::Verification;
use serde::{Deserialize, Serialize};

use super::values::WireBuild;
use crate::model::{NodeId, Provenance, Source};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct WireProvenance {
    build: WireBuild,
    verification: Verification,
    producer: WireSource,
    witness: Option<WireSource>,
    checked_depth: u32,
}

impl From<Provenance> for WireProvenance {
    fn from(value: Provenance) -> Self {
        let Provenance { build, verification, producer, witness, checked_depth } = value;
        let (producer, witness) = (producer.into(), witness.map(Into::into));
        Self { build: build.into(), verification, producer, witness, checked_depth }
    }
}

impl From<WireProvenance> for Provenance {
    fn from(wire: WireProvenance) -> Self {
        let WireProvenance { build, verification, producer, witness, checked_depth } = wire;
        let (producer, witness) = (producer.into(), witness.map(Into::into));
        Self { build: build.into(), verification, producer, witness, checked_depth }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct WireSource {
    node: NodeId,
    convictions: u32,
    trusted: bool,
}

impl From<Source> for WireSource {
    fn from(Source { node, convictions, trusted }: Source) -> Self {
        Self { node, convictions, trusted }
    }
}

impl From<WireSource> for Source {
    fn from(WireSource { node, convictions, trusted }: WireSource) -> Self {
        Self { node, convictions, trusted }
    }
}
