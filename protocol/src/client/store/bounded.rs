//! JSON values that deserialize only within the store's bounds.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, MapAccess, value::MapAccessDeserializer},
};
use serde_json::Value;
use shakmaty::san::{San, SanPlus};

use crate::{Game, Score, Uci};

/// How the message for a value out of bounds begins.
pub(super) const MUST_BE: &str = "must be";

fn out_of_bounds<E: de::Error>(expected: impl fmt::Display) -> E {
    E::custom(format_args!("{MUST_BE} {expected}"))
}

/// A value of the wrong type gets the same message as one that fails `holds`.
fn checked<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
    expected: impl fmt::Display,
    holds: impl FnOnce(&T) -> bool,
) -> Result<T, D::Error> {
    let value = T::deserialize(Value::deserialize(deserializer)?);
    value.ok().filter(holds).ok_or_else(|| out_of_bounds(expected))
}

macro_rules! checked_types {
    ($($(#[$meta:meta])* $name:ident($inner:ty): $expected:expr, $holds:expr;)*) => {$(
        $(#[$meta])*
        pub(super) struct $name($inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                checked::<D, $inner>(deserializer, $expected, $holds).map(Self)
            }
        }
    )*};
}

const LABELS: [&str; 7] =
    ["best", "excellent", "good", "inaccuracy", "mistake", "blunder", "forced"];

checked_types! {
    Percent(f64): "0 to 100", |p| (0.0..=100.0).contains(p);
    UciText(Uci): "a UCI move", |_| true;
    SanText(String): "a move in SAN", |text| is_san(text);
    FenText(String): "a legal FEN", |text| is_fen(text);
    BoundedScore(Score): "a score", |score| *score == score.clamped();
    GameKey(String): "64 lowercase hex digits", |text| is_key(text);
    OptsKey(String): "like mt:300 or d:18", |text| is_opts_key(text);
    #[derive(PartialEq, Eq, Hash)]
    PlyKey(String): "keyed by plies from 1 to 9999", |text| is_number(text, 1, 4);
    // Not enums, which serde would also read from an object such as `{"white": null}`.
    SideName(String): "one of white, black", |word| word == "white" || word == "black";
    PresetName(String): "one of fast, deep", |word| word == "fast" || word == "deep";
    EdgeName(String): "one of low, high", |word| word == "low" || word == "high";
    EngineKind(String): "one of server, browser", |word| word == "server" || word == "browser";
    RatingMethod(String): "maia", |word| word == "maia";
    LabelName(String): format!("one of {}", LABELS.join(", ")), |word| LABELS.contains(&word.as_str());
}

pub(super) struct Int<const MIN: u64, const MAX: u64>(u64);

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for Int<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let holds = |number: &u64| (MIN..=MAX).contains(number);
        checked(deserializer, format_args!("a whole number from {MIN} to {MAX}"), holds).map(Self)
    }
}

pub(super) struct Chars<const MIN: usize, const MAX: usize>(String);

impl<'de, const MIN: usize, const MAX: usize> Deserialize<'de> for Chars<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let holds = |text: &String| (MIN..=MAX).contains(&text.chars().count());
        checked(deserializer, format_args!("text of {MIN} to {MAX} characters"), holds).map(Self)
    }
}

pub(super) struct Items<T, const MIN: usize, const MAX: usize>(Vec<T>);

impl<'de, T: Deserialize<'de>, const MIN: usize, const MAX: usize> Deserialize<'de>
    for Items<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::deserialize(deserializer)?;
        if !(MIN..=MAX).contains(&items.len()) {
            return Err(out_of_bounds(format_args!("a list of {MIN} to {MAX} items")));
        }
        Ok(Self(items))
    }
}

/// A struct written as a JSON object. Serde alone would also read one from a list.
pub(super) struct Object<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ObjectVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for ObjectVisitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_map(ObjectVisitor(PhantomData)).map(Self)
    }
}

fn is_digits(text: &str, min: usize, max: usize) -> bool {
    (min..=max).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit())
}

fn is_number(text: &str, min_digits: usize, max_digits: usize) -> bool {
    is_digits(text, min_digits, max_digits) && !text.starts_with('0')
}

fn is_key(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
}

fn is_opts_key(text: &str) -> bool {
    match text.split_once(':') {
        Some(("mt", ms)) => is_number(ms, 3, 6),
        Some(("d", depth)) => is_number(depth, 1, 2),
        _ => false,
    }
}

fn is_san(text: &str) -> bool {
    text.parse::<SanPlus>().is_ok_and(|parsed| {
        matches!(parsed.san, San::Normal { .. } | San::Castle(_)) && parsed.to_string() == text
    })
}

/// A FEN that needs no mending of its form.
fn is_fen(text: &str) -> bool {
    let fields: Vec<&str> = text.split(' ').collect();
    let [_, turn, castling, en_passant, counters @ ..] = &fields[..] else { return false };
    let mut usual_rights = "KQkq".chars();
    let is_castling = *castling == "-"
        || castling.chars().all(|right| usual_rights.any(|usual| usual == right))
        || castling.chars().all(|file| matches!(file, 'A'..='H' | 'a'..='h'));
    text.len() <= 100
        && (1..=4).contains(&castling.len())
        && is_castling
        && (*en_passant == "-" || en_passant.ends_with(if *turn == "w" { '6' } else { '3' }))
        && matches!(counters.len(), 0 | 2)
        && counters.iter().all(|counter| is_digits(counter, 1, 4))
        && Game::new(text, &[], false).is_ok()
}
