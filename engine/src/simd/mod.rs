//! Choosing instructions at run time.
//!
//! The hot path is generic over [`Simd`] and wraps each function body in [`Simd::enter`], so it is
//! compiled once for each instruction set, with `popcnt` and BMI as well as vectors. Every set
//! computes the same integers.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_arch = "wasm32")]
mod simd128;

use std::{fmt, str::FromStr};

pub use scalar::Scalar;

use crate::nnue::{ACTIVATION_ONE, Lane, MAX_OUTPUT_WEIGHT};
use crate::random::Random;

/// Proof that the processor has an instruction set.
pub trait Simd: Copy + Send {
    /// Runs `body` with the instructions enabled. Only code that is inlined into it gains. It
    /// is always a call, so callers share one copy and the search fits the instruction cache.
    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// Like [`Simd::enter`], with the widest vectors: for the network.
    #[inline(always)]
    fn enter_wide<R>(self, body: impl FnOnce() -> R) -> R {
        self.enter(body)
    }

    /// The sum of each value, clipped to `0..=ACTIVATION_ONE` and squared, times its weight.
    /// Weights lie within ±127, so that a clipped value times a weight fits 16 bits.
    fn activate_and_weigh(self, values: &Lane, weights: &Lane) -> i32;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    /// What every processor of the target has.
    Scalar,
    /// AVX2, FMA, BMI and `popcnt`.
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    /// Those, with 512-bit vectors.
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    /// Arm's 128-bit vectors.
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    /// WebAssembly's 128-bit vectors.
    #[cfg(target_arch = "wasm32")]
    Simd128(simd128::Simd128),
}

impl InstructionSet {
    /// All of them, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Scalar),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Self::Neon),
            #[cfg(target_arch = "wasm32")]
            Some(Self::Simd128(simd128::Simd128)),
        ];
        sets.into_iter().flatten()
    }

    /// The fastest one.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    /// Whether it computes what the scalar path does on values around every boundary. A faulty
    /// processor or emulator that does not would fail the hub's audits.
    pub(crate) fn agrees_with_scalar(self) -> bool {
        let mut random = Random::new(1);
        let mut lane = |limit: i16| {
            Lane(std::array::from_fn(|_| random.below(2 * limit as usize + 1) as i16 - limit))
        };
        (0..16).all(|_| {
            let (values, weights) = (lane(2 * ACTIVATION_ONE), lane(MAX_OUTPUT_WEIGHT));
            let result = with_simd!(self, |simd| simd
                .activate_and_weigh(std::hint::black_box(&values), &weights));
            result == Scalar.activate_and_weigh(&values, &weights)
        })
    }

    /// Runs `body` with the widest vectors enabled. Only code that is inlined into it gains.
    #[inline(always)]
    pub fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        with_simd!(self, |simd| simd.enter_wide(body))
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_arch = "wasm32")]
            Self::Simd128(_) => "simd128",
        })
    }
}

impl FromStr for InstructionSet {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::available().find(|set| set.to_string() == name).ok_or_else(|| {
            let names = Vec::from_iter(Self::available().map(|set| set.to_string()));
            format!("this processor runs {}", names.join(", "))
        })
    }
}

/// Evaluates an expression with `$simd` bound to the [`Simd`] of an [`InstructionSet`].
macro_rules! with_simd {
    ($set:expr, |$simd:ident| $body:expr) => {
        match $set {
            $crate::simd::InstructionSet::Scalar => {
                let $simd = $crate::simd::Scalar;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::InstructionSet::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::InstructionSet::Avx512($simd) => $body,
            #[cfg(target_arch = "wasm32")]
            $crate::simd::InstructionSet::Simd128($simd) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::InstructionSet::Neon($simd) => $body,
        }
    };
}
pub(crate) use with_simd;
