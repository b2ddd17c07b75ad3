//! Recognises an ordinary legal move without generating any, since a hub checks every move of
//! every line.

use shakmaty::{Bitboard, Chess, Move, Position, Rank, Role, Square, attacks};

/// None also for castling, en passant and promotion, which are left to shakmaty.
pub(super) fn legal_move(position: &Chess, from: Square, to: Square) -> Option<Move> {
    let (board, turn, ours) = (position.board(), position.turn(), position.us());
    if !ours.contains(from) || ours.contains(to) {
        return None;
    }
    let (role, capture) = (board.role_at(from)?, board.role_at(to));
    let reach = match (role, capture) {
        (Role::Pawn, _) if Bitboard::BACKRANKS.contains(to) => return None,
        (Role::Pawn, None) => {
            let step = |pawns: Bitboard| pawns.shift(turn.fold_wb(8, -8)) & !board.occupied();
            let single = step(from.into());
            single | step(single & turn.relative_rank(Rank::Third))
        }
        _ => attacks::attacks(from, role.of(turn), board.occupied()),
    };
    let king = if role == Role::King { to } else { board.king_of(turn)? };
    let checkers = board.attacks_to(king, !turn, board.occupied().without(from).with(to));
    let is_legal = reach.contains(to) && checkers.without(to).is_empty();
    is_legal.then_some(Move::Normal { role, from, capture, to, promotion: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_exactly_the_ordinary_legal_moves() {
        let mut position = Chess::default();
        for ply in 0..2000 {
            let legal = position.legal_moves();
            let mut found = 0;
            for from in position.board().occupied() {
                for m in Square::ALL.into_iter().filter_map(|to| legal_move(&position, from, to)) {
                    assert!(legal.contains(&m), "{m} in {position:?}");
                    found += 1;
                }
            }
            let ordinary =
                legal.iter().filter(|m| matches!(m, Move::Normal { promotion: None, .. }));
            assert_eq!(found, ordinary.count(), "{position:?}");
            if legal.is_empty() || ply % 200 == 199 {
                position = Chess::default();
            } else {
                position.play_unchecked(legal[ply * 7919 % 1009 % legal.len()]);
            }
        }
    }
}
