//! Small values for unit tests.

use outpost_hub_core::{Build, Iteration, NodeId, Provenance, Source};
use outpost_protocol::{Line, Score, client::Verification};

/// An iteration at `depth`, which costs twice the one before.
pub fn iteration(depth: u32) -> Iteration {
    let pv = ["e2e4", "e7e5"].map(|m| m.parse().unwrap()).to_vec();
    let line = Line::builder().depth(depth).score(Score::Cp(20)).pv(pv).nodes(100 << depth.min(40));
    Iteration::new(vec![line.build()]).unwrap()
}

pub fn node(name: char) -> NodeId {
    name.to_string().repeat(8).parse().unwrap()
}

/// Of a result that `producer` alone gave.
pub fn provenance(producer: NodeId, verification: Verification) -> Provenance {
    let build = Build { engine: "toy".parse().unwrap(), name: "Toy 1".into() };
    let producer = Source { node: producer, convictions: 1, trusted: false };
    Provenance { build, verification, producer, witness: None, checked_depth: 0 }
}
