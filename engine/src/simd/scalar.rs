//! The portable path, which the others must match bit for bit.

use super::Simd;
use crate::nnue::{ACTIVATION_ONE, Lane};

/// No instructions beyond those that the target always has.
#[derive(Clone, Copy)]
pub struct Scalar;

impl Simd for Scalar {
    #[inline(always)]
    fn activate_and_weigh(self, values: &Lane, weights: &Lane) -> i32 {
        let mut sum = 0;
        for (&value, &weight) in values.0.iter().zip(&weights.0) {
            let clipped = value.clamp(0, ACTIVATION_ONE);
            sum += i32::from(clipped * weight) * i32::from(clipped);
        }
        sum
    }
}
