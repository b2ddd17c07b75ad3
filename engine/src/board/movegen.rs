//! Legal move generation.

use super::moves::kind;
use super::{Bitboard, Move, PieceRole, Position, Square, attacks};

/// Receives moves in sets, so that perft can count them without listing them.
pub(crate) trait MoveSink {
    fn push(&mut self, mv: Move);

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: u16) {
        for to in targets {
            self.push(Move::new(from, to, kind));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard, kind: u16) {
        for to in targets {
            self.push(Move::new(to.offset(-step), to, kind));
        }
    }
}

impl MoveSink for Vec<Move> {
    fn push(&mut self, mv: Move) {
        Vec::push(self, mv);
    }
}

/// Counts moves.
#[derive(Default)]
pub(super) struct Counter(pub u64);

impl MoveSink for Counter {
    #[inline(always)]
    fn push(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard, _: u16) {
        self.0 += targets.size() as u64;
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard, _: u16) {
        self.0 += targets.size() as u64;
    }
}

/// Looks for one move.
struct Finder {
    wanted: Move,
    found: bool,
}

impl MoveSink for Finder {
    fn push(&mut self, mv: Move) {
        self.found |= mv == self.wanted;
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate_all(&mut moves);
        moves
    }

    /// Whether the side to move has a legal move.
    pub fn can_move(&self) -> bool {
        let mut counter = Counter::default();
        self.generate_all(&mut counter);
        counter.0 > 0
    }

    /// Reads a legal move in UCI notation, with castling spelt either way.
    pub fn parse_move(&self, text: &str) -> Option<Move> {
        let from = Square::parse(text.to_ascii_lowercase().get(..2)?)?;
        let is_spelt = |mv: Move, chess960| mv.uci(chess960).to_string().eq_ignore_ascii_case(text);
        let mut moves = self.legal_moves().into_iter().filter(|mv| mv.from() == from);
        moves.find(|&mv| is_spelt(mv, true) || mv.kind() == kind::CASTLE && is_spelt(mv, false))
    }

    #[inline(always)]
    pub(super) fn generate_all(&self, sink: &mut impl MoveSink) {
        self.moves_but_the_kings::<true, true>(sink);
        self.king_moves::<true>(self.threats(), sink);
    }

    /// Generates the legal moves that are [noisy](Move::is_noisy).
    #[inline(always)]
    pub(crate) fn generate_noisy(&self, sink: &mut impl MoveSink) {
        self.moves_but_the_kings::<true, false>(sink);
        let king = self.king(self.turn);
        for to in attacks::king(king) & self.side(!self.turn) {
            if self.is_safe_for_king(to, self.occupied() ^ king.bit()) {
                sink.push(Move::new(king, to, kind::CAPTURE));
            }
        }
    }

    /// Generates the other legal moves, given the position's [threats](Position::threats).
    #[inline(always)]
    pub(crate) fn generate_quiet(&self, threats: Bitboard, sink: &mut impl MoveSink) {
        self.moves_but_the_kings::<false, true>(sink);
        self.king_moves::<false>(threats, sink);
    }

    #[inline(always)]
    fn moves_but_the_kings<const NOISY: bool, const QUIET: bool>(&self, sink: &mut impl MoveSink) {
        if !self.checkers.has_several() {
            let allowed = self.check_answers();
            self.pawn_moves::<NOISY, QUIET>(allowed, sink);
            self.officer_moves::<NOISY, QUIET>(allowed, sink);
        }
    }

    /// Where a piece other than the king may go, given at most one checker.
    #[inline(always)]
    fn check_answers(&self) -> Bitboard {
        if !self.in_check() {
            return Bitboard::FULL;
        }
        self.checkers | attacks::between(self.king(self.turn), self.checkers.first())
    }

    #[inline(always)]
    fn pin_ray(&self, from: Square) -> Bitboard {
        if self.pinned.contains(from) {
            attacks::ray(self.king(self.turn), from)
        } else {
            Bitboard::FULL
        }
    }

    #[inline(always)]
    fn emit<const NOISY: bool, const QUIET: bool>(
        &self,
        from: Square,
        targets: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        if NOISY {
            sink.piece_moves(from, targets & self.side(!self.turn), kind::CAPTURE);
        }
        if QUIET {
            sink.piece_moves(from, targets & !self.occupied(), kind::QUIET);
        }
    }

