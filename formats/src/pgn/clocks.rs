//! The `TimeControl` tag and the clock commands in comments.

use outpost_protocol::review::{Clocks, MoveClock, Period};

use super::{Annotation, PgnGame, own_notes};

const MAX_PERIODS: usize = 8;
const MAX_SECONDS: f64 = 1e9;

impl PgnGame {
    /// None for a game without clock readings.
    pub fn clocks(&self) -> Option<Clocks> {
        let periods = self.tag("TimeControl").and_then(time_control).unwrap_or_default();
        let moves: Vec<_> = self.notes[1..].iter().map(|notes| move_clock(notes)).collect();
        // At days for each move, the sites put other things in `%clk`.
        let is_daily = periods.first().is_some_and(|p| p.moves == Some(1) && p.ms >= 86_400_000);
        let has_readings = moves.iter().any(|clock| *clock != MoveClock::default());
        (has_readings && !is_daily).then(|| Clocks::builder().periods(periods).moves(moves).build())
    }
}

/// `300`, `180+2` or `40/7200:20/3600:900+30`.
fn time_control(tag: &str) -> Option<Vec<Period>> {
    let period = |text: &str| {
        let (moves, time) = match text.split_once('/') {
            Some((moves, time)) => (Some(moves.trim().parse().ok()?), time),
            None => (None, text),
        };
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        let period = Period::builder().maybe_moves(moves).ms(millis(base)?);
        Some(period.increment_ms(millis(increment)?).build())
    };
    tag.split(':').take(MAX_PERIODS).map(period).collect()
}

fn move_clock(notes: &[Annotation]) -> MoveClock {
    let command = |name: &str| {
        own_notes(notes).find_map(|note| match note {
            Annotation::Comment(text) => millis(text.split_once(name)?.1.split_once(']')?.0),
            _ => None,
        })
    };
    let mut clock = MoveClock::default();
    clock.left_ms = command("[%clk ");
    // chess.com's own command counts tenths of a second.
    clock.spent_ms = command("[%emt ").or_else(|| Some(command("[%timestamp ")? / 10));
    clock
}

/// `1:02:03.4`, `0:0:4` or `12.5`.
fn millis(text: &str) -> Option<u64> {
    let seconds = text.split(':').try_fold(0.0, |total, part| {
        Some(total * 60.0 + part.trim().replace(',', ".").parse::<f64>().ok()?)
    })?;
    (0.0..MAX_SECONDS).contains(&seconds).then(|| (seconds * 1000.0).round() as u64)
}
