//! Works out what the other hubs must be told about this one. Only what has changed is said again.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use rustc_hash::FxHashMap;

use super::message::{Capacity, Message, PoolDemand};
use crate::{
    fleet::{ConnectedNode, Fleet, NodeActivity, Rank},
    model::{HubId, Load, NodeId, Priority, PriorityCounts, SlotDemand, Time},
    trust::{Site, Twin, Twins},
};

const CAPACITY_EVERY: Duration = Duration::from_millis(250);

/// This hub's part of the pool.
pub(crate) struct LocalPool<'a> {
    pub fleet: &'a Fleet,
    pub twins: &'a Twins,
    /// The searches that wait for it.
    pub queued: PriorityCounts,
    pub load: Load,
}

impl LocalPool<'_> {
    fn capacity(self) -> Capacity {
        let queued = self.queued.total();
        let idle = PoolDemand {
            all: SlotDemand { demand: queued, slots: 0 },
            yielding: PriorityCounts(Priority::ALL.map(|it| queued - self.queued.down_to(it))),
        };
        // A trusted node that is paused as unhealthy has no slots, but searches may wait for it.
        let trusted = self.twins.serving().filter(|(_, twin)| twin.node().is_some());
        let mut pool: BTreeMap<_, _> = trusted.map(|(build, _)| (&build.engine, idle)).collect();
        for node in self.fleet.nodes() {
            for engine in node.engines.iter().filter(|engine| node.lends(engine)) {
                let total = pool.entry(&engine.build.engine).or_insert(idle);
                let busy = node.pool_slots() - node.free_pool_slots(engine);
                total.all.slots += node.pool_slots();
                total.all.demand += busy;
                for priority in Priority::ALL.into_iter().filter(|_| node.serves_pool_with(engine))
                {
                    let later = node.runs.len() - node.runs_down_to(Rank::new(priority, true));
                    total.yielding[priority] += later.min(busy);
                }
            }
        }
        let pool = pool.into_iter().map(|(engine, demand)| (engine.clone(), demand));
        Capacity { pool: pool.collect(), pool_ahead: self.fleet.pool_ahead(), load: self.load }
    }

    /// Its trusted engines as other hubs see them, with one standing for all that are alike.
    fn distinct_twins(&self, me: HubId) -> Vec<Twin> {
        let mut distinct: Vec<Twin> = Vec::new();
        for twin in self.twins.all().map(|(_, twin)| twin).filter(|twin| twin.node().is_some()) {
            let is_alike = |other: &&mut Twin| {
                (&other.engine, other.limits, other.tested.map(|(result, _)| result))
                    == (&twin.engine, twin.limits, twin.tested.map(|(result, _)| result))
            };
            match distinct.iter_mut().find(is_alike) {
                Some(Twin { tested, .. }) => {
                    *tested = tested.zip(twin.tested).map(|(a, b)| (a.0, a.1.max(b.1)));
                }
                None => distinct.push(Twin { site: Site::Peer(me), ..twin.clone() }),
            }
        }
        distinct
    }
}

#[derive(Debug)]
pub(super) struct Announcer {
    me: HubId,
    /// What was last announced.
    capacity: Capacity,
    twins: Vec<Twin>,
    activity: FxHashMap<NodeId, NodeActivity>,
    /// What is yet to be.
    changed_nodes: BTreeSet<NodeId>,
    pool_due: Time,
}

impl Announcer {
    pub fn new(me: HubId) -> Self {
        Self {
            me,
            capacity: Capacity::default(),
            twins: Vec::new(),
            activity: FxHashMap::default(),
            changed_nodes: BTreeSet::new(),
            pool_due: Time::default(),
        }
    }

    pub fn capacity(&self) -> &Capacity {
        &self.capacity
    }

    pub fn is_pool_due(&self, now: Time) -> bool {
        self.pool_due <= now
    }

    pub fn note_changed(&mut self, node: NodeId) {
        self.changed_nodes.extend(is_announced(node).then_some(node));
    }

    /// All that a new hub must know.
    pub fn introduction(&self, fleet: &Fleet) -> Vec<Message> {
        let pool = [Message::Capacity(self.capacity.clone()), Message::Twins(self.twins.clone())];
        let nodes = announced_nodes(fleet).map(|node| news_of(node.id(), fleet));
        pool.into_iter().chain(nodes).collect()
    }

    pub fn changed_nodes(&mut self, fleet: &Fleet, now: Time) -> Vec<Message> {
        let changed = std::mem::take(&mut self.changed_nodes);
        if !changed.is_empty() {
            self.pool_due = now;
        }
        changed.into_iter().map(|id| news_of(id, fleet)).collect()
    }

    pub fn changed_activity(&mut self, fleet: &Fleet) -> Option<Message> {
        let mut announced = std::mem::take(&mut self.activity);
        let mut changes = Vec::new();
        for node in announced_nodes(fleet) {
            let activity = NodeActivity::from(node);
            if activity != announced.remove(&node.id()).unwrap_or_default() {
                changes.push((node.id(), activity.clone()));
            }
            self.activity.insert(node.id(), activity);
        }
        (!changes.is_empty()).then_some(Message::Activity(changes))
    }

    /// Capacity goes first, so that no hub offers an engine before it knows where to send for it.
    pub fn changed_pool(&mut self, pool: LocalPool<'_>, now: Time) -> Vec<Message> {
        self.pool_due = now + CAPACITY_EVERY;
        let (twins, capacity) = (pool.distinct_twins(self.me), pool.capacity());
        let mut messages = Vec::new();
        if capacity != self.capacity {
            self.capacity = capacity.clone();
            messages.push(Message::Capacity(capacity));
        }
        if twins != self.twins {
            self.twins = twins.clone();
            messages.push(Message::Twins(twins));
        }
        messages
    }
}

/// Every hub has a built-in node of one id, and keeps it to itself.
fn is_announced(node: NodeId) -> bool {
    node != NodeId::built_in()
}

fn announced_nodes(fleet: &Fleet) -> impl Iterator<Item = &ConnectedNode> {
    fleet.nodes().filter(|node| is_announced(node.id()))
}

fn news_of(id: NodeId, fleet: &Fleet) -> Message {
    fleet.node(id).map_or(Message::NodeLeft(id), |node| Message::Node(id, Box::new(node.into())))
}
