//! Principal variation search: trying the moves of a node, and deciding how deep each deserves.

use std::ops::ControlFlow::{self, Break, Continue};

use super::history::{self, HistoryContext};
use super::node::{Best, SearchNode};
use super::params::*;
use super::picker::Picker;
use super::score::{self, DRAW, INFINITE};
use super::table::Bound;
use super::thread::Thread;
use crate::board::{Move, Position};
use crate::simd::Simd;

/// A move about to be searched.
struct CandidateMove {
    mv: Move,
    /// 1 for the node's first move.
    number: i32,
    history: i32,
    /// In parts of a ply, before anything is known of the position that it leads to.
    reduction: i32,
}

/// The first moves of a node that failed, to be blamed if a later one succeeds.
struct Failures {
    moves: [Move; 32],
    len: usize,
}

impl Failures {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        if let Some(slot) = self.moves.get_mut(self.len) {
            *slot = mv;
            self.len += 1;
        }
    }
}

/// Binary logarithms in 256ths, by repeated squaring: no floating point decides a search.
static LOG2: [i32; 64] = {
    let mut table = [0; 64];
    let mut number: u64 = 1;
    while number < 64 {
        let (mut log, mut mantissa) = (number.ilog2() as i32, (number << 16) >> number.ilog2());
        let mut bit = 0;
        while bit < 8 {
            mantissa = (mantissa * mantissa) >> 16;
            let overflow = mantissa >> 17;
            (log, mantissa, bit) = (log * 2 + overflow as i32, mantissa >> overflow, bit + 1);
        }
        table[number as usize] = log;
        number += 1;
    }
    table
};

#[inline(always)]
fn base_reduction(depth: i32, number: i32) -> i32 {
    let log = |value: i32| LOG2[(value as usize).min(63)];
    REDUCTION_BASE + ((REDUCTION_FACTOR * log(depth) * log(number)) >> 16)
}

