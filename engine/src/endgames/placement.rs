//! Where the few pieces of an ending stand, and their moves forwards and backwards.
//!
//! A table visits tens of millions of these, so they are much lighter than a [`Position`] and may
//! be illegal. The only pawn is White's, and has nothing to capture.

use crate::board::{Bitboard, Color, Piece, PieceRole, Position, Square, attacks};

#[derive(Clone, Copy)]
pub struct Placement {
    /// White's king, Black's king, then the others.
    pub pieces: &'static [Piece],
    /// Six bits for each piece, from the lowest.
    pub squares: u32,
    pub turn: Color,
}

impl Placement {
    /// `position`, if it has just these pieces once the colours are swapped as needed.
    pub fn of(position: &Position, pieces: &'static [Piece]) -> Option<Self> {
        if position.occupied().size() != pieces.len() || position.can_castle() {
            return None;
        }
        Color::ALL.into_iter().find_map(|white| {
            let actual = |color: Color| color.pick(white, !white);
            let mut squares = 0;
            for piece in pieces.iter().rev() {
                let found = position.pieces(actual(piece.color()), piece.role());
                squares = squares << 6 | found.into_iter().next()?.relative(white).index() as u32;
            }
            Some(Self { pieces, squares, turn: actual(position.turn()) })
        })
    }

    /// The position, if it is legal, with `white` as the colour of White's pieces.
    pub fn position(&self, white: Color) -> Option<Position> {
        let actual = |color: Color| color.pick(white, !white);
        let place = |(piece, square): (Piece, Square)| {
            (Piece::new(actual(piece.color()), piece.role()), square.relative(white))
        };
        Position::from_pieces(self.men().map(place), actual(self.turn)).ok()
    }

    pub fn is_legal(&self) -> bool {
        let is_stranded = |(piece, square): (Piece, Square)| {
            piece.role() == PieceRole::Pawn && Bitboard::BACK_RANKS.contains(square)
        };
        self.occupied().size() == self.pieces.len()
            && !self.men().any(is_stranded)
            && !self.is_in_check(!self.turn)
    }

    pub fn is_in_check(&self, color: Color) -> bool {
        let (king, occupied) = (self.square(color.index()), self.occupied());
        self.side(!color)
            .any(|(_, role, from)| attacks::of(!color, role, from, occupied).contains(king))
    }

    /// Whether `test` holds after every move that keeps the material, legal or not.
    #[inline(always)]
    pub fn all_successors(&self, mut test: impl FnMut(&Self) -> bool) -> bool {
        let occupied = self.occupied();
        for (man, role, from) in self.side(self.turn) {
            let targets = match role {
                PieceRole::Pawn => pawn_steps(from, Color::White, 2, occupied),
                _ => attacks::of(self.turn, role, from, occupied) & !occupied,
            };
            for to in targets {
                if !test(&self.moved(man, to)) {
                    return false;
                }
            }
        }
        true
    }

    /// Visits every placement of the same material, legal or not, that a move leads here from.
    #[inline(always)]
    pub fn for_each_predecessor(&self, mut visit: impl FnMut(&Self)) {
        let occupied = self.occupied();
        for (man, role, to) in self.side(!self.turn) {
            let origins = match role {
                PieceRole::Pawn => pawn_steps(to, Color::Black, 5, occupied),
                _ => attacks::of(!self.turn, role, to, occupied) & !occupied,
            };
            for from in origins {
                visit(&self.moved(man, from));
            }
        }
    }

    /// Visits the position after every legal capture and promotion.
    pub fn for_each_conversion(&self, mut visit: impl FnMut(&Position)) {
        let occupied = self.occupied();
        let prey = self.side(!self.turn).fold(Bitboard::EMPTY, |set, (.., at)| set | at.bit());
        for (_, role, from) in self.side(self.turn) {
            let (targets, roles) = match role {
                PieceRole::Pawn => (
                    from.bit().forward(self.turn) & Bitboard::BACK_RANKS & !occupied,
                    &[PieceRole::Knight, PieceRole::Bishop, PieceRole::Rook, PieceRole::Queen][..],
                ),
                _ => (attacks::of(self.turn, role, from, occupied) & prey, &[role][..]),
            };
            for to in targets {
                for &role in roles {
                    let others = self.men().filter(|&(_, at)| at != from && at != to);
                    let men = others.chain([(Piece::new(self.turn, role), to)]);
                    if let Ok(position) = Position::from_pieces(men, !self.turn) {
                        visit(&position);
                    }
                }
            }
        }
    }

    /// Where the piece with this place in the list stands.
    #[inline(always)]
    fn square(&self, man: usize) -> Square {
        Square::new((self.squares >> (6 * man)) as usize)
    }

    #[inline(always)]
    fn men(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.pieces.iter().enumerate().map(|(man, &piece)| (piece, self.square(man)))
    }

    /// Each piece of `color`, with its place in the list.
    #[inline(always)]
    fn side(&self, color: Color) -> impl Iterator<Item = (usize, PieceRole, Square)> {
        let own = self.men().enumerate().filter(move |(_, (piece, _))| piece.color() == color);
        own.map(|(man, (piece, square))| (man, piece.role(), square))
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.men().fold(Bitboard::EMPTY, |set, (_, square)| set | square.bit())
    }

    #[inline(always)]
    fn moved(&self, man: usize, to: Square) -> Self {
        let squares = self.squares & !(63 << (6 * man)) | (to.index() as u32) << (6 * man);
        Self { squares, turn: !self.turn, ..*self }
    }
}

/// A pawn's steps in the direction of `color`, short of the back ranks. A double step passes over
/// the rank `passed`, counted from that colour's side.
fn pawn_steps(from: Square, color: Color, passed: usize, occupied: Bitboard) -> Bitboard {
    let single = from.bit().forward(color) & !occupied;
    let double = (single & Bitboard::rank(color, passed)).forward(color) & !occupied;
    (single | double) & !Bitboard::BACK_RANKS
}
