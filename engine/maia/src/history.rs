//! A game as the network sees it: the last eight positions, from the side to move.

use ndarray::Array2;
use shakmaty::{
    Board, CastlingMode, CastlingSide, Chess, Color, Position, PositionError, Square, fen::Fen,
    uci::UciMove,
};

use crate::layers::{self, SQUARES};

pub const INPUT_PLANES: usize = 112;
const SLOTS: usize = 8;
const PLANES_PER_SLOT: usize = 13;
const REPETITION_PLANE: usize = 12;
const FIRST_STATE_PLANE: usize = SLOTS * PLANES_PER_SLOT;

#[derive(Debug, thiserror::Error)]
pub enum InvalidPosition {
    #[error("expected `startpos`, or `fen` and a legal position")]
    Start,
    #[error("move {0} of the list is illegal")]
    Move(usize),
}

pub struct PositionHistory {
    /// Oldest first, and never empty.
    positions: Vec<Chess>,
    /// What stands in for the positions before the first: nothing, at the start of a game.
    before: Option<Board>,
}

impl Default for PositionHistory {
    fn default() -> Self {
        Self { positions: vec![Chess::default()], before: None }
    }
}

impl PositionHistory {
    /// Reads the words after `position`.
    pub fn parse(words: &[&str]) -> Result<Self, InvalidPosition> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let mut history = match parts.next() {
            Some(["startpos"]) => Self::default(),
            Some(["fen", fen @ ..]) => {
                Self::from_fen(&fen.join(" ")).ok_or(InvalidPosition::Start)?
            }
            _ => return Err(InvalidPosition::Start),
        };
        for (number, word) in (1..).zip(parts.flatten()) {
            let mut position = history.current().clone();
            let m = word.parse::<UciMove>().ok().and_then(|uci| uci.to_move(&position).ok());
            position.play_unchecked(m.ok_or(InvalidPosition::Move(number))?);
            history.positions.push(position);
        }
        Ok(history)
    }

    fn from_fen(fen: &str) -> Option<Self> {
        let setup = fen.parse::<Fen>().ok()?.into_setup();
        let start: Chess = setup
            .clone()
            .position(CastlingMode::Chess960)
            .or_else(PositionError::ignore_invalid_castling_rights)
            .ok()?;
        let mut before = setup.board;
        // An en passant square shows what the last move was.
        if let Some(passed) = setup.ep_square {
            let forward = setup.turn.fold_wb(-8, 8);
            let pawn = before.remove_piece_at(passed.offset(forward)?)?;
            before.set_piece_at(passed.offset(-forward)?, pawn);
        }
        Some(Self { before: (start != Chess::default()).then_some(before), positions: vec![start] })
    }

    pub fn current(&self) -> &Chess {
        &self.positions[self.positions.len() - 1]
    }

    pub fn planes(&self) -> layers::Planes {
        let mut planes = Array2::zeros((SQUARES, INPUT_PLANES));
        let (now, us) = (self.current(), self.current().turn());
        for slot in 0..SLOTS {
            let first_plane = slot * PLANES_PER_SLOT;
            let ply = self.positions.len().checked_sub(slot + 1);
            let board = ply.map(|ply| self.positions[ply].board()).or(self.before.as_ref());
            for (square, piece) in board.into_iter().flatten() {
                let plane = usize::from(piece.role) - 1 + if piece.color == us { 0 } else { 6 };
                planes[[seen_by(us, square).into(), first_plane + plane]] = 1.0;
            }
            if ply.is_some_and(|ply| self.positions[..ply].contains(&self.positions[ply])) {
                planes.column_mut(first_plane + REPETITION_PLANE).fill(1.0);
            }
        }
        let may_castle = |color, side| f32::from(now.castles().has(color, side));
        let state = [
            may_castle(us, CastlingSide::QueenSide),
            may_castle(us, CastlingSide::KingSide),
            may_castle(!us, CastlingSide::QueenSide),
            may_castle(!us, CastlingSide::KingSide),
            f32::from(us.is_black()),
            now.halfmoves() as f32,
            0.0,
            1.0,
        ];
        for (plane, value) in (FIRST_STATE_PLANE..).zip(state) {
            planes.column_mut(plane).fill(value);
        }
        planes
    }
}

/// The network always plays up the board.
pub fn seen_by(side: Color, square: Square) -> Square {
    side.fold_wb(square, square.flip_vertical())
}
