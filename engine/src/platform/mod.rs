//! All that the search and UCI ask of their surroundings: memory, a clock, threads, output and
//! files. None of it can change which nodes one thread searches.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;