impl<S: Simd> Thread<'_, S> {
    #[inline(always)]
    pub fn try_moves<const PV: bool>(&mut self, node: &SearchNode) -> Best {
        let (position, is_root) = (node.position, PV && self.ply == 0);
        self.frame(0).threats = position.threats();
        let (context, killer) = (self.context(0), self.frame(0).killer);
        let countermove = self.memory.history.countermove(context.previous[0]);
        let mut picker = Picker::new(&self.memory.moves, node.entry.mv, killer, countermove);
        let mut failures = Failures { moves: [Move::NONE; 32], len: 0 };
        let mut best = Best { score: -INFINITE, mv: Move::NONE };
        let (mut alpha, mut number) = (node.alpha, 0);

        while let Some(mv) = self.next_move(&mut picker, position, &context) {
            if mv == node.excluded || is_root && !self.root.admits(mv) {
                continue;
            }
            number += 1;
            // Even for a move that is then pruned: the others gain more by the head start.
            self.table.prefetch(position.likely_key_after(mv));

            let candidate = self.candidate(node, &context, &picker, mv, number);
            if !is_root
                && !score::is_loss(best.score)
                && is_hopeless(node, &context, &candidate, alpha, &mut picker)
            {
                continue;
            }
            let extension = match self.singular_extension::<PV>(node, mv) {
                Continue(extension) => extension,
                Break(score) => {
                    best.score = score;
                    break;
                }
            };

            let (nodes_before, bias) = (self.nodes, if is_root { self.root.bias(mv) } else { 0 });
            let window = (score::shifted(alpha, -bias), score::shifted(node.beta, -bias));
            let score = self.search_move::<PV>(node, &candidate, extension, window, best.score);
            let score = score::shifted(score, bias);
            if self.aborted {
                break;
            }
            if is_root {
                let line = (number == 1 || score > alpha).then(|| self.memory.lines[1].as_slice());
                self.root.record(mv, score, line, self.nodes - nodes_before);
            }

            best.score = best.score.max(score);
            if score <= alpha {
                picker.checks_only = !is_root
                    && !score::is_loss(best.score)
                    && is_futile(node, node.depth - 1, alpha);
                failures.push(mv);
                continue;
            }
            (alpha, best.mv) = (score, mv);
            if PV {
                self.extend_line(mv);
            }
            if score >= node.beta {
                self.reward_cutoff(node, &context, mv, &failures);
                break;
            }
        }
        picker.finish(&mut self.memory.moves);

        if number == 0 {
            let ending = if position.in_check() { -score::mating(self.ply) } else { DRAW };
            best.score = if node.excluded.is_some() { node.alpha } else { ending };
        }
        best
    }

    #[inline(always)]
    fn candidate(
        &self,
        node: &SearchNode,
        context: &HistoryContext,
        picker: &Picker,
        mv: Move,
        number: i32,
    ) -> CandidateMove {
        let mut reduction = base_reduction(node.depth, number);
        let history = if mv.is_noisy() {
            reduction += REDUCTION_NOISY;
            self.memory.history.noisy(node.position, mv)
        } else {
            reduction += REDUCTION_REFUTATION * i32::from(picker.is_refutation(mv));
            self.memory.history.quiet(node.position.mover(mv), context, mv)
        };
        CandidateMove {
            mv,
            number,
            history,
            reduction: reduction - history / REDUCTION_HISTORY_DIVISOR,
        }
    }

    /// Extends the table's move if every other is much worse. Breaks with a score if, on the
    /// contrary, another move beats beta too.
    #[inline(always)]
    fn singular_extension<const PV: bool>(
        &mut self,
        node: &SearchNode,
        mv: Move,
    ) -> ControlFlow<i32, i32> {
        let SearchNode { entry, depth, .. } = *node;
        if mv != entry.mv
            || depth < SINGULAR_MIN_DEPTH
            || entry.depth < depth - SINGULAR_TABLE_SLACK
            || !matches!(entry.bound, Bound::Lower | Bound::Exact)
            || score::is_decisive(entry.score)
            || !(1..2 * self.iteration as usize).contains(&self.ply)
        {
            return Continue(0);
        }
        let target = entry.score - depth * (3 + 2 * i32::from(entry.principal && !PV)) / 2;
        self.frame(0).excluded = mv;
        let rival = self.scout(node.position, target - 1, (depth - 1) / 2, node.is_cut);
        let frame = self.frame(0);
        frame.excluded = Move::NONE;
        if rival < target {
            let is_double = !PV
                && rival < target - DOUBLE_EXTENSION_MARGIN
                && frame.double_extensions < MAX_DOUBLE_EXTENSIONS;
            frame.double_extensions += i32::from(is_double);
            Continue(1 + i32::from(is_double))
        } else if !PV && target >= node.beta {
            Break(target)
        } else if entry.score >= node.beta || node.is_cut {
            Continue(-2)
        } else {
            Continue(0)
        }
    }

    /// Searches a late move shallowly and with a null window, and again only if it surprises.
    #[inline(always)]
    fn search_move<const PV: bool>(
        &mut self,
        node: &SearchNode,
        candidate: &CandidateMove,
        extension: i32,
        (alpha, beta): (i32, i32),
        best_score: i32,
    ) -> i32 {
        let mut child = node.position.clone();
        self.play(node.position, candidate.mv, &mut child);
        // Check extension: the answer to a check is not left to the quiescence search.
        let is_last_check = child.in_check()
            && node.depth <= CHECK_EXTENSION_MAX_DEPTH
            && self.ply < 2 * self.iteration as usize;
        let mut depth = node.depth - 1 + extension + i32::from(is_last_check);
        let is_first = candidate.number == 1;

        let mut score = alpha + 1;
        if node.depth >= 2 && candidate.number > 1 + i32::from(PV) {
            let reduced = (depth - self.reduction(node, candidate, &child)).min(depth).max(1);
            self.frame(-1).reduction = depth - reduced;
            score = -self.scout(&child, -alpha - 1, reduced, true);
            self.frame(-1).reduction = 0;
            if score > alpha && reduced < depth {
                depth += i32::from(score > best_score + DEEPER_MARGIN + 2 * depth)
                    - i32::from(score < best_score + SHALLOWER_MARGIN);
                if reduced < depth {
                    score = -self.scout(&child, -alpha - 1, depth, !node.is_cut);
                }
            }
        } else if !PV || !is_first {
            score = -self.scout(&child, -alpha - 1, depth, !node.is_cut);
        }
        if PV && score > alpha {
            // Quiescence would lose the line of a mate that the table knows of.
            let knows_mate = node.entry.depth > 1 && score::is_decisive(node.entry.score);
            let depth = depth.max(i32::from(knows_mate && is_first));
            score = -self.search::<true>(&child, -beta, -alpha, depth, false);
        }
        self.retract();
        score
    }

    /// Late move reductions, in plies. The move has been played.
    #[inline(always)]
    fn reduction(&mut self, node: &SearchNode, candidate: &CandidateMove, child: &Position) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let is_quiet = !candidate.mv.is_noisy();
        let reduction = candidate.reduction
            + when(node.entry.principal, REDUCTION_PRINCIPAL)
            + when(self.ply == 1, REDUCTION_ROOT)
            + when(node.is_cut, REDUCTION_CUT_NODE)
            + when(!node.improving, REDUCTION_NOT_IMPROVING)
            + when(child.in_check(), REDUCTION_CHECK)
            + when(is_quiet && node.entry.mv.is_noisy(), REDUCTION_NOISY_TABLE_MOVE)
            + when(self.frame(0).cutoffs > MANY_CUTOFFS, REDUCTION_MANY_CUTOFFS);
        reduction / PLY
    }

    #[inline(always)]
    fn reward_cutoff(
        &mut self,
        node: &SearchNode,
        context: &HistoryContext,
        mv: Move,
        failures: &Failures,
    ) {
        let (position, bonus) = (node.position, history::bonus(node.depth));
        self.frame(0).cutoffs += 1;
        if !mv.is_noisy() {
            self.frame(0).killer = mv;
        }
        let history = &mut self.memory.history;
        if mv.is_noisy() {
            history.reward_noisy(position, mv, bonus);
        } else {
            history.set_countermove(context.previous[0], mv);
            history.reward_quiet(position.mover(mv), context, mv, bonus);
        }
        for &failure in &failures.moves[..failures.len] {
            if failure.is_noisy() {
                history.reward_noisy(position, failure, -bonus);
            } else if !mv.is_noisy() {
                history.reward_quiet(position.mover(failure), context, failure, -bonus);
            }
        }
    }
}

