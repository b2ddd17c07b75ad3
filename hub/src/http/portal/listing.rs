//! Searching and paging.

use outpost_portal::model::Paged;
use schemars::JsonSchema;
use serde::Deserialize;

const MAX_SEARCH_CHARS: usize = 100;

/// Which part of a list to show.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ListQuery {
    /// Text to look for, in any case.
    search: Option<String>,
    /// Which page of 50, from 1.
    page: Option<usize>,
}

impl ListQuery {
    pub fn searching(search: Option<String>) -> Self {
        Self { search, page: None }
    }

    pub fn search(&self) -> String {
        self.search.as_deref().unwrap_or_default().trim().chars().take(MAX_SEARCH_CHARS).collect()
    }

    pub fn page(&self) -> usize {
        self.page.unwrap_or(1)
    }

    /// The page of those `entries` whose `words` hold the search, in the order of their words.
    pub fn cut<T, const N: usize>(
        &self,
        entries: impl Iterator<Item = T>,
        words: impl Fn(&T) -> [String; N],
    ) -> Paged<T> {
        Paged::cut(self.matching(entries, words), self.page(), &self.search())
    }

    /// The same on all pages.
    pub fn matching<T, const N: usize>(
        &self,
        entries: impl Iterator<Item = T>,
        words: impl Fn(&T) -> [String; N],
    ) -> Vec<T> {
        let wanted = self.search().to_lowercase();
        let keyed = entries.map(|entry| (words(&entry).map(|word| word.to_lowercase()), entry));
        let found = keyed.filter(|(words, _)| words.iter().any(|word| word.contains(&wanted)));
        let mut found: Vec<_> =
            found.map(|(words, entry)| (words.map(|word| natural_order(&word)), entry)).collect();
        found.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
        found.into_iter().map(|(_, entry)| entry).collect()
    }
}

/// A key by which "Board 2" comes before "Board 10": each number is preceded by its length.
pub fn natural_order(text: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(text.len() + 4);
    for run in
        text.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(run.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(run);
    }
    key
}

#[test]
fn numbers_sort_by_value() {
    let names = ["", "7b", "10a", "board", "board 2", "board 10", "board 10 b", "zoë"];
    assert!(names.map(natural_order).is_sorted());
}
