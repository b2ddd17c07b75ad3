//! The weights and their file.

use std::sync::{Arc, LazyLock};
use std::{fs::File, io::Read, path::Path};

use super::*;
use crate::board::Position;
use crate::random::scramble;
use crate::simd::{Scalar, Simd};

const SIGNATURE: &[u8; 8] = b"OUTPOST1";
/// The neurons that a file may have, which its size tells. Those that it lacks stay zero.
const WIDTHS: [usize; 2] = [HIDDEN, 128];
const FILE_SIZE: usize = file_size(HIDDEN);

const fn file_size(width: usize) -> usize {
    SIGNATURE.len() + 2 * ((INPUTS + 1 + 2 * BUCKETS) * width + BUCKETS)
}

/// Quantised weights. The file is a signature, then these fields as little-endian 16-bit numbers.
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    /// What each input adds to the hidden layer.
    pub inputs: Box<[Lane; INPUTS]>,
    /// The hidden layer of an empty board.
    pub hidden_bias: Lane,
    /// For each bucket, the weights of the mover's neurons and of the opponent's.
    pub outputs: [[Lane; 2]; BUCKETS],
    /// For each bucket, a score to add.
    pub output_bias: [i16; BUCKETS],
}

/// Why a network file was refused.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is not an Outpost network")]
    Signature,
    #[error("it is cut short or of another shape: a network has {FILE_SIZE} bytes")]
    Size,
    #[error("an output weight lies beyond ±{MAX_OUTPUT_WEIGHT}")]
    Weight,
}

impl Network {
    /// The network that is built into the engine.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../outpost.nnue"));
            Arc::new(network.expect("the embedded network is valid"))
        });
        EMBEDDED.clone()
    }

    /// A network whose weights are all zero.
    pub fn zeroed() -> Self {
        Self {
            inputs: vec![Lane::ZERO; INPUTS].try_into().expect("the length is INPUTS"),
            hidden_bias: Lane::ZERO,
            outputs: [[Lane::ZERO; 2]; BUCKETS],
            output_bias: [0; BUCKETS],
        }
    }

    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let body = bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::Signature)?;
        let width = WIDTHS.into_iter().find(|&width| file_size(width) == bytes.len());
        let width = width.ok_or(NetworkError::Size)?;
        let mut numbers = body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut fill =
            |row: &mut [i16]| row.iter_mut().zip(&mut numbers).for_each(|(to, n)| *to = n);
        let mut network = Self::zeroed();
        network.inputs.iter_mut().for_each(|lane| fill(&mut lane.0[..width]));
        fill(&mut network.hidden_bias.0[..width]);
        network.outputs.as_flattened_mut().iter_mut().for_each(|lane| fill(&mut lane.0[..width]));
        fill(&mut network.output_bias);

        let mut weights = network.outputs.as_flattened().iter().flat_map(|lane| &lane.0);
        if weights.any(|weight| !(-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight)) {
            return Err(NetworkError::Weight);
        }
        Ok(network)
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let lanes =
            self.inputs.iter().chain([&self.hidden_bias]).chain(self.outputs.as_flattened());
        let numbers = lanes.flat_map(|lane| &lane.0).chain(&self.output_bias);
        SIGNATURE.iter().copied().chain(numbers.flat_map(|number| number.to_le_bytes())).collect()
    }

    /// A short name that changes with any weight.
    pub fn fingerprint(&self) -> String {
        let mix = |hash, word: &[u8; 8]| scramble(hash ^ u64::from_le_bytes(*word));
        format!("{:08x}", self.to_bytes().as_chunks().0.iter().fold(0, mix) >> 32)
    }

    /// The score for the side to move, computed from nothing.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let hidden =
            Color::ALL.map(|color| self.hidden(position, View::new(color, position.king(color))));
        self.output(Scalar, position, &hidden)
    }

    #[inline(always)]
    pub(super) fn hidden(&self, position: &Position, view: View) -> Lane {
        let mut lane = self.hidden_bias;
        for square in position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            for (sum, weight) in lane.0.iter_mut().zip(&self.inputs[view.input(piece, square)].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        lane
    }

    #[inline(always)]
    pub(super) fn output(&self, simd: impl Simd, position: &Position, hidden: &[Lane; 2]) -> i32 {
        const ONE: i64 = ACTIVATION_ONE as i64 * ACTIVATION_ONE as i64 * WEIGHT_ONE as i64;
        let (us, bucket) = (position.turn(), bucket(position.occupied().size()));
        let [ours, theirs] = &self.outputs[bucket];
        let sum = i64::from(simd.activate_and_weigh(&hidden[us.index()], ours))
            + i64::from(simd.activate_and_weigh(&hidden[(!us).index()], theirs));
        (sum * i64::from(SCORE_SCALE) / ONE) as i32 + i32::from(self.output_bias[bucket])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_128_neurons_is_a_network_whose_others_are_zero() {
        let mut half = Network::from_bytes(&Network::embedded().to_bytes()).unwrap();
        let mut bytes = SIGNATURE.to_vec();
        let lanes = half.inputs.iter_mut().chain([&mut half.hidden_bias]);
        for lane in lanes.chain(half.outputs.as_flattened_mut()) {
            bytes.extend(lane.0[..128].iter().flat_map(|number| number.to_le_bytes()));
            lane.0[128..].fill(0);
        }
        bytes.extend(half.output_bias.iter().flat_map(|number| number.to_le_bytes()));
        assert_eq!(bytes.len(), 200_984);
        assert!(Network::from_bytes(&bytes).unwrap() == half);
    }
}
