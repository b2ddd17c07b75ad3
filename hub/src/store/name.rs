//! What operators, nodes and tokens are called.

use std::{fmt, str::FromStr};

use outpost_protocol::display_text;

const MAX_CHARS: usize = 64;

/// 1 to 64 visible characters. It is text and nothing else: whoever shows it escapes it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name(String);

/// Why text is not a [`Name`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InvalidName {
    /// Nothing in it can be seen.
    #[error("a name cannot be empty")]
    Empty,
    /// It is over the limit.
    #[error("a name may have at most {MAX_CHARS} characters")]
    TooLong,
}

impl Name {
    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This name with `id` after it, for where it is taken.
    pub fn distinguished(&self, id: impl fmt::Display) -> Self {
        let suffix = format!(" ({id})");
        Self(display_text(&self.0, MAX_CHARS - suffix.len()) + &suffix)
    }

    /// What two names that differ only by case have in common.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }
}

impl FromStr for Name {
    type Err = InvalidName;

    fn from_str(text: &str) -> Result<Self, InvalidName> {
        let name = display_text(text, usize::MAX);
        match name.chars().count() {
            0 => Err(InvalidName::Empty),
            1..=MAX_CHARS => Ok(Self(name)),
            _ => Err(InvalidName::TooLong),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
