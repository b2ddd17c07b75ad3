//! The pages' words, in Fluent.
//!
//! A page is built in one synchronous call, so its language is the thread's for that long and need
//! not be handed to every widget.

mod relayed;

use std::{cell::Cell, collections::HashMap, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

pub use self::relayed::relayed;

/// A language that the pages come in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Language {
    #[default]
    English,
    German,
    French,
    Dutch,
}

thread_local! {
    static CURRENT: Cell<Language> = Cell::default();
}

/// The portal's own messages, and the hub's sentences, which the board shows too.
macro_rules! sources {
    ($code:literal) => {
        [
            include_str!(concat!("../locales/", $code, ".ftl")),
            include_str!(concat!("../board/locales/", $code, "-relayed.ftl")),
        ]
    };
}

impl Language {
    pub(crate) const ALL: [Self; 4] = [Self::English, Self::German, Self::French, Self::Dutch];

    /// The language whose code was `chosen` with the switch, else the best in `Accept-Language`.
    pub fn wanted(chosen: &str, accepted: &str) -> Self {
        let tags = [chosen.to_owned()].into_iter().chain(accept_language::parse(accepted));
        let known =
            |tag: String| Self::ALL.into_iter().find(|it| tag.split('-').next() == Some(it.code()));
        tags.filter_map(known).next().unwrap_or_default()
    }

    /// Runs `build` with this as the language of every message.
    pub fn apply<T>(self, build: impl FnOnce() -> T) -> T {
        /// Holds the language from before, which a panic must restore as well.
        struct Restore(Language);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _restore = Restore(CURRENT.replace(self));
        build()
    }

    pub(crate) fn current() -> Self {
        CURRENT.get()
    }

    pub(crate) fn code(self) -> &'static str {
        ["en", "de", "fr", "nl"][self as usize]
    }

    /// What stands between thousands, and before decimals.
    fn separators(self) -> (char, &'static str) {
        match self {
            Self::English => (',', "."),
            Self::German | Self::Dutch => ('.', ","),
            Self::French => ('\u{202f}', ","),
        }
    }

    fn sources(self) -> [&'static str; 2] {
        [sources!("en"), sources!("de"), sources!("fr"), sources!("nl")][self as usize]
    }

    fn messages(self) -> &'static Messages {
        static MESSAGES: LazyLock<[Messages; 4]> =
            LazyLock::new(|| Language::ALL.map(Messages::load));
        &MESSAGES[self as usize]
    }
}

struct Messages {
    bundle: FluentBundle<FluentResource>,
    /// Every message with its variables left as `{$name}`.
    unfilled: HashMap<&'static str, String>,
}

impl Messages {
    fn load(language: Language) -> Self {
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.code().parse().ok()));
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(count(number.value)),
            _ => None,
        }));
        for source in language.sources() {
            let resource = FluentResource::try_new(source.to_owned());
            bundle.add_resource_overriding(resource.expect("the messages are valid Fluent"));
        }
        let mut messages = Self { bundle, unfilled: HashMap::new() };
        let ids = language.sources().into_iter().flat_map(ids_in);
        messages.unfilled = ids.map(|id| (id, messages.format(id, &FluentArgs::new()))).collect();
        messages
    }

    fn format(&self, id: &str, values: &FluentArgs) -> String {
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        let format = |pattern| self.bundle.format_pattern(pattern, Some(values), &mut Vec::new());
        pattern.map_or(id.into(), format).into_owned()
    }
}

fn ids_in(source: &str) -> impl Iterator<Item = &str> {
    let starts = source.lines().filter(|line| line.starts_with(char::is_alphanumeric));
    starts.filter_map(|line| line.split(' ').next())
}

/// The message with this id. A test finds any that is missing.
pub fn t(id: &'static str) -> &'static str {
    Language::current().messages().unfilled.get(id).map_or(id, String::as_str)
}

pub fn with_values(id: &str, values: &FluentArgs) -> String {
    Language::current().messages().format(id, values)
}

/// A message with values for its variables: `fill!("id", name = value)`.
macro_rules! fill {
    ($id:literal, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut values = fluent_bundle::FluentArgs::new();
        $(values.set(stringify!($name), $value);)+
        $crate::language::with_values($id, &values)
    }};
}
pub(crate) use fill;

/// `1,234,567`
pub fn count(number: impl ToString) -> String {
    let mut text = number.to_string();
    for position in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(position, Language::current().separators().0);
    }
    text
}

/// `1.5`
pub fn tenths(number: f64) -> String {
    format!("{number:.1}").replace('.', Language::current().separators().1)
}

#[cfg(test)]
mod tests {
    use super::{Language::*, *};

    #[test]
    fn the_switch_overrules_the_browser_whose_best_known_language_counts() {
        assert_eq!(Language::wanted("", "es, en;q=0.5, de-CH;q=0.8"), German);
        assert_eq!(Language::wanted("nl", "de"), Dutch);
        assert_eq!(Language::wanted("xx", "ja, *;q=nonsense"), English);
    }

    #[test]
    fn plurals_and_numbers_follow_the_language_only_while_it_applies() {
        let nodes = || [0, 1, 1200].map(|number| fill!("count-nodes", count = number));
        assert_eq!(French.apply(nodes), ["0 nœud", "1 nœud", "1\u{202f}200 nœuds"]);
        assert_eq!(nodes(), ["0 nodes", "1 node", "1,200 nodes"]);
        assert_eq!(German.apply(|| [count(1200), tenths(1.5)]), ["1.200", "1,5"]);
    }
}
