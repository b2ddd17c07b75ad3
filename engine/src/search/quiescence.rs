//! Quiescence search: captures and promotions, until the position can be evaluated as it stands.

use super::node::Best;
use super::params::*;
use super::picker::Picker;
use super::score::{self, UNKNOWN};
use super::table::{Bound, Entry};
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
        let mut entry = self.table.probe(position.key(), self.ply);
        if !PV && entry.bound.settles(entry.score, beta) {
            return entry.score;
        }

        // Standing pat, which a side in check cannot do
        let mut floor = -score::mating(self.ply);
        if !position.in_check() {
            let is_new = entry.evaluation == UNKNOWN;
            if is_new {
                entry.evaluation = self.evaluate(position);
            }
            floor = self.corrected(position, entry.evaluation);
            if entry.bound.settles(entry.score, floor) && !score::is_decisive(entry.score) {
                floor = entry.score;
            }
            if floor >= beta {
                if is_new {
                    self.table.store(position.key(), self.ply, entry);
                }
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
                Entry { mv, score, bound, depth: 0, ..entry },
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
        while let Some(mv) =
            picker.next(&mut self.memory.moves, position, &self.memory.history, &context)
        {
            if !score::is_loss(best.score) {
                if tried >= QUIESCENCE_MAX_MOVES || !mv.is_noisy() {
                    break;
                }
                // Futility pruning
                let hope = floor + QUIESCENCE_FUTILITY_MARGIN;
                if !position.in_check() && hope <= alpha && !position.exchange_reaches(mv, 1) {
                    best.score = best.score.max(hope);
                    continue;
                }
                // Exchange pruning
                if !position.exchange_reaches(mv, QUIESCENCE_EXCHANGE_MARGIN) {
                    continue;
                }
            }
            tried += 1;
            let child = self.play(position, mv);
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
