//! How busy a hub or a set of slots is.

use std::ops::{Index, IndexMut};

use super::request::Priority;

/// How busy the hub is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Load {
    /// Connected nodes.
    pub nodes: usize,
    /// How many of those serve the pool.
    pub pool_nodes: usize,
    /// Slots of all nodes.
    pub slots: usize,
    /// Slots open to the pool.
    pub pool_slots: usize,
    /// Slots in use.
    pub busy: usize,
    /// Searches that have not ended.
    pub searches: usize,
    /// Searches waiting for a slot.
    pub queued: usize,
    /// Results and challenges whose replay is not finished.
    pub audit_backlog: usize,
    /// Runs in the cache.
    pub cached: usize,
    /// The builds that the pool takes.
    pub pool_builds: Vec<String>,
    /// Other hubs that it can reach.
    pub peers: usize,
}

impl Load {
    /// Counts in another hub's nodes and work. A forwarded search is a search at both hubs, so
    /// `searches` is left alone.
    pub(crate) fn include(&mut self, other: &Self) {
        self.nodes += other.nodes;
        self.pool_nodes += other.pool_nodes;
        self.slots += other.slots;
        self.pool_slots += other.pool_slots;
        self.busy += other.busy;
        self.queued += other.queued;
        self.audit_backlog += other.audit_backlog;
        self.cached += other.cached;
    }
}

/// The searches that run on some slots or wait for them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SlotDemand {
    pub demand: usize,
    pub slots: usize,
}

impl SlotDemand {
    pub fn room(self) -> usize {
        self.slots.saturating_sub(self.demand)
    }

    /// Searches for each thousand slots, were one more to come.
    pub fn crowding(self) -> usize {
        ((self.demand + 1) * 1000).checked_div(self.slots).unwrap_or(usize::MAX)
    }
}

/// How many searches there are at each priority.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PriorityCounts(pub [usize; Priority::ALL.len()]);

impl PriorityCounts {
    pub fn total(self) -> usize {
        self.0.iter().sum()
    }

    /// Those that do not give way to a search at `priority`.
    pub fn down_to(self, priority: Priority) -> usize {
        self.0[..=priority as usize].iter().sum()
    }
}

impl Index<Priority> for PriorityCounts {
    type Output = usize;

    fn index(&self, priority: Priority) -> &usize {
        &self.0[priority as usize]
    }
}

impl IndexMut<Priority> for PriorityCounts {
    fn index_mut(&mut self, priority: Priority) -> &mut usize {
        &mut self.0[priority as usize]
    }
}
