//! Waiting, in simulated time, for what a scenario expects.

use std::{sync::Arc, time::Duration};

use outpost_hub_core::{Caller, NodeId, SearchEvent, SearchKey, SearchOutcome, SearchRefusal};
use outpost_protocol::link::{PoolState, Status};

use crate::world::{Machine, World, depth};

pub const SECOND: Duration = Duration::from_secs(1);

impl World {
    /// Gives how long it took for `holds` to hold.
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> Duration {
        let since = self.now;
        while !holds(self) {
            assert!(self.now.since(since) < SECOND * 600, "it never happened");
            self.advance();
        }
        self.now.since(since)
    }

    pub fn events(&self, key: SearchKey) -> impl Iterator<Item = &SearchEvent> {
        self.inbox.iter().filter(move |(other, _)| *other == key).map(|(_, event)| event)
    }

    pub fn depths(&self, key: SearchKey) -> Vec<u32> {
        self.events(key)
            .filter_map(|event| {
                if let SearchEvent::Lines(iteration) = event {
                    Some(iteration.depth())
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn ending(&self, key: SearchKey) -> Option<Result<SearchOutcome, SearchRefusal>> {
        self.events(key).find_map(|event| {
            if let SearchEvent::Ended(ending) = event { Some(ending.clone()) } else { None }
        })
    }

    pub fn first_line(&mut self, key: SearchKey) -> Duration {
        self.until(|world| !world.depths(key).is_empty())
    }

    pub fn finish(&mut self, key: SearchKey) -> Result<SearchOutcome, SearchRefusal> {
        self.until(|world| world.ending(key).is_some());
        self.ending(key).unwrap()
    }

    /// Runs `count` searches one after another, each of which must succeed.
    pub fn work(&mut self, caller: &Arc<Caller>, count: usize) {
        for _ in 0..count {
            let key = self.search(caller, depth(6));
            self.finish(key).unwrap();
            self.inbox.clear();
        }
    }

    pub fn status(&self, node: NodeId) -> &Status {
        self.machines[&node].status.as_ref().unwrap()
    }

    pub fn jobs_sent(&self, node: NodeId) -> usize {
        self.machines[&node].log.as_ref().unwrap().len()
    }

    /// Connects a volunteer that is faster than the default, and waits for its challenges.
    pub fn volunteer(&mut self, mut machine: Machine) -> NodeId {
        machine.nps *= 2;
        let id = self.join(false, machine);
        self.until(|world| world.status(id).pool != PoolState::Checking);
        id
    }
}