    #[inline(always)]
    fn officer_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        allowed: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let (ours, occupied) = (self.side(self.turn), self.occupied());
        for from in ours & self.role(PieceRole::Knight) & !self.pinned {
            self.emit::<NOISY, QUIET>(from, attacks::knight(from) & allowed, sink);
        }
        for from in ours & self.diagonal_sliders() {
            let targets = attacks::bishop(from, occupied) & allowed & self.pin_ray(from);
            self.emit::<NOISY, QUIET>(from, targets, sink);
        }
        for from in ours & self.orthogonal_sliders() {
            let targets = attacks::rook(from, occupied) & allowed & self.pin_ray(from);
            self.emit::<NOISY, QUIET>(from, targets, sink);
        }
    }

    #[inline(always)]
    fn pawn_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        allowed: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let pawns = self.pieces(self.turn, PieceRole::Pawn);
        self.free_pawn_moves::<NOISY, QUIET>(pawns & !self.pinned, allowed, sink);
        for from in pawns & self.pinned {
            self.free_pawn_moves::<NOISY, QUIET>(from.bit(), allowed & self.pin_ray(from), sink);
        }
        if NOISY && self.en_passant.has_any() {
            let to = self.en_passant.first();
            for from in self.en_passant_capturers(to) {
                sink.push(Move::new(from, to, kind::EN_PASSANT));
            }
        }
    }

    #[inline(always)]
    fn free_pawn_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        pawns: Bitboard,
        allowed: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let (us, empty, last) = (self.turn, !self.occupied(), Bitboard::BACK_RANKS);
        let (step, ahead) = (us.pick(8, -8), pawns.forward(us));
        let prey = self.side(!us) & allowed;
        let (west, east, pushes) =
            (ahead.west() & prey, ahead.east() & prey, ahead & empty & allowed);
        if NOISY {
            sink.pawn_moves(step - 1, west & !last, kind::CAPTURE);
            sink.pawn_moves(step + 1, east & !last, kind::CAPTURE);
        }
        if QUIET {
            let doubles = (ahead & empty & Bitboard::rank(us, 2)).forward(us) & empty & allowed;
            sink.pawn_moves(step, pushes & !last, kind::QUIET);
            sink.pawn_moves(2 * step, doubles, kind::DOUBLE_PUSH);
        }
        if (ahead & last).is_empty() {
            return;
        }
        for promotion in (kind::PROMOTION..=kind::QUEEN_PROMOTION).rev() {
            if NOISY {
                sink.pawn_moves(step - 1, west & last, promotion | kind::CAPTURE);
                sink.pawn_moves(step + 1, east & last, promotion | kind::CAPTURE);
            }
            if if promotion == kind::QUEEN_PROMOTION { NOISY } else { QUIET } {
                sink.pawn_moves(step, pushes & last, promotion);
            }
        }
    }

    #[inline(always)]
    fn king_moves<const NOISY: bool>(&self, threats: Bitboard, sink: &mut impl MoveSink) {
        let (us, king) = (self.turn, self.king(self.turn));
        self.emit::<NOISY, true>(king, attacks::king(king) & !threats, sink);
        for rook in self.castling & self.side(us) {
            let mv = Move::new(king, rook, kind::CASTLE);
            if self.may_castle(mv, threats) {
                sink.push(mv);
            }
        }
    }

    #[inline(always)]
    fn is_safe_for_king(&self, square: Square, occupied: Bitboard) -> bool {
        (self.attackers(square, occupied) & self.side(!self.turn)).is_empty()
    }

    #[inline(always)]
    fn may_castle(&self, mv: Move, threats: Bitboard) -> bool {
        let (king, rook, (king_to, rook_to)) = (mv.from(), mv.to(), mv.castled_squares());
        let king_path = attacks::between(king, king_to) | king_to.bit() | king.bit();
        let rook_path = attacks::between(rook, rook_to) | rook_to.bit();
        let others = self.occupied() ^ king.bit() ^ rook.bit();
        // In Chess960 the rook may be all that shields the king's destination.
        ((king_path | rook_path) & others | king_path & threats | self.pinned & rook.bit())
            .is_empty()
    }

    /// Whether any 16 bits, such as a move stored for another position, are a legal move here.
    #[inline(always)]
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to, occupied) = (self.turn, mv.from(), mv.to(), self.occupied());
        if !mv.is_some() || !self.side(us).contains(from) {
            return false;
        }
        let (role, empty) = (self.mover(mv).role(), !occupied);
        let targets = match (role, mv.kind()) {
            (PieceRole::Pawn, kind::QUIET) => {
                from.bit().forward(us) & empty & !Bitboard::BACK_RANKS
            }
            (PieceRole::Pawn, kind::CAPTURE) => {
                attacks::pawn(us, from) & self.side(!us) & !Bitboard::BACK_RANKS
            }
            (PieceRole::Pawn, kind::DOUBLE_PUSH) => {
                (from.bit().forward(us) & empty & Bitboard::rank(us, 2)).forward(us) & empty
            }
            (_, kind::QUIET) => attacks::of(us, role, from, occupied) & empty,
            (_, kind::CAPTURE) => attacks::of(us, role, from, occupied) & self.side(!us),
            (PieceRole::Pawn | PieceRole::King, _) => return self.generates(mv),
            _ => return false,
        };
        if role == PieceRole::King {
            return targets.contains(to) && self.is_safe_for_king(to, occupied ^ from.bit());
        }
        !self.checkers.has_several()
            && (targets & self.check_answers() & self.pin_ray(from)).contains(to)
    }

    /// The slow test, for castling, en passant and promotions.
    #[inline(never)]
    fn generates(&self, mv: Move) -> bool {
        let mut finder = Finder { wanted: mv, found: false };
        if self.mover(mv).role() == PieceRole::King {
            self.king_moves::<false>(self.threats(), &mut finder);
        } else if !self.checkers.has_several() {
            self.pawn_moves::<true, true>(self.check_answers(), &mut finder);
        }
        finder.found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::walk_random_games;

    #[test]
    fn stages_and_the_legality_test_agree_with_the_generator() {
        walk_random_games(20, |position, _| {
            let (mut noisy, mut quiet) = (Vec::<Move>::new(), Vec::<Move>::new());
            position.generate_noisy(&mut noisy);
            position.generate_quiet(position.threats(), &mut quiet);
            assert!(noisy.iter().all(|mv| mv.is_noisy()) && !quiet.iter().any(|mv| mv.is_noisy()));

            let accepted: Vec<_> =
                (0..=u16::MAX).map(Move::from_bits).filter(|&mv| position.is_legal(mv)).collect();
            for mut moves in [position.legal_moves(), [noisy, quiet].concat()] {
                moves.sort_by_key(|mv| mv.bits());
                assert_eq!(moves, accepted, "{position}");
            }
        });
    }
}
