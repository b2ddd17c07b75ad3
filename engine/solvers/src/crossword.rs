//! The English words that fit a crossword's pattern.

use std::fmt;

use serde::Serialize;

use crate::{Result, grid::BLANKS, refuse};

/// One a line, common ones first. It is read only when a pattern is given.
pub const WORDS: &str = include_str!(concat!(env!("OUT_DIR"), "/words.txt"));
const MAX_LETTERS: usize = 40;
const MAX_LISTED: usize = 500;

#[derive(Debug, Serialize)]
pub struct MatchingWords {
    /// The first 500.
    pub words: Vec<&'static str>,
    pub total: usize,
}

pub fn solve(text: &str) -> Result<MatchingWords> {
    let mut pattern = Vec::new();
    for sign in
        text.replace('…', "...").chars().filter(|&sign| !sign.is_whitespace() && sign != '\u{feff}')
    {
        pattern.push(match sign {
            'a'..='z' | 'A'..='Z' => Some(sign.to_ascii_lowercase() as u8),
            _ if BLANKS.contains(&sign) => None,
            _ => {
                return refuse(format!(
                    "a pattern has the letters a to z, and _ for unknown ones, but not {sign:?}"
                ));
            }
        });
    }
    if !(1..=MAX_LETTERS).contains(&pattern.len()) {
        return refuse(format!("a pattern has 1 to {MAX_LETTERS} letters, such as c_o___o_d"));
    }
    if WORDS.is_empty() {
        return refuse("this build has no word list: install npm and build again");
    }
    let fits = |word: &&str| {
        word.len() == pattern.len()
            && word.bytes().zip(&pattern).all(|(letter, known)| known.is_none_or(|it| it == letter))
    };
    let mut words = Vec::from_iter(WORDS.lines().filter(fits));
    let total = words.len();
    words.truncate(MAX_LISTED);
    Ok(MatchingWords { words, total })
}

impl fmt::Display for MatchingWords {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.total, self.total - self.words.len()) {
            (0, _) => f.write_str("No word fits."),
            (_, 0) => f.write_str(&self.words.join("\n")),
            (_, more) => write!(f, "{}\nand {more} more", self.words.join("\n")),
        }
    }
}
