//! The kinds of layer. A board is a matrix with a row for each square and a column for each
//! channel, so a convolution is one matrix product.

use ndarray::{Array1, Array2, ArrayView1, linalg::general_mat_mul};

use crate::file::{ConvWeights, LoadError, Tensor};

pub const SQUARES: usize = 64;
const NORM_EPSILON: f32 = 1e-5;

pub type Planes = Array2<f32>;

pub fn relu(x: f32) -> f32 {
    x.max(0.0)
}

/// A convolution with its batch normalisation folded in.
pub struct Conv {
    /// A row for each input of each neighbouring square, a column for each output.
    weights: Array2<f32>,
    biases: Array1<f32>,
}

impl Conv {
    /// `taps` is 9 for a 3x3 convolution and 1 for a 1x1.
    pub fn normalised(
        file: &ConvWeights,
        inputs: usize,
        outputs: usize,
        taps: usize,
    ) -> Result<Self, LoadError> {
        let vector = |tensor: &Tensor| tensor.values(outputs).map(Array1::from);
        let deviations = (vector(&file.variances)? + NORM_EPSILON).sqrt();
        let scales = vector(&file.gammas)? / deviations;
        Ok(Self {
            weights: kernel(&file.weights, inputs, outputs, taps)? * &scales,
            biases: vector(&file.betas)? - vector(&file.means)? * scales,
        })
    }

    /// A 3x3 convolution with biases in place of normalisation.
    pub fn plain(file: &ConvWeights, inputs: usize, outputs: usize) -> Result<Self, LoadError> {
        Ok(Self {
            weights: kernel(&file.weights, inputs, outputs, 9)?,
            biases: file.biases.values(outputs)?.into(),
        })
    }

    /// `input` is a board for a 1x1 convolution, and its [`Neighbourhoods`] for a 3x3.
    pub fn apply(&self, input: &Array2<f32>) -> Planes {
        let mut output = Array2::zeros((SQUARES, self.biases.len()));
        output.assign(&self.biases);
        general_mat_mul(1.0, input, &self.weights, 1.0, &mut output);
        output
    }

    /// One output on one square.
    pub fn apply_at(&self, input: &Array2<f32>, square: usize, channel: usize) -> f32 {
        input.row(square).dot(&self.weights.column(channel)) + self.biases[channel]
    }
}

/// The file's order is output, input, tap.
fn kernel(
    tensor: &Tensor,
    inputs: usize,
    outputs: usize,
    taps: usize,
) -> Result<Array2<f32>, LoadError> {
    let values = tensor.values(outputs * inputs * taps)?;
    Ok(Array2::from_shape_fn((taps * inputs, outputs), |(row, output)| {
        let (tap, input) = (row / inputs, row % inputs);
        values[(output * inputs + input) * taps + tap]
    }))
}

/// For each square, the channels of the 3x3 squares around it, with zeros off the board.
pub struct Neighbourhoods(Array2<f32>);

impl Neighbourhoods {
    pub fn new(channels: usize) -> Self {
        Self(Array2::zeros((SQUARES, 9 * channels)))
    }

    pub fn of(&mut self, board: &Planes) -> &Array2<f32> {
        let channels = board.ncols();
        let from = board.as_slice().expect("boards are stored row by row");
        let to = self.0.as_slice_mut().expect("so are neighbourhoods");
        for (square, taps) in to.chunks_exact_mut(9 * channels).enumerate() {
            for (tap, target) in taps.chunks_exact_mut(channels).enumerate() {
                let rank = (square / 8 + tap / 3).wrapping_sub(1);
                let file = (square % 8 + tap % 3).wrapping_sub(1);
                if rank < 8 && file < 8 {
                    target.copy_from_slice(&from[(8 * rank + file) * channels..][..channels]);
                }
            }
        }
        &self.0
    }
}

pub struct Dense {
    weights: Array2<f32>,
    biases: Array1<f32>,
}

impl Dense {
    pub fn new(
        weights: &Tensor,
        biases: &Tensor,
        inputs: usize,
        outputs: usize,
    ) -> Result<Self, LoadError> {
        let weights = Array2::from_shape_vec((outputs, inputs), weights.values(outputs * inputs)?);
        Ok(Self {
            weights: weights.map_err(|_| LoadError::NotMaia)?,
            biases: biases.values(outputs)?.into(),
        })
    }

    pub fn apply(&self, input: ArrayView1<f32>) -> Array1<f32> {
        self.weights.dot(&input) + &self.biases
    }
}

/// Turns logits into probabilities.
pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|x| *x = (*x - highest).exp());
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|x| *x /= sum);
}
