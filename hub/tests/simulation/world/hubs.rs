//! What lies between simulated hubs: the store, and lines that take a moment and can be cut.

use std::{sync::Arc, time::Duration};

use outpost_hub::word_status;
use outpost_hub_core::{
    BudgetPolicy, DAY, Directory, Dispatcher, DispatcherSetup, HubId, Journal, NodeId, PeerMessage,
    Time,
};

use super::World;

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
    let budgets = BudgetPolicy { daily_budget: DAY * 10_000, guest_budget: None };
    let seed = [(seed as u8).wrapping_add(hub as u8 * 16); 32];
    let setup = DispatcherSetup { hub: HubId(hub as u32), budgets, wording: word_status, seed };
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
        self.step_at(to, |dispatcher, now| dispatcher.hear_peer(now, HubId(from as u32), message));
        true
    }

    pub(super) fn recall_record(&mut self, hub: usize, id: NodeId) {
        if self.hubs.len() > 1 {
            let mut record = Journal::default();
            record.progress.extend(self.stored.progress.get(&id).map(|&progress| (id, progress)));
            let exams = self.stored.exams.iter().filter(|((node, _), _)| *node == id);
            record.exams.extend(exams.map(|(key, outcome)| (key.clone(), outcome.clone())));
            self.hubs[hub].remember(record);
        }
    }

    /// Does what the store and the registry do with each hub's journal.
    pub(super) fn store(&mut self) {
        for hub in 0..self.hubs.len() {
            let journal = self.hubs[hub].take_journal();
            for conviction in &journal.convictions {
                self.administer(|directory| {
                    directory.operators.get_mut(&conviction.operator).unwrap().strikes += 1;
                    let node = directory.nodes.get_mut(&conviction.node).unwrap();
                    node.convictions += 1;
                    node.suspended_until = Some(conviction.suspended_until());
                });
                self.convictions.push(conviction.clone());
            }
            let keys: Vec<_> = journal.usage.keys().copied().collect();
            self.stored.append(journal);
            if self.hubs.len() > 1 {
                let totals = keys.into_iter().map(|key| (key, self.stored.usage[&key])).collect();
                self.step_at(hub, |dispatcher, now| dispatcher.learn_totals(now, totals));
            }
        }
    }
}
