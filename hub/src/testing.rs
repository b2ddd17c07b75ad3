//! Small values for unit tests.

use outpost_hub_core::{
    Build, Iteration, NodeId, Provenance, SearchKey, SearchOutcome, SearchRequest, Source,
};
use outpost_protocol::{
    Line, Score,
    client::{EndReason, Verification},
};

use crate::runtime::Searches;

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

/// A completed search by the node `producer`.
pub fn outcome(producer: char, verification: Verification) -> SearchOutcome {
    SearchOutcome {
        best: None,
        last: Some(iteration(5)),
        provenance: Some(provenance(node(producer), verification)),
        reason: EndReason::Completed,
        limit: None,
        cached: false,
        cost_ms: 1,
        budget: None,
    }
}

/// Searches that end when the test says so.
#[derive(Debug, Default)]
pub struct HeldSearches {
    pub running: Vec<(SearchKey, SearchRequest)>,
    submitted: u64,
}

impl HeldSearches {
    /// The number of moves played in each.
    pub fn plies(&self) -> Vec<usize> {
        self.running.iter().map(|(_, request)| request.game.moves().len()).collect()
    }
}

impl Searches for HeldSearches {
    fn submit(&mut self, request: SearchRequest) -> SearchKey {
        self.submitted += 1;
        let key = SearchKey { origin: 0, serial: self.submitted };
        self.running.push((key, request));
        key
    }

    fn stop(&mut self, _: SearchKey) {
        panic!("a planner never cuts a search short");
    }

    fn abort(&mut self, key: SearchKey) {
        self.running.retain(|(other, _)| *other != key);
    }
}
