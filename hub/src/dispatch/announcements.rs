//! Tells the other hubs what this one has. Only what has changed is said again.

use std::{collections::BTreeMap, time::Duration};

use super::{
    Dispatcher, Subject, Usage,
    node::Node,
    peer_message::{Activity, Capacity, Message, Pressure},
    twins::{Site, Twin},
};
use crate::{
    ids::{HubId, NodeId},
    time::{Day, Time},
};

const CAPACITY_EVERY: Duration = Duration::from_millis(250);

impl Node {
    pub(super) fn activity(&self) -> Activity {
        let timed = self.engines.iter().filter(|engine| engine.nps > 0);
        Activity {
            running: self.runs.len(),
            running_for_pool: self.pool_runs(),
            nps: timed.map(|engine| (engine.offer.id.clone(), engine.nps)).collect(),
        }
    }
}

impl Dispatcher {
    /// Takes in totals of usage just read from the store, and passes them to the other hubs.
    pub fn learn_totals(&mut self, now: Time, totals: Vec<((Day, Subject), Usage)>) {
        self.step(now, |this| {
            this.ledger.catch_up(&totals);
            this.broadcast(&Message::Usage(totals));
        });
    }

    pub(super) fn introduce_to(&mut self, hub: HubId) {
        self.announce_pool();
        self.send(hub, Message::Capacity(self.peers.capacity.clone()));
        self.send(hub, Message::Twins(self.peers.twins.clone()));
        let ids = self.nodes.keys().copied().filter(|&id| id != NodeId::built_in());
        for id in ids.collect::<Vec<_>>() {
            self.send(hub, self.news_of(id));
        }
    }

    fn news_of(&self, id: NodeId) -> Message {
        match self.nodes.get(&id) {
            Some(node) => Message::Node(id, Box::new(node.view())),
            None => Message::NodeLeft(id),
        }
    }

    pub(super) fn announce_changed_nodes(&mut self) {
        while let Some(id) = self.peers.changed_nodes.pop_first() {
            self.broadcast(&self.news_of(id));
            self.peers.next_announcement = self.now;
        }
    }

    pub(super) fn announce_activity(&mut self) {
        if !self.peers.any() {
            return;
        }
        let mut changes = Vec::new();
        for node in self.nodes.values_mut().filter(|node| node.id() != NodeId::built_in()) {
            let activity = node.activity();
            if activity != node.announced {
                node.announced = activity.clone();
                changes.push((node.id(), activity));
            }
        }
        if !changes.is_empty() {
            self.broadcast(&Message::Activity(changes));
        }
    }

    /// Capacity goes first, so that no hub offers an engine before it knows where to send for it.
    pub(super) fn announce_pool(&mut self) {
        if !self.peers.any() {
            return;
        }
        self.peers.next_announcement = self.now + CAPACITY_EVERY;
        let (capacity, twins) = (self.capacity(), self.distinct_twins());
        if capacity != self.peers.capacity {
            self.peers.capacity = capacity.clone();
            self.broadcast(&Message::Capacity(capacity));
        }
        if twins != self.peers.twins {
            self.peers.twins = twins.clone();
            self.broadcast(&Message::Twins(twins));
        }
    }

    fn capacity(&self) -> Capacity {
        let idle = Pressure { demand: self.pool_queue.len(), slots: 0 };
        // A trusted node that is paused as unhealthy has no slots, but searches may wait for it.
        let trusted = self.twins.serving().filter(|(_, twin)| twin.node().is_some());
        let mut pool: BTreeMap<_, _> = trusted.map(|(build, _)| (&build.engine, idle)).collect();
        for node in self.nodes.values() {
            for engine in node.engines.iter().filter(|engine| node.lends(engine)) {
                let pressure = pool.entry(&engine.offer.id).or_insert(idle);
                pressure.slots += node.pool_slots();
                pressure.demand += node.pool_slots() - node.free_pool_slots(engine);
            }
        }
        let pool = pool.into_iter().map(|(engine, pressure)| (engine.clone(), pressure));
        Capacity { pool: pool.collect(), load: self.load() }
    }

    /// This hub's trusted engines, with one standing for all that are alike.
    fn distinct_twins(&self) -> Vec<Twin> {
        let mut distinct: Vec<Twin> = Vec::new();
        for twin in self.twins.all().map(|(_, twin)| twin).filter(|twin| twin.node().is_some()) {
            let is_alike = |other: &&mut Twin| {
                (&other.engine, other.limits, other.tested.map(|(result, _)| result))
                    == (&twin.engine, twin.limits, twin.tested.map(|(result, _)| result))
            };
            match distinct.iter_mut().find(is_alike) {
                Some(Twin { tested, .. }) => {
                    *tested = tested.zip(twin.tested).map(|(a, b)| (a.0, a.1.max(b.1)))
                }
                None => distinct.push(Twin { site: Site::Peer(self.peers.me), ..twin.clone() }),
            }
        }
        distinct
    }
}
