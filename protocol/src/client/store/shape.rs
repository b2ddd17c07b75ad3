//! The bounds of the store's requests. What one client uploads, others download, and they drop
//! a frame that breaks a bound without a word; so a record is checked although it is not read.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;
use shakmaty::san::{San, SanPlus};

use self::Shape::*;
use crate::{Game, Score, Uci, wire::MAX_SAFE_INTEGER};

pub(super) enum Shape {
    Int(u64, u64),
    Text(usize, usize),
    OneOf(&'static [&'static str]),
    /// A description and its test.
    Rule(&'static str, fn(&Value) -> bool),
    List(&'static Shape, usize, usize),
    /// A name that ends in `?` is optional. Other fields are allowed.
    Object(&'static [(&'static str, Shape)]),
    /// Keyed by ply.
    ByPly(&'static Shape),
}

const BOOL: Shape = Rule("true or false", Value::is_boolean);
const PERCENT: Shape = Rule("0 to 100", |v| v.as_f64().is_some_and(|p| (0.0..=100.0).contains(&p)));
const UCI: Shape = Rule("a UCI move", |v| Uci::deserialize(v).is_ok());
const SAN: Shape = Rule("a move in SAN", |v| v.as_str().is_some_and(is_san));
const FEN: Shape = Rule("a legal FEN", |v| v.as_str().is_some_and(is_fen));
const SCORE: Shape = Rule("a score", |v| Score::deserialize(v).is_ok_and(|s| s == s.clamped()));
const KEY: Shape = Rule("64 lowercase hex digits", |v| v.as_str().is_some_and(is_key));
const OPTS_KEY: Shape = Rule("like mt:300 or d:18", |v| v.as_str().is_some_and(is_opts_key));
const SIDE: Shape = OneOf(&["white", "black"]);
const LABELS: &[&str] =
    &["best", "excellent", "good", "inaccuracy", "mistake", "blunder", "forced"];
const COUNTS: Shape = Rule("a count for each of the seven classes", |v| {
    let is_count = |label: &&str| v[label].as_u64().is_some_and(|n| n <= MAX_SAFE_INTEGER);
    v.as_object().is_some_and(|counts| counts.len() == LABELS.len()) && LABELS.iter().all(is_count)
});

const TOTALS: Shape = Object(&[("accuracy", PERCENT), ("counts", COUNTS)]);

const MOVE: Shape = Object(&[
    ("ply", Int(1, 1000)),
    ("san?", SAN),
    ("uci", UCI),
    ("mover", SIDE),
    ("evalBefore", SCORE),
    ("evalAfter", SCORE),
    ("bestMove?", UCI),
    ("winProbBefore", PERCENT),
    ("winProbAfter", PERCENT),
    ("winProbLoss", PERCENT),
    ("classification", OneOf(LABELS)),
]);

const DETAIL: Shape = Object(&[
    ("ply", Int(1, 1000)),
    ("mover", SIDE),
    ("moveLabel", Text(0, 8)),
    ("playedUci", UCI),
    ("playedSan", SAN),
    ("bestUci?", UCI),
    ("bestSan?", SAN),
    ("bestLine", List(&UCI, 0, 16)),
    ("bestLineSan", Text(0, 200)),
    ("bestLineMoves", List(&SAN, 0, 16)),
    ("bestLineFen", FEN),
    ("fenBefore", FEN),
    ("fenAfter", FEN),
    ("evalBeforeWhite", SCORE),
    ("evalAfterWhite", SCORE),
    ("evalIfBest?", SCORE),
    ("swing", Text(0, 40)),
    ("winProbLoss", PERCENT),
    ("classification", OneOf(LABELS)),
    ("playedIsBest", BOOL),
]);

const ELO: Shape = Object(&[
    ("method", OneOf(&["maia"])),
    ("rating", Int(800, 2200)),
    ("low?", Int(800, 2200)),
    ("high?", Int(800, 2200)),
    ("edge?", OneOf(&["low", "high"])),
    ("positions", Int(0, 1000)),
    ("exact", BOOL),
    ("maiaVersion", Int(1, 1000)),
]);

