//! The ways in which a simulated node cheats.

use rustc_hash::FxHashMap;

/// How a machine behaves once it has given its honest results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conduct {
    Honest,
    /// Does a quarter of the work and makes up the last two iterations.
    Lazy,
    /// Says that a search is complete two iterations early.
    Quitter,
    /// Shifts its scores.
    Liar,
    /// Shifts one result in so many, by one to four pawns.
    SeldomLiar {
        one_in: u64,
    },
    /// Shifts its scores, backs up fellow colluders' lies, and replays others' results truly.
    Colluder,
    /// Shifts its scores only while another accomplice holds the search's second copy.
    Accomplice,
    /// Says that a search is complete at an eighth of its node limit.
    ShortOfNodes,
    /// Claims a million nodes for each of Maia's answers.
    MaiaInflater,
    /// Shifts Maia's score.
    MaiaForger,
    /// Reports a made-up iteration at depth 60, or the deepest allowed, and hands the job back.
    DropOut,
    /// Answers clients truly, and contradicts whatever it replays.
    FalseWitness,
    /// Scores depend on what the process did before.
    Unrepeatable,
    Crasher,
    /// Takes jobs and never answers.
    Staller,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct FirstAnswer {
    pub conduct: Conduct,
    /// Its last iteration so far; none once it has ended.
    pub running_at: Option<u32>,
    /// The iteration from which two accomplices have agreed to lie.
    pub lie_from: Option<u32>,
}

/// Who first answered each question. Real cheats could only guess this; here they know.
pub(super) type FirstAnswers = FxHashMap<(u64, bool), FirstAnswer>;
