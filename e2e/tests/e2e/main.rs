//! Tests of the real programs together. Each file covers one topic.

#![allow(clippy::unwrap_used, reason = "test helpers fail their test by panicking")]

mod analysis;