const ENGINE: Shape = Object(&[
    ("kind", OneOf(&["server", "browser"])),
    ("name?", Text(1, 64)),
    ("threads?", Int(1, 64)),
]);

const RECORD: Shape = Object(&[
    ("version", Int(1, 1000)),
    ("options", Object(&[("depth?", Int(1, 99)), ("movetime?", Int(100, 600_000))])),
    ("engine", ENGINE),
    ("summary", Object(&[("white", TOTALS), ("black", TOTALS), ("moves", List(&MOVE, 0, 1000))])),
    ("moveDetails", ByPly(&DETAIL)),
    ("elo?", Object(&[("white?", ELO), ("black?", ELO)])),
]);

const RESULT: Shape = Object(&[
    ("eval", SCORE),
    ("bestMove?", UCI),
    ("pv?", List(&UCI, 0, 16)),
    ("depth?", Int(0, 1000)),
]);

pub(super) fn of_request(kind: &str) -> Option<Shape> {
    const MOVES: Shape = List(&SAN, 2, 1000);
    const ENTRY: Shape = Object(&[("fen", FEN), ("result", RESULT)]);
    Some(match kind {
        "review.get" => Object(&[("gameKey", KEY), ("startFen", FEN), ("moves", MOVES)]),
        "review.put" => Object(&[
            ("gameKey", KEY),
            ("startFen", FEN),
            ("moves", MOVES),
            ("preset", OneOf(&["fast", "deep"])),
            ("record", RECORD),
        ]),
        "review.positions.get" => Object(&[("optsKey", OPTS_KEY), ("fens", List(&FEN, 1, 64))]),
        "review.positions.put" => {
            Object(&[("optsKey", OPTS_KEY), ("entries", List(&ENTRY, 1, 64))])
        }
        "review.stats.get" => Object(&[]),
        _ => return None,
    })
}

/// Where a value breaks its shape.
pub(super) struct Fault<'a> {
    path: String,
    expected: &'a Shape,
}

impl Shape {
    pub(super) fn check(&self, value: &Value) -> Result<(), Fault<'_>> {
        let fits = match (self, value) {
            (Int(min, max), _) => value.as_u64().is_some_and(|n| (*min..=*max).contains(&n)),
            (Text(min, max), Value::String(text)) => (*min..=*max).contains(&text.chars().count()),
            (OneOf(words), Value::String(word)) => words.contains(&word.as_str()),
            (Rule(_, holds), _) => holds(value),
            (List(item, min, max), Value::Array(items)) if (*min..=*max).contains(&items.len()) => {
                return (0..).zip(items).try_for_each(|(index, v)| item.check_at(index, v));
            }
            (Object(fields), Value::Object(given)) => {
                return fields.iter().try_for_each(|(name, shape)| match name.strip_suffix('?') {
                    Some(name) => given.get(name).map_or(Ok(()), |v| shape.check_at(name, v)),
                    None => shape.check_at(name, &value[name]),
                });
            }
            (ByPly(item), Value::Object(map)) if map.keys().all(|ply| is_number(ply, 1, 4)) => {
                return map.iter().try_for_each(|(ply, v)| item.check_at(ply, v));
            }
            _ => false,
        };
        if fits { Ok(()) } else { Err(Fault { path: String::new(), expected: self }) }
    }

    fn check_at(&self, place: impl fmt::Display, value: &Value) -> Result<(), Fault<'_>> {
        self.check(value)
            .map_err(|fault| Fault { path: format!(".{place}{}", fault.path), ..fault })
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} must be ", self.path.trim_start_matches('.'))?;
        match self.expected {
            Int(min, max) => write!(f, "a whole number from {min} to {max}"),
            Text(min, max) => write!(f, "text of {min} to {max} characters"),
            OneOf(words) => write!(f, "one of {}", words.join(", ")),
            Rule(description, _) => f.write_str(description),
            List(_, min, max) => write!(f, "a list of {min} to {max} items"),
            Object(_) => f.write_str("an object"),
            ByPly(_) => f.write_str("an object with keys from 1 to 9999"),
        }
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
