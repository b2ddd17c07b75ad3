//! Move ordering. Moves are generated in stages, since the first few usually end a node.

use super::history::{Context, History};
use super::params::*;
use crate::board::{Move, MoveSink, Position, Role, attacks};
use crate::simd::Simd;

/// A move in the low half and its priority in the high half, so that they compare as one number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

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
pub struct MoveStack {
    ranked: Vec<Ranked>,
    generated: [Move; MAX_MOVES],
}

impl MoveStack {
    pub fn new() -> Self {
        Self { ranked: Vec::new(), generated: [Move::NONE; MAX_MOVES] }
    }

    #[inline(always)]
    fn add_noisy(&mut self, position: &Position, history: &History) {
        let mut batch = Batch { moves: &mut self.generated, len: 0 };
        position.generate_noisy(&mut batch);
        for &mv in &batch.moves[..batch.len] {
            let priority = VICTIM_WEIGHT * position.gain(mv) + history.noisy(position, mv);
            self.ranked.push(Ranked::new(mv, priority));
        }
    }

    #[inline(always)]
    fn add_quiet(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
        checks_only: bool,
    ) {
        let mut batch = Batch { moves: &mut self.generated, len: 0 };
        position.generate_quiet(context.threats, &mut batch);
        let (checks, them) = (position.checking_squares(), !position.turn());
        if checks_only {
            batch.retain(|mv| checks[position.mover(mv).role().index()].contains(mv.to()));
        }
        let by_pawns = attacks::pawns(them, position.pieces(them, Role::Pawn));
        let start = self.ranked.len();
        self.ranked.resize(start + batch.len, Ranked(0));
        for (ranked, &mv) in self.ranked[start..].iter_mut().zip(batch.moves.iter()) {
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
}

/// More moves than 16 pieces can have.
const MAX_MOVES: usize = 512;

/// Newly generated moves. Filling this is faster than growing the stack move by move.
struct Batch<'a> {
    moves: &'a mut [Move; MAX_MOVES],
    len: usize,
}

impl Batch<'_> {
    #[inline(always)]
    fn retain(&mut self, keep: impl Fn(Move) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            let mv = self.moves[index % MAX_MOVES];
            self.moves[self.len % MAX_MOVES] = mv;
            self.len += usize::from(keep(mv));
        }
    }
}

impl MoveSink for Batch<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.moves[self.len % MAX_MOVES] = mv;
        self.len += 1;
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
    /// Set before the quiet moves are generated, to keep only those that give check.
    pub checks_only: bool,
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
            checks_only: false,
            defer_losing: true,
            start: stack.ranked.len(),
            deferred_end: stack.ranked.len(),
            cursor: stack.ranked.len(),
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
        stack.ranked.truncate(self.start);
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
                    simd.enter(
                        #[inline(always)]
                        || stack.add_noisy(position, history),
                    );
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.take_best(stack) {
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
                    let checks_only = self.checks_only;
                    simd.enter(
                        #[inline(always)]
                        || stack.add_quiet(position, history, context, checks_only),
                    );
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.take_best(stack) {
                    Some(mv) if mv == self.table_move || self.is_refutation(mv) => {}
                    Some(mv) => return Some(mv),
                    None => self.skip_quiets = true,
                },
                Stage::BadNoisy => {
                    self.cursor += 1;
                    return (self.cursor <= self.deferred_end)
                        .then(|| stack.ranked[self.cursor - 1].mv());
                }
            }
        }
    }

    /// One pass without a branch: it carries the best move along and leaves the others behind.
    #[inline(always)]
    fn take_best(&mut self, stack: &mut MoveStack) -> Option<Move> {
        let (&mut mut best, rest) = stack.ranked[self.cursor..].split_first_mut()?;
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
