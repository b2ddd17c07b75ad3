//! Runs the solvers for clients: off the async threads, a few at a time, under a limit.

use std::{io, time::Duration};

use outpost_engine::{
    board::{Move, Position},
    solve::{self, ChessProblem, SolverLimits, SolverVerdict, Stipulation},
};

use super::wire::{MoveJudgement, ProblemSolution};
use crate::{
    config::PuzzleSettings,
    net::{ClientAddress, WorkError, WorkerLimits, Workers},
};

/// About 150 KB of JSON.
const MAX_BRANCHES: usize = 3000;
/// A player's move is judged with this fraction of a problem's work.
const JUDGEMENT_DIVISOR: u64 = 4;
/// About a millisecond, which is enough for most moves.
const QUICK_NODES: u64 = 10_000;
const MAX_WAITING: usize = 256;
const MAX_WAIT: Duration = Duration::from_secs(5);

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    #[error("the hub's solvers are busy: try again in a few seconds")]
    Busy,
    #[error("the solver failed")]
    Failed,
}

impl From<WorkError> for SolverError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Busy => Self::Busy,
            WorkError::Panicked => Self::Failed,
        }
    }
}

/// A move is tried briefly on a thread of its own first, so that no long work delays most answers.
#[derive(Debug)]
pub struct Solvers {
    quick: Workers,
    long: Workers,
    nodes: u64,
}

impl Solvers {
    /// With `rest`, heavy users get only part of the threads' time.
    pub fn start(settings: PuzzleSettings, rest: bool) -> io::Result<Self> {
        let limits =
            |threads| WorkerLimits { threads, max_waiting: MAX_WAITING, max_wait: MAX_WAIT, rest };
        Ok(Self {
            quick: Workers::start("quick solver", limits(1))?,
            long: Workers::start("solver", limits(settings.puzzle_solvers))?,
            nodes: settings.puzzle_solver_nodes,
        })
    }

    pub async fn solve(
        &self,
        asker: ClientAddress,
        problem: ChessProblem,
    ) -> Result<ProblemSolution, SolverError> {
        let limits = SolverLimits { nodes: self.nodes, branches: MAX_BRANCHES };
        Ok(self.long.run(asker, move || problem.solve(limits).into()).await?)
    }

    pub async fn judge(
        &self,
        asker: ClientAddress,
        position: Position,
        mv: Move,
        mate: Stipulation,
    ) -> Result<MoveJudgement, SolverError> {
        let nodes = self.nodes / JUDGEMENT_DIVISOR;
        let judge = |nodes| {
            let position = position.clone();
            move || solve::judge(&position, mv, mate, nodes)
        };
        let (mut verdict, mut line) = self.quick.run(asker, judge(nodes.min(QUICK_NODES))).await?;
        if verdict == SolverVerdict::Undecided && nodes > QUICK_NODES {
            (verdict, line) = self.long.run(asker, judge(nodes)).await?;
        }
        let line = line.iter().map(|mv| mv.uci(false).to_string()).collect();
        Ok(MoveJudgement { verdict: verdict.into(), line })
    }
}
