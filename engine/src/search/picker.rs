//! Move ordering. Moves are generated in stages, since the first few usually end a node.

use super::history::{Context, History};
use super::params::*;
use crate::board::{Bitboard, Move, MoveSink, Position, Role, attacks};
use crate::simd::Simd;

/// A move in the low half and its priority in the high half, so that they compare as one number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    fn new(mv: Move, priority: i32) -> Self {
        Self((priority / 4) << 16 | i32::from(mv.bits()))
    }

    #[inline(always)]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u16)
    }
}

/// The moves of every node on the current line, each node's above its parent's.
pub type MoveStack = Vec<Ranked>;

impl MoveSink for MoveStack {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        Vec::push(self, Ranked::new(mv, 0));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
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
    stage: Stage,
    table_move: Move,
    /// The killer and the countermove.
    refutations: [Move; 2],
    /// Set to leave out the quiet moves that have not been tried yet.
    pub skip_quiets: bool,
    /// Whether losing captures wait until after the quiet moves.
    defer_losing: bool,
    start: usize,
    /// Losing captures collect in `start..deferred_end`.
    deferred_end: usize,
    cursor: usize,
}

impl Picker {
    /// For every move. `table_move` is legal or none.
    #[inline(always)]
    pub fn new(stack: &MoveStack, table_move: Move, killer: Move, countermove: Move) -> Self {
        let countermove = if countermove == killer { Move::NONE } else { countermove };
        Self {
            stage: Stage::TableMove,
            table_move,
            refutations: [killer, countermove],
            skip_quiets: false,
            defer_losing: true,
            start: stack.len(),
            deferred_end: stack.len(),
            cursor: stack.len(),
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
        stack.truncate(self.start);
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
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.table_move.is_some() {
                        return Some(self.table_move);
                    }
                }
                Stage::GenerateNoisy => {
                    add_noisy(simd, stack, position, history);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.take_best(stack) {
                    Some(mv) if mv == self.table_move => {}
                    Some(mv)
                        if self.defer_losing
                            && mv.touches(context.threats)
                            && is_losing(position, history, mv) =>
                    {
                        stack[self.deferred_end] = Ranked::new(mv, 0);
                        self.deferred_end += 1;
                    }
                    Some(mv) => return Some(mv),
                    None if self.defer_losing => self.stage = Stage::Killer,
                    None => return None,
                },
                Stage::Killer | Stage::Countermove | Stage::GenerateQuiet | Stage::Quiet
                    if self.skip_quiets =>
                {
                    (self.stage, self.cursor) = (Stage::BadNoisy, self.start);
                }
                Stage::Killer | Stage::Countermove => {
                    let is_killer = self.stage == Stage::Killer;
                    self.stage = if is_killer { Stage::Countermove } else { Stage::GenerateQuiet };
                    let mv = self.refutations[usize::from(!is_killer)];
                    if mv != self.table_move && position.is_legal(mv) {
                        return Some(mv);
                    }
                }
                Stage::GenerateQuiet => {
                    add_quiet(simd, stack, position, history, context);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.take_best(stack) {
                    Some(mv) if mv == self.table_move || self.is_refutation(mv) => {}
                    Some(mv) => return Some(mv),
                    None => self.skip_quiets = true,
                },
                Stage::BadNoisy => {
                    self.cursor += 1;
                    return (self.cursor <= self.deferred_end).then(|| stack[self.cursor - 1].mv());
                }
            }
        }
    }

    /// One pass without a branch: it carries the best move along and leaves the others behind.
    #[inline(always)]
    fn take_best(&mut self, stack: &mut MoveStack) -> Option<Move> {
        let (&mut mut best, rest) = stack[self.cursor..].split_first_mut()?;
        for other in rest {
            (best.0, other.0) = (best.0.max(other.0), best.0.min(other.0));
        }
        self.cursor += 1;
        Some(best.mv())
    }
}

#[inline(always)]
fn is_losing(position: &Position, history: &History, mv: Move) -> bool {
    !position.exchange_reaches(mv, -history.noisy(position, mv) / GOOD_CAPTURE_HISTORY_DIVISOR)
}

#[inline(always)]
fn add_noisy(simd: impl Simd, stack: &mut MoveStack, position: &Position, history: &History) {
    simd.enter(
        #[inline(always)]
        move || {
            let start = stack.len();
            position.generate::<true, false>(stack);
            rank_noisy(&mut stack[start..], position, history);
        },
    );
}

#[inline(always)]
fn add_quiet(
    simd: impl Simd,
    stack: &mut MoveStack,
    position: &Position,
    history: &History,
    context: &Context,
) {
    simd.enter(
        #[inline(always)]
        move || {
            let start = stack.len();
            position.generate::<false, true>(stack);
            rank_quiet(&mut stack[start..], position, history, context);
        },
    );
}

#[inline(always)]
fn rank_noisy(moves: &mut [Ranked], position: &Position, history: &History) {
    for ranked in moves {
        let mv = ranked.mv();
        *ranked = Ranked::new(mv, VICTIM_WEIGHT * position.gain(mv) + history.noisy(position, mv));
    }
}

#[inline(always)]
fn rank_quiet(moves: &mut [Ranked], position: &Position, history: &History, context: &Context) {
    let them = !position.turn();
    let (king, occupied) = (position.king(them), position.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
    let checks = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];
    let by_pawns = attacks::pawns(them, position.pieces(them, Role::Pawn));
    for ranked in moves {
        let mv = ranked.mv();
        let role = position.mover(mv).role();
        let safe_check = (checks[role.index()] & !context.threats).contains(mv.to());
        let escape =
            i32::from(by_pawns.contains(mv.from())) - i32::from(by_pawns.contains(mv.to()));
        let priority = history.quiet(position, context, mv)
            + CHECK_ORDER_BONUS * i32::from(safe_check)
            + PAWN_THREAT_ORDER_BONUS * escape * i32::from(role != Role::Pawn);
        *ranked = Ranked::new(mv, priority);
    }
}
