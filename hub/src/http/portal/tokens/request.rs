//! What is asked for a token, checked.

use std::{collections::HashSet, ops::RangeInclusive};

use jiff::civil::Date;
use outpost_hub_core::{Day, NodeId, OperatorId, Time};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    clock,
    config::Origin,
    http::{
        error::{ApiError, ApiResult},
        portal::{
            input::{self, within},
            views::MINUTE_MS,
        },
    },
    registry::{InvalidName, Name},
    store::NewToken,
};

pub const MAX_NAMES: usize = 200;
const THREADS: RangeInclusive<u64> = 1..=64;
const DAILY_MINUTES: RangeInclusive<u64> = 1..=1_000_000;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct TokenRequest {
    /// Who or what it is for: 1 to 64 characters.
    #[schemars(length(min = 1, max = 64))]
    label: String,
    /// The class or team that it belongs to.
    group: Option<String>,
    #[serde(flatten)]
    limits: TokenLimits,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct GroupRequest {
    /// The class or team: 1 to 64 characters.
    #[schemars(length(min = 1, max = 64))]
    group: String,
    /// Up to 200 labels. An item of several lines gives a label for each.
    names: Vec<String>,
    #[serde(flatten)]
    limits: TokenLimits,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TokenLimits {
    /// The ids of up to 64 of your nodes.
    #[serde(default)]
    nodes: Vec<String>,
    /// More of them, separated by spaces.
    more_nodes: Option<String>,
    /// Whether it may use the pool.
    #[serde(default)]
    pool: bool,
    /// The last day on which it works, in UTC.
    #[schemars(with = "Option<Date>")]
    last_day: Option<String>,
    /// The most threads for one search, from 1 to 64.
    max_threads: Option<u64>,
    /// The most minutes of CPU time in a day, from 1 to 1,000,000.
    daily_minutes: Option<u64>,
    /// The one site whose pages may use it, such as `https://chess.example.org`.
    origin: Option<String>,
}

impl TokenRequest {
    /// An existing token may keep its `expiry` even if that has passed.
    pub fn validate(self, operator: OperatorId, expiry: Option<Time>) -> ApiResult<NewToken> {
        let label = input::name("label", &self.label)?;
        let group = self.group.map(|group| input::name("group", &group)).transpose()?;
        self.limits.token(operator, label, group, expiry)
    }
}

impl GroupRequest {
    pub fn validate(self, operator: OperatorId) -> ApiResult<(Name, Vec<NewToken>)> {
        let group = input::name("group", &self.group)?;
        let labels = pasted_names(&self.names.join("\n"))
            .map_err(|problem| ApiError::invalid("names", problem))?;
        let tokens = labels
            .into_iter()
            .map(|label| self.limits.token(operator, label, Some(group.clone()), None));
        let tokens = tokens.collect::<ApiResult<_>>()?;
        Ok((group, tokens))
    }
}

impl TokenLimits {
    pub fn token(
        &self,
        operator: OperatorId,
        label: Name,
        group: Option<Name>,
        expiry: Option<Time>,
    ) -> ApiResult<NewToken> {
        let threads = within("maxThreads", self.max_threads, THREADS)?;
        let origin = self.origin.as_deref().map(str::parse::<Origin>).transpose();
        Ok(NewToken {
            operator,
            label,
            group,
            nodes: self.nodes()?,
            pool: self.pool,
            max_threads: threads.and_then(|threads| threads.try_into().ok()),
            daily_ms: within("dailyMinutes", self.daily_minutes, DAILY_MINUTES)?
                .map(|minutes| minutes * MINUTE_MS),
            origin: origin
                .map_err(|problem| ApiError::invalid("origin", problem))?
                .map(|it| it.to_string()),
            expires_at: self.last_day.as_deref().map(|day| last_moment(day, expiry)).transpose()?,
        })
    }

    fn nodes(&self) -> ApiResult<Vec<NodeId>> {
        let listed = self.nodes.iter().map(|id| ("nodes", id.as_str()));
        let typed = self
            .more_nodes
            .iter()
            .flat_map(|ids| ids.split([' ', ',']))
            .filter(|id| !id.is_empty());
        let ids = listed.chain(typed.map(|id| ("moreNodes", id)));
        ids.map(|(field, id)| id.parse().map_err(|error| ApiError::invalid(field, error))).collect()
    }
}

fn last_moment(day: &str, kept: Option<Time>) -> ApiResult<Time> {
    let date: Date = day.trim().parse().map_err(|_| {
        ApiError::invalid("lastDay", "enter a date as year-month-day, like 2030-06-30")
    })?;
    let day = u64::try_from(date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24)
        .map(Day)
        .unwrap_or_default();
    match kept {
        Some(kept) if kept.day() == day => Ok(kept),
        _ if day < clock::wall().day() => Err(ApiError::invalid("lastDay", "this day has passed")),
        _ if date.year() > 9000 => {
            Err(ApiError::invalid("lastDay", "leave this empty for a token that does not expire"))
        }
        _ => Ok(Time(day.end().0 - 1)),
    }
}

/// A name for each line that is not blank. A spreadsheet's columns are joined by spaces.
fn pasted_names(text: &str) -> Result<Vec<Name>, String> {
    let (mut names, mut seen) = (Vec::new(), HashSet::new());
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        match line.split_whitespace().collect::<Vec<_>>().join(" ").parse::<Name>() {
            Ok(name) if seen.insert(name.key()) => names.push(name),
            Ok(name) => {
                return Err(format!(
                    "line {number} repeats \"{name}\": add an initial to tell them apart"
                ));
            }
            Err(InvalidName::Empty) => {}
            Err(error) => return Err(format!("line {number}: {error}")),
        }
    }
    match names.len() {
        1..=MAX_NAMES => Ok(names),
        count => Err(format!("give 1 to {MAX_NAMES} names, not {count}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::http::portal::views;

    #[test]
    fn names_are_read_as_people_paste_them() {
        let names =
            pasted_names("\u{feff}Ada\tKing\t\r\n\r\n\t\t\n  Zoë\u{a0} Li \rSmith, Jo\n").unwrap();
        assert_eq!(
            names.iter().map(Name::as_str).collect::<Vec<_>>(),
            ["Ada King", "Zoë Li", "Smith, Jo"]
        );
    }

    #[test]
    fn a_bad_list_is_refused_by_line() {
        assert!(pasted_names("Ada\r\n\r\nada").unwrap_err().starts_with("line 3 repeats"));
        assert!(
            pasted_names(&format!("Ada\n{}", "x".repeat(65))).unwrap_err().starts_with("line 2: ")
        );
        assert!(pasted_names(" \n").unwrap_err().ends_with("not 0"));
        assert!(
            pasted_names(&(0..=MAX_NAMES).map(|n| format!("{n}\n")).collect::<String>()).is_err()
        );
    }

    #[test]
    fn a_token_works_through_its_last_day() {
        assert_eq!(
            views::timestamp(last_moment("2999-06-30", None).unwrap()).to_string(),
            "2999-06-30T23:59:59.999Z"
        );
        assert!(
            ["1970-01-02", "1900-01-01", "30/06/2999", "9999-12-31"]
                .iter()
                .all(|day| last_moment(day, None).is_err())
        );
        assert_eq!(last_moment("1970-01-02", Some(Time(90_000_000))).unwrap(), Time(90_000_000));
    }
}
