//! Numbers and times as people read them.

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use url::form_urlencoded;

pub use crate::language::count;
use crate::language::{fill, relayed, t, tenths};

/// `1.2 M`
pub fn large(number: u64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    match units.into_iter().find(|&(size, _)| number as f64 >= size * 0.999_95) {
        Some((size, unit)) => format!("{} {unit}", tenths(number as f64 / size)),
        None => number.to_string(),
    }
}

/// `2 h 5 min`, from milliseconds.
pub fn duration(ms: u64) -> String {
    let seconds = ms / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, 0) if ms > 0 => format!("{ms} ms"),
        (0, 0, seconds) => format!("{seconds} s"),
        (0, minutes, 0) => format!("{minutes} min"),
        (0, minutes, seconds) => format!("{minutes} min {seconds} s"),
        (hours, 0, _) => format!("{} h", count(hours)),
        (hours, minutes, _) => format!("{} h {minutes} min", count(hours)),
    }
}

/// `5 Mar 2027`, in UTC.
pub fn date(at: Timestamp) -> String {
    let date = TimeZone::UTC.to_datetime(at).date();
    format!("{} {}", day(date), date.year())
}

/// `5 Mar`
pub fn day(date: Date) -> String {
    let month = t("months").split(' ').nth(date.month() as usize - 1);
    fill!("day-of-month", day = date.day(), month = month)
}

/// `3 min ago` or `in 2 h`; the date when it is more than a day or two away.
pub fn relative(at: Timestamp, now: Timestamp) -> String {
    let ahead = at.as_second() - now.as_second();
    let distance = match ahead.abs() {
        0..60 if ahead > 0 => t("under-a-minute").to_owned(),
        0..60 => return t("just-now").to_owned(),
        seconds @ 60..3600 => format!("{} min", seconds / 60),
        seconds @ 3600..172_800 => format!("{} h", (seconds + 1800) / 3600),
        _ => return date(at),
    };
    if ahead > 0 {
        fill!("time-ahead", time = distance)
    } else {
        fill!("time-ago", time = distance)
    }
}

/// An error message in the page's language, with a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let text = relayed(text);
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!text.ends_with(['.', '?'])).then_some('.')).collect()
}

/// `path` with a query of those pairs that have a value.
pub fn address(path: &str, query: &[(&str, &str)]) -> String {
    let pairs = query.iter().filter(|(_, value)| !value.is_empty());
    match form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish() {
        query if query.is_empty() => path.to_owned(),
        query => format!("{path}?{query}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(count),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
        assert_eq!([999, 1500, 999_999].map(large), ["999", "1.5 k", "1.0 M"]);
        assert_eq!(
            [0, 40, 59_999, 1_800_000, 61_000, 7_500_000].map(duration),
            ["0 s", "40 ms", "59 s", "30 min", "1 min 1 s", "2 h 5 min"]
        );
    }

    #[test]
    fn times() {
        let at = |second| Timestamp::from_second(second).unwrap();
        let seen_from_day_ten = |offset: i64| relative(at(864_000 + offset), at(864_000));
        assert_eq!(
            [-5, -180, 86_399, -864_000].map(seen_from_day_ten),
            ["just now", "3 min ago", "in 24 h", "1 Jan 1970"]
        );
    }

    #[test]
    fn a_query_stays_a_query() {
        assert_eq!(address("/a", &[("q", ""), ("group", "x&page=2#")]), "/a?group=x%26page%3D2%23");
    }
}
