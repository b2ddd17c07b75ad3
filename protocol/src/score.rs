//! An engine's opinion of a position.

use std::{fmt, ops::Neg};

use serde::{Deserialize, Serialize};

/// A score, for the side to move unless its message says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// Hundredths of a pawn.
    Cp(i32),
    /// Moves until mate; negative when being mated.
    Mate(i32),
}

impl Score {
    /// A win that tablebases prove, without a distance to mate.
    pub const TABLEBASE_WIN: Self = Self::Cp(20_000);

    /// The nearest score that the protocols can carry: ±100,000 cp, or mate in ±1,000.
    #[must_use]
    pub fn clamped(self) -> Self {
        match self {
            Self::Cp(cp) => Self::Cp(cp.clamp(-100_000, 100_000)),
            Self::Mate(moves) => Self::Mate(moves.clamp(-1000, 1000)),
        }
    }
}

/// The same score for the other side.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Cp(cp) => Self::Cp(cp.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

/// As players write it: `+0.35`, `-1.20`, `#3`, `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Cp(0) => "0.00".to_owned(),
            Self::Cp(cp) => format!("{:+.2}", f64::from(cp) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_has_exactly_one_field() {
        assert_eq!(serde_json::to_string(&Score::Mate(-2)).unwrap(), r#"{"mate":-2}"#);
        for bad in [r#"{"cp":1,"mate":2}"#, r#"{"cp":1.5}"#, r#"{"cp":1,"x":0}"#, "{}"] {
            assert!(serde_json::from_str::<Score>(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn reads_as_players_write_it() {
        let shown = [Score::Cp(35), Score::Cp(-5), Score::Cp(0), -Score::Mate(2)];
        assert_eq!(shown.map(|s| s.to_string()), ["+0.35", "-0.05", "0.00", "#-2"]);
    }
}
