use shakmaty::Color;

use super::MAX_PLIES;
use crate::Uci;

/// Why a FEN and moves are not a game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The text cannot be read; the field says which part.
    #[error("this is not a FEN: {0}")]
    Syntax(&'static str),
    /// A side has no king.
    #[error("the {0} king is missing")]
    MissingKing(Color),
    /// A side has several kings.
    #[error("{0} has more than one king")]
    ExtraKing(Color),
    /// A pawn stands on the first or last rank.
    #[error("a pawn is on the first or last rank")]
    PawnOnBackRank,
    /// This side is in check although it has just moved.
    #[error("{0} is in check but it is not their turn: the side to move may be wrong")]
    WaitingSideInCheck(Color),
    /// No move could have given this check.
    #[error("no legal move could have led to this check")]
    ImpossibleCheck,
    /// More men than promotions could explain.
    #[error("a side has more pieces than its pawns could have promoted to")]
    TooMuchMaterial,
    /// A move cannot be played.
    #[error("move {ply} of the list, {uci}, is illegal")]
    IllegalMove {
        /// Its place in the list, from 1.
        ply: usize,
        /// The move.
        uci: Uci,
    },
    /// More than [`MAX_PLIES`] moves.
    #[error("a game may have at most {MAX_PLIES} plies")]
    TooLong,
}
