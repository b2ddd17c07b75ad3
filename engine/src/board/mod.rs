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
mod square;
mod zobrist;

pub use bitboard::Bitboard;
pub use fen::PositionError;
pub use game::Game;
pub(crate) use movegen::MoveSink;
pub use moves::Move;
pub(crate) use moves::kind;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use square::Square;
