//! The letters that languages have for the pieces.

use std::{fmt, str::FromStr};

/// A language that moves are written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Language {
    code: &'static str,
    name: &'static str,
    /// King, queen, rook, bishop, knight and, in English, pawn.
    letters: &'static str,
}

impl Language {
    /// What PGN prescribes.
    pub const ENGLISH: Self = Self { code: "en", name: "English", letters: "KQRBNP" };
    pub(crate) const DUTCH: Self = Self { code: "nl", name: "Dutch", letters: "KDTLP" };
    pub(crate) const ALL: [Self; 6] = [
        Self::ENGLISH,
        Self { code: "de", name: "German", letters: "KDTLS" },
        Self { code: "fr", name: "French", letters: "RDTFC" },
        Self::DUTCH,
        Self { code: "es", name: "Spanish", letters: "RDTAC" },
        Self { code: "it", name: "Italian", letters: "RDTAC" },
    ];

    /// Such as `de`.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// None if the word has a capital that is no piece here: `R` is a king in French, so English
    /// letters cannot be allowed beside the language's own.
    pub(crate) fn to_english(self, word: &str) -> Option<String> {
        let letter = |c: char| match c {
            'O' => Some(c),
            'A'..='Z' => Self::ENGLISH.letters.chars().nth(self.letters.find(c)?),
            // `r` may be a king, and only UCI's promotions are in English.
            'r' if self.letters.starts_with('R') && word.starts_with('r') => None,
            _ => Some(c),
        };
        word.chars().map(letter).collect()
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|it| it.code.eq_ignore_ascii_case(code));
        found.ok_or("the notations are en, de, fr, nl, es and it")
    }
}
