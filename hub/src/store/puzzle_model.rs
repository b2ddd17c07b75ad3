//! A puzzle, and what it is looked up by.

use serde::Serialize;
#[cfg(test)]
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(TS), ts(rename = "Puzzle"))]
#[serde(rename_all = "camelCase")]
pub struct RatedPuzzle {
    pub id: String,
    // The position before `lead`, the opponent's move.
    pub fen: String,
    pub lead: Option<String>,
    // The first and the last are the player's.
    pub moves: Vec<String>,
    pub mate_in: Option<u32>,
    pub proof: ProofStatus,
    pub rating: u32,
    pub deviation: u32,
    // Whether the rating comes from a formula and not from play.
    pub estimated: bool,
    pub themes: Vec<String>,
    pub openings: Vec<String>,
    pub game: Option<String>,
}

/// What the solver has shown of a puzzle. Only a `Unique` one may be said to have one answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(TS), ts(rename = "Proof"))]
#[serde(rename_all = "lowercase")]
pub enum ProofStatus {
    Unique,
    Cooked,
    Unproved,
}

/// How many ratings a band has.
pub const BAND_WIDTH: u32 = 100;

/// The ratings around a multiple of [`BAND_WIDTH`].
pub fn band(rating: u32) -> u32 {
    (rating + BAND_WIDTH / 2) / BAND_WIDTH
}

/// What a puzzle can be looked up by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PuzzleTag<'a> {
    /// Every puzzle has this one.
    Any,
    Theme(&'a str),
    Opening(&'a str),
}

impl RatedPuzzle {
    /// Its themes and openings, and [`PuzzleTag::Any`].
    pub fn tags(&self) -> impl Iterator<Item = PuzzleTag<'_>> {
        let themes = self.themes.iter().map(|name| PuzzleTag::Theme(name));
        let openings = self.openings.iter().map(|name| PuzzleTag::Opening(name));
        themes.chain(openings).chain([PuzzleTag::Any])
    }
}
