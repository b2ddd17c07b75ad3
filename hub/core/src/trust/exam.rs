//! The challenges that an engine answers before the pool takes it.
//!
//! A volunteer's engine must answer as a trusted one does. A trusted engine must answer as it did
//! itself, on a process that has been used, before it may judge others.

use std::time::Duration;

use outpost_protocol::{Game, link::EngineOffer, shakmaty::Position};
use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::model::{DAY, ExamResult, Question, Time, millis};

/// The size of one challenge.
pub(super) const CHALLENGE_NODES: u64 = 100_000;

const VOLUNTEER_CHALLENGES: u32 = 3;
const TRUSTED_CHALLENGES: u32 = 12;

/// Below this a player would wait seconds for the first useful line.
const MIN_NPS: u64 = 20_000;

/// Quicker exams measure the network, not the engine.
const MIN_TIME_TO_CALL_SLOW: Duration = Duration::from_secs(3);

/// A question that nobody can have prepared for: a few random moves into a game.
pub(super) fn challenge(rng: &mut impl Rng, max_multipv: u32) -> Question {
    let mut game = Game::default();
    for _ in 0..rng.random_range(6..=14) {
        let Some(&m) = game.position().legal_moves().choose(rng) else { break };
        let mut next = game.clone();
        if next.play(game.spell(m)).is_ok() && !next.position().is_game_over() {
            game = next;
        }
    }
    Question::new(game.recent(0), rng.random_range(1..=max_multipv.clamp(1, 3)), Vec::new())
}

/// An exam under way.
#[derive(Debug)]
pub(super) struct Exam {
    unconfirmed: u32,
    nodes: u64,
    time: Duration,
}

impl Exam {
    /// An exam for a trusted node's engine or a volunteer's.
    pub fn new(trusted: bool) -> Self {
        let unconfirmed = if trusted { TRUSTED_CHALLENGES } else { VOLUNTEER_CHALLENGES };
        Self { unconfirmed, nodes: 0, time: Duration::ZERO }
    }

    /// Notes what an answer cost.
    pub fn answered(&mut self, nodes: u64, time: Duration) {
        self.nodes += nodes;
        self.time += time;
    }

    /// Counts an answer that its replay agreed with; true if it was the last.
    pub fn confirmed(&mut self) -> bool {
        self.unconfirmed = self.unconfirmed.saturating_sub(1);
        self.unconfirmed == 0
    }

    /// How many more answers must be confirmed.
    pub fn unconfirmed(&self) -> u32 {
        self.unconfirmed
    }

    /// Nodes per second over the answers so far.
    pub fn nps(&self) -> u64 {
        self.nodes.saturating_mul(1000) / millis(self.time).max(1)
    }

    /// Whether the engine is too slow for the pool.
    pub fn is_slow(&self) -> bool {
        self.time >= MIN_TIME_TO_CALL_SLOW && self.nps() < MIN_NPS
    }
}

/// A finished exam, remembered across reconnections and restarts. It is stored as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExamOutcome {
    /// The engine's name and version.
    pub build: String,
    /// The engine's file.
    pub fingerprint: String,
    /// The file of the trusted engine that judged a volunteer; none for a trusted engine.
    pub examiner: Option<String>,
    /// How it ended.
    pub result: ExamResult,
    /// The speed that it showed.
    pub nps: u64,
    /// When it ended.
    pub at: Time,
}

impl ExamOutcome {
    /// Whether it still speaks for `engine`. A failure earns another try in time.
    pub fn covers(&self, engine: &EngineOffer, now: Time) -> bool {
        let lasts = match self.result {
            ExamResult::Passed => Duration::MAX,
            ExamResult::Slow => Duration::from_hours(1),
            ExamResult::Differs | ExamResult::Unrepeatable => DAY,
        };
        self.build == engine.build
            && self.fingerprint == engine.fingerprint
            && now.since(self.at) < lasts
    }
}
