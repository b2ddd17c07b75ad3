//! How much the owner gives the pool: a share of the slots, hours of the day, and CPU time.

use std::{fmt, str::FromStr, time::Duration};

use jiff::{Zoned, civil::Time};
use tokio::time::Instant;

use crate::Settings;

const HOUR: Duration = Duration::from_secs(3600);
const MINUTES_A_DAY: u16 = 24 * 60;

/// Spans of the local day, in minutes since midnight. One that ends before it starts runs
/// through the night.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hours(Vec<(u16, u16)>);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a span of hours such as 22-7 or 09:30-17:00")]
pub struct InvalidHours(String);

impl Hours {
    fn contain(&self, time: Time) -> bool {
        let now =
            u16::from(time.hour().unsigned_abs()) * 60 + u16::from(time.minute().unsigned_abs());
        self.0.iter().any(|&(from, to)| {
            if from < to { (from..to).contains(&now) } else { !(to..from).contains(&now) }
        })
    }
}

impl FromStr for Hours {
    type Err = InvalidHours;

    fn from_str(text: &str) -> Result<Self, InvalidHours> {
        let minutes = |time: &str| {
            let (hour, minute) = time.trim().split_once(':').unwrap_or((time.trim(), "0"));
            let (hour, minute): (u8, u8) = (hour.parse().ok()?, minute.parse().ok()?);
            let total = u16::from(hour) * 60 + u16::from(minute);
            (minute < 60 && total <= MINUTES_A_DAY).then_some(total)
        };
        let span = |span: &str| {
            let (from, to) = span.split_once(['-', '–'])?;
            Some((minutes(from)?, minutes(to)?)).filter(|(from, to)| from != to)
        };
        let spans = text.split(',').map(|part| span(part).ok_or_else(|| InvalidHours(part.into())));
        spans.collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Hours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock = |minutes: u16| format!("{:02}:{:02}", minutes / 60, minutes % 60);
        let spans: Vec<_> =
            self.0.iter().map(|&(from, to)| format!("{}-{}", clock(from), clock(to))).collect();
        f.write_str(&spans.join(","))
    }
}

/// Decides how many slots the pool may fill now.
#[derive(Debug)]
pub struct PoolShare {
    slots: u32,
    exclusive: bool,
    hours: Option<Hours>,
    cap: Option<Duration>,
    /// The hour that began with the first pool search after the last one ended.
    spending: Option<Spending>,
}

#[derive(Debug)]
struct Spending {
    since: Instant,
    used: Duration,
}

impl PoolShare {
    pub fn new(settings: &Settings, all_slots: u32) -> Self {
        let share = settings.node_pool_slots.unwrap_or(all_slots).min(all_slots);
        let exclusive = settings.serves_only_the_pool();
        Self {
            slots: if settings.node_pool.unwrap_or(exclusive) { share } else { 0 },
            exclusive,
            hours: settings.node_pool_hours.clone(),
            cap: settings.node_pool_cpu_seconds.map(|seconds| Duration::from_secs(seconds.into())),
            spending: None,
        }
    }

    /// The share while there is no pause; 0 if the pool is switched off.
    pub fn slots(&self) -> u32 {
        self.slots
    }

    /// Whether every job is the pool's. Otherwise only the hub knows whose a job is.
    pub fn is_exclusive(&self) -> bool {
        self.exclusive
    }

    pub fn charge(&mut self, cpu: Duration, now: Instant) {
        self.spending.take_if(|spending| now >= spending.since + HOUR);
        self.spending.get_or_insert(Spending { since: now, used: Duration::ZERO }).used += cpu;
    }

    /// Why the pool gets no slot now, although it is switched on.
    pub fn pause(&self, now: Instant) -> Option<String> {
        if self.slots == 0 {
            return None;
        }
        if let Some(hours) = &self.hours
            && !hours.contain(Zoned::now().time())
        {
            return Some(format!("it is outside the pool hours, {hours}"));
        }
        let (cap, spending) = self.cap.zip(self.spending.as_ref())?;
        (spending.used >= cap && now < spending.since + HOUR)
            .then(|| format!("the pool's budget of {} CPU seconds an hour is spent", cap.as_secs()))
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::time;

    use super::*;

    #[test]
    fn hours_may_run_through_the_night() {
        let hours: Hours = "22-7, 12:30 – 13".parse().unwrap();
        assert_eq!(hours.to_string(), "22:00-07:00,12:30-13:00");
        let open = [(22, 0), (0, 0), (6, 59), (12, 30), (7, 0), (12, 29), (13, 0), (21, 59)]
            .map(|(hour, minute)| hours.contain(time(hour, minute, 0, 0)));
        assert_eq!(open, [true, true, true, true, false, false, false, false]);
        assert!("0-24".parse::<Hours>().unwrap().contain(time(23, 59, 0, 0)));
        for bad in ["", "9", "9-9", "9-25", "9:60-10", "9am-5pm"] {
            assert!(bad.parse::<Hours>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_spent_budget_returns_after_an_hour() {
        let seconds = Duration::from_secs;
        let mut share = PoolShare {
            slots: 1,
            exclusive: false,
            hours: None,
            cap: Some(seconds(10)),
            spending: None,
        };
        let start = Instant::now();
        share.charge(seconds(9), start);
        assert_eq!(share.pause(start), None);
        share.charge(seconds(1), start + seconds(60));
        assert!(share.pause(start + seconds(3599)).unwrap().contains("spent"));
        assert_eq!(share.pause(start + HOUR), None);
        share.charge(seconds(9), start + HOUR);
        assert_eq!(share.pause(start + HOUR), None);
    }
}
