//! A version of Stockfish.

use std::{fmt, str::FromStr};

/// Such as 19 or 15.1. It is only numbers, so one that a hub names is safe in a path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct StockfishVersion(Vec<u16>);

impl StockfishVersion {
    /// That of a build such as "Stockfish 19".
    pub(crate) fn of_build(name: &str) -> Option<Self> {
        name.strip_prefix("Stockfish ")?.parse().ok()
    }
}

impl FromStr for StockfishVersion {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.splitn(3, '.').map(str::parse::<u16>).collect::<Result<_, _>>();
        numbers.map(Self).map_err(|_| "expected a version such as 19 or 17.1")
    }
}

impl fmt::Display for StockfishVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(u16::to_string)).join("."))
    }
}
