//! The `TimeControl` tag and the clock commands in comments.

use outpost_protocol::review::{Clocks, MoveClock, Period};

use super::{Annotation, PgnGame, own_notes};

const MAX_PERIODS: usize = 8;
const MAX_SECONDS: f64 = 1e9;
const MINUTE_MS: u64 = 60_000;

impl PgnGame {
    /// None for a game without clock readings.
    pub fn clocks(&self) -> Option<Clocks> {
        let periods = self.tag("TimeControl").and_then(time_control).unwrap_or_default();
        let moves = self.notes[1..].iter().map(|notes| move_clock(notes)).collect();
        let mut clocks = Clocks::builder().periods(periods).moves(moves).build();
        let readings: Vec<_> =
            self.notes[1..].iter().map(|notes| command(notes, "[%clk ")).collect();
        fit_short_readings(&mut clocks, &readings);
        // At days for each move, the sites put other things in `%clk`.
        let is_daily =
            clocks.periods.first().is_some_and(|p| p.moves == Some(1) && p.ms >= 86_400_000);
        let has_readings = clocks.moves.iter().any(|clock| *clock != MoveClock::default());
        (has_readings && !is_daily).then_some(clocks)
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

fn command<'a>(notes: &'a [Annotation], name: &str) -> Option<&'a str> {
    own_notes(notes).find_map(|note| match note {
        Annotation::Comment(text) => Some(text.split_once(name)?.1.split_once(']')?.0.trim()),
        _ => None,
    })
}

fn move_clock(notes: &[Annotation]) -> MoveClock {
    let time = |name| command(notes, name).and_then(millis);
    let mut clock = MoveClock::default();
    clock.left_ms = time("[%clk ");
    // chess.com's own command counts tenths of a second.
    clock.spent_ms = time("[%emt ").or_else(|| Some(time("[%timestamp ")? / 10));
    clock
}

/// `1:30` may be hours and minutes, or minutes and seconds. The first reading must fit the time
/// control one way or the other, or else no such reading is believed.
fn fit_short_readings(clocks: &mut Clocks, readings: &[Option<&str>]) {
    let is_short = |text: &str| matches!(text.as_bytes(), [_, b':', _, _]);
    let Some((first, first_ms)) = readings.iter().flatten().find_map(|&r| Some((r, millis(r)?)))
    else {
        return;
    };
    if !is_short(first) {
        return;
    }
    let gains: Vec<u64> = clocks.gains().take(readings.len()).collect();
    let initial = clocks.periods.first().map(|period| period.ms);
    let fits = |ms: u64| {
        initial.is_some_and(|initial| {
            2 * (ms + 1000) >= initial && ms <= initial + gains[0] + MINUTE_MS
        })
    };
    if fits(first_ms) {
        return;
    }
    let mut available = [initial.unwrap_or(0); 2];
    for (ply, (clock, reading)) in clocks.moves.iter_mut().zip(readings).enumerate() {
        let available = &mut available[ply % 2];
        *available += gains[ply / 2];
        if reading.is_some_and(is_short) {
            // A clock that shows hours and minutes turns to minutes and seconds near the end.
            let as_hours =
                clock.left_ms.map(|ms| ms * 60).filter(|&ms| ms < *available + MINUTE_MS);
            clock.left_ms = as_hours.or(clock.left_ms).filter(|_| fits(first_ms * 60));
        }
        *available = clock.left_ms.unwrap_or(*available);
    }
}

/// `1:02:03.4`, `0:0:4` or `12.5`.
fn millis(text: &str) -> Option<u64> {
    let seconds = text.split(':').try_fold(0.0, |total, part| {
        Some(total * 60.0 + part.trim().replace(',', ".").parse::<f64>().ok()?)
    })?;
    (0.0..MAX_SECONDS).contains(&seconds).then(|| (seconds * 1000.0).round() as u64)
}
