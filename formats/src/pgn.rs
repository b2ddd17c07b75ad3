//! PGN as people have it, read a game at a time and written back with a review.
//!
//! `pgn-reader` is built for clean databases: it drops a word that it cannot read, ends a game at
//! a blank line and knows no line numbers. Here a game is either read right or reported.

mod annotate;
mod branches;
mod builder;
mod clocks;
mod earlier;
mod lexer;
mod prose;
mod reader;
mod side_lines;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use outpost_protocol::{EngineId, Game, library::ReviewedGame, review::Review};

use self::lexer::DOUBLE_FORFEIT;
pub use self::{
    annotate::glyph,
    branches::Branch,
    builder::{RejectReason, RejectedGame},
    reader::{PgnReader, ReadOptions},
    side_lines::Remark,
};

/// A game with everything that was written around its main line.
#[derive(Debug, Clone, PartialEq)]
pub struct PgnGame {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its main line.
    pub game: Game,
    tags: Vec<(String, String)>,
    /// What comes before the first move, then what follows each move.
    notes: Vec<Vec<Annotation>>,
    result: Option<&'static str>,
}

/// Side lines are kept as text: a review does not play them, so they may hold anything.
#[derive(Debug, Clone, PartialEq)]
enum Annotation {
    Comment(String),
    Nag(u8),
    Open,
    /// A move or move number in a side line.
    Word(String),
    Close,
}

impl PgnGame {
    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// All its tags. Of two with one name, the first counts.
    pub fn tags(&self) -> BTreeMap<String, String> {
        self.tags.iter().rev().cloned().collect()
    }

    /// The game for programs, as one from the file or job `source`.
    pub fn with_review(
        &self,
        source: &str,
        engine: Option<EngineId>,
        review: Option<Review>,
    ) -> ReviewedGame {
        let name = |side| self.tag(side).unwrap_or("?").to_owned();
        ReviewedGame::builder()
            .source(source.to_owned())
            .game(self.number)
            .white(name("White"))
            .black(name("Black"))
            .result(self.result().to_owned())
            .fen(self.game.start_fen())
            .tags(self.tags())
            .side_lines(self.notes.iter().flatten().filter(|it| **it == Annotation::Open).count())
            .maybe_engine(engine)
            .maybe_review(review)
            .build()
    }

    /// `1-0`, `0-1`, `1/2-1/2`, `*`, or `0-0` if both players forfeited.
    pub fn result(&self) -> &'static str {
        let tagged = self.tag("Result").and_then(lexer::tag_result);
        self.result.filter(|&result| result != "*").or(tagged).unwrap_or("*")
    }

    /// Whether both players forfeited.
    pub fn is_double_forfeit(&self) -> bool {
        self.result() == DOUBLE_FORFEIT
    }
}

fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}

/// A `Variant` tag without its case, spaces or marks.
fn variant_name(variant: &str) -> String {
    variant.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The notes that are about a main-line move itself, outside its side lines.
fn own_notes(notes: &[Annotation]) -> impl Iterator<Item = &Annotation> {
    let mut depth = 0;
    notes.iter().filter(move |note| {
        depth += i32::from(**note == Annotation::Open) - i32::from(**note == Annotation::Close);
        depth == 0
    })
}
