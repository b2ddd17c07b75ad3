//! The network in floating point, and its gradient.
//!
//! Every parameter sits in a row of one matrix. The first rows are the network itself. Training
//! also keeps shared rows (one for a piece anywhere, on a rank and on a file, and one output layer
//! for all buckets) which are added in, so that rare inputs learn from common ones.

use outpost_engine::board::{Color, Piece, PieceRole, Square};
use outpost_engine::nnue::*;
use outpost_engine::random::Random;

use crate::data::{LabelledPosition, TrainingSample};
use crate::optimiser::loss_and_slope;

pub type WeightRow = [f32; HIDDEN];

const HIDDEN_BIAS: usize = INPUTS;
const OUTPUTS: usize = HIDDEN_BIAS + 1;
/// One row, whose first columns are the buckets.
const OUTPUT_BIAS: usize = OUTPUTS + 2 * BUCKETS;
const NETWORK_ROWS: usize = OUTPUT_BIAS + 1;
const BY_PIECE: usize = NETWORK_ROWS;
const BY_RANK: usize = BY_PIECE + 12;
const BY_FILE: usize = BY_RANK + 12 * 8;
const SHARED_OUTPUTS: usize = BY_FILE + 12 * 8;
const ROWS: usize = SHARED_OUTPUTS + 2;

/// 32 of these and the bias still fit 16 bits.
const MAX_INPUT_WEIGHT: f32 = 3.8;
const MAX_OUTPUT: f32 = MAX_OUTPUT_WEIGHT as f32 / WEIGHT_ONE as f32;
/// As many numbers as the vector registers hold with ease.
const BLOCK: usize = 64;

/// Each network row with a shared row that is added to it.
fn sharing() -> impl Iterator<Item = (usize, usize)> {
    let inputs = (0..INPUTS).flat_map(|input| {
        let (piece, rank, file) = (input / 64, input / 8 % 8, input % 8);
        [BY_PIECE + piece, BY_RANK + piece * 8 + rank, BY_FILE + piece * 8 + file]
            .map(|row| (input, row))
    });
    inputs.chain((0..2 * BUCKETS).map(|index| (OUTPUTS + index, SHARED_OUTPUTS + index % 2)))
}

