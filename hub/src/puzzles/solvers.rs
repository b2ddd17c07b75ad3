//! Runs the solvers for clients: off the async threads, a few at a time, under a limit.

use std::{sync::Arc, time::Duration};

use outpost_engine::{
    board::{Move, Position},
    solve::{self, ChessProblem, SolverLimits, Stipulation},
};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use super::wire::{MoveJudgement, ProblemSolution};
use crate::config::PuzzleSettings;

/// About 150 KB of JSON.
const MAX_BRANCHES: usize = 3000;
/// A player's move is judged with this fraction of a problem's work.
const JUDGEMENT_DIVISOR: u64 = 4;
const MAX_WAIT: Duration = Duration::from_secs(5);

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    #[error("the hub's solvers are busy: try again in a few seconds")]
    Busy,
    #[error("the solver failed")]
    Failed,
}

/// Two queues, so that nobody's long problem delays the answer to a player's move.
#[derive(Debug)]
pub struct Solvers {
    problems: Arc<Semaphore>,
    judgements: Arc<Semaphore>,
    nodes: u64,
}

impl Solvers {
    pub fn new(settings: PuzzleSettings) -> Self {
        let permits = || Arc::new(Semaphore::new(settings.puzzle_solvers.into()));
        Self { problems: permits(), judgements: permits(), nodes: settings.puzzle_solver_nodes }
    }

    pub async fn solve(&self, problem: ChessProblem) -> Result<ProblemSolution, SolverError> {
        let limits = SolverLimits { nodes: self.nodes, branches: MAX_BRANCHES };
        in_turn(&self.problems, MAX_WAIT, move || problem.solve(limits).into()).await
    }

    pub async fn judge(
        &self,
        position: Position,
        mv: Move,
        mate: Stipulation,
    ) -> Result<MoveJudgement, SolverError> {
        let nodes = self.nodes / JUDGEMENT_DIVISOR;
        let judge = move || solve::judge(&position, mv, mate, nodes);
        let (verdict, line) = in_turn(&self.judgements, MAX_WAIT, judge).await?;
        let line = line.iter().map(|mv| mv.uci(false).to_string()).collect();
        Ok(MoveJudgement { verdict: verdict.into(), line })
    }
}

async fn in_turn<T: Send + 'static>(
    permits: &Arc<Semaphore>,
    max_wait: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, SolverError> {
    let permit =
        timeout(max_wait, permits.clone().acquire_owned()).await.or(Err(SolverError::Busy))?;
    // The thread holds the permit, since it runs on if the client leaves.
    let permitted = move || {
        let _permit = permit;
        work()
    };
    spawn_blocking(permitted).await.or(Err(SolverError::Failed))
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_client_that_leaves_frees_no_permit_until_the_work_ends() {
        let permits = Arc::new(Semaphore::new(1));
        let ((start, started), (finish, finished)) = (oneshot::channel(), oneshot::channel());
        let work = move || (start.send(()), finished.blocking_recv());
        tokio::select! {
            _ = in_turn(&permits, MAX_WAIT, work) => panic!("the work has not been let finish"),
            _ = started => {}
        }
        assert!(matches!(in_turn(&permits, Duration::ZERO, || ()).await, Err(SolverError::Busy)));
        finish.send(()).unwrap();
        assert!(in_turn(&permits, Duration::MAX, || ()).await.is_ok());
    }
}
