//! x86-64 processors with 512-bit vectors.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Simd, avx2::Avx2};
use crate::nnue::{ACTIVATION_ONE, Lane};

/// Only [`Avx512::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        // Processors without VBMI2 are the early ones, which slow their clock for such vectors.
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
fn enabled<R>(body: impl FnOnce() -> R) -> R {
    body()
}

impl Simd for Avx512 {
    /// The search itself runs slower with 512-bit vectors.
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.enter(body)
    }

    #[inline(always)]
    fn enter_wide<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that every enabled feature was detected.
        unsafe { enabled(body) }
    }

    #[inline(always)]
    fn activate_and_weigh(self, values: &Lane, weights: &Lane) -> i32 {
        let (values, weights) = (values.0.as_chunks::<32>().0, weights.0.as_chunks::<32>().0);
        // SAFETY: `self` proves that AVX-512 is present, and each load reads one chunk of 64 bytes.
        unsafe {
            let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ACTIVATION_ONE));
            let mut sums = zero;
            for (value, weight) in values.iter().zip(weights) {
                let value = _mm512_loadu_si512(value.as_ptr().cast());
                let weight = _mm512_loadu_si512(weight.as_ptr().cast());
                let clipped = _mm512_min_epi16(_mm512_max_epi16(value, zero), one);
                let products = _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped);
                sums = _mm512_add_epi32(sums, products);
            }
            _mm512_reduce_add_epi32(sums)
        }
    }
}
