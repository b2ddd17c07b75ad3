//! The neural evaluation: 768 inputs seen from each side, one hidden layer with squared clipped
//! ReLU, and an output layer chosen by the number of pieces.

mod accumulator;
mod network;

pub(crate) use accumulator::Accumulators;
pub use network::{Network, NetworkError};

use crate::board::{Color, Piece, Square};

/// One input for each piece on each square.
pub const INPUTS: usize = 768;
/// Neurons for each side.
pub const HIDDEN: usize = 256;
/// Output layers.
pub const BUCKETS: usize = 8;
/// The integer that stands for 1.0 in the hidden layer.
pub const ACTIVATION_ONE: i16 = 255;
/// The integer that stands for 1.0 among output weights.
pub const WEIGHT_ONE: i16 = 128;
/// The largest output weight whose products, and their sum for one side, cannot overflow.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
const _: () = assert!(
    HIDDEN as i64 * (ACTIVATION_ONE as i64).pow(2) * MAX_OUTPUT_WEIGHT as i64 <= i32::MAX as i64
);
/// The score that an output of 1.0 stands for.
pub const SCORE_SCALE: i32 = 400;

/// One value for each hidden neuron.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lane(pub [i16; HIDDEN]);

impl Lane {
    /// All zeros.
    pub const ZERO: Self = Self([0; HIDDEN]);
}

/// How one side sees the board: from its own back rank, and mirrored so that its king is on the
/// left. The mirror lets every training position teach both wings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The bits of an input that differ from White's view with its king on the left.
    flip: u8,
}

impl View {
    /// Marks a hidden layer that has yet to be computed.
    const NONE: Self = Self { flip: u8::MAX };

    /// The view of `color`, whose king is on `king`.
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        Self { flip: color.pick(0, 64 | 56) | if king.file() > 3 { 7 } else { 0 } }
    }

    /// The input that `piece` on `square` switches on.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        (piece.index() * 64 + square.index()) ^ usize::from(self.flip & 127)
    }
}

/// The output layer for a position of 2 to 32 pieces.
#[inline(always)]
pub fn bucket(pieces: usize) -> usize {
    (pieces - 1) * BUCKETS / 32 % BUCKETS
}
