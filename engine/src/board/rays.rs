//! Slow, obviously right attack sets, from which the tables are built at compile time.

/// Directions as (files, ranks).
pub type Steps = [(i32, i32)];

pub const BISHOP_STEPS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub const ROOK_STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The squares reached by repeating each step up to and including the first blocker.
pub const fn slide(square: usize, steps: &Steps, blockers: u64) -> u64 {
    let mut reached = 0;
    let mut direction = 0;
    while direction < steps.len() {
        let (mut file, mut rank) = (square as i32 % 8, square as i32 / 8);
        loop {
            file += steps[direction].0;
            rank += steps[direction].1;
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if blockers & bit != 0 {
                break;
            }
        }
        direction += 1;
    }
    reached
}
