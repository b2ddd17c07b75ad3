//! The last move of a problem, where a solver spends most of its time.

use super::Goal;
use super::work::{NodeBudget, Result};
use crate::board::{Bitboard, Color, Move, MoveSink, PieceRole, Position, Square, attacks, kind};

impl Goal {
    /// Whether it has befallen the side to move.
    #[inline]
    pub fn is_reached(self, position: &Position) -> bool {
        position.in_check() == (self == Self::Mate) && !has_move(position)
    }

    /// False if `side` can certainly never inflict it.
    pub(super) fn is_in_reach_of(self, side: Color, position: &Position) -> bool {
        self == Self::Stalemate || position.side(side).has_several() && !position.is_dead()
    }

    /// Whether the side to move can inflict it at once.
    pub(super) fn is_one_move_away(
        self,
        position: &Position,
        work: &mut NodeBudget,
    ) -> Result<bool> {
        if self == Self::Mate {
            let mut finder = MateFinder::new(position);
            position.generate_noisy(&mut finder);
            if !finder.found {
                position.generate_quiet(position.threats(), &mut finder);
            }
            return work.spend(1 + finder.tried).map(|()| finder.found);
        }
        for mv in position.legal_moves() {
            if self.is_reached(&work.play(position, mv)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The squares that `color`'s king could step to.
#[inline(always)]
pub(super) fn flights(position: &Position, color: Color) -> impl Iterator<Item = Square> {
    let king = position.king(color);
    let (others, enemies) = (position.occupied() ^ king.bit(), position.side(!color));
    let steps = (attacks::king(king) & !position.side(color)).into_iter();
    steps.filter(move |&step| (position.attackers(step, others) & enemies).is_empty())
}

fn has_move(position: &Position) -> bool {
    flights(position, position.turn()).next().is_some() || position.can_move()
}

/// Plays only those moves that could mate: checks that leave the king no square it had before.
struct MateFinder<'a> {
    position: &'a Position,
    king: Square,
    checking_squares: [Bitboard; 6],
    /// The mover's pieces that stand in the way of its own bishops, rooks and queens.
    screens: Bitboard,
    /// Those that give check by leaving their line.
    discoverers: Bitboard,
    flights: Option<Bitboard>,
    tried: u64,
    found: bool,
}

impl<'a> MateFinder<'a> {
    #[inline(always)]
    fn new(position: &'a Position) -> Self {
        let (ours, occupied) = (position.side(position.turn()), position.occupied());
        let king = position.king(!position.turn());
        let (mut screens, mut discoverers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for from in ours & position.diagonal_sliders() {
            screens |= attacks::bishop(from, occupied);
        }
        for from in ours & position.orthogonal_sliders() {
            screens |= attacks::rook(from, occupied);
        }
        let snipers = attacks::diagonals(king) & position.diagonal_sliders()
            | attacks::orthogonals(king) & position.orthogonal_sliders();
        for sniper in snipers & ours {
            let blockers = attacks::between(king, sniper) & occupied;
            if !blockers.has_several() {
                discoverers |= blockers;
            }
        }
        let checking_squares = position.checking_squares();
        let (flights, tried, found) = (None, 0, false);
        Self { position, king, checking_squares, screens, discoverers, flights, tried, found }
    }

    /// Whether a move that opens no line leaves the king one of its squares.
    fn leaves_flight(&mut self, mv: Move) -> bool {
        let (position, us) = (self.position, self.position.turn());
        let flights = *self.flights.get_or_insert_with(|| {
            flights(position, !us).fold(Bitboard::EMPTY, |all, flight| all | flight.bit())
        });
        let blockers = position.occupied() ^ self.king.bit() ^ mv.from().bit();
        let guarded = attacks::of(us, position.mover(mv).role(), mv.to(), blockers);
        (flights & !guarded).has_any()
    }
}

impl MoveSink for MateFinder<'_> {
    #[inline(never)]
    fn push(&mut self, mv: Move) {
        let is_plain = matches!(mv.kind(), kind::QUIET | kind::CAPTURE | kind::DOUBLE_PUSH)
            && !self.screens.contains(mv.from());
        if !(self.found || is_plain && self.leaves_flight(mv)) {
            self.tried += 1;
            self.found = Goal::Mate.is_reached(&self.position.after(mv));
        }
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, mut targets: Bitboard, kind: u16) {
        if !self.discoverers.contains(from) {
            let role = self.position.piece_at(from).map_or(PieceRole::King, |piece| piece.role());
            targets &= self.checking_squares[role.index()];
        }
        for to in targets {
            self.push(Move::new(from, to, kind));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, mut targets: Bitboard, kind: u16) {
        let uncovering = Bitboard(self.discoverers.0.rotate_left((step & 63) as u32));
        targets &=
            self.checking_squares[PieceRole::Pawn.index()] | uncovering | Bitboard::BACK_RANKS;
        for to in targets {
            self.push(Move::new(to.offset(-step), to, kind));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::walk_random_games;

    fn agrees_with_playing_every_move(position: &Position) -> bool {
        let mates = |&mv: &Move| position.after(mv).in_check() && !position.after(mv).can_move();
        let expected = position.legal_moves().iter().any(mates);
        let found = Goal::Mate.is_one_move_away(position, &mut NodeBudget::new(u64::MAX)).unwrap();
        assert_eq!(found, expected, "{position}");
        found
    }

    #[test]
    fn no_mate_is_filtered_out() {
        let mut mates = 0;
        walk_random_games(300, |position, _| {
            for mv in position.legal_moves() {
                mates += usize::from(agrees_with_playing_every_move(&position.after(mv)));
            }
        });
        assert!(mates > 1000, "{mates}");
    }

    #[test]
    fn castling_en_passant_and_a_new_knight_can_mate() {
        for fen in [
            "8/8/8/8/6p1/2N1pkp1/8/4K2R w K -",
            "8/8/7p/R2pP2k/6pp/8/8/KB6 w - d6",
            "6nb/5Ppk/7p/5K2/8/8/8/8 w - -",
        ] {
            assert!(agrees_with_playing_every_move(&fen.parse().unwrap()), "{fen}");
        }
    }
}
