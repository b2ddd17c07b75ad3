//! A move as UCI writes it.

mod plain;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use shakmaty::{CastlingMode, Chess, Move, Role, uci::UciMove};

/// A well-formed move such as `e2e4` or `a7a8q`. Whether it is legal depends on a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct Uci(UciMove);

/// Text that is not a UCI move.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a move such as e2e4 or a7a8q")]
pub struct InvalidUci(String);

impl Uci {
    /// Spells a move: castling is `e1g1` in standard mode and `e1h1` in Chess960 mode.
    pub fn from_move(m: Move, mode: CastlingMode) -> Self {
        Self(m.to_uci(mode))
    }

    /// The legal move that this names in `position`, under either spelling of castling.
    pub fn to_move(self, position: &Chess) -> Option<Move> {
        let plain = match self.0 {
            UciMove::Normal { from, to, promotion: None } => plain::legal_move(position, from, to),
            _ => None,
        };
        plain.or_else(|| self.0.to_move(position).ok())
    }
}

impl FromStr for Uci {
    type Err = InvalidUci;

    fn from_str(text: &str) -> Result<Self, InvalidUci> {
        match UciMove::from_ascii(text.as_bytes()) {
            Ok(m @ UciMove::Normal { promotion, .. })
                if !matches!(promotion, Some(Role::Pawn | Role::King)) =>
            {
                Ok(Self(m))
            }
            _ => Err(InvalidUci(text.chars().take(16).collect())),
        }
    }
}

impl fmt::Display for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Uci {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Uci {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A visitor, so that the many moves of a line cost no allocation each.
        struct UciVisitor;

        impl de::Visitor<'_> for UciVisitor {
            type Value = Uci;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a move such as e2e4")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Uci, E> {
                text.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_str(UciVisitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ordinary_moves_parse() {
        for good in ["e2e4", "a1h8", "a7a8n"] {
            let uci: Uci = good.parse().unwrap();
            assert_eq!(uci.to_string(), good);
            assert_eq!(serde_json::to_value(uci).unwrap(), good);
        }
        for bad in ["", "0000", "Q@e4", "e7e8k", "e2e9", "e2e4\nquit"] {
            assert!(bad.parse::<Uci>().is_err(), "{bad:?}");
        }
    }
}
