//! What a move is called.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::accuracy::{loss, winning_chances};
use crate::Score;

/// The verdict on a move, from the blameless to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Label {
    /// The only legal move.
    Forced,
    /// The engine's move, or one that loses under half a point of win percent.
    Best,
    /// It loses at most 2 points.
    Excellent,
    /// It loses more, but less than an inaccuracy.
    Good,
    /// It loses 5 points.
    Inaccuracy,
    /// It loses 10 points.
    Mistake,
    /// It loses 15 points.
    Blunder,
}

impl Label {
    pub(super) const ALL: [Self; 7] = {
        use Label::*;
        [Forced, Best, Excellent, Good, Inaccuracy, Mistake, Blunder]
    };

    /// Whether it is an inaccuracy, a mistake or a blunder.
    pub fn is_error(self) -> bool {
        self >= Self::Inaccuracy
    }

    /// For a move that the engine did not choose, from the mover's scores around it.
    pub(super) fn of_change(before: Score, after: Score) -> Self {
        Self::error(before, after).unwrap_or(match loss(before, after) {
            ..0.5 => Self::Best,
            ..=2.0 => Self::Excellent,
            _ => Self::Good,
        })
    }

    fn error(before: Score, after: Score) -> Option<Self> {
        // Letting a mate in or out matters less in a game that is decided anyway.
        let by_margin = |cp: i32| match cp {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before, after) {
            // A proved win is as good as a mate.
            _ if after == Score::TABLEBASE_WIN || before == -Score::TABLEBASE_WIN => None,
            (Score::Cp(before), Score::Cp(after)) => {
                match winning_chances(before) - winning_chances(after) {
                    0.3.. => Some(Self::Blunder),
                    0.2.. => Some(Self::Mistake),
                    0.1.. => Some(Self::Inaccuracy),
                    _ => None,
                }
            }
            (Score::Cp(before), Score::Mate(..0)) => Some(by_margin(before.saturating_neg())),
            (Score::Mate(1..), Score::Cp(after)) => Some(by_margin(after)),
            (Score::Mate(1..), Score::Mate(..0)) => Some(Self::Blunder),
            _ => None,
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Forced => "forced",
            Self::Best => "best",
            Self::Excellent => "excellent",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Label::*, *};
    use crate::Score::{Cp, Mate};

    #[test]
    fn each_threshold_is_where_lichess_has_it() {
        for (before, after, label) in [
            (Cp(0), Cp(-5), Best),
            (Cp(0), Cp(-6), Excellent),
            (Cp(0), Cp(-21), Excellent),
            (Cp(0), Cp(-22), Good),
            (Cp(0), Cp(-54), Good),
            (Cp(0), Cp(-55), Inaccuracy),
            (Cp(0), Cp(-110), Inaccuracy),
            (Cp(0), Cp(-111), Mistake),
            (Cp(0), Cp(-168), Mistake),
            (Cp(0), Cp(-169), Blunder),
            (Cp(2000), Cp(700), Inaccuracy),
            (Cp(-1000), Mate(-3), Inaccuracy),
            (Cp(-701), Mate(-3), Mistake),
            (Cp(-700), Mate(-3), Blunder),
            (Mate(2), Cp(1000), Inaccuracy),
            (Mate(2), Cp(999), Mistake),
            (Mate(2), Cp(700), Blunder),
            (Mate(2), Mate(-1), Blunder),
            (Mate(2), Mate(9), Best),
            (Mate(1), Mate(0), Best),
            (Mate(9), Score::TABLEBASE_WIN, Best),
            (-Score::TABLEBASE_WIN, Mate(-9), Best),
            (Score::TABLEBASE_WIN, Cp(0), Blunder),
        ] {
            assert_eq!(Label::of_change(before, after), label, "{before} to {after}");
        }
    }
}
