//! Finding the terms that apply to a position.

use super::terms::*;
use crate::board::{Bitboard, Color, PieceRole, Position, Square, attacks};

/// The squares that one side attacks.
#[derive(Default)]
struct SquareControl {
    by_role: [Bitboard; 6],
    all: Bitboard,
    twice: Bitboard,
}

impl SquareControl {
    #[inline(always)]
    fn add(&mut self, role: PieceRole, squares: Bitboard) {
        self.by_role[role.index()] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}

/// Counts the terms of one side.
struct TermCounter<'a, F> {
    position: &'a Position,
    us: Color,
    count: &'a mut F,
}

#[inline(always)]
pub fn count(position: &Position, count: &mut impl FnMut(usize, i32)) {
    let white = TermCounter { position, us: Color::White, count }.pieces();
    let black = TermCounter { position, us: Color::Black, count }.pieces();
    for (us, ours, theirs) in [(Color::White, &white, &black), (Color::Black, &black, &white)] {
        let mut side = TermCounter { position, us, count };
        side.pawns(theirs);
        side.shelter();
        side.king_attack(ours, theirs);
        side.threats(ours, theirs);
        side.add(TEMPO, 0, usize::from(position.turn() == us));
    }
}

impl<F: FnMut(usize, i32)> TermCounter<'_, F> {
    #[inline(always)]
    fn add(&mut self, term: Term, index: usize, times: usize) {
        (self.count)(term.start + index, self.us.pick(1, -1) * times as i32);
    }

    #[inline(always)]
    fn both_pawns(&self) -> (Bitboard, Bitboard) {
        (
            self.position.pieces(self.us, PieceRole::Pawn),
            self.position.pieces(!self.us, PieceRole::Pawn),
        )
    }

    /// Material, placement and activity.
    #[inline(always)]
    fn pieces(&mut self) -> SquareControl {
        let (position, us) = (self.position, self.us);
        let (our_pawns, their_pawns) = self.both_pawns();
        let stuck_pawns = our_pawns & position.occupied().forward(!us);
        let room = !(attacks::pawns(!us, their_pawns)
            | stuck_pawns
            | position.pieces(us, PieceRole::King));
        let king_zone = attacks::king(position.king(!us));
        let blockers = position.occupied() ^ position.pieces(us, PieceRole::Queen);
        let (mut control, mut king_attackers) = (SquareControl::default(), 0);
        for role in PieceRole::ALL {
            for square in position.pieces(us, role) {
                let reach = attacks::of(us, role, square, blockers);
                let place = square.relative(us).rank() * 4 + square.file().min(7 - square.file());
                self.add(MATERIAL, role.index(), 1);
                self.add(PLACEMENT, role.index() * 32 + place, 1);
                control.add(role, reach);
                if !matches!(role, PieceRole::Pawn | PieceRole::King) {
                    self.officer(role, square, (reach & room).size());
                    self.add(KING_ZONE_ATTACK, role.index(), (reach & king_zone).size());
                    king_attackers += usize::from((reach & king_zone).has_any());
                }
            }
        }
        let has_queen = usize::from(position.pieces(us, PieceRole::Queen).has_any());
        self.add(KING_ATTACKERS, has_queen * 5 + king_attackers.min(4), 1);
        self.add(BISHOP_PAIR, 0, usize::from(position.pieces(us, PieceRole::Bishop).has_several()));
        self.minor_posts();
        control
    }

    #[inline(always)]
    fn officer(&mut self, role: PieceRole, square: Square, mobility: usize) {
        let (our_pawns, their_pawns) = self.both_pawns();
        match role {
            PieceRole::Knight => self.add(KNIGHT_MOBILITY, mobility, 1),
            PieceRole::Bishop => {
                let light = Bitboard::LIGHT;
                let colour = if light.contains(square) { light } else { !light };
                self.add(BISHOP_MOBILITY, mobility, 1);
                self.add(PAWNS_ON_BISHOP_COLOUR, 0, (our_pawns & colour).size());
            }
            PieceRole::Rook => {
                let file = Bitboard::file(square.file());
                let (open, half_open) =
                    ((file & their_pawns).is_empty(), (file & our_pawns).is_empty());
                self.add(ROOK_MOBILITY, mobility, 1);
                self.add(ROOK_FILE, usize::from(open), usize::from(half_open));
            }
            _ => self.add(QUEEN_MOBILITY, mobility, 1),
        }
    }

    #[inline(always)]
    fn minor_posts(&mut self) {
        let (position, us) = (self.position, self.us);
        let (our_pawns, their_pawns) = self.both_pawns();
        let advanced = Bitboard::rank(us, 2).ahead(us);
        let outposts = advanced & attacks::pawns(us, our_pawns) & !their_pawns.ahead(!us).beside();
        for (index, role) in [PieceRole::Knight, PieceRole::Bishop].into_iter().enumerate() {
            let minors = position.pieces(us, role);
            self.add(OUTPOST, index, (minors & outposts).size());
            self.add(
                MINOR_BEHIND_PAWN,
                0,
                (minors.forward(us) & position.role(PieceRole::Pawn)).size(),
            );
        }
    }

    #[inline(always)]
    fn pawns(&mut self, theirs: &SquareControl) {
        let (us, (pawns, their_pawns)) = (self.us, self.both_pawns());
        let files = pawns | pawns.ahead(us) | pawns.ahead(!us);
        let (doubled, barred) = (pawns & pawns.ahead(!us), their_pawns.ahead(!us));
        self.add(ISOLATED_PAWN, 0, (pawns & !files.beside()).size());
        self.add(DOUBLED_PAWN, 0, doubled.size());
        for square in pawns & pawns.east() {
            self.add(PHALANX_PAWN, square.relative(us).rank(), 1);
        }
        for square in pawns & attacks::pawns(us, pawns) {
            self.add(DEFENDED_PAWN, square.relative(us).rank(), 1);
        }
        for square in pawns & !(barred | barred.beside() | doubled) {
            self.passed_pawn(square, theirs);
        }
    }

    #[inline(always)]
    fn passed_pawn(&mut self, square: Square, theirs: &SquareControl) {
        let (position, us) = (self.position, self.us);
        let (rank, stop) = (square.relative(us).rank(), square.bit().forward(us).first());
        self.add(PASSED_PAWN, rank, 1);
        if position.occupied().contains(stop) {
            self.add(PASSED_PAWN_BLOCKED, rank, 1);
        } else if !theirs.all.contains(stop) {
            self.add(PASSED_PAWN_FREE_TO_ADVANCE, rank, 1);
        }
        let urgency = rank.saturating_sub(2);
        self.add(PASSED_PAWN_OWN_KING, position.king(us).distance(stop), urgency);
        self.add(PASSED_PAWN_ENEMY_KING, position.king(!us).distance(stop), urgency);
    }

    #[inline(always)]
    fn shelter(&mut self) {
        let (us, king) = (self.us, self.position.king(self.us));
        let (our_pawns, their_pawns) = self.both_pawns();
        let in_front = !Bitboard::rank(Color::White, king.rank()).ahead(!us);
        let middle = king.file().clamp(1, 6);
        for file in middle - 1..middle + 2 {
            for (term, pawns) in [(KING_SHELTER, our_pawns), (PAWN_STORM, their_pawns)] {
                let pawns = pawns & Bitboard::file(file) & in_front;
                // No pawn reads as the first rank.
                let nearest = Bitboard(us.pick(pawns.0, pawns.0.swap_bytes())).first().rank();
                self.add(term, usize::from(file == king.file()) * 8 + nearest, 1);
            }
        }
    }

    #[inline(always)]
    fn king_attack(&mut self, ours: &SquareControl, theirs: &SquareControl) {
        let (position, us, king) = (self.position, self.us, self.position.king(!self.us));
        let weak = attacks::king(king) & ours.all & !theirs.twice;
        let safe = !position.side(us) & (!theirs.all | weak & ours.twice);
        self.add(WEAK_KING_SQUARES, 0, weak.size());
        for role in [PieceRole::Knight, PieceRole::Bishop, PieceRole::Rook, PieceRole::Queen] {
            let checks = attacks::of(us, role, king, position.occupied());
            self.add(SAFE_CHECK, role.index(), (checks & ours.by_role[role.index()] & safe).size());
        }
    }

    #[inline(always)]
    fn threats(&mut self, ours: &SquareControl, theirs: &SquareControl) {
        let (position, us) = (self.position, self.us);
        for square in position.side(!us) & ours.all & !position.role(PieceRole::King) {
            let victim = position.piece_at(square).map_or(0, |piece| piece.role().index());
            for (attacker, reach) in ours.by_role.iter().enumerate() {
                self.add(THREAT, attacker * 6 + victim, usize::from(reach.contains(square)));
            }
            self.add(HANGING, victim, usize::from(!theirs.all.contains(square)));
        }
        let pushes = position.pieces(us, PieceRole::Pawn).forward(us) & !position.occupied();
        let safe_pushes =
            pushes & !theirs.by_role[PieceRole::Pawn.index()] & (ours.all | !theirs.all);
        let targets = attacks::pawns(us, safe_pushes) & position.officers(!us);
        self.add(PAWN_PUSH_THREAT, 0, targets.size());
    }
}
