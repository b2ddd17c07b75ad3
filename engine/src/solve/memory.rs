//! What has been proved about positions that may be reached again.

use crate::board::Move;

/// Most problems take microseconds, which clearing a large table would dwarf. So it starts small.
const FIRST_SIZE: usize = 1 << 7;
/// 64 MiB.
const MAX_SIZE: usize = 1 << 22;
const GROWTH: usize = 8;

/// Bounds on the number of moves that a position needs.
#[derive(Clone, Copy)]
pub(super) struct ProofEntry {
    key: u64,
    /// Fewer moves are proved not to suffice.
    pub at_least: u8,
    /// This many are proved to.
    pub at_most: u8,
    /// The move that settled the last search.
    pub decisive: Move,
}

impl ProofEntry {
    const fn unknown(key: u64) -> Self {
        Self { key, at_least: 0, at_most: u8::MAX, decisive: Move::NONE }
    }

    pub fn suffices(self, moves: u8) -> Option<bool> {
        if moves < self.at_least { Some(false) } else { (moves >= self.at_most).then_some(true) }
    }

    pub fn learn(&mut self, moves: u8, suffices: bool) {
        if suffices { self.at_most = moves } else { self.at_least = moves + 1 }
    }
}

/// A hash table that grows with use up to a bound, and forgets on a clash.
pub(super) struct ProofTable {
    entries: Vec<ProofEntry>,
    writes: usize,
}

impl ProofTable {
    pub fn new() -> Self {
        Self { entries: vec![ProofEntry::unknown(0); FIRST_SIZE], writes: 0 }
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.entries.len() - 1)
    }

    pub fn recall(&self, key: u64) -> ProofEntry {
        let entry = self.entries[self.slot(key)];
        if entry.key == key { entry } else { ProofEntry::unknown(key) }
    }

    pub fn keep(&mut self, entry: ProofEntry) {
        self.writes += 1;
        if self.writes > self.entries.len() / 2 && self.entries.len() < MAX_SIZE {
            self.grow();
        }
        let slot = self.slot(entry.key);
        self.entries[slot] = entry;
    }

    /// An entry's new slot has the same low bits, so one of its copies is in the right place.
    #[cold]
    fn grow(&mut self) {
        self.entries = self.entries.repeat(GROWTH);
    }
}
