//! The forms in which games are named, dated and searched for.

use std::{fmt, str::FromStr};

/// A game's job, and its place in that job's file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameId {
    pub job: String,
    pub number: u64,
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.job, self.number)
    }
}

impl FromStr for GameId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (job, number) = text.split_once('-').ok_or(())?;
        Ok(Self { job: job.to_owned(), number: number.parse().map_err(drop)? })
    }
}

/// A text without its case, accents, marks or order: `Müller, Jan` equals `jan muller`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SearchWords(Vec<String>);

impl SearchWords {
    pub fn of(text: &str) -> Self {
        let plain = deunicode::deunicode(text).to_ascii_lowercase().replace('\'', "");
        let words = plain.split(|c: char| !c.is_ascii_alphanumeric());
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).map(String::from).collect();
        words.sort_unstable();
        Self(words)
    }

    /// Letters and digits alone, so none means anything to `LIKE`.
    pub fn words(&self) -> &[String] {
        &self.0
    }

    pub(super) fn key(&self) -> String {
        self.0.join(" ")
    }
}

/// A date as YYYYMMDD, with zeros for what is unknown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GameDay(pub(super) i64);

impl GameDay {
    /// Reads `2024.03.09`, `2024-03`, `2024.??.??` or `9.3.2024`.
    pub fn read(text: &str) -> Option<Self> {
        let mut parts: Vec<_> = text.trim().split(['.', '-', '/']).collect();
        if text.contains('.') && parts.len() == 3 && parts[2].len() == 4 {
            parts.reverse();
        }
        let part = |index: usize, most: i64| match parts.get(index) {
            Some(part) if !part.contains('?') => {
                part.parse().ok().filter(|n| (0..=most).contains(n))
            }
            _ => Some(0),
        };
        let (year, month, day) = (part(0, 9999)?, part(1, 12)?, part(2, 31)?);
        let day = if month == 0 { 0 } else { day };
        (year >= 1000 && parts.len() <= 3).then_some(Self(year * 10_000 + month * 100 + day))
    }

    /// As YYYYMM.
    pub(super) fn month(self) -> i64 {
        self.0 / 100
    }

    /// Without its day.
    pub fn to_month(self) -> Self {
        Self(self.month() * 100)
    }

    /// No earlier than any day of its year or month.
    pub(super) fn last(self) -> Self {
        match (self.0 % 10_000, self.0 % 100) {
            (0, _) => Self(self.0 + 9999),
            (_, 0) => Self(self.0 + 99),
            _ => self,
        }
    }

    /// As much as is known: `2024`, `2024-03` or `2024-03-09`.
    pub(super) fn text(self) -> Option<String> {
        let parts = [self.0 / 10_000, self.0 / 100 % 100, self.0 % 100].into_iter();
        let known: Vec<_> = parts.take_while(|&n| n > 0).map(|n| format!("{n:02}")).collect();
        (!known.is_empty()).then(|| known.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_in_any_order_case_and_accent() {
        assert_eq!(SearchWords::of("Müller-Løvås,  Jan"), SearchWords::of("jan muller lovas"));
        assert_eq!(SearchWords::of("O'Kelly %_").words(), ["okelly"]);
    }

    #[test]
    fn a_date_keeps_as_much_as_is_known() {
        let cases = [
            ("2024.03.09", Some("2024-03-09")),
            ("9.3.2024", Some("2024-03-09")),
            ("2024-3", Some("2024-03")),
            ("2024.??.09", Some("2024")),
            ("????.??.??", None),
            ("2024.13.01", None),
            ("03/09/2024", None),
        ];
        for (text, expected) in cases {
            assert_eq!(GameDay::read(text).and_then(GameDay::text).as_deref(), expected, "{text}");
        }
    }
}
