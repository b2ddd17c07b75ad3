//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of squares, one bit each. Iterating yields them from a1 to h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const FULL: Self = Self(!0);
    pub(crate) const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);
    pub(crate) const BACK_RANKS: Self = Self(0xff00_0000_0000_00ff);

    #[inline(always)]
    pub(crate) const fn file(file: usize) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// A rank counted from `color`'s own side.
    #[inline(always)]
    pub(crate) fn rank(color: Color, rank: usize) -> Self {
        Self(0xff << (8 * color.pick(rank, 7 - rank)))
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn has_any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lowest square, or a1 if there is none.
    #[inline(always)]
    pub(crate) const fn first(self) -> Square {
        Square::new(self.0.trailing_zeros() as usize)
    }

    /// Every square moved one rank towards `color`'s opponent.
    #[inline(always)]
    pub(crate) fn forward(self, color: Color) -> Self {
        Self(color.pick(self.0 << 8, self.0 >> 8))
    }

    #[inline(always)]
    pub(crate) const fn east(self) -> Self {
        Self((self.0 & !Self::file(7).0) << 1)
    }

    #[inline(always)]
    pub(crate) const fn west(self) -> Self {
        Self((self.0 & !Self::file(0).0) >> 1)
    }

    /// The neighbours on the same rank.
    #[inline(always)]
    pub(crate) fn beside(self) -> Self {
        self.east() | self.west()
    }

    /// Every square in front of one of these, as `color` sees it.
    #[inline(always)]
    pub(crate) fn ahead(self, color: Color) -> Self {
        let spread = |bits: u64, by: u32| bits | color.pick(bits << by, bits >> by);
        Self(spread(spread(spread(self.0, 8), 16), 32)).forward(color)
    }
}

/// The squares of a [`Bitboard`].
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.first();
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
