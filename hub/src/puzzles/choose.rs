//! Picks puzzles from the built-in and the imported ones together.

use std::{cmp::Reverse, collections::BTreeMap};

use rand::seq::{IndexedRandom, SliceRandom};

use super::{
    BAND_WIDTH, Tag, band, built_in,
    wire::{self, Puzzle, Tags},
};
use crate::store::{Result, Shelf, Store};

/// A pick is made from this many times as many puzzles, so that asking again gives others.
const VARIETY: usize = 3;
const MIN_CHOICE: usize = 30;
const MAX_TAGS_LISTED: usize = 5000;

/// The puzzles in one band of ratings that have every wanted tag.
#[derive(Default)]
struct Band<'a> {
    built_in: Vec<&'static Puzzle>,
    /// A shelf for each tag, the smallest first; none unless each tag has one.
    shelves: Vec<Shelf<'a>>,
}

impl Band<'_> {
    /// With two tags, there may be fewer.
    fn len(&self) -> usize {
        self.built_in.len() + self.shelves.first().map_or(0, |shelf| shelf.puzzles as usize)
    }

    /// Up to `count` at random, with the built-in ones in proportion.
    async fn draw(&self, store: &Store, count: usize) -> Result<Vec<Puzzle>> {
        let share = count.min(self.len()) * self.built_in.len() / self.len().max(1);
        let mut puzzles = store.draw_puzzles(&self.shelves, count - share).await?;
        let built_in = self.built_in.choose_multiple(&mut rand::rng(), count - puzzles.len());
        puzzles.extend(built_in.map(|&puzzle| puzzle.clone()));
        Ok(puzzles)
    }
}

async fn bands<'a>(store: &Store, wanted: &[Tag<'a>]) -> Result<BTreeMap<u32, Band<'a>>> {
    let mut bands = BTreeMap::<u32, Band>::new();
    for &tag in wanted {
        for shelf in store.shelves(tag).await? {
            bands.entry(shelf.band).or_default().shelves.push(shelf);
        }
    }
    bands.retain(|_, band| band.shelves.len() == wanted.len());
    bands.values_mut().for_each(|band| band.shelves.sort_by_key(|shelf| shelf.puzzles));
    for puzzle in built_in::all() {
        if wanted.iter().all(|&wanted| puzzle.tags().any(|tag| tag == wanted)) {
            bands.entry(band(puzzle.rating)).or_default().built_in.push(puzzle);
        }
    }
    Ok(bands)
}

/// A random pick of those near `rating` that have every one of `tags`, the nearest first.
pub async fn near(
    store: &Store,
    rating: u32,
    tags: &[Tag<'_>],
    count: usize,
) -> Result<Vec<Puzzle>> {
    let wanted = if tags.is_empty() { &[Tag::Any] } else { tags };
    let mut bands = Vec::from_iter(bands(store, wanted).await?);
    bands.sort_by_key(|(number, _)| (number * BAND_WIDTH).abs_diff(rating));
    let (choice, mut puzzles) = (MIN_CHOICE.max(VARIETY * count), Vec::new());
    for (_, band) in bands {
        puzzles.extend(band.draw(store, choice - puzzles.len()).await?);
        if puzzles.len() == choice {
            break;
        }
    }
    puzzles.shuffle(&mut rand::rng());
    puzzles.truncate(count);
    puzzles.sort_by_key(|puzzle| puzzle.rating.abs_diff(rating));
    Ok(puzzles)
}

/// As many from each band as from any other, where it has them, in rising order.
pub async fn rush(store: &Store, count: usize) -> Result<Vec<Puzzle>> {
    let bands = Vec::from_iter(bands(store, &[Tag::Any]).await?.into_values());
    let mut shares = vec![0; bands.len()];
    let turns = (0..count).flat_map(|round| (0..bands.len()).map(move |index| (round, index)));
    for (_, index) in turns.filter(|&(round, index)| round < bands[index].len()).take(count) {
        shares[index] += 1;
    }
    let mut puzzles = Vec::new();
    for (band, share) in bands.iter().zip(shares) {
        puzzles.extend(band.draw(store, share).await?);
    }
    puzzles.sort_by_key(|puzzle| puzzle.rating);
    Ok(puzzles)
}

/// The themes and openings, the commonest first.
pub async fn tags(store: &Store) -> Result<Tags> {
    let imported = store.puzzle_tags(MAX_TAGS_LISTED).await?;
    let built_in = built_in::all().iter().flat_map(Puzzle::tags).map(|tag| (tag, 1));
    let mut counts = BTreeMap::new();
    for (tag, count) in imported.iter().map(|it| (it.tag(), it.puzzles)).chain(built_in) {
        *counts.entry(tag).or_insert(0) += count;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let mut tags = Tags { total: 0, themes: Vec::new(), openings: Vec::new() };
    for (tag, count) in counts {
        match tag {
            Tag::Any => tags.total = count,
            Tag::Theme(name) => tags.themes.push(wire::Tag { name: name.into(), count }),
            Tag::Opening(name) => tags.openings.push(wire::Tag { name: name.into(), count }),
        }
    }
    Ok(tags)
}
