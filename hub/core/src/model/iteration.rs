//! The finished iterations of a search, and how two runs are compared.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{Line, MoveProbability, Score, Uci, client::BestMove};

use super::time::millis;

/// Two programs running one Maia net agree this closely.
const POLICY_TOLERANCE: f64 = 0.005;

/// Their scores agree this closely, on a scale that runs from -1 to 1 with a pawn at a half.
const SCORE_TOLERANCE: f64 = 0.03;

/// The lines of one finished iteration, best first. It is never empty.
#[derive(Debug, Clone, PartialEq)]
pub struct Iteration(Arc<[Line]>);

impl Iteration {
    /// None if there are no lines.
    pub fn new(lines: Vec<Line>) -> Option<Self> {
        (!lines.is_empty()).then(|| Self(lines.into()))
    }

    /// The lines, best first.
    pub fn lines(&self) -> &[Line] {
        &self.0
    }

    /// The best line.
    pub fn head(&self) -> &Line {
        &self.0[0]
    }

    /// The iteration.
    pub fn depth(&self) -> u32 {
        self.head().depth
    }

    /// Nodes searched by its end; 0 if the engine does not say.
    pub fn nodes(&self) -> u64 {
        self.0.iter().filter_map(|line| line.nodes).max().unwrap_or(0)
    }

    /// The start of the best line.
    pub fn best(&self) -> Option<BestMove> {
        BestMove::heading(&self.head().pv)
    }

    /// Only what a replay compares, with the hub's own measure of the time.
    pub(crate) fn comparable(&self, elapsed: Duration) -> Self {
        let time = millis(elapsed);
        let copy = |line: &Line| {
            let copy = Line::builder().depth(line.depth).multipv(line.multipv).score(line.score);
            let nps = line.nodes.map(|nodes| (nodes / time.max(1)).min(u32::MAX.into()) * 1000);
            let copy = copy.maybe_seldepth(line.seldepth).maybe_nodes(line.nodes).maybe_nps(nps);
            copy.time(time).pv(line.pv.clone()).build()
        };
        Self(self.0.iter().map(copy).collect())
    }

    /// The same for a human-style engine, of which only the move, score and policy are compared.
    /// It counts as iteration `depth`, and as no more than `max_nodes`.
    pub(crate) fn comparable_policy(&self, elapsed: Duration, depth: u32, max_nodes: u64) -> Self {
        let head = self.head();
        let line = Line::builder().depth(depth).score(head.score).time(millis(elapsed));
        let line = line.nodes(self.nodes().min(max_nodes)).maybe_policy(head.policy.clone());
        Self([line.pv(head.pv.iter().copied().take(1).collect()).build()].into())
    }

    /// Whether a twin could have found `self` where its peer found `other`.
    fn agrees_with(&self, other: &Self) -> bool {
        match (&self.head().policy, &other.head().policy) {
            (Some(ours), Some(theirs)) => {
                same_policy(ours, theirs)
                    && similar_score(self.head().score, other.head().score)
                    && self.plays_its_favourite()
                    && other.plays_its_favourite()
            }
            (None, None) => {
                let same = |(a, b): (&Line, &Line)| {
                    (a.depth, a.seldepth, a.nodes, a.score)
                        == (b.depth, b.seldepth, b.nodes, b.score)
                        && same_moves(&a.pv, &b.pv)
                };
                self.0.len() == other.0.len() && self.0.iter().zip(&*other.0).all(same)
            }
            _ => false,
        }
    }

    /// Near ties may fall either way, but the move must be one of them.
    fn plays_its_favourite(&self) -> bool {
        let policy = self.head().policy.as_deref().unwrap_or_default();
        let top = policy.iter().map(|m| m.p).fold(0.0, f64::max);
        let played = self.best().map(|best| best.uci);
        policy.iter().any(|m| Some(m.uci) == played && top - m.p <= POLICY_TOLERANCE)
    }
}

fn similar_score(ours: Score, theirs: Score) -> bool {
    let scaled = |cp: i32| f64::from(cp) / (f64::from(cp).abs() + 100.0);
    match (ours, theirs) {
        (Score::Cp(a), Score::Cp(b)) => (scaled(a) - scaled(b)).abs() <= SCORE_TOLERANCE,
        _ => ours == theirs,
    }
}

/// When a search ends on a line of one move, Stockfish 19 prints it again with a move to ponder on.
/// A search that goes deeper does not.
fn same_moves(a: &[Uci], b: &[Uci]) -> bool {
    match (a, b) {
        ([alone], [first, _]) | ([first, _], [alone]) => alone == first,
        _ => a == b,
    }
}

fn same_policy(ours: &[MoveProbability], theirs: &[MoveProbability]) -> bool {
    let close = |a: &MoveProbability, b: &MoveProbability| {
        a.uci == b.uci && (a.p - b.p).abs() <= POLICY_TOLERANCE
    };
    ours.iter().all(|a| theirs.iter().any(|b| close(a, b)))
        && theirs.iter().all(|b| ours.iter().any(|a| close(a, b)))
}

