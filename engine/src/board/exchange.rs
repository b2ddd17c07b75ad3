//! Static exchange evaluation.

use super::moves::kind;
use super::{Move, Position, Role, attacks};

impl Role {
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
            + mv.promotion().map_or(0, |role| role.value() - Role::Pawn.value())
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
            let cheapest = Role::ALL.into_iter().find(|&role| (ours & self.role(role)).has_any());
            let role = cheapest.unwrap_or(Role::King);
            if role == Role::King && (attackers & self.side(!side)).has_any() {
                break;
            }
            side = !side;
            balance = -balance - 1 - role.value();
            if balance >= 0 {
                break;
            }
            occupied ^= (ours & self.role(role)).first().bit();
            attackers |= attacks::bishop(to, occupied) & self.diagonal_sliders()
                | attacks::rook(to, occupied) & self.orthogonal_sliders();
            attackers &= occupied;
        }
        // The side left to move has run out of good captures.
        side != self.turn
    }
}
