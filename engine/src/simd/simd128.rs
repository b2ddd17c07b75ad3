//! WebAssembly's vectors. A browser without them refuses the whole module.
#![allow(unsafe_code)]

use std::arch::wasm32::*;

use super::Simd;
use crate::nnue::{ACTIVATION_ONE, Lane};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl Simd for Simd128 {
    #[inline(always)]
    fn activate_and_weigh(self, values: &Lane, weights: &Lane) -> i32 {
        let (values, weights) = (values.0.as_chunks::<8>().0, weights.0.as_chunks::<8>().0);
        // SAFETY: it reads one chunk of 16 bytes.
        let load = |chunk: &[i16; 8]| unsafe { v128_load(chunk.as_ptr().cast()) };
        let (zero, one) = (i16x8_splat(0), i16x8_splat(ACTIVATION_ONE));
        let mut sums = zero;
        for (value, weight) in values.iter().zip(weights) {
            let clipped = i16x8_min(i16x8_max(load(value), zero), one);
            sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, load(weight)), clipped));
        }
        let two = i32x4_add(sums, i32x4_shuffle::<2, 3, 2, 3>(sums, sums));
        i32x4_extract_lane::<0>(two) + i32x4_extract_lane::<1>(two)
    }
}
