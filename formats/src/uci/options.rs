//! The options that an engine declares, and the values that a search wants for them.

use std::{collections::BTreeMap, fmt::Write, ops::RangeInclusive};

const MAX_OPTIONS: usize = 2000;

/// What an engine declares, by lower-case name: UCI ignores case.
#[derive(Debug, Clone, Default)]
pub struct DeclaredOptions(BTreeMap<String, DeclaredOption>);

#[derive(Debug, Clone)]
struct DeclaredOption {
    name: String,
    default: String,
    range: Option<RangeInclusive<i64>>,
    /// Those of a `check` or a `combo`.
    choices: Vec<String>,
}

/// The options that differ from the engine's defaults, by lower-case name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OptionValues(BTreeMap<String, String>);

impl DeclaredOptions {
    /// Notes what follows `option` in the handshake.
    pub fn declare(&mut self, text: &str) {
        if let Some(option) = DeclaredOption::parse(text)
            && self.0.len() < MAX_OPTIONS
        {
            self.0.insert(option.name.to_lowercase(), option);
        }
    }

    /// Whether the engine declared it.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(&name.to_lowercase())
    }

    /// The values that a numeric option may take.
    pub fn range(&self, name: &str) -> Option<RangeInclusive<i64>> {
        self.0.get(&name.to_lowercase())?.range.clone()
    }

    /// What the option takes, if `value` is not among that.
    pub fn expected(&self, name: &str, value: &str) -> Option<String> {
        let DeclaredOption { range, choices, .. } = self.0.get(&name.to_lowercase())?;
        let value = value.trim();
        match range {
            Some(range) if value.parse().is_ok_and(|number: i64| range.contains(&number)) => None,
            Some(range) => {
                Some(format!("a whole number from {} to {}", range.start(), range.end()))
            }
            None if choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)) => None,
            None => (!choices.is_empty()).then(|| choices.join(" or ")),
        }
    }

    /// Chooses a value, within the option's range. An option that the engine lacks is skipped.
    pub fn choose(&self, values: &mut OptionValues, name: &str, value: impl ToString) {
        let key = name.to_lowercase();
        let Some(option) = self.0.get(&key) else { return };
        let mut value = value.to_string();
        if let (Some(range), Ok(number)) = (&option.range, value.parse::<i64>()) {
            value = number.clamp(*range.start(), *range.end()).to_string();
        }
        if value == option.default {
            values.0.remove(&key);
        } else {
            values.0.insert(key, value);
        }
    }

    /// Writes the `setoption` commands that lead from one set of values to another.
    pub fn write_changes(&self, from: &OptionValues, to: &OptionValues, commands: &mut String) {
        for (key, option) in self.0.iter().filter(|(key, _)| from.0.get(*key) != to.0.get(*key)) {
            let value = to.0.get(key).unwrap_or(&option.default);
            let value = if value.is_empty() { "<empty>" } else { value };
            let _ = writeln!(commands, "setoption name {} value {value}", option.name);
        }
    }
}

impl DeclaredOption {
    fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        let kind_at = words.iter().rposition(|&word| word == "type")?;
        let (name, details) = (words.get(1..kind_at)?.join(" "), &words[kind_at..]);
        let after =
            |key: &'static str| details.iter().copied().skip_while(move |&w| w != key).skip(1);
        let number = |key| after(key).next()?.parse::<i64>().ok();
        let default: Vec<&str> =
            after("default").take_while(|word| !["min", "max", "var"].contains(word)).collect();
        let range = number("min").zip(number("max")).map(|(min, max)| min..=max);
        let choices = match details {
            [_, "check", ..] => vec!["true".to_owned(), "false".to_owned()],
            [_, "combo", rest @ ..] => {
                rest.split(|&word| word == "var").skip(1).map(|words| words.join(" ")).collect()
            }
            _ => Vec::new(),
        };
        Some(Self {
            name,
            choices,
            default: default.join(" "),
            range: range.filter(|r| !r.is_empty()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_an_option_does_not_take_is_found() {
        let mut options = DeclaredOptions::default();
        options.declare("name Skill type spin default 20 min 0 max 20");
        options.declare("name Ponder type check default false");
        options.declare("name Style type combo default Solid var Solid var Very Risky");
        options.declare("name Book type string default");
        for (name, good, bad, expected) in [
            ("skill", "20", "21", "a whole number from 0 to 20"),
            ("Skill", "0", "high", "a whole number from 0 to 20"),
            ("Ponder", "True", "yes", "true or false"),
            ("Style", "very risky", "Risky", "Solid or Very Risky"),
        ] {
            assert_eq!(options.expected(name, good), None);
            assert_eq!(options.expected(name, bad).as_deref(), Some(expected));
        }
        assert_eq!(options.expected("Book", "anything"), None);
    }

    #[test]
    fn only_changes_are_sent_and_the_rest_returns_to_its_default() {
        let mut options = DeclaredOptions::default();
        options.declare("name Hash type spin default 16 min 1 max 512");
        options.declare("name Skill Level type spin default 20 min 0 max 20");
        options.declare("name SyzygyPath type string default ");
        let (mut before, mut after) = (OptionValues::default(), OptionValues::default());
        options.choose(&mut before, "syzygypath", "/tables");
        options.choose(&mut before, "Skill Level", 3);
        options.choose(&mut after, "skill level", 3);
        options.choose(&mut after, "Hash", 4096);
        options.choose(&mut after, "Threads", 2);
        let mut commands = String::new();
        options.write_changes(&before, &after, &mut commands);
        assert_eq!(
            commands,
            "setoption name Hash value 512\nsetoption name SyzygyPath value <empty>\n"
        );
    }
}
