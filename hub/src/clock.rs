//! The one place that reads the time of day.

use std::{
    sync::LazyLock,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

use outpost_hub_core::{Time, millis};

/// The wall clock, except that setting it back does not stop time.
pub fn now() -> Time {
    static START: LazyLock<(Time, Instant)> = LazyLock::new(|| (wall(), Instant::now()));
    let (started, instant) = *START;
    wall().max(started + instant.elapsed())
}

fn wall() -> Time {
    Time(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, millis))
}
