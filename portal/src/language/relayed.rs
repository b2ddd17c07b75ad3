//! Translates what the hub says in English, which programs rely on, by finding it among known patterns.

use std::sync::LazyLock;

use fluent_bundle::FluentArgs;
use regex::Regex;

use super::{Language, ids_in, with_values};

/// The more particular ones come first, as in their file.
static PATTERNS: LazyLock<Vec<(&str, Regex)>> = LazyLock::new(|| {
    let [_, source] = Language::English.sources();
    let pattern = |id| {
        let text = regex::escape(&Language::English.messages().unfilled[id]);
        let text = text.replace(r"\{\$", "(?<").replace(r"\}", ">.+?)");
        (id, Regex::new(&format!("(?i)^{text}$")).expect("it is escaped"))
    };
    ids_in(source).map(pattern).collect()
});

/// Unknown text stays as it is. A variable called `text…` is translated in turn.
pub fn relayed(text: &str) -> String {
    if Language::current() == Language::English {
        return text.to_owned();
    }
    let (bare, stop) = text.strip_suffix('.').map_or((text, ""), |bare| (bare, "."));
    let translation = PATTERNS.iter().find_map(|(id, pattern)| {
        let found = pattern.captures(bare)?;
        let values = pattern.capture_names().flatten().map(|name| {
            let value = &found[name];
            (name, if name.starts_with("text") { relayed(value) } else { value.to_owned() })
        });
        Some(with_values(id, &FluentArgs::from_iter(values)) + stop)
    });
    translation.unwrap_or_else(|| text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_sentence_is_translated_and_any_other_is_kept() {
        let german = |text| Language::German.apply(|| relayed(text));
        assert_eq!(
            german("Paused on the node: it is on battery."),
            "Auf dem Knoten pausiert: er läuft auf Akku."
        );
        assert_eq!(german("a (new) sentence"), "a (new) sentence");
    }
}
