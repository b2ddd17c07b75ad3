//! Numbering placements so that mirror images share a number.

use super::placement::{MAX_PIECES, Placement};
use crate::board::{Color, Piece, Role, Square};

/// A reflection or rotation of the board, as the image of each square.
#[derive(Clone, Copy)]
pub struct Symmetry([Square; 64]);

impl Symmetry {
    /// Those that keep the rules for these pieces: with a pawn, only left and right can swap.
    pub fn all(pieces: &[Piece]) -> Vec<Self> {
        let count = if pieces.iter().any(|piece| piece.role() == Role::Pawn) { 2 } else { 8 };
        let image = |choice: usize, square: Square| {
            let file = square.file() ^ (7 * (choice & 1));
            let rank = square.rank() ^ (7 * (choice >> 1 & 1));
            if choice & 4 == 0 { Square::at(file, rank) } else { Square::at(rank, file) }
        };
        let symmetry = |choice| Self(std::array::from_fn(|at| image(choice, Square::new(at))));
        (0..count).map(symmetry).collect()
    }

    #[inline(always)]
    pub fn of(&self, square: Square) -> Square {
        self.0[square.index()]
    }
}

/// How to turn the board so that a pair of kings stands as its least mirror image does.
#[derive(Clone, Copy)]
struct Frame {
    /// That image's place in `Index::kings`.
    kings: u16,
    /// These differ only if both kings are on a long diagonal, and then the other pieces decide.
    symmetries: [u8; 2],
}

/// An index is the kings' number, the side to move, then six bits for each other piece.
pub struct Index {
    pieces: &'static [Piece],
    symmetries: Vec<Symmetry>,
    /// Every pair of squares that is its own least mirror image.
    kings: Vec<[Square; 2]>,
    /// By the squares of White's king and Black's.
    frames: Vec<Frame>,
}

impl Index {
    pub fn new(pieces: &'static [Piece]) -> Self {
        let (symmetries, mut kings, mut frames) = (Symmetry::all(pieces), Vec::new(), Vec::new());
        for pair in (0..64 * 64).map(|both| [Square::new(both / 64), Square::new(both)]) {
            let image = |choice: u8| pair.map(|king| symmetries[usize::from(choice)].of(king));
            let choices = 0..symmetries.len() as u8;
            let first = choices.clone().min_by_key(|&choice| image(choice)).unwrap_or(0);
            let last = choices.rev().min_by_key(|&choice| image(choice)).unwrap_or(0);
            if image(first) == pair {
                kings.push(pair);
            }
            let number = kings.partition_point(|&earlier| earlier < image(first));
            frames.push(Frame { kings: number as u16, symmetries: [first, last] });
        }
        Self { pieces, symmetries, kings, frames }
    }

    pub fn len(&self) -> usize {
        self.kings.len() << (self.other_bits() + 1)
    }

    #[inline(always)]
    pub fn of(&self, placement: &Placement) -> usize {
        let [white, black, third, fourth] = placement.squares;
        let frame = self.frames[white.index() * 64 + black.index()];
        let others = |choice: u8| {
            let symmetry = &self.symmetries[usize::from(choice)];
            let both = symmetry.of(third).index() | symmetry.of(fourth).index() << 6;
            both & ((1 << self.other_bits()) - 1)
        };
        let others = match frame.symmetries {
            [first, last] if first == last => others(first),
            [first, last] => others(first).min(others(last)),
        };
        (usize::from(frame.kings) * 2 + placement.turn.index()) << self.other_bits() | others
    }

    /// A few indices are spare: their placement has a mirror image with a lower one.
    #[inline(always)]
    pub fn placement(&self, index: usize) -> Placement {
        let head = index >> self.other_bits();
        let [white, black] = self.kings[head / 2];
        let squares: [_; MAX_PIECES] = [white, black, Square::new(index), Square::new(index >> 6)];
        Placement { pieces: self.pieces, squares, turn: Color::ALL[head % 2] }
    }

    #[inline(always)]
    fn other_bits(&self) -> usize {
        6 * (self.pieces.len() - 2)
    }
}
