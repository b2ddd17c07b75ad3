//! Attack tables.

use super::rays::{BISHOP_STEPS, ROOK_STEPS, Steps, slide};
pub use super::sliders::{bishop, rook};
use super::{Bitboard, Color, PieceRole, Square};

static KNIGHT: [Bitboard; 64] =
    leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
static KING: [Bitboard; 64] =
    leaps(&[(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]);
static PAWN: [[Bitboard; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
static DIAGONALS: [Bitboard; 64] = reach(&BISHOP_STEPS, 0);
static ORTHOGONALS: [Bitboard; 64] = reach(&ROOK_STEPS, 0);
static BETWEEN: [[Bitboard; 64]; 64] = rays(true);
static RAY: [[Bitboard; 64]; 64] = rays(false);

const fn leaps(steps: &Steps) -> [Bitboard; 64] {
    reach(steps, !0)
}

const fn reach(steps: &Steps, blockers: u64) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = Bitboard(slide(square, steps, blockers));
        square += 1;
    }
    table
}

/// For each aligned pair, the ray from the first through the second, or only the gap between them.
const fn rays(gap_only: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut case = 0;
    while case < 64 * 8 {
        let (from, direction) = (case / 8, case % 8);
        let step = [if direction < 4 { BISHOP_STEPS } else { ROOK_STEPS }[direction % 4]];
        let ray = slide(from, &step, 0);
        let mut rest = ray;
        while rest != 0 {
            let to = rest.trailing_zeros() as usize;
            let squares = if gap_only { slide(from, &step, 1 << to) ^ 1 << to } else { ray };
            table[from][to] = Bitboard(squares);
            rest &= rest - 1;
        }
        case += 1;
    }
    table
}

#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).beside()
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

#[inline(always)]
pub fn of(color: Color, role: PieceRole, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        PieceRole::Pawn => pawn(color, square),
        PieceRole::Knight => knight(square),
        PieceRole::Bishop => bishop(square, occupied),
        PieceRole::Rook => rook(square, occupied),
        PieceRole::Queen => bishop(square, occupied) | rook(square, occupied),
        PieceRole::King => king(square),
    }
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonals(square: Square) -> Bitboard {
    DIAGONALS[square.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn orthogonals(square: Square) -> Bitboard {
    ORTHOGONALS[square.index()]
}

/// The squares strictly between two aligned squares.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

/// The squares from `from` (excluded) through `through` to the edge of the board.
#[inline(always)]
pub fn ray(from: Square, through: Square) -> Bitboard {
    RAY[from.index()][through.index()]
}
