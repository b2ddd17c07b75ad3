//! What lies between simulated hubs: the store, and lines that take a moment and can be cut.

use std::{sync::Arc, time::Duration};

use outpost_hub::word_status;
use outpost_hub_core::{
    BudgetPolicy, DAY, Directory, Dispatcher, DispatcherSetup, HubId, Journal, NodeId, PeerMessage,
    Time,
};

use super::{Conduct, World};

const LATENCY: Duration = Duration::from_millis(2);

pub(super) struct MessageInTransit {
    from: usize,
    to: usize,
    message: PeerMessage,
    due: Time,
}

impl MessageInTransit {
    pub fn new(from: usize, to: HubId, message: PeerMessage, now: Time) -> Self {
        Self { from, to: to.0 as usize, message, due: now + LATENCY }
    }
}

pub(super) fn dispatcher(
    hub: usize,
    directory: &Directory,
    journal: Journal,
    seed: u64,
) -> Dispatcher {
    let budgets = BudgetPolicy { daily_budget: DAY * 10_000, guest_budget: None, idle_work: true };
    let seed = [(seed as u8).wrapping_add(hub as u8 * 16); 32];
    let setup = DispatcherSetup {
        hub: HubId(hub as u32),
        budgets,
        wording: word_status,
        has_store: true,
        seed,
    };
    Dispatcher::new(setup, Arc::new(directory.clone()), journal)
}

impl World {
    pub fn with_hubs(seed: u64, count: usize) -> Self {
        let mut world = Self::new(seed);
        for hub in 1..count {
            world.hubs.push(dispatcher(hub, &world.directory, Journal::default(), seed));
            (0..hub).for_each(|other| world.reset_line(hub, other));
        }
        world
    }

    /// Two hubs lose each other, and the messages on their way.
    pub fn cut_line(&mut self, a: usize, b: usize) {
        for (hub, other) in [(a, b), (b, a)] {
            self.step_at(hub, |dispatcher, now| dispatcher.lose(now, HubId(other as u32)));
        }
        self.in_transit.retain(|it| ![(a, b), (b, a)].contains(&(it.from, it.to)));
    }

    pub fn reset_line(&mut self, a: usize, b: usize) {
        self.cut_line(a, b);
        for (hub, other) in [(a, b), (b, a)] {
            self.step_at(hub, |dispatcher, now| dispatcher.meet(now, HubId(other as u32)));
        }
    }

    /// Links a machine to another hub.
    pub fn move_to(&mut self, id: NodeId, hub: usize) {
        self.disconnect(id);
        self.machine(id).hub = hub;
        self.connect(id);
    }

    /// Delivers the next message, if it is due by `time`.
    pub(super) fn deliver_by(&mut self, time: Time) -> bool {
        let Some(MessageInTransit { from, to, message, due }) =
            self.in_transit.pop_front_if(|it| it.due <= time)
        else {
            return false;
        };
        self.now = self.now.max(due);
        if self.skips_messages == Some(to) {
            return true;
        }
        self.step_at(to, |dispatcher, now| dispatcher.hear_peer(now, HubId(from as u32), message));
        true
    }

    pub(super) fn recall_record(&mut self, hub: usize, id: NodeId) {
        if self.hubs.len() > 1 {
            self.hubs[hub].remember(self.stored.read_record(id));
        }
    }

    /// Does what the store and the registry do with each hub's journal.
    pub(super) fn store(&mut self) {
        for hub in 0..self.hubs.len() {
            let mut journal = self.hubs[hub].take_journal();
            // A crowd's true results would only fill the memory.
            journal.results.retain(|result| {
                let machine = &self.machines[&result.provenance.producer.node];
                machine.log.is_some() || machine.conduct != Conduct::Honest
            });
            for conviction in &journal.convictions {
                self.administer(|directory| {
                    directory.operators.get_mut(&conviction.operator).unwrap().strikes += 1;
                    if let Some(node) = directory.nodes.get_mut(&conviction.node) {
                        node.convictions += 1;
                        node.suspended_until = Some(conviction.suspended_until());
                    }
                });
                self.convictions.push(conviction.clone());
            }
            let is_shared = self.hubs.len() > 1 || !journal.retractions.is_empty();
            let totals = self.stored.write_journal(journal);
            if is_shared {
                self.step_at(hub, |dispatcher, now| dispatcher.learn_totals(now, totals));
            }
        }
    }
}
