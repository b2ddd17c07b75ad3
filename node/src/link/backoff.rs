//! How long to wait before connecting again.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(200);
/// However long a hub was away, it has all its nodes back this soon.
const LONGEST: Duration = Duration::from_secs(10);

/// A link that lasted this long was sound, so the next attempt comes quickly.
const SOUND_LINK: Duration = Duration::from_secs(5);

/// Grows with each failure. The jitter keeps a hub's nodes from all returning at once.
#[derive(Debug)]
pub struct Backoff(Duration);

impl Default for Backoff {
    fn default() -> Self {
        Self(FIRST)
    }
}

impl Backoff {
    /// Takes note of a link that has broken after `lifetime`.
    pub fn link_lasted(&mut self, lifetime: Duration) {
        if lifetime >= SOUND_LINK {
            *self = Self::default();
        }
    }

    /// The wait before the next attempt.
    pub fn next_delay(&mut self) -> Duration {
        let delay = rand::random_range(self.0 / 2..=self.0);
        self.0 = (self.0 * 3 / 2).min(LONGEST);
        delay
    }
}

#[test]
fn delays_grow_to_a_bound_and_differ() {
    let mut backoff = Backoff::default();
    let delays: Vec<_> = (0..40).map(|_| backoff.next_delay()).collect();
    assert!(delays[0] <= FIRST);
    assert!(delays[20..].iter().all(|delay| (LONGEST / 2..=LONGEST).contains(delay)));
    assert_ne!(delays[38], delays[39]);
}
