//! Remembers on which nodes a client's latest results rest, so that it can be told of a retraction.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use outpost_hub_core::NodeId;

/// Nodes whose results are withdrawn. One set is shared by every socket that hears of it.
pub type Retracted = Arc<BTreeSet<NodeId>>;

/// The latest `MAX` results, each by the id that its client gave it.
#[derive(Debug)]
pub struct Delivered<Id, const MAX: usize>(VecDeque<(Id, Box<[NodeId]>)>);

impl<Id, const MAX: usize> Default for Delivered<Id, MAX> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<Id: PartialEq + Clone, const MAX: usize> Delivered<Id, MAX> {
    pub fn record(&mut self, id: Id, nodes: impl IntoIterator<Item = NodeId>) {
        if self.0.len() == MAX {
            self.0.pop_front();
        }
        self.0.push_back((id, nodes.into_iter().collect()));
    }

    /// The id now means another request.
    pub fn forget(&mut self, id: &Id) {
        self.0.retain(|(other, _)| other != id);
    }

    /// Removes and gives the results that rest on any of these nodes.
    pub fn withdraw(&mut self, retracted: &Retracted) -> Vec<Id> {
        let mut withdrawn = Vec::new();
        self.0.retain(|(id, nodes)| {
            let stands = !nodes.iter().any(|node| retracted.contains(node));
            withdrawn.extend((!stands).then(|| id.clone()));
            stands
        });
        withdrawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::node;

    #[test]
    fn only_the_latest_results_of_a_retracted_node_are_withdrawn_and_only_once() {
        let mut delivered = Delivered::<u32, 4>::default();
        for (id, nodes) in [(1, "a"), (2, "a"), (3, "ba"), (4, "b"), (5, "a")] {
            delivered.record(id, nodes.chars().map(node));
        }
        delivered.forget(&5);
        let retracted = Retracted::new([node('a')].into());
        assert_eq!(delivered.withdraw(&retracted), [2, 3]);
        assert!(delivered.withdraw(&retracted).is_empty());
    }
}
