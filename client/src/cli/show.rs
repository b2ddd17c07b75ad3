//! Numbers, moves and errors in words for people.

use jiff::{Timestamp, tz::TimeZone};
use outpost_formats::notation::{MoveError, numbered_sans};
use outpost_protocol::{
    Game, Score, Uci,
    client::{Budget, Denial, EndReason, Engine, Style, Verification},
    display_text,
    shakmaty::Color,
};

use crate::{Error, HubAddress, Outcome, Query};

pub const GIVE_A_TOKEN: &str = "Give one with `outpost login`, --token or OUTPOST_TOKEN.";

/// An error with its causes on one line, and what to do about it.
pub fn explain(error: &anyhow::Error) -> String {
    let cause = display_text(&format!("{error:#}"), 2000);
    match error.downcast_ref().and_then(advice) {
        Some(advice) => format!("{cause}. {advice}"),
        None => cause,
    }
}

fn advice(error: &Error) -> Option<String> {
    if let Some(budget) = error.budget().filter(|budget| budget.remaining_ms == 0) {
        return Some(format!("It returns {}.", local_time(budget.resets_at)?));
    }
    let advice = match error {
        Error::Unreachable { hub, .. } if *hub == HubAddress::default().to_string() => {
            "Start one with `outpost-hub`, or name another with --hub or OUTPOST_HUB."
        }
        Error::Denied { reason: Denial::NoToken, .. } => GIVE_A_TOKEN,
        Error::Denied { reason: Denial::BadToken, .. } => {
            "Check that it is whole and that it is for this hub."
        }
        Error::Denied { reason: Denial::NodeOffline, .. } => "Start `outpost-node` on its machine.",
        _ => return None,
    };
    Some(advice.to_owned())
}

/// Why the hub ended a search before it was asked to, if it did.
pub fn early_end(outcome: &Outcome) -> Option<String> {
    (outcome.reason == EndReason::Limit).then(|| outcome.limit.unwrap_or_default().to_string())
}

/// For a human-style engine, a rating only has it draw its move.
pub fn own_level(query: &Query, engine: &Engine) -> Option<String> {
    let (asked, own) = query.elo.zip(engine.rating)?;
    (engine.style == Some(Style::Human) && asked != own)
        .then(|| format!("{} plays at its own rating, {own}, and not at {asked}", engine.id))
}

/// What to add to the error if the move is legal in another language.
pub fn notation_advice(error: &MoveError) -> String {
    let flags = error.legal_in.iter().map(|it| format!("--notation {} for {it}", it.code()));
    match flags.collect::<Vec<_>>().join(", or ") {
        flags if flags.is_empty() => flags,
        flags => format!("; try {flags}"),
    }
}

pub fn budget(budget: Budget) -> String {
    let left = format!("{} of search time left today", duration(budget.remaining_ms));
    match local_time(budget.resets_at) {
        Some(time) => format!("{left}, refilled {time}"),
        None => left,
    }
}

/// Which engine gave a result, and who vouches for it.
pub fn provenance(build: Option<&str>, verification: Verification) -> String {
    let vouched = match verification {
        Verification::Trusted => "trusted",
        Verification::Agreed => "agreed by two volunteers",
        Verification::Unchecked => "unchecked",
    };
    match build {
        Some(build) => format!("Searched by {}: {vouched}.", display_text(build, 200)),
        None => format!("The result is {vouched}."),
    }
}

pub fn local_time(epoch_ms: u64) -> Option<String> {
    let time = Timestamp::from_millisecond(epoch_ms.try_into().ok()?).ok()?;
    Some(time.to_zoned(TimeZone::system()).strftime("on %Y-%m-%d at %H:%M %Z").to_string())
}

/// `4.2 s`, `3 min 05 s`, `1 h 20 min`.
pub fn duration(ms: u64) -> String {
    match ms / 1000 {
        ..60 => format!("{:.1} s", ms as f64 / 1000.0),
        seconds @ ..3600 => format!("{} min {:02} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {:02} min", seconds / 3600, seconds / 60 % 60),
    }
}

/// `950`, `12k`, `1.4M`.
pub fn count(n: u64) -> String {
    match n {
        ..10_000 => n.to_string(),
        10_000..1_000_000 => format!("{}k", n / 1000),
        1_000_000..1_000_000_000 => format!("{:.1}M", n as f64 / 1e6),
        _ => format!("{:.1}G", n as f64 / 1e9),
    }
}

/// `1 game`, `3 games`.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn percent(value: Option<f64>) -> String {
    value.map_or_else(|| "-".to_owned(), |percent| format!("{percent:.1}%"))
}

/// The address of a page of the hub's board, such as `link=KEY`.
pub fn board_address(hub: &HubAddress, fields: &[(&str, &str)]) -> String {
    let mut page = url::form_urlencoded::Serializer::new(String::new());
    // The board takes a plus for a plus.
    format!("{hub}/#{}", page.extend_pairs(fields).finish().replace('+', "%20"))
}

/// A line from the game's position: `12... Nf6 13. e5`.
pub fn numbered(game: &Game, line: &[Uci]) -> String {
    numbered_sans(game.position(), &game.san(line))
}

/// From a score for White. A win that tablebases prove is a result, not a number of pawns.
pub fn score(score: Score) -> String {
    match score {
        Score::Cp(19_000..) => "1-0".to_owned(),
        Score::Cp(..=-19_000) => "0-1".to_owned(),
        score => score.to_string(),
    }
}

/// Reads a word that the hub's API has for a `T`, such as `white`.
pub fn named<T: serde::de::DeserializeOwned>(name: &str) -> serde_json::Result<T> {
    serde_json::from_value(name.to_ascii_lowercase().into())
}

pub fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_numbered_from_its_position() {
        let moves = ["e2e4", "e7e5", "g1f3", "b8c6"].map(|uci| uci.parse().unwrap());
        let game = Game::new(outpost_protocol::STANDARD_FEN, &moves[..1], false).unwrap();
        assert_eq!(numbered(&game, &moves[1..]), "1... e5 2. Nf3 Nc6");
    }
}
