//! The pages of Outpost's operator portal, rendered on the server. This crate is internal.
//!
//! A page is a function of one [`model`] struct, and the JSON API serves the same struct, so the
//! two cannot disagree. Nothing here knows about HTTP or SQL.

pub mod assets;
pub mod board;
mod commands;
mod handout;
pub mod model;
pub mod pages;
mod ui;

pub use commands::NodeSetup;
pub use ui::{Frame, Notice, Page, Rejection, Viewer};
