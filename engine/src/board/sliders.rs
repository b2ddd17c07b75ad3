//! The attacks of bishops and rooks, looked up line by line (kindergarten bitboards).
//!
//! Magic bitboards take fewer instructions, but their tables are 80 times the size and push the
//! network and the histories out of the cache.

use super::rays::slide;
use super::{Bitboard, Square};

const A_FILE: u64 = Bitboard::file(0).0;
/// The multiplier that gathers a line with at most one square on each file.
const ACROSS_FILES: u64 = Bitboard::file(1).0;
/// The multiplier that gathers the a-file: the diagonal from c2 to h7.
const ACROSS_RANKS: u64 = 0x0080_4020_1008_0400;

/// The lines through a square that cross the files, without that square.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct SquareLines {
    rank: u64,
    rising: u64,
    falling: u64,
}

static LINES: [SquareLines; 64] = {
    let mut table = [SquareLines { rank: 0, rising: 0, falling: 0 }; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = SquareLines {
            rank: slide(square, &[(1, 0), (-1, 0)], 0),
            rising: slide(square, &[(1, 1), (-1, -1)], 0),
            falling: slide(square, &[(1, -1), (-1, 1)], 0),
        };
        square += 1;
    }
    table
};

/// By a slider's file and its gathered blockers, the whole files that it reaches.
static FILES_REACHED: [[u64; 64]; 8] = reached((1, 0), ACROSS_FILES, A_FILE);
/// By a slider's rank and its gathered blockers, what it would reach on the a-file.
static RANKS_REACHED: [[u64; 64]; 8] = reached((0, 1), ACROSS_RANKS, 1);

/// The table for the line that leaves a1 by `step`, with each answer multiplied by `spread`.
const fn reached(step: (i32, i32), gatherer: u64, spread: u64) -> [[u64; 64]; 8] {
    let (steps, stride) = ([step, (-step.0, -step.1)], (step.0 + 8 * step.1) as usize);
    let mut table = [[0; 64]; 8];
    let mut case = 0;
    while case < 8 * 64 {
        let (place, mut blockers, mut inner) = (case / 64, 0, 0);
        while inner < 6 {
            blockers |= (case as u64 >> inner & 1) << ((inner + 1) * stride);
            inner += 1;
        }
        table[place][gather(blockers, gatherer)] = slide(place * stride, &steps, blockers) * spread;
        case += 1;
    }
    table
}

/// The six inner squares of a line as a number. A piece at either end blocks nothing.
#[inline(always)]
const fn gather(blockers: u64, gatherer: u64) -> usize {
    (blockers.wrapping_mul(gatherer) >> 58) as usize
}

#[inline(always)]
fn along(line: u64, square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(FILES_REACHED[square.file()][gather(occupied.0 & line, ACROSS_FILES)] & line)
}

#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[square.index()];
    along(lines.rising, square, occupied) | along(lines.falling, square, occupied)
}

#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let blockers = gather(occupied.0 >> square.file() & A_FILE, ACROSS_RANKS);
    let on_file = Bitboard(RANKS_REACHED[square.rank()][blockers] << square.file());
    on_file | along(LINES[square.index()].rank, square, occupied)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::rays::{BISHOP_STEPS, ROOK_STEPS};
    use crate::random::Random;

    #[test]
    fn the_tables_agree_with_walking_each_ray() {
        let mut random = Random::new(1);
        for case in 0..64 * 1000 {
            let (square, occupied) = (Square::new(case), Bitboard(random.bits() & random.bits()));
            assert_eq!(bishop(square, occupied).0, slide(case % 64, &BISHOP_STEPS, occupied.0));
            assert_eq!(rook(square, occupied).0, slide(case % 64, &ROOK_STEPS, occupied.0));
        }
    }
}
