//! Finds the position that holds up a review because its node is slow.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

/// A position is sent again once it has taken this many times as long as most do.
const FACTOR: u32 = 3;
const MIN_OVERDUE: Duration = Duration::from_millis(250);
const MAX_COPIES: u32 = 3;
const TIMED_SEARCHES: usize = 32;

/// How long the latest searches took.
#[derive(Debug, Default)]
pub(super) struct Stragglers(VecDeque<Duration>);

impl Stragglers {
    pub fn record(&mut self, duration: Duration) {
        self.0.push_front(duration);
        self.0.truncate(TIMED_SEARCHES);
    }

    /// A position whose every search is overdue, given each search's position and age, oldest
    /// first. They are left running, so that a slow node's slots stay taken and the next search
    /// goes elsewhere.
    pub fn find(&self, searches: impl Iterator<Item = (usize, Duration)>) -> Option<usize> {
        let mut durations = Vec::from(self.0.clone());
        durations.sort_unstable();
        let overdue = MIN_OVERDUE.max(*durations.get(durations.len() / 2)? * FACTOR);
        let mut positions = BTreeMap::<usize, (u32, Duration)>::new();
        for (ply, age) in searches {
            let (copies, youngest) = positions.entry(ply).or_default();
            (*copies, *youngest) = (*copies + 1, age);
        }
        let is_late =
            |&(copies, age): &(u32, Duration)| copies < MAX_COPIES && age >= overdue * copies;
        positions.into_iter().find(|(_, searches)| is_late(searches)).map(|(ply, _)| ply)
    }
}
