//! A repertoire's check: each position is searched once, and both ends of each error again.

mod annotate;
mod errors;
mod findings;
mod lines;
mod replies;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use outpost_protocol::repertoire::{Finding, RepertoireOptions};

use self::errors::Answers;
pub use self::{
    annotate::annotate,
    lines::{RepertoireLines, RepertoireTooLarge},
    replies::PlayedMoves,
};
use crate::{Evaluated, Plan, PlannedSearch, Purpose, position_key};

/// How many of an opponent's replies the engine scores.
const REPLIES: u32 = 4;

/// The [`Plan`] that checks a repertoire.
#[derive(Debug)]
pub struct RepertoireCheck {
    lines: RepertoireLines,
    answers: Answers,
    /// By position.
    unsent: BTreeSet<(usize, Purpose)>,
    /// How many searches are under way.
    open: usize,
    deepened: BTreeSet<usize>,
}

impl RepertoireCheck {
    /// A check with nothing searched.
    pub fn new(lines: RepertoireLines, options: &RepertoireOptions) -> Self {
        let mut unsent = BTreeSet::new();
        for (index, place) in
            lines.places.iter().enumerate().filter(|(_, it)| it.game.has_legal_move())
        {
            unsent.insert((index, Purpose::Score));
            if options.human_engine.is_some() && !place.is_own {
                unsent.insert((index, Purpose::Policy));
            }
        }
        Self { lines, answers: Answers::default(), unsent, open: 0, deepened: BTreeSet::new() }
    }

    /// The keys of the positions in which the opponent is to move.
    pub fn opponents_positions(&self) -> Vec<u64> {
        let places = self.lines.places.iter().filter(|place| !place.is_own);
        places.map(|place| position_key(place.game.position())).collect()
    }

    /// What the answers so far show, the likeliest to be met first.
    pub fn findings(&self, played: &PlayedMoves) -> Vec<Finding> {
        findings::find(&self.lines, &self.answers, played)
    }

    fn search(&self, (index, purpose): (usize, Purpose)) -> PlannedSearch {
        let place = &self.lines.places[index];
        let lines = if place.is_own || purpose == Purpose::Policy { 1 } else { REPLIES };
        PlannedSearch { game: place.game.clone(), lines, among: Vec::new(), purpose }
    }
}

impl Plan for RepertoireCheck {
    fn begin(&mut self, search: &PlannedSearch) {
        let Some(index) = self.lines.find(search.game.position()) else { return };
        self.unsent.remove(&(index, search.purpose));
        self.deepened.extend((search.purpose == Purpose::Deepen).then_some(index));
        self.open += 1;
    }

    fn finish(&mut self, search: &PlannedSearch, found: Evaluated) {
        let Some(index) = self.lines.find(search.game.position()) else { return };
        self.answers.record(index, search.purpose, found);
        self.open = self.open.saturating_sub(1);
    }

    fn next(&self, most: usize) -> Vec<PlannedSearch> {
        let mut wanted: BTreeSet<_> = self.unsent.iter().copied().take(most).collect();
        // Judging every move takes a while, so it waits until a slot could not be filled anyway.
        if wanted.is_empty() && (self.open == 0 || !self.deepened.is_empty()) {
            let ends = errors::find(&self.lines, &self.answers).flat_map(|it| [it.from, it.to]);
            let has_move = |&index: &usize| self.lines.places[index].game.has_legal_move();
            let ends = ends.filter(|index| !self.deepened.contains(index)).filter(has_move);
            wanted.extend(ends.map(|index| (index, Purpose::Deepen)).take(2 * most));
        }
        wanted.into_iter().take(most).map(|wanted| self.search(wanted)).collect()
    }

    fn expected(&self) -> u64 {
        self.unsent.len() as u64
    }
}