/// Whether a quiet move searched to `depth` has no hope of reaching alpha. In check the evaluation
/// is unknown, which is above any alpha.
#[inline(always)]
fn is_futile(node: &SearchNode, depth: i32, alpha: i32) -> bool {
    depth <= FUTILITY_MAX_DEPTH
        && node.evaluation + FUTILITY_BASE + FUTILITY_MARGIN * depth <= alpha
}

/// Whether a move can be left unsearched. May also give up on the quiet moves after it.
/// A check is always tried, since neither margins nor exchanges can see a mate.
#[inline(always)]
fn is_hopeless(
    node: &SearchNode,
    context: &HistoryContext,
    candidate: &CandidateMove,
    alpha: i32,
    picker: &mut Picker,
) -> bool {
    let (SearchNode { position, depth, .. }, mv) = (*node, candidate.mv);

    // Late move pruning
    if candidate.number >= (LATE_MOVE_BASE + depth * depth) >> i32::from(!node.improving) {
        picker.skip_quiets = true;
    }

    let reduced = (depth - 1 - candidate.reduction / PLY).max(0);

    // Exchange pruning of noisy moves
    if mv.is_noisy() {
        return mv.touches(context.threats)
            && !position.exchange_reaches(mv, NOISY_EXCHANGE_MARGIN * depth)
            && !position.checks_directly(mv);
    }

    // History pruning
    if depth <= HISTORY_PRUNING_MAX_DEPTH && candidate.history < HISTORY_PRUNING_MARGIN * depth {
        return !position.checks_directly(mv);
    }

    // Futility pruning
    if is_futile(node, reduced, alpha) {
        let is_harmless = !position.checks_directly(mv);
        picker.skip_quiets |= is_harmless;
        return is_harmless;
    }

    // Exchange pruning of quiet moves
    mv.touches(context.threats)
        && !position.exchange_reaches(mv, QUIET_EXCHANGE_MARGIN * reduced * reduced)
        && !position.checks_directly(mv)
}
