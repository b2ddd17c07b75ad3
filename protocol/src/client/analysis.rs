//! A finished search, as JSON for programs.

use serde::{Deserialize, Serialize};
use shakmaty::san::SanPlus;

use super::{BestMove, Budget, EndReason, LimitKind, Verification};
use crate::{EngineId, Game, Line, Score, Uci};

/// What `outpost analyse --json` prints. Scores are for the side to move.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Analysis {
    /// The position that was searched.
    pub fen: String,
    /// The engine's id.
    pub engine: EngineId,
    /// The engine's name and version, if the hub says.
    pub build: Option<String>,
    /// Who vouches for it.
    pub verification: Verification,
    /// None after mate or stalemate.
    pub best_move: Option<Uci>,
    /// That move in standard algebraic notation.
    pub san: Option<String>,
    /// The reply that the engine expects.
    pub ponder: Option<Uci>,
    /// That of the line that starts with the move. A weakened engine may choose one that has none.
    pub score: Option<Score>,
    /// The depth of that line.
    pub depth: Option<u32>,
    /// Best first.
    pub lines: Vec<SanLine>,
    /// Why it ended.
    pub reason: EndReason,
    /// With [`EndReason::Limit`], which limit it met.
    pub limit: Option<LimitKind>,
    /// What is left today, where something limits it.
    pub budget: Option<Budget>,
}

/// A line with its moves as people write them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SanLine {
    /// The line.
    #[serde(flatten)]
    pub line: Line,
    /// Its moves in standard algebraic notation.
    pub san: Vec<String>,
}

impl SanLine {
    /// `line`, played from the last position of `game`.
    pub fn new(game: &Game, line: Line) -> Self {
        Self { san: game.san(&line.pv).iter().map(SanPlus::to_string).collect(), line }
    }
}

impl Analysis {
    /// A completed, unchecked search of the last position of `game`.
    pub fn new(game: &Game, engine: EngineId, best: Option<BestMove>, lines: &[Line]) -> Self {
        let best_move = best.map(|best| best.uci);
        let best_line =
            lines.iter().find(|line| best.is_some() && line.pv.first() == best_move.as_ref());
        Self {
            fen: game.fen(),
            engine,
            build: None,
            verification: Verification::Unchecked,
            best_move,
            san: game.san(best_move.as_slice()).first().map(SanPlus::to_string),
            ponder: best.and_then(|best| best.ponder),
            score: best_line.map(|line| line.score),
            depth: best_line.map(|line| line.depth),
            lines: lines.iter().map(|line| SanLine::new(game, line.clone())).collect(),
            reason: EndReason::Completed,
            limit: None,
            budget: None,
        }
    }
}
