//! Checks each frame of a job as it arrives, before anyone else sees it.

use outpost_protocol::{Game, Line, Uci, client::BestMove, link::Job, shakmaty::Position};

use crate::model::{Iteration, MAX_DEPTH, Violation};

/// Engines look at their node limit only now and then.
const NODE_LIMIT_SLACK: u64 = 16_384;

/// Follows one job's frames.
#[derive(Debug)]
pub struct Inspector {
    job: Box<Job>,
    /// The depth and nodes of the last report.
    reached: Option<(u32, u64)>,
}

impl Inspector {
    /// Starts following `job`.
    pub fn new(job: Box<Job>) -> Self {
        Self { job, reached: None }
    }

    /// Turns a report into an iteration whose moves are legal and in the game's spelling.
    pub fn report(&mut self, mut lines: Vec<Line>) -> Result<Iteration, Violation> {
        if lines.len() > self.job.multipv as usize {
            return Err(Violation::NotAnIteration);
        }
        for line in &mut lines {
            check_line(&self.job.game, line)?;
        }
        let iteration = Iteration::new(lines).ok_or(Violation::NotAnIteration)?;
        let ranked =
            |(line, rank): (&Line, u32)| line.multipv == rank && line.depth == iteration.depth();
        if !iteration.lines().iter().zip(1..).all(ranked) {
            return Err(Violation::NotAnIteration);
        }
        if self.job.tuning.is_none() {
            self.check_exact(&iteration)?;
        }
        self.reached = Some((iteration.depth(), iteration.nodes()));
        Ok(iteration)
    }

    /// Checks the end of the job, and gives the engine's own choice in the game's spelling.
    pub fn done(self, best: Option<BestMove>) -> Result<Option<BestMove>, Violation> {
        let Some(best) = best else {
            return if self.reached.is_some() { Ok(None) } else { Err(Violation::NoMove) };
        };
        let line: Vec<Uci> = [best.uci].into_iter().chain(best.ponder).collect();
        BestMove::heading(&self.job.game.legal_prefix(&line))
            .map(Some)
            .ok_or(Violation::IllegalMove)
    }

    fn check_exact(&self, iteration: &Iteration) -> Result<(), Violation> {
        let Job { game, searchmoves, multipv, depth, nodes, .. } = &*self.job;
        let choices = match searchmoves.len() {
            0 => game.position().legal_moves().len(),
            given => given,
        };
        if iteration.lines().len() != choices.min(*multipv as usize) {
            return Err(Violation::NotAnIteration);
        }
        let heads: Vec<Uci> =
            iteration.lines().iter().flat_map(|line| line.pv.first().copied()).collect();
        let repeated = (1..heads.len()).any(|i| heads[..i].contains(&heads[i]));
        if repeated || !(searchmoves.is_empty() || heads.iter().all(|m| searchmoves.contains(m))) {
            return Err(Violation::WrongFirstMove);
        }
        if iteration.depth() > depth.unwrap_or(MAX_DEPTH) {
            return Err(Violation::PastLimit);
        }
        // The first iteration always finishes, whatever it costs.
        let Some((last_depth, last_nodes)) = self.reached else { return Ok(()) };
        if iteration.depth() <= last_depth || iteration.nodes() < last_nodes {
            return Err(Violation::NoProgress);
        }
        if nodes.is_some_and(|limit| iteration.nodes() > limit + limit / 10 + NODE_LIMIT_SLACK) {
            return Err(Violation::PastLimit);
        }
        Ok(())
    }
}

fn check_line(game: &Game, line: &mut Line) -> Result<(), Violation> {
    if let Some(field) = line.field_out_of_bounds() {
        return Err(Violation::OutOfBounds(field));
    }
    let legal = game.legal_prefix(&line.pv);
    if legal.len() < line.pv.len() {
        return Err(Violation::IllegalMove);
    }
    line.pv = legal;
    if let Some(policy) = &mut line.policy {
        if policy.len() > game.position().legal_moves().len() {
            return Err(Violation::OutOfBounds("policy"));
        }
        for entry in policy.iter_mut() {
            entry.uci = game.legal(entry.uci).ok_or(Violation::IllegalMove)?;
        }
        policy.sort_by(|a, b| b.p.total_cmp(&a.p));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use outpost_protocol::{Score, link::JobId};

    use super::*;
    use crate::testing::build;

    fn inspector() -> Inspector {
        let job = Job::builder().id(JobId(1)).engine(build().engine).game(Game::default());
        Inspector::new(Box::new(job.multipv(2).depth(9).nodes(1000).build()))
    }

    fn lines(depth: u32, nodes: u64, moves: &[&str]) -> Vec<Line> {
        let line = |(m, rank): (&&str, u32)| {
            let line = Line::builder().depth(depth).multipv(rank).score(Score::Cp(0));
            line.pv(vec![m.parse().unwrap()]).nodes(nodes).build()
        };
        moves.iter().zip(1..).map(line).collect()
    }

    #[test]
    fn each_broken_rule_is_named() {
        let good = ["e2e4", "d2d4"];
        let mut huge = lines(3, 500, &good);
        huge[1].score = Score::Cp(100_001);
        let cases = [
            (lines(3, 500, &["e2e4", "a1a1"]), Violation::IllegalMove),
            (lines(3, 500, &["e2e4", "e2e4"]), Violation::WrongFirstMove),
            (lines(3, 500, &["e2e4"]), Violation::NotAnIteration),
            (lines(3, 500, &[]), Violation::NotAnIteration),
            (lines(2, 500, &good), Violation::NoProgress),
            (lines(3, 99, &good), Violation::NoProgress),
            (lines(10, 500, &good), Violation::PastLimit),
            (lines(3, 50_000, &good), Violation::PastLimit),
            (huge, Violation::OutOfBounds("score")),
        ];
        for (report, violation) in cases {
            let mut inspector = inspector();
            inspector.report(lines(2, 100, &good)).unwrap();
            assert_eq!(inspector.report(report), Err(violation));
            assert!(inspector.report(lines(5, 500, &good)).is_ok(), "depths may skip");
        }
    }

    #[test]
    fn an_end_needs_a_legal_move() {
        let best =
            |m: &str| Some(BestMove { uci: m.parse().unwrap(), ponder: "a1a2".parse().ok() });
        assert_eq!(inspector().done(None), Err(Violation::NoMove));
        assert_eq!(inspector().done(best("a1a1")), Err(Violation::IllegalMove));
        assert_eq!(inspector().done(best("e2e4")).unwrap().unwrap().ponder, None);
    }
}
