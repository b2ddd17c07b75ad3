//! Moves, packed in 16 bits.

use std::fmt;

use super::{Bitboard, PieceRole, Square};

/// Origin, destination and kind. Castling is the king moving to its rook's square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u16);

/// The top four bits of a [`Move`]. A promotion keeps its piece in the lowest two.
pub(crate) mod kind {
    pub const QUIET: u16 = 0;
    pub const DOUBLE_PUSH: u16 = 1;
    pub const CASTLE: u16 = 2;
    pub const CAPTURE: u16 = 4;
    pub const EN_PASSANT: u16 = CAPTURE | 1;
    pub const PROMOTION: u16 = 8;
    pub const QUEEN_PROMOTION: u16 = PROMOTION | 3;
}

impl Move {
    /// No move. It is legal nowhere.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: u16) -> Self {
        Self(from.index() as u16 | (to.index() as u16) << 6 | kind << 12)
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn is_some(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn from(self) -> Square {
        Square::new(self.0 as usize)
    }

    #[inline(always)]
    pub(crate) const fn to(self) -> Square {
        Square::new(self.0 as usize >> 6)
    }

    /// Whether it starts or ends on one of `squares`. A move that touches no attacked square cannot
    /// be answered by a capture of its piece.
    #[inline(always)]
    pub(crate) fn touches(self, squares: Bitboard) -> bool {
        ((self.from().bit() | self.to().bit()) & squares).has_any()
    }

    /// Origin and destination as one number below 4096.
    #[inline(always)]
    pub(crate) const fn path(self) -> usize {
        self.0 as usize & 0xfff
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> u16 {
        self.0 >> 12
    }

    #[inline(always)]
    pub(crate) const fn is_capture(self) -> bool {
        self.kind() & kind::CAPTURE != 0
    }

    /// Whether it captures or makes a queen.
    #[inline(always)]
    pub const fn is_noisy(self) -> bool {
        self.is_capture() || self.kind() == kind::QUEEN_PROMOTION
    }

    #[inline(always)]
    pub(crate) const fn promotion(self) -> Option<PieceRole> {
        if self.kind() & kind::PROMOTION == 0 {
            return None;
        }
        Some(PieceRole::ALL[1 + (self.kind() & 3) as usize])
    }

    /// Where king and rook stand after this castling move.
    #[inline(always)]
    pub(crate) const fn castled_squares(self) -> (Square, Square) {
        let (king, rook) = if self.to().file() > self.from().file() { (6, 5) } else { (2, 3) };
        (Square::at(king, self.from().rank()), Square::at(rook, self.from().rank()))
    }

    /// The move in UCI notation. Chess960 writes castling as the king taking its rook.
    pub fn uci(self, chess960: bool) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let by_king_step = self.kind() == kind::CASTLE && !chess960 && self.is_orthodox();
            let to = if by_king_step { self.castled_squares().0 } else { self.to() };
            write!(f, "{}{to}", self.from())?;
            self.promotion().map_or(Ok(()), |role| write!(f, "{}", role.letter()))
        })
    }

    /// Other castlings have no spelling as a king's step that is always unambiguous.
    fn is_orthodox(self) -> bool {
        self.from().file() == 4 && matches!(self.to().file(), 0 | 7)
    }
}
