//! The lines of a repertoire as a graph, in which transpositions meet.

use std::collections::HashMap;

use outpost_formats::pgn::PgnGame;
use outpost_protocol::{
    Game, Uci,
    repertoire::{MAX_POSITIONS, OwnSide},
};
use shakmaty::{Chess, Position};

use crate::position_key;

/// Counting those that repeat, since each is played for every look at the findings.
const MAX_MOVES: usize = 100_000;

/// A repertoire is over a limit.
#[derive(Debug, thiserror::Error)]
#[error("it has over {MAX_POSITIONS} different positions or {MAX_MOVES} moves: split it")]
pub struct RepertoireTooLarge;

#[derive(Debug)]
pub(super) struct Place {
    /// The first line that reaches it.
    pub game: Game,
    /// Whether the owner is to move.
    pub is_own: bool,
    /// Each with the place that it leads to.
    pub moves: Vec<(Uci, usize)>,
}

/// Every position and move of some chapters.
#[derive(Debug)]
pub struct RepertoireLines {
    /// Whose they are.
    pub side: OwnSide,
    pub(super) places: Vec<Place>,
    index: HashMap<u64, usize>,
    moves: usize,
}

impl RepertoireLines {
    /// No lines.
    pub fn new(side: OwnSide) -> Self {
        Self { side, places: Vec::new(), index: HashMap::new(), moves: 0 }
    }

    /// Adds every line of `chapter`. Gives why each side line that breaks off does so.
    pub fn add(&mut self, chapter: &PgnGame) -> Result<Vec<String>, RepertoireTooLarge> {
        let faults = chapter.play_all_lines(|game| {
            if self.is_within_limits() {
                self.moves += 1;
                self.add_last_move(game);
            }
        });
        self.is_within_limits().then_some(faults).ok_or(RepertoireTooLarge)
    }

    fn is_within_limits(&self) -> bool {
        self.places.len() <= MAX_POSITIONS && self.moves <= MAX_MOVES
    }

    /// Whether a line reaches `position`.
    pub fn has(&self, position: &Chess) -> bool {
        self.find(position).is_some()
    }

    /// Whether a line goes on from `position`.
    pub fn goes_on(&self, position: &Chess) -> bool {
        self.find(position).is_some_and(|index| !self.places[index].moves.is_empty())
    }

    pub(super) fn find(&self, position: &Chess) -> Option<usize> {
        self.index.get(&position_key(position)).copied()
    }

    fn add_last_move(&mut self, game: &Game) {
        let to = *self.index.entry(position_key(game.position())).or_insert(self.places.len());
        if to == self.places.len() {
            let is_white = game.position().turn().is_white();
            let is_own = self.side == OwnSide::Both || (self.side == OwnSide::White) == is_white;
            self.places.push(Place { game: game.clone(), is_own, moves: Vec::new() });
        }
        if let Some((&last, earlier)) = game.moves().split_last()
            && let Some(from) = self.find(game.truncated(earlier.len()).position())
            && self.places[from].moves.iter().all(|&(_, known)| known != to)
        {
            let uci = self.places[from].game.spell(last);
            self.places[from].moves.push((uci, to));
        }
    }

    /// The places, nearest first, each with whether games begin there. A chapter's start that
    /// another chapter reaches is no beginning.
    pub(super) fn in_order(&self) -> Vec<(usize, bool)> {
        let mut is_reached = vec![false; self.places.len()];
        self.places
            .iter()
            .flat_map(|place| &place.moves)
            .for_each(|&(_, to)| is_reached[to] = true);
        let mut starts = Vec::from_iter(0..self.places.len());
        starts.sort_by_key(|&index| is_reached[index]);
        let (mut order, mut is_listed) = (Vec::new(), vec![false; self.places.len()]);
        let mut list = |order: &mut Vec<_>, index: usize, is_start| {
            order.extend(
                (!std::mem::replace(&mut is_listed[index], true)).then_some((index, is_start)),
            );
        };
        for start in starts {
            let mut next = order.len();
            list(&mut order, start, true);
            while let Some(&(index, _)) = order.get(next) {
                self.places[index].moves.iter().for_each(|&(_, to)| list(&mut order, to, false));
                next += 1;
            }
        }
        order
    }
}
