//! Iterative deepening, with aspiration windows.

use std::sync::atomic::Ordering::Relaxed;

use super::limits::{Confidence, MAX_DEPTH};
use super::params::*;
use super::score::{self, INFINITE};
use super::thread::Thread;
use super::{DepthResult, PvLine, SearchProgress};
use crate::simd::Simd;

impl<S: Simd> Thread<'_, S> {
    /// Searches ever deeper until a limit is reached, and gives the line to play.
    pub fn deepen(&mut self, report: &mut dyn FnMut(SearchProgress)) -> Option<PvLine> {
        let limits = self.shared.limits;
        let count = limits.multipv.clamp(1, self.root.len());
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let (mut best, mut confidence) = (None::<PvLine>, Confidence::default());
        for depth in 1..=last_depth {
            self.iterate(depth, count);
            if self.aborted {
                return self.late_discovery(best, report);
            }
            let mut lines = self.root.lines(count);
            if let Some(previous) = &best {
                let is_same = previous.moves[0] == lines[0].moves[0];
                confidence = Confidence {
                    stability: if is_same { confidence.stability + 1 } else { 0 },
                    effort_percent: (self.root.best_nodes() * 100 / self.nodes.max(1)) as u32,
                    score_drop: previous.score - lines[0].score,
                };
            }
            let is_last = depth == last_depth || self.is_satisfied(&lines[0], confidence);
            report(SearchProgress::Finished { iteration: self.summary(&lines), is_last });
            best = Some(lines.swap_remove(0));
            if is_last {
                break;
            }
        }
        best
    }

    fn iterate(&mut self, depth: i32, lines: usize) {
        (self.iteration, self.selective_depth) = (depth, 0);
        self.root.start_iteration();
        for index in 0..lines {
            let expected = self.root.start_line(index);
            self.aspire(expected.filter(|_| depth >= ASPIRATION_MIN_DEPTH));
            if self.aborted {
                return;
            }
            self.root.sort_lines();
        }
    }

    /// Searches the current line in a narrow window, which widens until it holds the score.
    fn aspire(&mut self, expected: Option<i32>) {
        let position = self.shared.game.position();
        let centre = expected.unwrap_or(0);
        let narrow = ASPIRATION_WINDOW + centre.abs() / ASPIRATION_SCORE_DIVISOR;
        let mut width = if expected.is_some() { narrow } else { INFINITE };
        let (mut alpha, mut beta, mut reduction) = (centre - width, centre + width, 0);
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let depth = (self.iteration - reduction).max(1);
            let score = self.search::<true>(position, alpha, beta, depth, false);
            self.root.sort_rest();
            if self.aborted || alpha < score && score < beta {
                return;
            }
            if score <= alpha {
                (alpha, beta, reduction) = (score - width, (alpha + beta + 1) / 2, 0);
            } else {
                beta = score + width;
                reduction = (reduction + 1).min(ASPIRATION_MAX_REDUCTION);
                reduction *= i32::from(!score::is_decisive(score));
            }
            width = (width + width / 2).min(INFINITE);
        }
    }

    /// In a game, a move that overtook the best one in an aborted iteration is the one to play.
    /// Under any other limit only finished iterations count.
    fn late_discovery(
        &mut self,
        best: Option<PvLine>,
        report: &mut dyn FnMut(SearchProgress),
    ) -> Option<PvLine> {
        let (best, mut leader) = (best?, self.root.lines(1));
        let is_game = self.shared.limits.clock.is_some() && self.shared.limits.multipv <= 1;
        if !is_game || leader[0].moves[0] == best.moves[0] || score::is_decisive(leader[0].score) {
            return Some(best);
        }
        report(SearchProgress::Overtaken(self.summary(&leader)));
        leader.pop()
    }

    fn is_satisfied(&mut self, best: &PvLine, confidence: Confidence) -> bool {
        let (limits, nodes, is_forced) =
            (self.shared.limits, self.total_nodes(), self.root.len() == 1);
        let Some(timer) = &mut self.timer else { return false };
        let mate = score::mate_in(best.score);
        [limits.nodes, limits.soft_nodes].into_iter().flatten().any(|limit| nodes >= limit)
            || limits.mate.zip(mate).is_some_and(|(limit, moves)| moves.abs() <= limit)
            || timer.has_thought_enough(confidence, is_forced)
    }

    fn summary<'l>(&mut self, lines: &'l [PvLine]) -> DepthResult<'l>
    where
        Self: 'l,
    {
        DepthResult {
            depth: self.iteration,
            selective_depth: self.selective_depth,
            nodes: self.total_nodes(),
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
            lines,
            table: self.table,
        }
    }
}