/// What one run has reported.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Trace {
    /// Its iterations, in order.
    pub iterations: Vec<Iteration>,
    /// Whether it ended by itself, so that no further iteration exists.
    pub ended: bool,
}

impl Trace {
    /// The depth of its last iteration, or 0.
    pub fn depth(&self) -> u32 {
        self.iterations.last().map_or(0, Iteration::depth)
    }

    /// The nodes searched by its last iteration, or 0.
    pub fn nodes(&self) -> u64 {
        self.iterations.last().map_or(0, Iteration::nodes)
    }

    /// The first iteration at which the two cannot both be right. One that was cut short says
    /// nothing about what would have followed.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let mismatch =
            self.iterations.iter().zip(&other.iterations).position(|(a, b)| !a.agrees_with(b));
        let ends_before = |a: &Self, b: &Self| {
            (a.ended && a.iterations.len() < b.iterations.len()).then_some(a.iterations.len())
        };
        mismatch.or(ends_before(self, other)).or(ends_before(other, self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{edited, iteration, trace};

    fn maia(played: &str, e4: f64, d4: f64) -> Trace {
        let policy = [("e2e4", e4), ("d2d4", d4)]
            .map(|(uci, p)| MoveProbability { uci: uci.parse().unwrap(), p });
        let iteration = edited(&iteration(1), |line| {
            line.pv = vec![played.parse().unwrap()];
            line.policy = Some(policy.to_vec());
        });
        Trace { iterations: vec![iteration], ended: true }
    }

    #[test]
    fn a_line_of_one_move_agrees_with_itself_and_a_move_to_ponder_on() {
        let with = |pv: &str| {
            edited(&iteration(1), |line| {
                line.pv = pv.split(' ').map(|uci| uci.parse().unwrap()).collect()
            })
        };
        for (a, b, agrees) in [
            ("e2e4", "e2e4 e7e5", true),
            ("e2e4", "d2d4 e7e5", false),
            ("e2e4", "e2e4 e7e5 g1f3", false),
            ("e2e4 c7c5", "e2e4 e7e5", false),
        ] {
            assert_eq!([with(a).agrees_with(&with(b)), with(b).agrees_with(&with(a))], [agrees; 2]);
        }
    }

    #[test]
    fn timing_does_not_count_but_everything_else_does() {
        let differs = |edit: fn(&mut Line)| {
            let mut other = trace(5, false);
            other.iterations[3] = edited(&other.iterations[3], edit);
            trace(5, false).first_difference(&other)
        };
        assert_eq!(differs(|line| (line.time, line.nps) = (Some(9), Some(9))), None);
        assert_eq!(differs(|line| line.nodes = Some(1)), Some(3));
        assert_eq!(differs(|line| line.depth += 1), Some(3));
        assert_eq!(differs(|line| line.seldepth = Some(60)), Some(3));
        assert_eq!(differs(|line| line.score = -line.score), Some(3));
        assert_eq!(differs(|line| line.pv.reverse()), Some(3));
        assert_eq!(differs(|line| line.pv.push(line.pv[0])), Some(3));
    }

    #[test]
    fn only_a_run_that_ended_rules_out_more_iterations() {
        assert_eq!(trace(3, false).first_difference(&trace(5, true)), None);
        assert_eq!(trace(3, true).first_difference(&trace(5, false)), Some(3));
        assert_eq!(trace(5, false).first_difference(&trace(3, true)), Some(3));
    }

    #[test]
    fn maias_score_is_compared_and_its_cost_is_what_was_asked() {
        let truth = maia("e2e4", 0.6, 0.4);
        let scored = |cp| {
            let iteration = edited(&truth.iterations[0], |line| line.score = Score::Cp(cp));
            truth.first_difference(&Trace { iterations: vec![iteration], ended: true })
        };
        assert_eq!([21, 40].map(scored), [None, Some(0)]);

        let inflated = edited(&iteration(60), |line| line.nodes = Some(1 << 30));
        let kept = inflated.comparable_policy(Duration::ZERO, 1, 1);
        assert_eq!((kept.depth(), kept.nodes(), kept.head().pv.len()), (1, 1, 1));
    }

    #[test]
    fn maia_is_compared_by_its_probabilities() {
        let truth = maia("e2e4", 0.501, 0.499);
        assert_eq!(truth.first_difference(&maia("d2d4", 0.498, 0.502)), None);
        assert_eq!(truth.first_difference(&maia("e2e4", 0.51, 0.49)), Some(0));
        assert_eq!(maia("e2e4", 0.7, 0.3).first_difference(&maia("d2d4", 0.7, 0.3)), Some(0));
    }
}
