//! Zobrist keys.

use super::{Bitboard, Piece, Square};
use crate::random::{Random, scramble};

pub const BLACK_TO_MOVE: u64 = Random::new(1).bits();

static PIECES: [[u64; 64]; 12] = {
    let mut random = Random::new(2);
    let mut keys = [[0; 64]; 12];
    let mut index = 0;
    while index < 12 * 64 {
        keys[index / 64][index % 64] = random.bits();
        index += 1;
    }
    keys
};

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index()][square.index()]
}

/// The key of a set of castling rooks or of an en passant square, which never share a rank.
#[inline(always)]
pub fn rights(squares: Bitboard) -> u64 {
    scramble(squares.0)
}
