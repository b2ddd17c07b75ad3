//! Where in the policy head's output each move is.

use shakmaty::{Color, Move, Role};

use crate::history::seen_by;

pub const POLICY_PLANES: usize = 80;
const FIRST_KNIGHT_PLANE: usize = 56;
const FIRST_PROMOTION_PLANE: usize = 64;

/// Steps of file and rank, clockwise from straight ahead.
const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const KNIGHT_JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// A promotion to a knight counts as the plain pawn move.
const PROMOTIONS: [Role; 3] = [Role::Rook, Role::Bishop, Role::Queen];

/// The square and the plane of a move. Castling is the king's move to its rook.
pub fn output_of(m: Move, mover: Color) -> (usize, usize) {
    let from = seen_by(mover, m.from().expect("chess has no drops"));
    let to = seen_by(mover, m.to());
    let (files, ranks) = (to.file() - from.file(), to.rank() - from.rank());
    let promotion = PROMOTIONS.iter().position(|&role| m.promotion() == Some(role));
    let jump = KNIGHT_JUMPS.iter().position(|&jump| jump == (files, ranks));
    let plane = match (promotion, jump) {
        (Some(piece), _) => FIRST_PROMOTION_PLANE + 3 * (files + 1) as usize + piece,
        (None, Some(jump)) => FIRST_KNIGHT_PLANE + jump,
        (None, None) => {
            let step = (files.signum(), ranks.signum());
            let direction = DIRECTIONS.iter().position(|&d| d == step).expect("a move moves");
            7 * direction + from.distance(to) as usize - 1
        }
    };
    (from.into(), plane)
}
