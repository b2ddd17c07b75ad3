//! The one place that reads the time of day.

use std::{
    sync::{LazyLock, Mutex, PoisonError},
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use outpost_hub_core::{Time, millis};

/// A system clock that is further ahead than this has jumped, and is followed once it has stayed
/// there for `BELIEVE_AFTER`.
const JUMP: Duration = Duration::from_secs(1);
const BELIEVE_AFTER: Duration = Duration::from_secs(10);

/// While it is ahead of the system clock, time loses one part in this many.
const SLOWDOWN: u32 = 20;

/// The time for timers. It follows the system clock, but never runs backwards or stands still.
pub fn now() -> Time {
    static CLOCK: LazyLock<Mutex<SteadyClock>> =
        LazyLock::new(|| Mutex::new(SteadyClock::new(since_1970(), Instant::now())));
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    Time(millis(clock.read(since_1970(), Instant::now())))
}

/// The system clock as it is, for dates that other processes share, such as a token's expiry.
pub fn wall() -> Time {
    Time(millis(since_1970()))
}

fn since_1970() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

#[derive(Debug)]
struct SteadyClock {
    time: Duration,
    read_at: Instant,
    jumped_at: Option<Instant>,
}

impl SteadyClock {
    fn new(wall: Duration, instant: Instant) -> Self {
        Self { time: wall, read_at: instant, jumped_at: None }
    }

    fn read(&mut self, wall: Duration, instant: Instant) -> Duration {
        let passed = instant - std::mem::replace(&mut self.read_at, instant);
        let steady = self.time + passed;
        let doubted = wall > steady + JUMP
            && instant - *self.jumped_at.get_or_insert(instant) < BELIEVE_AFTER;
        if doubted {
            self.time = steady;
        } else {
            (self.time, self.jumped_at) = (wall.max(steady - passed / SLOWDOWN), None);
        }
        self.time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a clock every second, while the system's is wrong by `error` seconds. Gives by how
    /// many milliseconds each reading is wrong.
    fn errors(seconds: u64, error: impl Fn(u64) -> i64) -> Vec<i64> {
        let (epoch, start) = (Duration::from_secs(1_800_000_000), Instant::now());
        let mut clock = SteadyClock::new(epoch, start);
        let read = |second| {
            let passed = Duration::from_secs(second);
            let wall = (epoch + passed).as_secs().checked_add_signed(error(second)).unwrap();
            let time = clock.read(Duration::from_secs(wall), start + passed);
            time.as_millis() as i64 - (epoch + passed).as_millis() as i64
        };
        (0..seconds).map(read).collect()
    }

    #[test]
    fn a_brief_jump_forwards_is_ignored() {
        let errors = errors(60, |second| if second % 20 < 10 { 0 } else { 86_400 });
        assert!(errors.iter().all(|&error| error == 0), "{errors:?}");
    }

    #[test]
    fn after_a_jump_forwards_and_back_time_runs_on_and_rejoins_the_system_clock() {
        let errors = errors(1300, |second| if (5..30).contains(&second) { 60 } else { 0 });
        assert_eq!([errors[14], errors[15], errors[1229], errors[1299]], [0, 60_000, 0, 0]);
        assert!(errors.windows(2).all(|pair| pair[1] - pair[0] >= -50));
    }

    #[test]
    fn a_clock_that_is_set_back_for_good_is_rejoined() {
        let errors = errors(300, |second| if second < 5 { 0 } else { -10 });
        assert_eq!([errors[4], errors[5], errors[299]], [0, -50, -10_000]);
    }
}
