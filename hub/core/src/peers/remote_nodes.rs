//! The nodes that are linked to other hubs.

use std::sync::Arc;

use outpost_protocol::link::EngineOffer;
use rustc_hash::FxHashMap;

use crate::{
    fleet::{NodeActivity, NodeView},
    model::{HubId, NodeId},
};

#[derive(Debug)]
pub(crate) struct RemoteNode {
    pub hub: HubId,
    /// Its engines are in `engines`.
    pub view: NodeView,
    pub engines: Vec<Arc<EngineOffer>>,
    /// The jobs that should be waiting there when all its slots are busy.
    pub wanted_ahead: usize,
}

impl RemoteNode {
    pub fn capacity(&self) -> usize {
        self.view.offer.slots.min(self.view.offer.cores) as usize
    }

    pub fn whole_view(&self) -> NodeView {
        let mut view = self.view.clone();
        view.offer.engines = self.engines.iter().map(|offer| (**offer).clone()).collect();
        view
    }
}

#[derive(Debug, Default)]
pub(super) struct RemoteNodes(FxHashMap<NodeId, RemoteNode>);

impl RemoteNodes {
    pub fn all(&self) -> impl Iterator<Item = (NodeId, &RemoteNode)> {
        self.0.iter().map(|(&id, node)| (id, node))
    }

    pub fn get(&self, id: NodeId) -> Option<&RemoteNode> {
        self.0.get(&id)
    }

    /// Lists a node, unless it has a later link to another hub. True if it was not at `hub` before.
    pub fn insert(&mut self, hub: HubId, id: NodeId, mut view: NodeView) -> bool {
        let old = self.0.get(&id);
        if old.is_some_and(|old| old.hub != hub && old.view.connected_at > view.connected_at) {
            return false;
        }
        let wanted_ahead = old.map_or(0, |old| old.wanted_ahead);
        let engines = std::mem::take(&mut view.offer.engines).into_iter().map(Arc::new);
        let node = RemoteNode { hub, engines: engines.collect(), view, wanted_ahead };
        self.0.insert(id, node).is_none_or(|old| old.hub != hub)
    }

    pub fn update(&mut self, hub: HubId, changes: Vec<(NodeId, NodeActivity)>) {
        for (id, NodeActivity { running, running_for_pool, nps, wanted_ahead }) in changes {
            if let Some(node) = self.0.get_mut(&id).filter(|it| it.hub == hub) {
                let view = &mut node.view;
                (view.running, view.running_for_pool, view.nps) = (running, running_for_pool, nps);
                node.wanted_ahead = wanted_ahead;
            }
        }
    }

    pub fn remove(&mut self, hub: HubId, id: NodeId) {
        if self.get(id).is_some_and(|node| node.hub == hub) {
            self.0.remove(&id);
        }
    }

    pub fn remove_hub(&mut self, hub: HubId) {
        self.0.retain(|_, node| node.hub != hub);
    }
}
