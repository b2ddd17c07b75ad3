//! Adds a batch of games to the explorer's totals.

use std::collections::BTreeMap;

use outpost_protocol::explorer::Results;

use super::{
    columns::Count,
    games::GameIndex,
    pool::Transaction,
    sql::{SqlFuture, SqlValue},
};

/// A row names this many of its games, or all.
pub const MAX_EXAMPLES: usize = 8;
/// So many moves of every game go to part 0.
const COMMON_PLIES: usize = 10;
pub(super) const GAMES_PER_PART: u64 = 2048;

#[derive(Default)]
struct RowTotal {
    results: Results,
    rating_sum: u64,
    rated: u64,
    examples: Vec<u64>,
}

pub(super) fn add<'a, 'b>(
    tx: &'a mut Transaction,
    job: &str,
    games: impl Iterator<Item = (u64, &'b GameIndex)>,
) -> SqlFuture<'a, u64> {
    let mut totals = BTreeMap::<(u64, i64, i64, String), RowTotal>::new();
    for (number, game) in games {
        let Some(result) = Results::of_game(game.result) else { continue };
        for played in &game.played {
            let part = if played.ply < COMMON_PLIES { 0 } else { 1 + number / GAMES_PER_PART };
            let key =
                (part, played.position.cast_signed(), game.day.month(), played.uci.to_string());
            let total = totals.entry(key).or_default();
            total.results += result;
            total.rating_sum += u64::from(played.rating.unwrap_or(0));
            total.rated += u64::from(played.rating.is_some());
            total.examples.extend((total.examples.len() < MAX_EXAMPLES).then_some(number));
        }
    }
    let rows = totals.into_iter().map(|((part, position, month, uci), total)| -> [SqlValue; 11] {
        [
            job.into(),
            Count(part).into(),
            position.into(),
            month.into(),
            uci.into(),
            Count(total.results.white).into(),
            Count(total.results.draws).into(),
            Count(total.results.black).into(),
            Count(total.rating_sum).into(),
            Count(total.rated).into(),
            total.examples.iter().map(|number| format!("{number} ")).collect::<String>().into(),
        ]
    });
    let head = "INSERT INTO explorer_moves AS earlier
        (job_id, part, position_key, month, uci, white, draws, black, rating_sum, rated, examples)";
    // Eight numbers take at most 56 characters.
    let sum = "ON CONFLICT (job_id, part, position_key, month, uci) DO UPDATE SET
        white = earlier.white + excluded.white, draws = earlier.draws + excluded.draws,
        black = earlier.black + excluded.black, rating_sum = earlier.rating_sum + excluded.rating_sum,
        rated = earlier.rated + excluded.rated,
        examples = earlier.examples || CASE WHEN LENGTH(earlier.examples) < 56 THEN excluded.examples ELSE '' END";
    tx.insert(head, rows, sum)
}
