//! Waiting, in simulated time, for what a scenario expects.

use std::{collections::HashSet, sync::Arc, time::Duration};

use outpost_hub_core::{
    Bounds, Caller, NodeId, Priority, SearchEvent, SearchKey, SearchOutcome, SearchRefusal,
    SearchRequest,
};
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

    pub fn ask(&mut self, request: &SearchRequest) -> SearchOutcome {
        let key = self.submit(request.clone());
        self.finish(key).unwrap()
    }

    pub fn search_at(
        &mut self,
        priority: Priority,
        caller: &Arc<Caller>,
        bounds: Bounds,
    ) -> SearchKey {
        let request = SearchRequest { priority, ..self.request(caller, bounds) };
        self.submit(request)
    }

    /// Keeps as many of a job's searches submitted as the hub advises, and gives those that end
    /// within `time`. The rest are left running.
    pub fn run_job(
        &mut self,
        caller: &Arc<Caller>,
        bounds: Bounds,
        time: Duration,
    ) -> Vec<SearchOutcome> {
        let (until, mut open, mut outcomes) = (self.now + time, HashSet::new(), Vec::new());
        while self.now < until {
            let advice = self.hubs[self.asked_hub].availability(caller, self.now).unwrap();
            while open.len() < advice.in_flight {
                open.insert(self.search_at(Priority::Job, caller, bounds));
            }
            self.pass(Duration::from_millis(10));
            for (key, event) in std::mem::take(&mut self.inbox) {
                if let SearchEvent::Ended(ending) = event
                    && open.remove(&key)
                {
                    outcomes.push(ending.unwrap());
                }
            }
        }
        outcomes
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
