//! When a search ends. Nothing here changes which nodes are searched before that.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::board::Move;
use crate::platform::Instant;

/// The deepest iteration.
pub const MAX_DEPTH: i32 = 120;

/// What to search and for how long. The default has no end.
#[derive(Clone, Debug, Default)]
pub struct ThinkingLimits {
    /// The last iteration.
    pub depth: Option<i32>,
    /// Abort after this many nodes.
    pub nodes: Option<u64>,
    /// Start no iteration after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Abort after this long.
    pub movetime: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<SideClock>,
    /// End on finding a mate in at most this many moves.
    pub mate: Option<i32>,
    /// Consider only these moves, if there are any.
    pub searchmoves: Vec<Move>,
    /// How many lines to find; 0 counts as 1.
    pub multipv: usize,
    /// Misjudge each move at the root.
    pub(crate) handicap: Option<Handicap>,
}

/// A seeded error of up to `amplitude` in the score of each root move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub amplitude: i32,
    pub seed: u64,
}

/// A player's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct SideClock {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// Moves until more time is added.
    pub moves_to_go: Option<u32>,
    /// Time lost on each move outside the search.
    pub overhead: Duration,
}

/// The moves that the remaining time is spread over when the game has no further control.
const HORIZON: u32 = 22;
/// Percentages of the usual time, by how many iterations have agreed on the best move.
const BY_STABILITY: [u32; 5] = [200, 130, 105, 90, 80];

impl SideClock {
    fn available(&self) -> Duration {
        // The increment may not cover the overhead, so some is put by for the moves to come.
        let reserve = self.overhead + self.overhead.saturating_sub(self.increment) * 8;
        self.remaining.saturating_sub(reserve)
    }

    fn usual(&self) -> Duration {
        let moves = self.moves_to_go.map_or(HORIZON, |moves| (moves.clamp(1, HORIZON * 2)) + 1);
        (self.available() / moves + self.increment * 3 / 4) * 7 / 10
    }

    /// When to abort.
    fn hard_limit(&self) -> Duration {
        (self.usual() * 5).min(self.available() * 3 / 5)
    }

    /// After which to start no iteration: later when the choice is in doubt.
    fn soft_limit(&self, confidence: Confidence) -> Duration {
        let by_stability = BY_STABILITY[confidence.stability.min(BY_STABILITY.len() - 1)];
        let by_effort = 225 - confidence.effort_percent.min(100) * 3 / 2;
        let by_score = (100 + confidence.score_drop).clamp(90, 150) as u32;
        self.usual() * by_stability / 100 * by_effort / 100 * by_score / 100
    }
}

/// How settled the choice of move is after an iteration.
#[derive(Clone, Copy, Default)]
pub(super) struct Confidence {
    /// Iterations since the best move changed.
    pub stability: usize,
    /// The share of all nodes that went to the best move.
    pub effort_percent: u32,
    /// How far the score fell in this iteration.
    pub score_drop: i32,
}

/// Lets another thread steer one search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    /// Signals for a search whose time does not run until [`Signals::ponder_hit`].
    pub fn pondering() -> Self {
        Self { pondering: true.into(), ..Self::default() }
    }

    /// Ends the search, even one that has yet to start, once it has finished depth 1.
    pub fn stop(&self) {
        self.set(&self.stopped, true);
    }

    /// Starts the clock of a pondering search.
    pub fn ponder_hit(&self) {
        self.set(&self.pondering, false);
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        let _guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        flag.store(value, Relaxed);
        self.changed.notify_all();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Blocks until UCI allows a best move: never while pondering, and if `infinite` only once
    /// stopped.
    pub(crate) fn wait_for_release(&self, infinite: bool) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let is_held = |_: &mut ()| !self.is_stopped() && (infinite || self.pondering.load(Relaxed));
        drop(self.changed.wait_while(guard, is_held));
    }
}

/// Watches the time of one search.
pub(super) struct Timer<'a> {
    limits: &'a ThinkingLimits,
    signals: &'a Signals,
    /// When the search started, or was last seen to be pondering.
    start: Instant,
    deadline: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub fn new(limits: &'a ThinkingLimits, signals: &'a Signals) -> Self {
        let deadlines = [limits.movetime, limits.clock.map(|clock| clock.hard_limit())];
        Self {
            limits,
            signals,
            start: Instant::now(),
            deadline: deadlines.into_iter().flatten().min(),
        }
    }

    fn has_passed(&mut self, limit: Option<Duration>) -> bool {
        if self.signals.pondering.load(Relaxed) {
            self.start = Instant::now();
            return false;
        }
        limit.is_some_and(|limit| self.start.elapsed() >= limit)
    }

    pub fn must_abort(&mut self) -> bool {
        self.signals.is_stopped() || self.has_passed(self.deadline)
    }

    pub fn has_thought_enough(&mut self, confidence: Confidence, is_forced: bool) -> bool {
        let limit =
            |clock: SideClock| clock.soft_limit(confidence) / if is_forced { 16 } else { 1 };
        self.must_abort() || self.has_passed(self.limits.clock.map(limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_never_run_down() {
        for remaining in [0, 1, 15, 100, 3000, 86_400_000].map(Duration::from_millis) {
            for increment in [0, 30, 60_000].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let overhead = Duration::from_millis(10);
                    let clock = SideClock { remaining, increment, moves_to_go, overhead };
                    assert!(clock.hard_limit() <= remaining.saturating_sub(overhead), "{clock:?}");
                }
            }
        }
    }

    #[test]
    fn doubt_earns_more_time() {
        let clock = SideClock { remaining: Duration::from_secs(60), ..SideClock::default() };
        let sure = Confidence { stability: 9, effort_percent: 95, score_drop: 0 };
        let unsure = Confidence { stability: 0, effort_percent: 40, score_drop: 30 };
        assert!(clock.soft_limit(unsure) > 3 * clock.soft_limit(sure));
    }
}
