//! Puzzles, built in and imported, and the solvers that the hub lends to its board.

pub mod built_in;
mod choose;
mod command;
mod import;
mod row;
mod sheet;
mod solvers;
pub mod wire;

use self::wire::Puzzle;
pub use self::{
    choose::{near, rush, tags},
    command::{Command, run},
    solvers::{Settings, Solvers, Unsolved},
};

/// The highest rating that is accepted.
pub const MAX_RATING: u32 = 4000;
const BAND_WIDTH: u32 = 100;

/// The ratings around a multiple of [`BAND_WIDTH`].
pub fn band(rating: u32) -> u32 {
    (rating + BAND_WIDTH / 2) / BAND_WIDTH
}

/// What a puzzle can be looked up by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tag<'a> {
    /// Every puzzle has this one.
    Any,
    Theme(&'a str),
    Opening(&'a str),
}

impl Puzzle {
    pub fn tags(&self) -> impl Iterator<Item = Tag<'_>> {
        let themes = self.themes.iter().map(|name| Tag::Theme(name));
        let openings = self.openings.iter().map(|name| Tag::Opening(name));
        themes.chain(openings).chain([Tag::Any])
    }
}
