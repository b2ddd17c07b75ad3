//! Exact distances to mate in five endings. Each table is computed when it is first needed.
//!
//! ```
//! use outpost_engine::endgames::{MateDistance, probe};
//!
//! let position = "8/8/8/8/8/2k5/1R6/K7 w - -".parse()?;
//! assert_eq!(probe(&position), Some(MateDistance::Win(16)));
//! # Ok::<(), outpost_engine::board::PositionError>(())
//! ```

mod compose;
mod index;
mod placement;
mod table;

use std::{fmt, sync::OnceLock};

pub use compose::{Compose, ComposeError, EndgameProblem, problems};

use self::placement::Placement;
use self::table::EndgameTable;
use crate::board::{Move, Piece, Position};

/// The material of a table. The side named first may be either colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Endgame {
    /// A queen against a lone king
    Kqk,
    /// A rook against a lone king
    Krk,
    /// A pawn against a lone king
    Kpk,
    /// A bishop and a knight against a lone king
    Kbnk,
    /// A rook against a bishop
    Krkb,
}

static TABLES: [OnceLock<EndgameTable>; Endgame::ALL.len()] =
    [const { OnceLock::new() }; Endgame::ALL.len()];

impl Endgame {
    /// Each comes after those that it can turn into.
    pub const ALL: [Self; 5] = [Self::Kqk, Self::Krk, Self::Kpk, Self::Kbnk, Self::Krkb];

    /// The ending whose table covers `position`.
    pub fn of(position: &Position) -> Option<Self> {
        Self::locate(position).map(|(ending, _)| ending)
    }

    /// Whether a probe would be answered at once.
    pub fn is_built(self) -> bool {
        TABLES[self as usize].get().is_some()
    }

    /// The most moves that any mate takes.
    pub fn longest_mate(self) -> u8 {
        self.table().longest_mate()
    }

    /// With White as the stronger side, and the kings first.
    fn pieces(self) -> &'static [Piece] {
        use Piece::*;
        match self {
            Self::Kqk => &[WhiteKing, BlackKing, WhiteQueen],
            Self::Krk => &[WhiteKing, BlackKing, WhiteRook],
            Self::Kpk => &[WhiteKing, BlackKing, WhitePawn],
            Self::Kbnk => &[WhiteKing, BlackKing, WhiteBishop, WhiteKnight],
            Self::Krkb => &[WhiteKing, BlackKing, WhiteRook, BlackBishop],
        }
    }

    fn locate(position: &Position) -> Option<(Self, Placement)> {
        let locate = |ending: Self| Some((ending, Placement::of(position, ending.pieces())?));
        Self::ALL.into_iter().find_map(locate)
    }

    fn table(self) -> &'static EndgameTable {
        TABLES[self as usize].get_or_init(|| EndgameTable::build(self.pieces()))
    }
}

impl fmt::Display for Endgame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

/// The result of best play for the side to move, without the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MateDistance {
    /// Mated after this many of the opponent's moves: 0 is checkmate.
    Loss(u8),
    /// Neither side can force mate.
    Draw,
    /// Mates with this many moves: 1 mates at once.
    Win(u8),
}

impl MateDistance {
    /// The outcome for the side whose move led here.
    fn for_previous_mover(self) -> Self {
        match self {
            Self::Loss(moves) => Self::Win(moves + 1),
            Self::Draw => Self::Draw,
            Self::Win(moves) => Self::Loss(moves),
        }
    }
}

/// The outcome of a position that has a table, or too little material to mate.
pub fn probe(position: &Position) -> Option<MateDistance> {
    if position.is_dead() {
        return Some(MateDistance::Draw);
    }
    let (ending, placement) = Endgame::locate(position)?;
    Some(ending.table().outcome(&placement))
}

/// Every move that keeps the outcome: the fastest mates, the longest defences or the draws.
pub fn best_moves(position: &Position) -> Option<Vec<Move>> {
    let outcome = Some(probe(position)?);
    let mut moves = position.legal_moves();
    moves.retain(|&mv| probe(&position.after(mv)).map(MateDistance::for_previous_mover) == outcome);
    Some(moves)
}
