//! The rules of chess and Chess960, on bitboards.

pub(crate) mod attacks;
mod bitboard;
mod exchange;
mod fen;
mod game;
mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod rays;
mod sliders;
mod square;
mod zobrist;

pub use bitboard::Bitboard;
pub use fen::PositionError;
pub use game::GameState;
pub(crate) use movegen::MoveSink;
pub use moves::Move;
pub(crate) use moves::kind;
pub use piece::{Color, Piece, PieceRole};
pub use position::Position;
pub use square::Square;

/// Visits each position of a random game from each bench position, with the move played there.
#[cfg(test)]
pub(crate) fn walk_random_games(plies: usize, mut visit: impl FnMut(&Position, Move)) {
    let mut random = crate::random::Random::new(1);
    for fen in crate::bench::POSITIONS.lines() {
        let mut position: Position = fen.parse().unwrap();
        for _ in 0..plies {
            let moves = position.legal_moves();
            let Some(&mv) = moves.get(random.below(moves.len())) else { break };
            visit(&position, mv);
            position = position.after(mv);
        }
    }
}
