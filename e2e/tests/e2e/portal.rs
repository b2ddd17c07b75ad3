//! The portal and its API, over HTTP. What needs a real browser is in `e2e/browser`.

mod access;
mod accounts;
mod nodes;
mod scale;
mod tokens;
pub mod visitor;
