//! The kinds of error that a review can explain.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What kind of error a move is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Theme {
    /// The opponent can now force mate.
    AllowsMate,
    /// The player could have forced mate.
    MissesMate,
    /// The reply takes a piece for at most a pawn.
    HangsPiece,
    /// The reply attacks two pieces, and wins one.
    AllowsFork,
    /// The reply pins or skewers a piece, and wins material.
    AllowsPin,
    /// It loses material in another way.
    LosesMaterial,
    /// The player could have won material, or taken it back.
    MissesMaterial,
    /// It stalemates the opponent.
    Stalemates,
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::AllowsMate => "Allows mate",
            Self::MissesMate => "Misses mate",
            Self::HangsPiece => "Hangs a piece",
            Self::AllowsFork => "Allows a fork",
            Self::AllowsPin => "Allows a pin or skewer",
            Self::LosesMaterial => "Loses material",
            Self::MissesMaterial => "Misses a win of material",
            Self::Stalemates => "Gives stalemate",
        })
    }
}
