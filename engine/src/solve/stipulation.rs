//! What a problem asks for, as composers write it.

use std::{fmt, str::FromStr};

use crate::board::Color;

/// Above the longest mate in the exact endgames.
pub(super) const MAX_MOVES: u8 = 60;

/// How the two sides behave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// The side that begins forces the goal on the other.
    Direct,
    /// Both work towards it.
    Help,
    /// The side that begins forces the other to inflict it.
    Own,
}

/// How play must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Goal {
    Mate,
    Stalemate,
}

/// Such as `#3`, `h#2`, `h#2.5`, `s#2`, `=3` or `h=2`. The length is the most that may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Stipulation {
    pub play: Play,
    pub goal: Goal,
    plies: u8,
}

/// Why a stipulation was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum StipulationError {
    #[error("the stipulation '{0}' is not of the form #3, h#2, h#2.5, s#2, =3, h=2 or s=2")]
    Form(String),
    #[error("the stipulation '{0}' is not of 1 to {MAX_MOVES} moves")]
    Length(String),
}

impl Stipulation {
    /// A direct mate, if that many moves are allowed.
    pub fn mate_in(moves: usize) -> Option<Self> {
        let moves = u8::try_from(moves).ok().filter(|moves| (1..=MAX_MOVES).contains(moves))?;
        Some(Self { play: Play::Direct, goal: Goal::Mate, plies: 2 * moves - 1 })
    }

    /// The moves of both sides together.
    pub fn plies(self) -> u8 {
        self.plies
    }

    /// The moves of the side that begins.
    pub fn moves(self) -> u8 {
        self.plies.div_ceil(2)
    }

    /// The same with fewer moves.
    pub(super) fn shortened_to(self, moves: u8) -> Self {
        Self { plies: self.plies - 2 * (self.moves() - moves), ..self }
    }

    /// White has the last move of help play, and the first of any other.
    pub(super) fn customary_turn(self) -> Color {
        let black_begins = self.play == Play::Help && self.plies.is_multiple_of(2);
        if black_begins { Color::Black } else { Color::White }
    }
}

impl FromStr for Stipulation {
    type Err = StipulationError;

    fn from_str(text: &str) -> Result<Self, StipulationError> {
        let quoted = || text.chars().take(20).collect();
        // Print has ‡ or ≠ for #.
        let plain = text.to_lowercase().replace(['‡', '≠'], "#").replace(char::is_whitespace, "");
        let (play, length) =
            plain.split_once(['#', '=']).ok_or_else(|| StipulationError::Form(quoted()))?;
        let goal = if plain.contains('#') { Goal::Mate } else { Goal::Stalemate };
        let (play, length, extra_plies) = match (play, length.strip_suffix(".5")) {
            ("", None) => (Play::Direct, length, -1),
            ("s", None) => (Play::Own, length, 0),
            ("h", None) => (Play::Help, length, 0),
            ("h", Some(whole)) => (Play::Help, whole, 1),
            _ => return Err(StipulationError::Form(quoted())),
        };
        if length.is_empty() || !length.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(StipulationError::Form(quoted()));
        }
        let plies = length.parse::<u8>().ok().filter(|&moves| moves <= MAX_MOVES);
        let plies = plies.and_then(|moves| (2 * moves).checked_add_signed(extra_plies));
        let plies = plies.filter(|plies| (1..=2 * MAX_MOVES).contains(plies));
        Ok(Self { play, goal, plies: plies.ok_or_else(|| StipulationError::Length(quoted()))? })
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let goal = if self.goal == Goal::Mate { '#' } else { '=' };
        match self.play {
            Play::Direct => write!(f, "{goal}{}", self.moves()),
            Play::Own => write!(f, "s{goal}{}", self.moves()),
            Play::Help => write!(f, "h{goal}{}", f32::from(self.plies) / 2.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stipulation_is_read_as_composers_write_it() {
        let cases =
            [("#3", "#3", 5), (" H ‡ 2", "h#2", 4), ("h=2.5", "h=2.5", 5), ("S#60", "s#60", 120)];
        for (text, plain, plies) in cases {
            let stipulation: Stipulation = text.parse().unwrap();
            assert_eq!((stipulation.to_string().as_str(), stipulation.plies()), (plain, plies));
        }
        for text in ["", "3", "#", "#-1", "#2.5", "r#2", "hs#3", "#=2", "#2x"] {
            assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Form(text.into())));
        }
        for text in ["#0", "h#0", "#61", "h#60.5", "#99999999999999"] {
            assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Length(text.into())));
        }
    }
}
