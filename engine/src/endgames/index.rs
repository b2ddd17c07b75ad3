//! Numbering placements so that mirror images share a number.
//!
//! Squares are handled in pairs, as a placement packs them: first the kings, then the other pieces.

use super::placement::Placement;
use crate::board::{Color, Piece, PieceRole, Square};

const PAIR_BITS: u32 = 12;
const PAIRS: usize = 1 << PAIR_BITS;

/// A reflection or rotation of the board, as the image of each pair of squares.
pub struct Symmetry([u16; PAIRS]);

impl Symmetry {
    /// Those that keep the rules for these pieces: with a pawn, only left and right can swap.
    pub fn all(pieces: &[Piece]) -> Vec<Self> {
        let count = if pieces.iter().any(|piece| piece.role() == PieceRole::Pawn) { 2 } else { 8 };
        let image = |choice: usize, square: Square| {
            let file = square.file() ^ (7 * (choice & 1));
            let rank = square.rank() ^ (7 * (choice >> 1 & 1));
            if choice & 4 == 0 { Square::at(file, rank) } else { Square::at(rank, file) }
        };
        let pair_image = |choice, pair: usize| {
            let [low, high] = [pair, pair >> 6].map(|at| image(choice, Square::new(at)).index());
            (high << 6 | low) as u16
        };
        (0..count)
            .map(|choice| Self(std::array::from_fn(|pair| pair_image(choice, pair))))
            .collect()
    }

    pub fn apply(&self, placement: &mut Placement) {
        let (kings, others) = (placement.squares, placement.squares >> PAIR_BITS);
        placement.squares = self.of(others) << PAIR_BITS | self.of(kings);
    }

    /// The image of the lowest pair in `squares`.
    #[inline(always)]
    fn of(&self, squares: u32) -> u32 {
        self.0[squares as usize % PAIRS].into()
    }
}

/// How to turn the board so that a pair of kings stands as its least mirror image does.
#[derive(Clone, Copy, Default)]
struct KingPlacement {
    /// That image's place in `Index::kings`.
    kings: u16,
    /// These differ only if both kings are on a long diagonal, and then the other pieces decide.
    symmetries: [u8; 2],
}

/// From the top, an index is the kings' number, the side to move and the other pieces' squares.
pub struct Index {
    pieces: &'static [Piece],
    symmetries: Vec<Symmetry>,
    /// Every pair of squares that is its own least mirror image.
    kings: Vec<u32>,
    /// By the squares of the kings.
    frames: Box<[KingPlacement; PAIRS]>,
    other_bits: usize,
}

impl Index {
    pub fn new(pieces: &'static [Piece]) -> Self {
        let (symmetries, mut kings) = (Symmetry::all(pieces), Vec::new());
        let mut frames = Box::new([KingPlacement::default(); PAIRS]);
        for (pair, frame) in (0..).zip(frames.iter_mut()) {
            let image = |choice: &u8| symmetries[usize::from(*choice)].of(pair);
            let choices = 0..symmetries.len() as u8;
            let first = choices.clone().min_by_key(image).unwrap_or(0);
            let last = choices.rev().min_by_key(image).unwrap_or(0);
            if image(&first) == pair {
                kings.push(pair);
            }
            let number = kings.partition_point(|&earlier| earlier < image(&first));
            *frame = KingPlacement { kings: number as u16, symmetries: [first, last] };
        }
        Self { pieces, symmetries, kings, frames, other_bits: 6 * (pieces.len() - 2) }
    }

    pub fn len(&self) -> usize {
        (2 * self.kings.len()) << self.other_bits
    }

    #[inline(always)]
    pub fn of(&self, placement: &Placement) -> usize {
        let frame = self.frames[placement.squares as usize % PAIRS];
        let image = |choice: u8| {
            let others = self.symmetries[usize::from(choice)].of(placement.squares >> PAIR_BITS);
            others as usize & ((1 << self.other_bits) - 1)
        };
        let others = image(frame.symmetries[0]).min(image(frame.symmetries[1]));
        (usize::from(frame.kings) * 2 + placement.turn.index()) << self.other_bits | others
    }

    /// A few indices are spare: their placement has a mirror image with a lower one.
    #[inline(always)]
    pub fn placement(&self, index: usize) -> Placement {
        let (head, others) = (index >> self.other_bits, index & ((1 << self.other_bits) - 1));
        let squares = self.kings[head / 2] | (others as u32) << PAIR_BITS;
        Placement { pieces: self.pieces, squares, turn: Color::ALL[head % 2] }
    }
}
