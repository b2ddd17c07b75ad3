//! 64-bit Arm processors.
#![allow(unsafe_code)]

use std::arch::{aarch64::*, is_aarch64_feature_detected};

use super::Simd;
use crate::nnue::{ACTIVATION_ONE, Lane};

/// Only [`Neon::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Simd for Neon {
    #[inline(always)]
    fn activate_and_weigh(self, values: &Lane, weights: &Lane) -> i32 {
        let (values, weights) = (values.0.as_chunks::<8>().0, weights.0.as_chunks::<8>().0);
        // SAFETY: `self` proves that NEON is present, and each load reads one chunk of 16 bytes.
        unsafe {
            let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVATION_ONE));
            let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
            for (value, weight) in values.iter().zip(weights) {
                let clipped = vminq_s16(vmaxq_s16(vld1q_s16(value.as_ptr()), zero), one);
                let weighted = vmulq_s16(clipped, vld1q_s16(weight.as_ptr()));
                low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
                high = vmlal_high_s16(high, weighted, clipped);
            }
            vaddvq_s32(vaddq_s32(low, high))
        }
    }
}
