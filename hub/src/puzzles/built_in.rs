//! The puzzles that every hub has, and the daily one among them.

use std::sync::LazyLock;

use jiff::civil::{Date, date};

use super::{file::PuzzleFile, row::UnprovedPuzzle};
use crate::store::{ProofStatus, RatedPuzzle};

/// Written by `outpost-lab puzzles`. The daily puzzles depend on its order: only append to it.
const FILE: &str = include_str!("built-in.csv");
/// An imported puzzle's id may not begin so.
pub(super) const ID_PREFIX: &str = "op-";

/// The daily puzzles begin again after this many weeks.
const WEEKS: i32 = 104;
const A_MONDAY: Date = date(2024, 1, 1);

const STARTER_SIZE: usize = 300;
/// A browser can judge other moves in mates up to this long.
const STARTER_MAX_MOVES: u32 = 3;

/// A test proves each again, so a hub need not as it starts.
static PUZZLES: LazyLock<Vec<RatedPuzzle>> = LazyLock::new(|| {
    let proved = |it: UnprovedPuzzle| RatedPuzzle {
        proof: ProofStatus::Unique,
        estimated: true,
        ..it.puzzle
    };
    candidates().map(proved).collect()
});

fn candidates() -> impl Iterator<Item = UnprovedPuzzle> {
    let mut reader = PuzzleFile::open(FILE.as_bytes()).expect("the built-in puzzles have a header");
    let rows = std::iter::from_fn(move || reader.next_row().ok()?);
    rows.filter_map(|(_, cells)| UnprovedPuzzle::read(&cells.ok()?).ok())
}

pub fn all() -> &'static [RatedPuzzle] {
    &PUZZLES
}

/// A mate in 2 from a game, or at weekends a mate in 3.
pub fn daily(date: Date) -> Option<&'static RatedPuzzle> {
    let days = (date - A_MONDAY).get_days();
    let (week, weekday) = (days.div_euclid(7).rem_euclid(WEEKS), days.rem_euclid(7));
    let (moves, index) =
        if weekday < 5 { (2, 5 * week + weekday) } else { (3, 2 * week + weekday - 5) };
    let mut fitting = all().iter().filter(|it| it.mate_in == Some(moves) && it.lead.is_some());
    fitting.nth(index as usize)
}

/// Short mates, evenly from the easiest to the hardest, for a device to keep.
pub fn starter() -> Vec<RatedPuzzle> {
    let mut short: Vec<_> =
        all().iter().filter(|it| it.mate_in <= Some(STARTER_MAX_MOVES)).collect();
    short.sort_by_key(|puzzle| puzzle.rating);
    let places = (0..STARTER_SIZE).map(|place| place * short.len() / STARTER_SIZE);
    places.map(|place| short[place].clone()).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use jiff::{ToSpan, civil::Weekday};
    use sha2::{Digest, Sha256};

    use super::*;

    #[test]
    fn every_built_in_puzzle_is_proved_to_have_one_answer() {
        assert!(all().len() >= 400);
        assert_eq!(all().len(), FILE.lines().count() - 1, "a row cannot be read");
        for candidate in candidates() {
            let id = candidate.puzzle.id.clone();
            assert!(id.starts_with(ID_PREFIX));
            assert_eq!(
                candidate.prove(10_000_000).map(|it| it.proof),
                Ok(ProofStatus::Unique),
                "{id}"
            );
        }
        for key in [
            |it: &RatedPuzzle| it.id.clone(),
            |it: &RatedPuzzle| format!("{}{:?}", it.fen, it.lead),
        ] {
            assert_eq!(all().iter().map(key).collect::<HashSet<_>>().len(), all().len());
        }
    }

    /// Players' archives and shared results name a puzzle by its date.
    #[test]
    fn the_daily_puzzles_never_change() {
        let (mut hash, mut seen) = (Sha256::new(), HashSet::new());
        for day in date(2026, 1, 1).series(1.day()).take(7 * WEEKS as usize) {
            let puzzle = daily(day).unwrap();
            let is_weekend = matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday);
            assert_eq!(puzzle.mate_in, Some(if is_weekend { 3 } else { 2 }), "{day}");
            assert!(seen.insert(&puzzle.id), "{day} is a repeat");
            assert_eq!(daily(day - (50 * WEEKS).weeks()), Some(puzzle));
            hash.update(format!("{} {:?} {}", puzzle.fen, puzzle.lead, puzzle.moves[0]));
        }
        assert_eq!(hex::encode(&hash.finalize()[..8]), "ce1f29e093d32ff5");
    }
}
