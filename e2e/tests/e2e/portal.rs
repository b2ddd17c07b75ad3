//! The portal and its API, over HTTP. What needs a real browser is in `e2e/browser`.

mod access;
mod accounts;
pub mod activity;
mod groups;
mod jobs;
mod nodes;
mod repeats;
mod scale;
mod tokens;
pub mod visitor;
