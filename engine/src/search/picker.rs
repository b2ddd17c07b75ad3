//! Move ordering. Moves are generated in stages, since the first few usually end a node.

use super::history::{HistoryContext, MoveHistory};
use super::params::*;
use super::stack::{MoveStack, Ranked};
use crate::board::{Move, Position};
use crate::simd::Simd;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickerStage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    Countermove,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    stage: PickerStage,
    table_move: Move,
    /// The killer and the countermove.
    refutations: [Move; 2],
    /// Set to leave out the quiet moves that have not been tried yet.
    pub skip_quiets: bool,
    /// Set before the quiet moves are generated, to keep only those that give check.
    pub checks_only: bool,
    /// Whether losing captures wait until after the quiet moves.
    defer_losing: bool,
    start: usize,
    /// Losing captures collect in `start..deferred_end`.
    deferred_end: usize,
    cursor: usize,
    /// The quiet move given last.
    last_quiet: Ranked,
}

impl Picker {
    /// For every move. `table_move` is legal or none.
    #[inline(always)]
    pub fn new(stack: &MoveStack, table_move: Move, killer: Move, countermove: Move) -> Self {
        let countermove = if countermove == killer { Move::NONE } else { countermove };
        Self {
            stage: PickerStage::TableMove,
            table_move,
            refutations: [killer, countermove],
            skip_quiets: false,
            checks_only: false,
            defer_losing: true,
            start: stack.len,
            deferred_end: stack.len,
            cursor: stack.len,
            last_quiet: Ranked::TOP,
        }
    }

    /// For noisy moves only, winning or not.
    #[inline(always)]
    pub fn noisy(stack: &MoveStack, table_move: Move) -> Self {
        let table_move = if table_move.is_noisy() { table_move } else { Move::NONE };
        let all = Self::new(stack, table_move, Move::NONE, Move::NONE);
        Self { skip_quiets: true, defer_losing: false, ..all }
    }

    /// Gives the node's part of the stack back.
    #[inline(always)]
    pub fn finish(self, stack: &mut MoveStack) {
        stack.len = self.start;
    }

    #[inline(always)]
    pub fn is_refutation(&self, mv: Move) -> bool {
        mv == self.refutations[0] || mv == self.refutations[1]
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        simd: impl Simd,
        stack: &mut MoveStack,
        position: &Position,
        history: &MoveHistory,
        context: &HistoryContext,
    ) -> Option<Move> {
        loop {
            match self.stage {
                PickerStage::TableMove => {
                    self.stage = PickerStage::GenerateNoisy;
                    if self.table_move.is_some() {
                        return Some(self.table_move);
                    }
                }
                PickerStage::GenerateNoisy => {
                    simd.enter(
                        #[inline(always)]
                        || stack.add_noisy(position, history),
                    );
                    self.stage = PickerStage::GoodNoisy;
                }
                PickerStage::GoodNoisy => match self.next_noisy(stack) {
                    Some(mv) if mv == self.table_move => {}
                    Some(mv)
                        if self.defer_losing
                            && mv.touches(context.threats)
                            && is_losing(position, history, mv) =>
                    {
                        stack.ranked[self.deferred_end] = Ranked::new(mv, 0);
                        self.deferred_end += 1;
                    }
                    Some(mv) => return Some(mv),
                    None if self.defer_losing => self.stage = PickerStage::Killer,
                    None => return None,
                },
                PickerStage::Killer
                | PickerStage::Countermove
                | PickerStage::GenerateQuiet
                | PickerStage::Quiet
                    if self.skip_quiets =>
                {
                    (self.stage, self.cursor) = (PickerStage::BadNoisy, self.start);
                }
                PickerStage::Killer | PickerStage::Countermove => {
                    let is_killer = self.stage == PickerStage::Killer;
                    self.stage = if is_killer {
                        PickerStage::Countermove
                    } else {
                        PickerStage::GenerateQuiet
                    };
                    let mv = self.refutations[usize::from(!is_killer)];
                    if mv != self.table_move && position.is_legal(mv) {
                        return Some(mv);
                    }
                }
                PickerStage::GenerateQuiet => {
                    let checks_only = self.checks_only;
                    simd.enter(
                        #[inline(always)]
                        || stack.add_quiet(position, history, context, checks_only),
                    );
                    self.stage = PickerStage::Quiet;
                }
                PickerStage::Quiet => match self.next_quiet(stack) {
                    Some(mv) if mv == self.table_move || self.is_refutation(mv) => {}
                    Some(mv) => return Some(mv),
                    None => self.skip_quiets = true,
                },
                PickerStage::BadNoisy => {
                    self.cursor += 1;
                    return (self.cursor <= self.deferred_end)
                        .then(|| stack.ranked[self.cursor - 1].mv());
                }
            }
        }
    }

    #[inline(always)]
    fn next_noisy(&mut self, stack: &mut MoveStack) -> Option<Move> {
        let best = stack.take_best(self.cursor)?;
        self.cursor += 1;
        Some(best.mv())
    }

    #[inline(always)]
    fn next_quiet(&mut self, stack: &MoveStack) -> Option<Move> {
        self.last_quiet = stack.best_below(self.cursor, self.last_quiet)?;
        Some(self.last_quiet.mv())
    }
}

#[inline(always)]
fn is_losing(position: &Position, history: &MoveHistory, mv: Move) -> bool {
    !position.exchange_reaches(mv, -history.noisy(position, mv) / GOOD_CAPTURE_HISTORY_DIVISOR)
}