#[inline(always)]
fn add_to(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

/// Rows that start on a cache line, so that no vector straddles two.
pub struct Matrix {
    numbers: Vec<f32>,
    start: usize,
}

impl Matrix {
    pub const LEN: usize = ROWS * HIDDEN;

    pub fn zeros() -> Self {
        let numbers = vec![0.0; Self::LEN + 16];
        Self { start: numbers.as_ptr().align_offset(64).min(16), numbers }
    }

    pub fn random(random: &mut Random) -> Self {
        let mut matrix = Self::zeros();
        for (rows, size) in
            [(0..INPUTS, 0.03), (BY_PIECE..BY_RANK, 0.04), (SHARED_OUTPUTS..ROWS, 0.1)]
        {
            for weight in matrix.rows_mut()[rows].as_flattened_mut() {
                *weight = size * (random.below(2001) as f32 / 1000.0 - 1.0);
            }
        }
        matrix.rows_mut()[HIDDEN_BIAS].fill(0.2);
        matrix
    }

    #[inline(always)]
    fn rows(&self) -> &[WeightRow] {
        self.numbers[self.start..][..Self::LEN].as_chunks().0
    }

    #[inline(always)]
    fn rows_mut(&mut self) -> &mut [WeightRow] {
        self.numbers_mut().as_chunks_mut().0
    }

    #[inline(always)]
    pub fn numbers_mut(&mut self) -> &mut [f32] {
        &mut self.numbers[self.start..][..Self::LEN]
    }

    /// Adds `other` to this gradient and zeroes it.
    #[inline(always)]
    pub fn absorb(&mut self, other: &mut Self) {
        add_to(self.numbers_mut(), other.numbers_mut());
        other.numbers_mut().fill(0.0);
    }

    /// Becomes the network that `parameters` stand for.
    #[inline(always)]
    pub fn merge(&mut self, parameters: &Self) {
        let (rows, parameters) = (self.rows_mut(), parameters.rows());
        rows[..NETWORK_ROWS].copy_from_slice(&parameters[..NETWORK_ROWS]);
        for (row, shared) in sharing() {
            add_to(&mut rows[row], &parameters[shared]);
        }
    }

    /// Hands the gradient of each network row on to its shared rows.
    #[inline(always)]
    pub fn share(&mut self) {
        let (network, rest) = self.rows_mut().split_at_mut(NETWORK_ROWS);
        for (row, shared) in sharing() {
            add_to(&mut rest[shared - NETWORK_ROWS], &network[row]);
        }
    }

    /// Keeps the output weights within what the engine's 16-bit products allow.
    #[inline(always)]
    pub fn clip(&mut self) {
        let (own, shared) = self.rows_mut().split_at_mut(SHARED_OUTPUTS);
        for (index, row) in own[OUTPUTS..OUTPUT_BIAS].iter_mut().enumerate() {
            for (own, shared) in row.iter_mut().zip(&mut shared[index % 2]) {
                *shared = shared.clamp(-MAX_OUTPUT, MAX_OUTPUT);
                *own = (*own + *shared).clamp(-MAX_OUTPUT, MAX_OUTPUT) - *shared;
            }
        }
    }

    /// Rounds a merged network to the engine's integers.
    pub fn quantise(&self) -> Network {
        let (rows, mut network) = (self.rows(), Network::zeroed());
        let lane = |row: &WeightRow, limit: f32, one: i16| {
            Lane(row.map(|weight| (weight.clamp(-limit, limit) * f32::from(one)).round() as i16))
        };
        for (lane_out, row) in network.inputs.iter_mut().chain([&mut network.hidden_bias]).zip(rows)
        {
            *lane_out = lane(row, MAX_INPUT_WEIGHT, ACTIVATION_ONE);
        }
        for (lane_out, row) in network.outputs.as_flattened_mut().iter_mut().zip(&rows[OUTPUTS..]) {
            *lane_out = lane(row, MAX_OUTPUT, WEIGHT_ONE);
        }
        for (bias, value) in network.output_bias.iter_mut().zip(rows[OUTPUT_BIAS]) {
            *bias = (value * SCORE_SCALE as f32).round() as i16;
        }
        network
    }

    /// Adds this merged network's gradient for `sample` to `gradient`, and gives the loss.
    #[inline(always)]
    pub fn study(
        &self,
        &LabelledPosition { ref sample, target }: &LabelledPosition,
        gradient: &mut Self,
    ) -> f32 {
        let (rows, gradient, (inputs, count)) = (self.rows(), gradient.rows_mut(), inputs(sample));
        let bucket = bucket(count);
        let (mut active, mut output) = ([[0.0; HIDDEN]; 2], rows[OUTPUT_BIAS][bucket]);
        for side in 0..2 {
            activate(rows, &inputs[side][..=count], &mut active[side]);
            output += weigh(&active[side], &rows[OUTPUTS + 2 * bucket + side]);
        }

        let (loss, slope) = loss_and_slope(output, sample.turn.pick(target, 1.0 - target));
        gradient[OUTPUT_BIAS][bucket] += slope;
        for side in 0..2 {
            let (output_row, mut slopes) = (OUTPUTS + 2 * bucket + side, [0.0; HIDDEN]);
            let (weights, output_gradient) = (&rows[output_row], &mut gradient[output_row]);
            for (i, &value) in active[side].iter().enumerate() {
                output_gradient[i] += slope * value * value;
                slopes[i] = 2.0 * slope * weights[i] * if value < 1.0 { value } else { 0.0 };
            }
            spread(gradient, &inputs[side][..=count], &slopes);
        }
        loss
    }
}

/// The rows that are on for the mover and for the opponent, ending with the bias; and the number
/// of pieces.
#[inline(always)]
fn inputs(sample: &TrainingSample) -> ([[usize; 33]; 2], usize) {
    let (mut placed, mut count) = ([(Piece::WhitePawn, Square::new(0)); 32], 0);
    let mut squares = [Square::new(0); 12];
    for (piece, square) in sample.placement() {
        (placed[count], squares[piece.index()]) = ((piece, square), square);
        count += 1;
    }
    let view = |color: Color| View::new(color, squares[Piece::new(color, PieceRole::King).index()]);
    let (ours, theirs, mut inputs) =
        (view(sample.turn), view(!sample.turn), [[HIDDEN_BIAS; 33]; 2]);
    for (index, &(piece, square)) in placed[..count].iter().enumerate() {
        (inputs[0][index], inputs[1][index]) =
            (ours.input(piece, square), theirs.input(piece, square));
    }
    (inputs, count)
}

/// Sums the rows and clips them to 0..1.
#[inline(always)]
fn activate(rows: &[WeightRow], inputs: &[usize], active: &mut WeightRow) {
    for (block, active) in active.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sums = [0.0; BLOCK];
        for &input in inputs {
            add_to(&mut sums, &rows[input].as_chunks::<BLOCK>().0[block]);
        }
        for (active, sum) in active.iter_mut().zip(sums) {
            *active = sum.clamp(0.0, 1.0);
        }
    }
}

/// Keeps several sums, since floating-point addition cannot be reordered into vectors for us.
#[inline(always)]
fn weigh(active: &WeightRow, weights: &WeightRow) -> f32 {
    let mut sums = [0.0; 8];
    for (active, weights) in active.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        for i in 0..8 {
            sums[i] += active[i] * active[i] * weights[i];
        }
    }
    sums.into_iter().sum()
}

#[inline(always)]
fn spread(gradient: &mut [WeightRow], inputs: &[usize], slopes: &WeightRow) {
    for (block, &slopes) in slopes.as_chunks::<BLOCK>().0.iter().enumerate() {
        for &input in inputs {
            add_to(&mut gradient[input].as_chunks_mut::<BLOCK>().0[block], &slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let position = "r3k3/1p6/8/3n4/8/2B5/5PP1/Q3K2R b - -".parse().unwrap();
        let sample = TrainingSample::new(&position, -900);
        let study = |parameters: &Matrix| {
            let (mut network, mut gradient) = (Matrix::zeros(), Matrix::zeros());
            network.merge(parameters);
            let loss = network.study(&LabelledPosition { sample, target: 0.9 }, &mut gradient);
            gradient.share();
            (loss, gradient)
        };
        let mut parameters = Matrix::random(&mut Random::new(1));
        let (loss, gradient) = study(&parameters);
        for row in [HIDDEN_BIAS, OUTPUT_BIAS, BY_PIECE, BY_RANK + 1, SHARED_OUTPUTS + 1] {
            let slopes = gradient.rows()[row].into_iter().enumerate();
            let (column, slope) = slopes.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
            parameters.rows_mut()[row][column] += 0.002;
            let measured = (study(&parameters).0 - loss) / 0.002;
            parameters.rows_mut()[row][column] -= 0.002;
            assert!((measured / slope - 1.0).abs() < 0.03, "row {row}: {measured} and {slope}");
        }
    }
}
