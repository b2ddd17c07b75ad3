//! Gradient descent, as `tune` and `train` share it.

use std::fmt;

use serde::Serialize;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-8;
const WARM_UP_STEPS: f32 = 200.0;
/// The share of the learning rate that is left at the end.
const FINAL_RATE: f32 = 0.005;

/// Adam with decoupled weight decay, at a rate that warms up and then falls in a straight line.
pub struct Adam {
    means: Vec<f32>,
    variances: Vec<f32>,
    peak_rate: f32,
    step: usize,
    steps: usize,
}

impl Adam {
    pub fn new(parameters: usize, peak_rate: f32, steps: usize) -> Self {
        let zeros = vec![0.0; parameters];
        Self { means: zeros.clone(), variances: zeros, peak_rate, step: 0, steps }
    }

    /// Moves `weights` against `gradients`, and zeroes those.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradients: &mut [f32], decay: f32) {
        self.step += 1;
        let (step, steps) = (self.step as f32, self.steps as f32);
        let schedule = (step / WARM_UP_STEPS).min(1.0) * (1.0 - step / steps).max(FINAL_RATE);
        let rate = self.peak_rate * schedule;
        let unbiased = rate * (1.0 - VARIANCE_MOMENTUM.powf(step)).sqrt();
        let moments = self.means.iter_mut().zip(&mut self.variances);
        for ((weight, gradient), (mean, variance)) in weights.iter_mut().zip(gradients).zip(moments)
        {
            let gradient = std::mem::take(gradient);
            *mean = flush(*mean + (1.0 - MOMENTUM) * (gradient - *mean));
            *variance =
                flush(*variance + (1.0 - VARIANCE_MOMENTUM) * (gradient * gradient - *variance));
            *weight = flush(
                *weight * (1.0 - rate * decay) - unbiased * *mean / (variance.sqrt() + EPSILON),
            );
        }
    }
}

/// Unused weights decay into subnormal numbers, which are very slow.
#[inline(always)]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-24 { 0.0 } else { value }
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// The squared error of `sigmoid(output)` against `target`, and its slope in `output`.
#[inline(always)]
pub fn loss_and_slope(output: f32, target: f32) -> (f32, f32) {
    let predicted = sigmoid(output);
    let error = predicted - target;
    (error * error, 2.0 * error * predicted * (1.0 - predicted))
}

/// How well an evaluation fits games that it was not trained on.
#[derive(Serialize)]
pub struct Fit {
    pub positions: usize,
    pub loss_before: f64,
    pub loss_after: f64,
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { positions, loss_before, loss_after } = self;
        write!(
            f,
            "{positions} positions; validation loss {loss_before:.6} before, {loss_after:.6} after"
        )
    }
}

/// Reads a number from 0 to 1.
pub fn fraction(text: &str) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| "give a number from 0 to 1".into())
}
