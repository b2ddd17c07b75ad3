//! Scores: ordinary ones in the middle, then tablebase results, then mates.

/// The longest line that is searched.
pub const MAX_PLY: usize = 160;

pub const DRAW: i32 = 0;
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// No score, such as the static evaluation of a position in check.
pub const UNKNOWN: i32 = MATE + 2;
const SLOWEST_MATE: i32 = MATE - 2 * MAX_PLY as i32;
pub const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1;
const SLOWEST_WIN: i32 = TABLEBASE_WIN - 2 * MAX_PLY as i32;
pub const MAX_EVALUATION: i32 = 20_000;

#[inline(always)]
pub const fn mating(ply: usize) -> i32 {
    MATE - ply as i32
}

#[inline(always)]
pub const fn is_win(score: i32) -> bool {
    score >= SLOWEST_WIN
}

#[inline(always)]
pub const fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_WIN
}

#[inline(always)]
pub const fn is_decisive(score: i32) -> bool {
    is_win(score.abs())
}

/// Moves until mate, negative for the side that is mated.
pub fn mate_in(score: i32) -> Option<i32> {
    (score.abs() >= SLOWEST_MATE).then(|| score.signum() * (MATE - score.abs() + 1) / 2)
}

/// The hash table counts the distance to a win from the position, the search from the root.
#[inline(always)]
pub fn to_table(score: i32, ply: usize) -> i32 {
    if is_decisive(score) && score != UNKNOWN { score + score.signum() * ply as i32 } else { score }
}

#[inline(always)]
pub fn from_table(score: i32, ply: usize) -> i32 {
    if is_decisive(score) && score != UNKNOWN { score - score.signum() * ply as i32 } else { score }
}

/// Moves an ordinary score by `amount`, and leaves a decisive one alone.
#[inline(always)]
pub fn shifted(score: i32, amount: i32) -> i32 {
    if amount == 0 || is_decisive(score) {
        return score;
    }
    (score + amount).clamp(1 - SLOWEST_WIN, SLOWEST_WIN - 1)
}
