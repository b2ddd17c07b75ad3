//! Principal variation search: what happens at a node before and after its moves are tried.
//!
//! `PV` marks a node with an open window. Such a node takes no short cuts, so that the line it
//! reports always leads to the position that its score comes from.

use std::sync::atomic::Ordering::Relaxed;

use super::history;
use super::params::*;
use super::picker::Picker;
use super::score::{self, DRAW, MAX_PLY, UNKNOWN};
use super::table::{Bound, HashEntry};
use super::thread::Thread;
use crate::board::{Move, Position};
use crate::simd::Simd;
use crate::syzygy::TablebaseVerdict;

/// A position being searched, and what is known about it.
#[derive(Clone, Copy)]
pub struct SearchNode<'p> {
    pub position: &'p Position,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    /// Whether a cutoff is expected.
    pub is_cut: bool,
    /// What the hash table holds. Its move is legal or none.
    pub entry: HashEntry,
    pub excluded: Move,
    /// The corrected static evaluation; unknown in check.
    pub evaluation: i32,
    /// Whether the mover stands better than on its previous turn.
    pub improving: bool,
}

/// The result of trying a node's moves.
pub struct Best {
    pub score: i32,
    /// None unless it beat alpha.
    pub mv: Move,
}

impl<S: Simd> Thread<'_, S> {
    /// The score of `position`: exact inside the window, otherwise a bound.
    #[inline(always)]
    pub fn search<const PV: bool>(
        &mut self,
        position: &Position,
        alpha: i32,
        beta: i32,
        depth: i32,
        is_cut: bool,
    ) -> i32 {
        if depth <= 0 {
            return self.quiesce::<PV>(position, alpha, beta);
        }
        let mut node = SearchNode {
            position,
            alpha,
            beta,
            depth: depth.min(MAX_PLY as i32),
            is_cut,
            entry: HashEntry::NONE,
            excluded: self.frame(0).excluded,
            evaluation: UNKNOWN,
            improving: false,
        };
        self.simd.enter(
            #[inline(always)]
            || self.visit::<PV>(&mut node),
        )
    }

    /// Whether `position` scores above `alpha`, as a bound.
    #[inline(always)]
    pub fn scout(&mut self, position: &Position, alpha: i32, depth: i32, is_cut: bool) -> i32 {
        self.search::<false>(position, alpha, alpha + 1, depth, is_cut)
    }

    #[inline(always)]
    fn visit<const PV: bool>(&mut self, node: &mut SearchNode) -> i32 {
        let (position, is_root) = (node.position, PV && self.ply == 0);
        if let Some(score) = self.arrive::<PV>(position) {
            return score;
        }

        // Mate distance pruning
        if !is_root {
            node.alpha = node.alpha.max(-score::mating(self.ply));
            node.beta = node.beta.min(score::mating(self.ply + 1));
            if node.alpha >= node.beta && (!PV || position.can_move()) {
                return node.alpha;
            }
        }

        self.assess(node);
        if !node.excluded.is_some() {
            if let Some(score) = self.consult_table::<PV>(node) {
                return score;
            }
            if let Some(score) = self.consult_tablebases::<PV>(node) {
                return score;
            }
        }
        if !PV && !position.in_check() && !node.excluded.is_some() {
            self.deepen_in_hindsight(node);
            if let Some(score) = self.prune_node(node) {
                return score;
            }
        }

        // Internal iterative reduction
        let lacks_guide = !node.entry.mv.is_some() && !node.excluded.is_some();
        if lacks_guide && (PV || node.is_cut) && node.depth >= ITERATIVE_REDUCTION_MIN_DEPTH {
            node.depth -= 1;
        }

        let best = self.try_moves::<PV>(node);
        if !self.aborted && !node.excluded.is_some() && (!is_root || self.root.is_first_line()) {
            self.learn(node, &best);
        }
        best.score
    }

    /// The first step at any node. Gives a score if the line ends here.
    #[inline(always)]
    pub fn arrive<const PV: bool>(&mut self, position: &Position) -> Option<i32> {
        if PV {
            self.memory.lines[self.ply].clear();
            self.selective_depth = self.selective_depth.max(self.ply);
        }
        let is_root = PV && self.ply == 0;
        (self.aborted || self.ply >= MAX_PLY || !is_root && self.is_draw(position)).then_some(DRAW)
    }

    #[inline(always)]
    fn consult_table<const PV: bool>(&mut self, node: &mut SearchNode) -> Option<i32> {
        let (position, mut entry) =
            (node.position, self.table.probe(node.position.key(), self.ply));
        if !PV
            && entry.depth >= node.depth
            && entry.bound.settles(entry.score, node.beta)
            && position.halfmoves() < TABLE_MAX_HALFMOVES
        {
            return Some(entry.score);
        }
        if PV && self.ply == 0 && self.iteration > 1 {
            entry.mv = self.root.expected_best();
        } else if !position.is_legal(entry.mv) {
            entry.mv = Move::NONE;
        }
        entry.principal |= PV;
        node.entry = entry;
        None
    }

    #[inline(always)]
    fn consult_tablebases<const PV: bool>(&mut self, node: &SearchNode) -> Option<i32> {
        let tablebases = self.shared.tablebases?;
        if node.position.halfmoves() != 0 || self.ply == 0 {
            return None;
        }
        let win = score::TABLEBASE_WIN - self.ply as i32;
        let (score, bound) = match tablebases.verdict(node.position)? {
            TablebaseVerdict::Win => (win, Bound::Lower),
            TablebaseVerdict::Loss => (-win, Bound::Upper),
            _ => (DRAW, Bound::Exact),
        };
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        // A window that lies beyond the tablebase score is asking about mates: search on.
        let wants_mate = score >= win && node.alpha >= win || score <= -win && node.beta <= -win;
        if wants_mate {
            return None;
        }
        let entry = HashEntry { score, bound, depth: node.depth, ..node.entry };
        self.table.store(node.position.key(), self.ply, entry);
        Some(score)
    }

    /// Evaluates the position and prepares the frames. This comes before the hash table, whose
    /// bucket takes about as long to arrive from memory.
    #[inline(always)]
    fn assess(&mut self, node: &mut SearchNode) {
        if node.excluded.is_some() {
            node.evaluation = self.frame(0).evaluation;
        } else {
            if !node.position.in_check() {
                node.evaluation = self.evaluate(node.position);
            }
            self.frame(0).evaluation = node.evaluation;
            self.frame(0).double_extensions = self.frame(-1).double_extensions;
        }
        let back = if self.frame(-2).evaluation == UNKNOWN { -4 } else { -2 };
        let earlier = self.frame(back).evaluation;
        node.improving =
            node.evaluation != UNKNOWN && (earlier == UNKNOWN || node.evaluation > earlier);
        self.frame(1).killer = Move::NONE;
        self.frame(2).cutoffs = 0;
    }

    /// Gives a ply back to a much reduced move that turns out to have gained ground.
    #[inline(always)]
    fn deepen_in_hindsight(&mut self, node: &mut SearchNode) {
        let parent = self.frame(-1);
        if parent.reduction >= HINDSIGHT_MIN_REDUCTION && node.evaluation + parent.evaluation < 0 {
            node.depth += 1;
        }
    }

    /// Tries to settle a null-window node without searching all its moves.
    #[inline(always)]
    fn prune_node(&mut self, node: &SearchNode) -> Option<i32> {
        let SearchNode { position, alpha, beta, depth, entry, .. } = *node;
        if score::is_decisive(beta) {
            return None;
        }
        let is_better_guess =
            entry.bound.settles(entry.score, node.evaluation) && !score::is_decisive(entry.score);
        let estimate = if is_better_guess { entry.score } else { node.evaluation };

        // Reverse futility pruning
        let margin = REVERSE_FUTILITY_MARGIN * (depth - i32::from(node.improving))
            + REVERSE_FUTILITY_GROWTH * depth * depth;
        if depth <= REVERSE_FUTILITY_MAX_DEPTH
            && estimate - margin.max(REVERSE_FUTILITY_MIN_MARGIN) >= beta
        {
            return Some((estimate + beta) / 2);
        }

        // Razoring. The quiescence search would miss a check that justifies a sacrifice.
        if depth <= RAZORING_MAX_DEPTH
            && estimate + RAZORING_BASE + RAZORING_MARGIN * depth < alpha
            && !position.has_quiet_check()
        {
            let score = self.quiesce::<false>(position, alpha, beta);
            if score <= alpha {
                return Some(score);
            }
        }

        match self.null_move(node, estimate) {
            None => self.probcut(node),
            cutoff => cutoff,
        }
    }

    /// If passing holds beta, some move surely does.
    #[inline(always)]
    fn null_move(&mut self, node: &SearchNode, estimate: i32) -> Option<i32> {
        let SearchNode { position, alpha, beta, depth, .. } = *node;
        if depth < NULL_MOVE_MIN_DEPTH
            || estimate.min(node.evaluation) < beta
            || !self.frame(-1).mv.is_some()
            || self.ply < self.null_move_ply
            || position.officers(position.turn()).is_empty()
        {
            return None;
        }
        let by_lead =
            ((estimate - beta) / NULL_MOVE_LEAD_DIVISOR).min(NULL_MOVE_MAX_LEAD_REDUCTION);
        let reduced = depth - NULL_MOVE_REDUCTION - depth / NULL_MOVE_DEPTH_DIVISOR - by_lead;
        let passed = self.play_null_move(position);
        // The quiescence search would miss a threat that starts with a check.
        let reduced = if reduced <= 0 && passed.has_quiet_check() { 1 } else { reduced };
        let score = -self.scout(&passed, -beta, reduced, false);
        self.retract_null_move();
        if score < beta {
            return None;
        }
        // A deep cutoff is checked without passing, in case of zugzwang.
        if depth >= NULL_MOVE_VERIFY_DEPTH && self.null_move_ply == 0 {
            self.null_move_ply = self.ply + 1 + reduced.max(0) as usize * 3 / 4;
            let verified = self.scout(position, alpha, reduced, false);
            self.null_move_ply = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if score::is_win(score) { beta } else { score })
    }

    /// A capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &SearchNode) -> Option<i32> {
        let SearchNode { position, entry, .. } = *node;
        let (target, depth) = (node.beta + PROBCUT_MARGIN, node.depth - PROBCUT_REDUCTION);
        if node.depth < PROBCUT_MIN_DEPTH || entry.depth > depth && entry.score < target {
            return None;
        }
        let (context, mut cutoff) = (self.context(0), None);
        let mut picker = Picker::noisy(&self.memory.moves, entry.mv);
        while cutoff.is_none()
            && let Some(mv) = self.next_move(&mut picker, position, &context)
        {
            if !position.exchange_reaches(mv, target - node.evaluation) {
                continue;
            }
            let mut child = position.clone();
            self.play(position, mv, &mut child);
            let mut score = -self.quiesce::<false>(&child, -target, 1 - target);
            if score >= target {
                score = -self.scout(&child, -target, depth, !node.is_cut);
            }
            self.retract();
            if score >= target && !self.aborted {
                let proof = HashEntry { mv, score, depth: depth + 1, bound: Bound::Lower, ..entry };
                self.table.store(position.key(), self.ply, proof);
                cutoff = Some(score);
            }
        }
        picker.finish(&mut self.memory.moves);
        cutoff
    }

    /// Stores the result, and adjusts the histories that depend on it.
    #[inline(always)]
    fn learn(&mut self, node: &SearchNode, best: &Best) {
        let SearchNode { position, depth, evaluation, .. } = *node;
        let bound = match best.score {
            score if score >= node.beta => Bound::Lower,
            score if score <= node.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = HashEntry { mv: best.mv, score: best.score, depth, bound, ..node.entry };
        self.table.store(position.key(), self.ply, entry);

        // The quiet move that led here could not be answered, against expectation.
        let parent = *self.frame(-1);
        if bound == Bound::Upper && node.is_cut && parent.mv.is_some() && !parent.mv.is_noisy() {
            let (context, bonus) = (self.context(-1), history::bonus(depth) / 2);
            self.memory.history.reward_quiet(parent.piece, &context, parent.mv, bonus);
        }

        if !position.in_check() && !best.mv.is_noisy() && bound.settles(best.score, evaluation) {
            let previous = self.context(0).previous;
            self.memory.history.correct(position, previous, best.score - evaluation, depth);
        }
    }
}
