//! Scores as numbers that minimax can compare and pass up.

use outpost_protocol::{Score, review::win_percent};

const MATE: i32 = 1_000_000;
/// Beyond any score in centipawns.
const SOME_MATE: i32 = MATE / 2;

/// For the side to move. A shorter mate is worth more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const MATED: Self = Self(-MATE);

    pub fn of(score: Score) -> Self {
        Self(match score.clamped() {
            Score::Cp(cp) => cp,
            Score::Mate(moves @ 1..) => MATE - (2 * moves - 1),
            Score::Mate(moves) => -MATE - 2 * moves,
        })
    }

    pub fn score(self) -> Score {
        let moves = (MATE - self.0.abs() + 1) / 2;
        if self.is_mate() { Score::Mate(moves * self.0.signum()) } else { Score::Cp(self.0) }
    }

    pub fn is_mate(self) -> bool {
        self.0.abs() > SOME_MATE
    }

    /// For the side whose move led here.
    pub fn for_mover(self) -> Self {
        Self(if self.is_mate() { self.0.signum() - self.0 } else { -self.0 })
    }

    /// How much worse it is than `best`, in hundredths of a point of win percent.
    pub fn behind(self, best: Self) -> u32 {
        ((win_percent(best.score()) - win_percent(self.score())) * 100.0) as u32
    }
}
