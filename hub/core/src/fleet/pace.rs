//! How much work a node needs in hand, so that no slot waits for the network.

use std::time::Duration;

/// Work for two round trips is sent ahead, since searches differ in length.
const ROUND_TRIPS: u32 = 2;

/// A job sent ahead is taken back after this many times its expected wait, and no sooner than this.
const PATIENCE: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// The hub's clock counts no finer.
const RESOLUTION: Duration = Duration::from_millis(1);

/// What the hub has measured of one link.
#[derive(Debug, Default)]
pub(crate) struct Pace {
    round_trip: Option<Duration>,
    /// How long a background search has held its slot lately. While slots wait for work that
    /// includes the wait, so the amount sent ahead grows until they no longer do.
    search: Option<Duration>,
}

impl Pace {
    pub fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default().max(RESOLUTION)
    }

    /// An engine may have taken long over it, so it shows only that the link is no slower.
    pub(super) fn note_first_line(&mut self, after: Duration) {
        self.round_trip = Some(self.round_trip.map_or(after, |known| known.min(after)));
    }

    pub(super) fn note_ping(&mut self, after: Duration) {
        let smoothed = self.round_trip.map_or(after, |known| (known * 7 + after) / 8);
        self.round_trip = Some(smoothed.min(after));
    }

    pub(super) fn note_search(&mut self, took: Duration) {
        // Nothing was sent ahead of the first, so its slot also waited for the network.
        let first = took.saturating_sub(self.round_trip()).max(took / 8);
        let smoothed = self.search.map_or(first, |known| (known * 3 + took) / 4);
        self.search = Some(smoothed.max(RESOLUTION));
    }

    /// Nothing more is sent ahead until the node has finished a search.
    pub(super) fn reset(&mut self) {
        self.search = None;
    }

    /// How many jobs should be waiting for so many slots.
    pub(super) fn jobs_ahead(&self, slots: usize) -> usize {
        let Some(search) = self.search else { return 0 };
        let per_slot = (self.round_trip() * ROUND_TRIPS).div_duration_f64(search);
        (per_slot * slots as f64).ceil() as usize
    }

    /// About how long the last of `waiting` jobs waits for one of `slots`.
    pub(super) fn wait(&self, waiting: usize, slots: usize) -> Duration {
        self.search.unwrap_or_default() * waiting as u32 / slots.max(1) as u32
    }

    pub(super) fn longest_wait(&self) -> Duration {
        let expected = self.round_trip() * ROUND_TRIPS + self.search.unwrap_or_default();
        (expected * PATIENCE).max(LEAST_PATIENCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_round_trips_of_work_go_ahead_once_a_search_has_been_timed() {
        let mut pace = Pace::default();
        // The first includes the start of the engine.
        [900, 300].into_iter().for_each(|ms| pace.note_first_line(Duration::from_millis(ms)));
        assert_eq!(pace.jobs_ahead(4), 0);
        pace.note_search(Duration::from_millis(300 + 75));
        assert_eq!([0, 1, 4].map(|slots| pace.jobs_ahead(slots)), [0, 8, 32]);
        pace.reset();
        assert_eq!(pace.jobs_ahead(4), 0);
    }

    #[test]
    fn an_engine_that_is_slow_to_give_a_line_does_not_make_its_node_distant() {
        let mut pace = Pace::default();
        pace.note_ping(Duration::from_millis(2));
        (0..20).for_each(|_| pace.note_first_line(Duration::from_millis(100)));
        pace.note_search(Duration::from_millis(100));
        assert_eq!(pace.jobs_ahead(4), 1);
    }
}
