//! The Universal Chess Interface.

mod command;
mod options;
mod output;
mod session;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;
#[cfg(target_arch = "wasm32")]
mod worker;

#[cfg(not(target_arch = "wasm32"))]
pub use terminal::run_uci;
