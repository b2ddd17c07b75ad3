//! x86-64 processors since 2013.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Simd;
use crate::nnue::{ACTIVATION_ONE, Lane};

/// Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
fn enabled<R>(body: impl FnOnce() -> R) -> R {
    body()
}

impl Simd for Avx2 {
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that every enabled feature was detected.
        unsafe { enabled(body) }
    }

    #[inline(always)]
    fn activate_and_weigh(self, values: &Lane, weights: &Lane) -> i32 {
        let (values, weights) = (values.0.as_chunks::<16>().0, weights.0.as_chunks::<16>().0);
        // SAFETY: `self` proves that AVX2 is present, and each load reads one chunk of 32 bytes.
        unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_ONE));
            let mut sums = zero;
            for (value, weight) in values.iter().zip(weights) {
                let value = _mm256_loadu_si256(value.as_ptr().cast());
                let weight = _mm256_loadu_si256(weight.as_ptr().cast());
                let clipped = _mm256_min_epi16(_mm256_max_epi16(value, zero), one);
                let products = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped);
                sums = _mm256_add_epi32(sums, products);
            }
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
