//! The hand-written evaluation: a sum of weighted terms, blended from middlegame to endgame.

pub(crate) mod endgame;
mod features;
mod terms;
#[rustfmt::skip]
mod weights;

pub use endgame::{FULL_SCALE, endgame_scale};
pub use terms::{TERMS, Term, WEIGHT_COUNT};
pub use weights::WEIGHTS;

use crate::board::{Bitboard, Color, PieceRole, Position};

/// The [`phase`] of the starting position.
pub const OPENING_PHASE: i32 = 24;

/// Calls `count` with the index of each weight that applies, and how often: for White positive,
/// for Black negative.
#[inline(always)]
pub fn count_terms(position: &Position, mut count: impl FnMut(usize, i32)) {
    features::count(position, &mut count);
}

/// The score for the side to move.
#[inline(always)]
pub fn evaluate(position: &Position) -> i32 {
    let (mut middle, mut end) = (0, 0);
    count_terms(position, |index, times| {
        middle += i32::from(WEIGHTS[index].0) * times;
        end += i32::from(WEIGHTS[index].1) * times;
    });
    let end = end * endgame_scale(position, if end > 0 { Color::White } else { Color::Black });
    let phase = phase(position);
    let score = (middle * phase + end / FULL_SCALE * (OPENING_PHASE - phase)) / OPENING_PHASE;
    position.turn().pick(score, -score)
}

/// From 0 with only pawns left to [`OPENING_PHASE`].
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    force(position, Bitboard::FULL).min(OPENING_PHASE)
}

/// Minor pieces count 1, rooks 2 and queens 4.
#[inline(always)]
fn force(position: &Position, squares: Bitboard) -> i32 {
    let count = |role| (position.role(role) & squares).size() as i32;
    count(PieceRole::Knight)
        + count(PieceRole::Bishop)
        + 2 * count(PieceRole::Rook)
        + 4 * count(PieceRole::Queen)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Piece, walk_random_games};

    #[test]
    fn swapping_the_colours_changes_nothing() {
        let network = crate::nnue::Network::embedded();
        walk_random_games(100, |position, _| {
            let swapped = position.placement().map(|(piece, square)| {
                (Piece::new(!piece.color(), piece.role()), square.relative(Color::Black))
            });
            let swapped = Position::from_pieces(swapped, !position.turn()).unwrap();
            assert_eq!(evaluate(&swapped), evaluate(position), "{position}");
            assert_eq!(network.evaluate(&swapped), network.evaluate(position), "{position}");
        });
    }
}
