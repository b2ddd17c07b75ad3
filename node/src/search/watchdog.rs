//! The deadlines of one `go`: when to stop it, when to probe it and when to give it up.

use std::time::Duration;

use outpost_formats::uci::SearchInfo;
use outpost_protocol::{Score, client::EndReason};
use tokio::time::Instant;

use super::SearchPlan;

/// To apply options and clear the hash table, or to load a network.
const SETUP_TIMEOUT: Duration = Duration::from_secs(30);
const SETUP_TIMEOUT_PER_HASH_MB: Duration = Duration::from_millis(10);

/// Some engines lose a `stop` that arrives before their search thread has begun.
const STOP_DELAY: Duration = Duration::from_millis(50);
const STOP_GRACE: Duration = Duration::from_secs(3);

/// Short, because another search may be waiting for the slot.
const CANCEL_GRACE: Duration = Duration::from_millis(500);

/// Longer, so that quick cancels cannot keep a slow engine from ever getting ready.
pub const CANCEL_GRACE_IN_SETUP: Duration = Duration::from_secs(2);

const SILENCE_BEFORE_PROBE: Duration = Duration::from_secs(3);
const PROBE_TIMEOUT: Duration = Duration::from_secs(7);

/// Lc0, for one, gets no deeper once it has proved a mate, and so never reaches a depth limit. A
/// search is over when it has shown the same mate at no greater depth for this long, and for
/// `MATE_PATIENCE_FACTOR` times as long as it took to get there.
const MATE_PATIENCE: Duration = Duration::from_secs(2);
const MATE_PATIENCE_FACTOR: u32 = 10;

/// One node takes milliseconds, though a network may be loaded first.
const HUMAN_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WatchdogAlarm {
    TimeUp,
    IdleAtMate,
    SendStop,
    Probe,
    Hung,
    IgnoredStop,
}

#[derive(Debug)]
pub struct Watchdog {
    setup_deadline: Instant,
    time_allowed: Duration,
    may_probe: bool,
    /// A human-style engine is never stopped: it has nothing to say before its only node.
    may_stop: bool,
    began: Option<Instant>,
    has_spoken: bool,
    last_heard: Instant,
    deepest: u32,
    /// The mate that the best line shows, and when it or the depth last changed.
    mate: Option<(i32, Instant)>,
    probed: Option<Instant>,
    stop_reason: Option<EndReason>,
    stop_sent: Option<Instant>,
    cancelled: Option<Instant>,
}

impl Watchdog {
    pub fn new(plan: &SearchPlan, may_probe: bool, now: Instant) -> Self {
        Self {
            setup_deadline: now + SETUP_TIMEOUT + SETUP_TIMEOUT_PER_HASH_MB * plan.hash_mb,
            time_allowed: plan.time_allowed(),
            may_probe,
            may_stop: !plan.human,
            began: None,
            has_spoken: false,
            last_heard: now,
            deepest: 0,
            mate: None,
            probed: None,
            stop_reason: None,
            stop_sent: None,
            cancelled: None,
        }
    }

    /// The engine has answered the `isready` that comes just before `go`, or needs none.
    pub fn begin(&mut self, now: Instant) {
        self.began.get_or_insert(now);
    }

    pub fn has_begun(&self) -> bool {
        self.began.is_some()
    }

    pub fn hear(&mut self, names_depth: bool, now: Instant) {
        self.has_spoken |= names_depth && self.has_begun();
        self.last_heard = now;
        self.probed = None;
    }

    pub fn note_progress(&mut self, info: &SearchInfo, now: Instant) {
        if let Some(depth) = info.depth.filter(|&depth| depth > self.deepest) {
            self.deepest = depth;
            self.mate = self.mate.map(|(moves, _)| (moves, now));
        }
        match info.score.filter(|_| info.multipv.unwrap_or(1) == 1) {
            Some(Score::Mate(moves)) if !info.bound => {
                self.mate = self.mate.filter(|&(shown, _)| shown == moves).or(Some((moves, now)));
            }
            Some(_) => self.mate = None,
            None => {}
        }
    }

    /// The first reason given is the one that the search ends with.
    pub fn want_stop(&mut self, reason: EndReason) {
        self.stop_reason.get_or_insert(reason);
    }

    pub fn cancel(&mut self, now: Instant) {
        self.want_stop(EndReason::Stopped);
        self.cancelled.get_or_insert(now);
    }

    pub fn note_probe(&mut self, now: Instant) {
        self.probed = Some(now);
    }

    pub fn note_stop(&mut self, now: Instant) {
        self.stop_sent = Some(now);
    }

    /// Why `stop` was sent, if it was.
    pub fn stopped_for(&self) -> Option<EndReason> {
        self.stop_sent.and(self.stop_reason)
    }

    pub fn next_alarm(&self) -> (Instant, WatchdogAlarm) {
        let (alarm, cancel_deadline) = match self.began {
            None => {
                let deadline = self.cancelled.map(|at| at + CANCEL_GRACE_IN_SETUP);
                ((self.setup_deadline, WatchdogAlarm::Hung), deadline)
            }
            Some(began) => {
                let deadline = self.cancelled.map(|at| at.max(began) + CANCEL_GRACE);
                (self.searching_alarm(began), deadline)
            }
        };
        match cancel_deadline {
            Some(deadline) if deadline < alarm.0 => (deadline, WatchdogAlarm::IgnoredStop),
            _ => alarm,
        }
    }

    fn searching_alarm(&self, began: Instant) -> (Instant, WatchdogAlarm) {
        let limit = match (self.stop_sent, self.stop_reason) {
            _ if !self.may_stop => (began + HUMAN_TIMEOUT, WatchdogAlarm::Hung),
            (Some(sent), _) => return (sent + STOP_GRACE, WatchdogAlarm::IgnoredStop),
            (None, Some(_)) if self.has_spoken => return (began, WatchdogAlarm::SendStop),
            (None, Some(_)) => return (began + STOP_DELAY, WatchdogAlarm::SendStop),
            (None, None) => self.end_of_search(began),
        };
        let health = match self.probed {
            Some(asked) => (asked + PROBE_TIMEOUT, WatchdogAlarm::Hung),
            None => (self.last_heard + SILENCE_BEFORE_PROBE, WatchdogAlarm::Probe),
        };
        if self.may_probe && health.0 < limit.0 { health } else { limit }
    }

    fn end_of_search(&self, began: Instant) -> (Instant, WatchdogAlarm) {
        let time_up = began + self.time_allowed;
        let idle = self
            .mate
            .map(|(_, since)| since + MATE_PATIENCE.max((since - began) * MATE_PATIENCE_FACTOR));
        match idle {
            Some(idle) if idle < time_up => (idle, WatchdogAlarm::IdleAtMate),
            _ => (time_up, WatchdogAlarm::TimeUp),
        }
    }
}
