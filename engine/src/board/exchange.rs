//! Static exchange evaluation.

use super::moves::kind;
use super::{Bitboard, Move, PieceRole, Position, attacks};

impl PieceRole {
    /// A rough worth, for ordering and pruning.
    #[inline(always)]
    pub(crate) const fn value(self) -> i32 {
        [100, 320, 320, 500, 950, 0][self.index()]
    }
}

impl Position {
    /// The material that a move wins at once.
    #[inline(always)]
    pub(crate) fn gain(&self, mv: Move) -> i32 {
        self.victim(mv).map_or(0, |(victim, _)| victim.role().value())
            + mv.promotion().map_or(0, |role| role.value() - PieceRole::Pawn.value())
    }

    /// Whether `mv` wins at least `threshold` once both sides have finished capturing on its square.
    #[inline(always)]
    pub(crate) fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        if mv.kind() == kind::CASTLE {
            return threshold <= 0;
        }
        let mut balance = self.gain(mv) - threshold;
        if balance < 0 {
            return false;
        }
        balance -= mv.promotion().unwrap_or(self.mover(mv).role()).value();
        if balance >= 0 {
            return true;
        }

        let to = mv.to();
        let captured = self.victim(mv).map_or(to, |(_, square)| square);
        let mut occupied = self.occupied() & !mv.from().bit() & !captured.bit();
        let mut attackers = self.attackers(to, occupied) & occupied;
        let mut side = !self.turn;
        loop {
            let ours = attackers & self.side(side);
            if ours.is_empty() {
                break;
            }
            let (role, pieces) = self.cheapest(ours);
            if role == PieceRole::King && (attackers & self.side(!side)).has_any() {
                break;
            }
            side = !side;
            balance = -balance - 1 - role.value();
            if balance >= 0 {
                break;
            }
            occupied ^= pieces.first().bit();
            attackers |= attacks::bishop(to, occupied) & self.diagonal_sliders()
                | attacks::rook(to, occupied) & self.orthogonal_sliders();
            attackers &= occupied;
        }
        // The side left to move has run out of good captures.
        side != self.turn
    }

    /// The least valuable of some pieces, found without a branch.
    #[inline(always)]
    fn cheapest(&self, pieces: Bitboard) -> (PieceRole, Bitboard) {
        let mut cheapest = PieceRole::King;
        for role in [
            PieceRole::Queen,
            PieceRole::Rook,
            PieceRole::Bishop,
            PieceRole::Knight,
            PieceRole::Pawn,
        ] {
            cheapest = std::hint::select_unpredictable(
                (pieces & self.role(role)).has_any(),
                role,
                cheapest,
            );
        }
        (cheapest, pieces & self.role(cheapest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_have_their_exact_value() {
        for (fen, text, value) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w - -", "d2d5", -400),
            ("3rk3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
            ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "e5d6", 100),
            ("1r2k3/P7/8/8/8/8/8/4K3 w - -", "a7a8q", -100),
            ("4k3/8/2p5/8/8/2N5/8/4K3 w - -", "c3d5", -320),
        ] {
            let position: Position = fen.parse().unwrap();
            let reaches = |threshold| {
                position.exchange_reaches(position.parse_move(text).unwrap(), threshold)
            };
            assert!(reaches(value) && !reaches(value + 1), "{fen} {text}");
        }
    }
}
