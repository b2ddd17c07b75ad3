//! Runs the solvers for visitors: off the async threads, a few at a time, under a limit.

use std::{sync::Arc, time::Duration};

use clap::{Args, value_parser};
use outpost_engine::{
    board::{Move, Position},
    solve::{self, Limits, Problem, Stipulation},
};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use super::wire::{Judgement, Solution};

/// About 150 KB of JSON.
const MAX_BRANCHES: usize = 3000;
/// A player's move is judged with this fraction of a problem's work.
const JUDGEMENT_DIVISOR: u64 = 4;
const MAX_WAIT: Duration = Duration::from_secs(5);

/// The limits on solving.
#[derive(Debug, Clone, Copy, Args)]
#[group(skip)]
#[command(next_help_heading = "Puzzles", about = None, long_about = None)]
pub struct Settings {
    /// Problems solved at once for the board; as many moves are judged beside them
    #[arg(long, env = "PUZZLE_SOLVERS", value_name = "N", default_value_t = 1,
        value_parser = value_parser!(u16).range(1..=256))]
    puzzle_solvers: u16,

    /// Moves that the solver may try for one problem
    #[arg(long, env = "PUZZLE_SOLVER_NODES", value_name = "N", default_value_t = 10_000_000,
        value_parser = value_parser!(u64).range(1..))]
    puzzle_solver_nodes: u64,
}

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Unsolved {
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
    pub fn new(settings: Settings) -> Self {
        let seats = || Arc::new(Semaphore::new(settings.puzzle_solvers.into()));
        Self { problems: seats(), judgements: seats(), nodes: settings.puzzle_solver_nodes }
    }

    pub async fn solve(&self, problem: Problem) -> Result<Solution, Unsolved> {
        let limits = Limits { nodes: self.nodes, branches: MAX_BRANCHES };
        in_turn(&self.problems, MAX_WAIT, move || problem.solve(limits).into()).await
    }

    pub async fn judge(
        &self,
        position: Position,
        mv: Move,
        mate: Stipulation,
    ) -> Result<Judgement, Unsolved> {
        let nodes = self.nodes / JUDGEMENT_DIVISOR;
        let judge = move || solve::judge(&position, mv, mate, nodes);
        let (verdict, line) = in_turn(&self.judgements, MAX_WAIT, judge).await?;
        let line = line.iter().map(|mv| mv.uci(false).to_string()).collect();
        Ok(Judgement { verdict: verdict.into(), line })
    }
}

async fn in_turn<T: Send + 'static>(
    seats: &Arc<Semaphore>,
    patience: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Unsolved> {
    let seat = timeout(patience, seats.clone().acquire_owned()).await.or(Err(Unsolved::Busy))?;
    // The thread holds the seat, since it runs on if the visitor leaves.
    let seated = move || {
        let _seat = seat;
        work()
    };
    spawn_blocking(seated).await.or(Err(Unsolved::Failed))
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_visitor_who_leaves_frees_no_seat_until_the_work_ends() {
        let seats = Arc::new(Semaphore::new(1));
        let ((start, started), (finish, finished)) = (oneshot::channel(), oneshot::channel());
        let work = move || (start.send(()), finished.blocking_recv());
        tokio::select! {
            _ = in_turn(&seats, MAX_WAIT, work) => panic!("the work has not been let finish"),
            _ = started => {}
        }
        assert!(matches!(in_turn(&seats, Duration::ZERO, || ()).await, Err(Unsolved::Busy)));
        finish.send(()).unwrap();
        assert!(in_turn(&seats, Duration::MAX, || ()).await.is_ok());
    }
}
