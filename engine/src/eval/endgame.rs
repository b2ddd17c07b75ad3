//! What is known about endings, beyond what games teach.

use super::force;
use crate::board::{Bitboard, Color, PieceRole, Position};

/// The [`endgame_scale`] of an ending that is as good as it looks.
pub const FULL_SCALE: i32 = 128;
const LONE_KING_EDGE_BONUS: i32 = 30;
const LONE_KING_APPROACH_BONUS: i32 = 20;

/// How much of its endgame advantage `leader` can expect to keep, out of [`FULL_SCALE`].
#[inline(always)]
pub fn endgame_scale(position: &Position, leader: Color) -> i32 {
    let pawns = position.pieces(leader, PieceRole::Pawn).size() as i32;
    let [ours, theirs] = [leader, !leader].map(|color| force(position, position.side(color)));
    let bishops = position.role(PieceRole::Bishop);
    let only_knights = position.officers(leader) == position.pieces(leader, PieceRole::Knight);
    let opposite_bishops =
        (ours, theirs) == (1, 1) && bishops.size() == 2 && (bishops & Bitboard::LIGHT).size() == 1;
    match pawns {
        0 if ours <= 1 || ours == 2 && only_knights => 0,
        0 if ours - theirs <= 1 => FULL_SCALE / 8,
        0 => FULL_SCALE,
        _ if opposite_bishops => FULL_SCALE / 2,
        _ => (FULL_SCALE * (10 + pawns) / 16).min(FULL_SCALE),
    }
}

/// Scales the network's score when the leader has no pawns: it sees too few such endings to learn
/// which are drawn.
#[inline(always)]
pub fn damp_pawnless(position: &Position, score: i32) -> i32 {
    if Color::ALL.into_iter().all(|color| position.pieces(color, PieceRole::Pawn).has_any()) {
        return score;
    }
    let leader = if score > 0 { position.turn() } else { !position.turn() };
    if position.pieces(leader, PieceRole::Pawn).has_any() {
        return score;
    }
    score * endgame_scale(position, leader) / FULL_SCALE
}

/// All won endings look alike to the evaluation, so this leads the way to mate: a lone king is
/// driven to the edge, or to a corner that a single bishop covers.
#[inline(always)]
pub fn lone_king_chase(position: &Position) -> i32 {
    let Some(hunted) = Color::ALL.into_iter().find(|&side| !position.side(side).has_several())
    else {
        return 0;
    };
    let (officers, bishops) = (position.officers(!hunted), position.role(PieceRole::Bishop));
    let has_major = position.orthogonal_sliders().has_any();
    if !has_major && (bishops.is_empty() || !officers.has_several()) {
        return 0;
    }
    let king = position.king(hunted);
    let (file, rank) = (king.file() as i32, king.rank() as i32);
    let cornered = match (has_major || bishops.has_several(), (bishops & Bitboard::LIGHT).has_any())
    {
        (true, _) => ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 2,
        (false, true) => 3 * (file - rank).abs(),
        (false, false) => 3 * (file + rank - 7).abs(),
    };
    let closeness = 7 - king.distance(position.king(!hunted)) as i32;
    let bonus = LONE_KING_EDGE_BONUS * cornered + LONE_KING_APPROACH_BONUS * closeness;
    if position.turn() == hunted { -bonus } else { bonus }
}
