//! This hub's searches that other hubs are running.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::message::ForwardId;
use crate::model::{HubId, NodeId, Priority, PriorityCounts, SearchKey, Time};

#[derive(Debug, Clone, Copy)]
pub(crate) struct ForwardedSearch {
    pub id: ForwardId,
    pub hub: HubId,
    /// The caller's own node there; none for its pool.
    pub node: Option<NodeId>,
    pub priority: Priority,
    pub since: Time,
    /// Whether that hub has been asked for a best move.
    pub stopping: bool,
    /// When that hub last said something about it.
    pub heard: Option<Time>,
}

#[derive(Debug, Default)]
pub(super) struct Forwards {
    by_key: FxHashMap<SearchKey, ForwardedSearch>,
    keys: FxHashMap<ForwardId, SearchKey>,
    /// How many of them each private node has.
    at_node: FxHashMap<NodeId, PriorityCounts>,
    issued: ForwardId,
}

impl Forwards {
    pub fn add(
        &mut self,
        key: SearchKey,
        hub: HubId,
        node: Option<NodeId>,
        priority: Priority,
        now: Time,
    ) -> ForwardId {
        self.issued += 1;
        let id = self.issued;
        self.by_key.insert(
            key,
            ForwardedSearch { id, hub, node, priority, since: now, stopping: false, heard: None },
        );
        self.keys.insert(id, key);
        if let Some(node) = node {
            self.at_node.entry(node).or_default()[priority] += 1;
        }
        id
    }

    pub fn remove(&mut self, key: SearchKey) -> Option<ForwardedSearch> {
        let search = self.by_key.remove(&key)?;
        self.keys.remove(&search.id);
        if let Some(Entry::Occupied(mut count)) = search.node.map(|node| self.at_node.entry(node)) {
            count.get_mut()[search.priority] -= 1;
            if count.get().total() == 0 {
                count.remove();
            }
        }
        Some(search)
    }

    pub fn mark_stopping(&mut self, key: SearchKey) -> Option<ForwardedSearch> {
        let search = self.by_key.get_mut(&key)?;
        search.stopping = true;
        Some(*search)
    }

    /// Notes that its hub has spoken of a search, if this one still waits for it.
    pub fn hear_of(&mut self, id: ForwardId, now: Time) -> Option<SearchKey> {
        let key = *self.keys.get(&id)?;
        self.by_key.get_mut(&key)?.heard = Some(now);
        Some(key)
    }

    /// Oldest first.
    pub fn all_where(&self, wanted: impl Fn(&ForwardedSearch) -> bool) -> Vec<SearchKey> {
        let mut found: Vec<_> = self.by_key.iter().filter(|(_, search)| wanted(search)).collect();
        found.sort_unstable_by_key(|(_, search)| search.id);
        found.into_iter().map(|(&key, _)| key).collect()
    }

    pub fn is_at(&self, key: SearchKey, hub: HubId) -> bool {
        self.by_key.get(&key).is_some_and(|search| search.hub == hub)
    }

    pub fn count_at(&self, node: NodeId) -> PriorityCounts {
        self.at_node.get(&node).copied().unwrap_or_default()
    }
}
