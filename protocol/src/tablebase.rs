//! Exact endgames, as `/api/v1/tablebase` gives them, in Lichess's shape.

use serde::{Deserialize, Serialize};

use crate::Uci;

/// The result of best play for the side to move, from the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    /// It loses.
    Loss,
    /// It loses unless the fifty-move rule saves it, which the tables cannot tell.
    MaybeLoss,
    /// The fifty-move rule saves it.
    BlessedLoss,
    /// Neither side can win.
    Draw,
    /// No table has the position.
    Unknown,
    /// The fifty-move rule spoils its win.
    CursedWin,
    /// It wins unless the fifty-move rule spoils that, which the tables cannot tell.
    MaybeWin,
    /// It wins.
    Win,
}

/// What the tables say of a position, for the side to move. Distances are negative in a loss.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TableVerdict {
    /// The result.
    pub category: Category,
    /// Plies to the next capture, pawn move or mate. Some tables round it down by one.
    pub dtz: Option<i32>,
    /// Plies to mate, in the five built-in endings.
    pub dtm: Option<i32>,
    /// Whether it is mate now.
    pub checkmate: bool,
    /// Whether it is stalemate now.
    pub stalemate: bool,
    /// Whether neither side can mate.
    pub insufficient_material: bool,
}

/// A position with its moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TableAnswer {
    /// That of the position.
    #[serde(flatten)]
    pub verdict: TableVerdict,
    /// Best first.
    pub moves: Vec<TableMove>,
}

/// A move, with the verdict for the side that moves after it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TableMove {
    /// As UCI writes it.
    pub uci: Uci,
    /// In standard algebraic notation.
    pub san: String,
    /// Whether it is a capture or a pawn move.
    pub zeroing: bool,
    /// That of the position after it.
    #[serde(flatten)]
    pub verdict: TableVerdict,
}
