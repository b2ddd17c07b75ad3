//! Picks puzzles from the built-in and the imported ones together.

use std::{cmp::Reverse, collections::BTreeMap};

use rand::seq::{IndexedRandom, SliceRandom};

use super::{
    built_in,
    wire::{TagTotal, Tags},
};
use crate::store::{BAND_WIDTH, PuzzleBucket, PuzzleTag, RatedPuzzle, Result, Store, band};

/// A pick is made from this many times as many puzzles, so that asking again gives others.
const VARIETY: usize = 3;
const MIN_CHOICE: usize = 30;
const MAX_TAGS_LISTED: usize = 5000;

/// The puzzles in one band of ratings that have every wanted tag.
#[derive(Default)]
struct RatingBand<'a> {
    built_in: Vec<&'static RatedPuzzle>,
    /// A bucket for each tag, the smallest first; none unless each tag has one.
    buckets: Vec<PuzzleBucket<'a>>,
}

impl RatingBand<'_> {
    /// With two tags, there may be fewer.
    fn len(&self) -> usize {
        self.built_in.len() + self.buckets.first().map_or(0, |bucket| bucket.puzzles as usize)
    }

    /// Up to `count` at random, with the built-in ones in proportion.
    async fn draw(&self, store: &Store, count: usize) -> Result<Vec<RatedPuzzle>> {
        let share = count.min(self.len()) * self.built_in.len() / self.len().max(1);
        let mut puzzles = store.draw_puzzles(&self.buckets, count - share).await?;
        let built_in = self.built_in.choose_multiple(&mut rand::rng(), count - puzzles.len());
        puzzles.extend(built_in.map(|&puzzle| puzzle.clone()));
        Ok(puzzles)
    }
}

async fn bands<'a>(
    store: &Store,
    wanted: &[PuzzleTag<'a>],
) -> Result<BTreeMap<u32, RatingBand<'a>>> {
    let mut bands = BTreeMap::<u32, RatingBand>::new();
    for &tag in wanted {
        for bucket in store.buckets(tag).await? {
            bands.entry(bucket.band).or_default().buckets.push(bucket);
        }
    }
    bands.retain(|_, band| band.buckets.len() == wanted.len());
    bands.values_mut().for_each(|band| band.buckets.sort_by_key(|bucket| bucket.puzzles));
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
    tags: &[PuzzleTag<'_>],
    count: usize,
) -> Result<Vec<RatedPuzzle>> {
    let wanted = if tags.is_empty() { &[PuzzleTag::Any] } else { tags };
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
pub async fn rush(store: &Store, count: usize) -> Result<Vec<RatedPuzzle>> {
    let bands = Vec::from_iter(bands(store, &[PuzzleTag::Any]).await?.into_values());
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
    let built_in = built_in::all().iter().flat_map(RatedPuzzle::tags).map(|tag| (tag, 1));
    let mut counts = BTreeMap::new();
    for (tag, count) in imported.iter().map(|it| (it.tag(), it.puzzles)).chain(built_in) {
        *counts.entry(tag).or_insert(0) += count;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let mut tags = Tags { total: 0, themes: Vec::new(), openings: Vec::new() };
    for (tag, count) in counts {
        match tag {
            PuzzleTag::Any => tags.total = count,
            PuzzleTag::Theme(name) => tags.themes.push(TagTotal { name: name.into(), count }),
            PuzzleTag::Opening(name) => tags.openings.push(TagTotal { name: name.into(), count }),
        }
    }
    Ok(tags)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::store::{ProofStatus, testing::stores};

    /// Ratings from 3000 up, where no built-in puzzle is. A third are forks, half from one opening.
    fn puzzle(number: u32) -> RatedPuzzle {
        RatedPuzzle {
            id: format!("p{number}"),
            rating: 3000 + 2 * number,
            proof: [ProofStatus::Unique, ProofStatus::Cooked, ProofStatus::Unproved]
                [number as usize % 3],
            estimated: false,
            themes: Vec::from_iter(number.is_multiple_of(3).then(|| "fork".into())),
            openings: Vec::from_iter(number.is_multiple_of(2).then(|| "Bird_Opening".into())),
            ..built_in::all()[number as usize].clone()
        }
    }

    #[tokio::test]
    async fn puzzles_are_kept_once_drawn_by_tag_and_deleted() {
        for store in stores().await {
            // Two imports at once, which overlap; one also repeats a row.
            let add =
                |numbers: Vec<u32>| store.add_puzzles(numbers.into_iter().map(puzzle).collect());
            let (first, second) =
                tokio::join!(add((0..200).chain([7]).collect()), add((100..300).collect()));
            assert_eq!(first.unwrap().len() + second.unwrap().len(), 300);
            for number in [0, 1, 2] {
                assert_eq!(
                    store.puzzle(&format!("p{number}")).await.unwrap(),
                    Some(puzzle(number))
                );
            }
            let listed = tags(&store).await.unwrap();
            assert_eq!(listed.total, built_in::all().len() as u64 + 300);
            assert_eq!(
                (&*listed.openings[0].name, listed.openings[0].count),
                ("Bird_Opening", 150)
            );

            let both = [PuzzleTag::Theme("fork"), PuzzleTag::Opening("Bird_Opening")];
            let all_fifty: Vec<_> = (0..300).step_by(6).map(puzzle).collect();
            assert_eq!(near(&store, 0, &both, 50).await.unwrap(), all_fifty);
            let mut seen = HashSet::new();
            for _ in 0..20 {
                seen.extend(near(&store, 3300, &[], 5).await.unwrap().iter().map(|it| it.rating));
            }
            assert!(seen.len() > 20 && seen.iter().all(|it| it.abs_diff(3300) <= 50), "{seen:?}");

            let ladder = rush(&store, 100).await.unwrap();
            assert_eq!(ladder.iter().map(|it| &it.id).collect::<HashSet<_>>().len(), 100);
            assert!(ladder.is_sorted_by_key(|it| it.rating));
            assert!(ladder[0].estimated && ladder[99].rating >= 3550);

            while store.delete_some_puzzles().await.unwrap().is_some() {}
            assert_eq!(tags(&store).await.unwrap().total, built_in::all().len() as u64);
            assert_eq!(add(vec![1]).await.unwrap().len(), 1);
        }
    }
}
