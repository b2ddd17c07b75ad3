//! Squares.

use std::fmt;

use super::{Bitboard, Color};

/// A square: a1 is 0, b1 is 1 and h8 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square with this index, modulo 64.
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The square on a file and a rank, both counted from 0.
    #[inline(always)]
    pub const fn at(file: usize, rank: usize) -> Self {
        Self::new(rank * 8 + file)
    }

    /// Reads a name such as `e4`.
    pub fn parse(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                Some(Self::at(usize::from(file - b'a'), usize::from(rank - b'1')))
            }
            _ => None,
        }
    }

    /// A number below 64. The mask lets the compiler drop bounds checks.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & 63
    }

    /// 0 for the a-file.
    #[inline(always)]
    pub const fn file(self) -> usize {
        self.index() % 8
    }

    /// 0 for the first rank.
    #[inline(always)]
    pub const fn rank(self) -> usize {
        self.index() / 8
    }

    /// The set of this square alone.
    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square as `color` sees it, with its own back rank first.
    #[inline(always)]
    pub const fn relative(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    /// The square `delta` indices on.
    #[inline(always)]
    pub const fn offset(self, delta: i8) -> Self {
        Self(self.0.wrapping_add_signed(delta))
    }

    /// King moves to `other`.
    #[inline(always)]
    pub fn distance(self, other: Self) -> usize {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file() as u8), self.rank() + 1)
    }
}
