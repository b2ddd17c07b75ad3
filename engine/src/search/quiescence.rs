//! Quiescence search: captures and promotions, until the position can be evaluated as it stands.

use super::node::Best;
use super::params::*;
use super::picker::Picker;
use super::score;
use super::table::{Bound, HashEntry};
use super::thread::Thread;
use crate::board::{Move, Position};
use crate::simd::Simd;

impl<S: Simd> Thread<'_, S> {
    #[inline(always)]
    pub fn quiesce<const PV: bool>(&mut self, position: &Position, alpha: i32, beta: i32) -> i32 {
        self.simd.enter(
            #[inline(always)]
            || self.visit_leaf::<PV>(position, alpha, beta),
        )
    }

    #[inline(always)]
    fn visit_leaf<const PV: bool>(&mut self, position: &Position, alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.arrive::<PV>(position) {
            return score;
        }
        // Standing pat, which a side in check cannot do
        let mut floor =
            if position.in_check() { -score::mating(self.ply) } else { self.evaluate(position) };
        if floor >= beta {
            return floor;
        }

        let entry = self.table.probe(position.key(), self.ply);
        if !PV && entry.bound.settles(entry.score, beta) {
            return entry.score;
        }
        if !position.in_check()
            && entry.bound.settles(entry.score, floor)
            && !score::is_decisive(entry.score)
        {
            floor = entry.score;
            if floor >= beta {
                return floor;
            }
        }

        let first = if position.is_legal(entry.mv) { entry.mv } else { Move::NONE };
        let Best { score, mv } = self.try_captures::<PV>(position, first, floor, alpha, beta);
        if !self.aborted {
            let bound = if score >= beta { Bound::Lower } else { Bound::Upper };
            self.table.store(
                position.key(),
                self.ply,
                HashEntry { mv, score, bound, depth: 0, ..entry },
            );
        }
        score
    }

    #[inline(always)]
    fn try_captures<const PV: bool>(
        &mut self,
        position: &Position,
        first: Move,
        floor: i32,
        alpha: i32,
        beta: i32,
    ) -> Best {
        let mut picker = if position.in_check() {
            self.frame(0).threats = position.threats();
            Picker::new(&self.memory.moves, first, Move::NONE, Move::NONE)
        } else {
            Picker::noisy(&self.memory.moves, first)
        };
        let context = self.context(0);
        let (mut best, mut alpha, mut tried) =
            (Best { score: floor, mv: Move::NONE }, alpha.max(floor), 0);
        while let Some(mv) = self.next_move(&mut picker, position, &context) {
            if !score::is_loss(best.score) {
                if tried >= QUIESCENCE_MAX_MOVES || !mv.is_noisy() {
                    break;
                }
                // Exchange pruning. Far below alpha, even a level exchange is futile.
                let hope = floor + QUIESCENCE_FUTILITY_MARGIN;
                let is_futile = hope <= alpha && !position.in_check();

                if !position
                    .exchange_reaches(mv, if is_futile { 1 } else { QUIESCENCE_EXCHANGE_MARGIN })
                {
                    best.score = if is_futile { best.score.max(hope) } else { best.score };
                    continue;
                }
            }
            tried += 1;
            self.table.prefetch(position.likely_key_after(mv));
            let mut child = position.clone();
            self.play(position, mv, &mut child);
            let score = -self.quiesce::<PV>(&child, -beta, -alpha);
            self.retract();
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.mv) = (score, mv);
                if PV {
                    self.extend_line(mv);
                }
                if score >= beta {
                    break;
                }
            }
            picker.skip_quiets |= !score::is_loss(best.score);
        }
        picker.finish(&mut self.memory.moves);
        best
    }
}
