//! Time used on each move, from whichever clock readings a game has.

use serde::{Deserialize, Serialize};

use super::{ReviewedMove, Side};
use crate::wire::MAX_SAFE_INTEGER;

const MIN_TROUBLE_MS: u64 = 30_000;
/// Readings are rounded and servers refund lag, so a clock may seem to gain this much.
const MAX_ROUNDING_MS: u64 = 2000;

/// A game's time control and clock readings. Any part may be missing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Clocks {
    /// The time control; its last period repeats.
    #[builder(default)]
    pub periods: Vec<Period>,
    /// One for each move, from the first.
    pub moves: Vec<MoveClock>,
}

/// A part of a time control, such as 40 moves in 90 minutes.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Period {
    /// How many moves each player makes in it; the rest of the game if absent.
    pub moves: Option<u32>,
    /// The time that it adds.
    pub ms: u64,
    /// The time that each move adds.
    #[serde(default)]
    #[builder(default)]
    pub increment_ms: u64,
}

/// What a game records about the time of one move.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MoveClock {
    /// The player's clock after it, as in `%clk`.
    pub left_ms: Option<u64>,
    /// The time that it took, as in `%emt`.
    pub spent_ms: Option<u64>,
}

impl Clocks {
    pub(super) fn apply(&self, moves: &mut [ReviewedMove]) {
        let usual = self.periods.first().map(|period| period.ms);
        let first_readings = || self.moves.iter().take(2).filter_map(|clock| clock.left_ms).max();

        for side in [Side::White, Side::Black] {
            let own = moves.iter_mut().zip(&self.moves).filter(|(m, _)| m.side == side);
            let own: Vec<_> = own.collect();
            let halved = self.berserk_start(own.iter().map(|(_, clock)| clock.left_ms));
            let initial = halved.or(usual);
            let trouble = MIN_TROUBLE_MS.max(initial.or_else(first_readings).unwrap_or(0) / 10);
            let gains = self.gains().map(|gain| if halved.is_some() { 0 } else { gain });
            let mut previous = initial;
            for (index, ((m, clock), gain)) in own.into_iter().zip(gains).enumerate() {
                // Online, the clock starts only after each player's first move.
                let untimed = index == 0 && clock.left_ms == initial;
                let available =
                    previous.map(|ms| ms.saturating_add(if untimed { 0 } else { gain }));
                let spent = clock.spent_ms.or_else(|| remainder(available?, clock.left_ms?));
                previous = clock.left_ms.or_else(|| remainder(available?, spent?));
                m.spent_ms = spent.map(|ms| ms.min(MAX_SAFE_INTEGER));
                m.left_ms = previous.map(|ms| ms.min(MAX_SAFE_INTEGER));
                m.time_trouble = previous.is_some_and(|left| left < trouble);
            }
        }
    }

    /// The first reading of a player who went berserk in a Lichess arena: they have half the time
    /// and no increment, and only their clock shows it.
    fn berserk_start(&self, mut readings: impl Iterator<Item = Option<u64>>) -> Option<u64> {
        let [Period { moves: None, ms, .. }] = self.periods[..] else { return None };
        let first =
            readings.next()?.filter(|&first| first != ms && first.abs_diff(ms / 2) < 1000)?;
        let never_rises = readings
            .flatten()
            .try_fold(first, |last, left| (left.saturating_sub(last) <= 1000).then_some(left));
        never_rises.map(|_| first)
    }

    /// The time that each of a player's moves adds to their clock.
    pub fn gains(&self) -> impl Iterator<Item = u64> {
        let period = |index: usize| self.periods.get(index).or(self.periods.last());
        let (mut index, mut played) = (0, 0);
        std::iter::repeat_with(move || {
            let Some(current) = period(index) else { return 0 };
            played += 1;
            if current.moves != Some(played) {
                return current.increment_ms;
            }
            (index, played) = (index + 1, 0);
            current.increment_ms.saturating_add(period(index).map_or(0, |next| next.ms))
        })
    }
}

/// None where time came from somewhere that the game does not record.
fn remainder(available: u64, part: u64) -> Option<u64> {
    (part.saturating_sub(available) <= MAX_ROUNDING_MS).then(|| available.saturating_sub(part))
}
