//! Retrograde analysis: from the checkmates backwards, one ply at a time.
//!
//! A position is won if some move leads to a lost one, and lost if every move leads to a won one.
//! Whatever is never reached is drawn.

use super::index::Index;
use super::placement::Placement;
use super::{MateDistance, probe};
use crate::board::{Bitboard, Piece};

/// An entry is the number of plies to mate, which is odd for the winner, or one of these.
const DRAW: u8 = u8::MAX - 1;
const ILLEGAL: u8 = u8::MAX;

pub struct EndgameTable {
    index: Index,
    entries: Vec<u8>,
}

impl EndgameTable {
    pub fn build(pieces: &'static [Piece]) -> Self {
        let index = Index::new(pieces);
        let blank = |at| {
            let placement = index.placement(at);
            if placement.is_legal() && index.of(&placement) == at { DRAW } else { ILLEGAL }
        };
        let entries = (0..index.len()).map(blank).collect();
        let (agenda, suspects) = (vec![Vec::new(); DRAW.into()], vec![0; index.len() / 64]);
        let mut builder = Builder { table: Self { index, entries }, agenda, suspects };
        builder.seed();
        (0..DRAW).for_each(|plies| builder.step_back(plies));
        builder.table
    }

    pub fn outcome(&self, placement: &Placement) -> MateDistance {
        outcome_of(self.entry(placement))
    }

    pub fn is_legal(&self, placement: &Placement) -> bool {
        self.entry(placement) != ILLEGAL
    }

    pub fn longest_mate(&self) -> u8 {
        let wins = self.entries.iter().filter(|&&plies| plies < DRAW && plies % 2 == 1);
        wins.max().map_or(0, |plies| plies.div_ceil(2))
    }

    /// One of each set of mirror images in which the side to move mates in `moves`.
    pub fn wins(&self, moves: u8) -> impl Iterator<Item = Placement> {
        let is_wanted = move |&at: &usize| outcome_of(self.entries[at]) == MateDistance::Win(moves);
        (0..self.entries.len()).filter(is_wanted).map(|at| self.index.placement(at))
    }

    #[inline(always)]
    fn entry(&self, placement: &Placement) -> u8 {
        self.entries[self.index.of(placement)]
    }
}

fn outcome_of(entry: u8) -> MateDistance {
    match entry {
        DRAW.. => MateDistance::Draw,
        plies if plies % 2 == 0 => MateDistance::Loss(plies / 2),
        plies => MateDistance::Win(plies.div_ceil(2)),
    }
}

struct Builder {
    table: EndgameTable,
    /// For each number of plies, the entries that were given it.
    agenda: Vec<Vec<u32>>,
    /// A bit for each undecided entry with a move that has just been found to lose.
    suspects: Vec<u64>,
}

impl Builder {
    /// Records checkmates, and what captures and promotions decide. Such a win may yet be bettered.
    fn seed(&mut self) {
        for at in 0..self.table.entries.len() {
            if self.table.entries[at] == ILLEGAL {
                continue;
            }
            let placement = self.table.index.placement(at);
            let mut plies = self.plies_to_lose(&placement, 0).unwrap_or(DRAW);
            placement.for_each_conversion(|position| {
                if let Some(MateDistance::Loss(moves)) = probe(position) {
                    plies = plies.min(2 * moves + 1);
                }
            });
            self.record(at, plies);
        }
    }

    /// Settles the positions one move before those that are `plies` from mate.
    fn step_back(&mut self, plies: u8) {
        let mut agenda = std::mem::take(&mut self.agenda[usize::from(plies)]);
        if agenda.is_empty() {
            return;
        }
        // Neighbours in the table have neighbouring predecessors, which are then in the cache.
        agenda.sort_unstable();
        agenda.retain(|&at| self.table.entries[at as usize] == plies);
        for at in agenda {
            let placement = self.table.index.placement(at as usize);
            if plies.is_multiple_of(2) {
                placement.for_each_predecessor(
                    #[inline(always)]
                    |earlier| {
                        self.record(self.table.index.of(earlier), plies + 1);
                    },
                );
            } else {
                placement.for_each_predecessor(
                    #[inline(always)]
                    |earlier| {
                        let at = self.table.index.of(earlier);
                        self.suspects[at / 64] |=
                            u64::from(self.table.entries[at] == DRAW) << (at % 64);
                    },
                );
            }
        }
        self.judge_suspects(plies);
    }

    fn judge_suspects(&mut self, plies: u8) {
        for word in 0..self.suspects.len() {
            for bit in Bitboard(std::mem::take(&mut self.suspects[word])) {
                let at = word * 64 + bit.index();
                if let Some(loss) = self.plies_to_lose(&self.table.index.placement(at), plies) {
                    self.record(at, loss);
                }
            }
        }
    }

    /// The longest defence, if every move loses. Entries up to `settled` plies are final.
    ///
    /// Looking at the moves again is simpler than counting them down, which symmetry upsets.
    #[inline(always)]
    fn plies_to_lose(&self, placement: &Placement, settled: u8) -> Option<u8> {
        let mut longest = None;
        let mut is_lost = placement.all_successors(
            #[inline(always)]
            |next| match self.table.entry(next) {
                ILLEGAL => true,
                plies => {
                    longest = longest.max(Some(plies));
                    plies <= settled && plies % 2 == 1
                }
            },
        );
        if is_lost {
            placement.for_each_conversion(|position| match probe(position) {
                Some(MateDistance::Win(moves)) => longest = longest.max(Some(2 * moves - 1)),
                _ => is_lost = false,
            });
        }
        match longest {
            Some(plies) => is_lost.then(|| plies + 1),
            None => (is_lost && placement.is_in_check(placement.turn)).then_some(0),
        }
    }

    #[inline(always)]
    fn record(&mut self, at: usize, plies: u8) {
        let entry = &mut self.table.entries[at];
        if (plies + 1..ILLEGAL).contains(entry) {
            *entry = plies;
            self.agenda[usize::from(plies)].push(at as u32);
        }
    }
}
