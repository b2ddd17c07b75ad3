//! The pages of Outpost's operator portal, rendered on the server. This crate is internal.
//!
//! A page is a function of one [`model`] struct, and the JSON API serves the same struct, so the
//! two cannot disagree. Nothing here knows about HTTP or SQL.

pub mod assets;
pub mod board;
mod commands;
mod language;
mod loopback;
pub mod model;
pub mod pages;
mod token_csv;
mod ui;

pub use commands::NodeInstall;
pub use language::Language;
pub use ui::{Notice, Page, PageContext, RejectedForm, Viewer, format::duration};
