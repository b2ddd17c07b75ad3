//! Help play, in which every move is a choice and every line that reaches the goal a solution.

use super::memory::ProofTable;
use super::work::{NodeBudget, OutOfNodes, Result};
use super::{FoundSolution, SolverFindings, SolverLimits, Stipulation};
use crate::board::{Move, Position};

pub(super) struct Helper {
    stipulation: Stipulation,
    most_solutions: usize,
    work: NodeBudget,
    /// Only failures are kept: a success must be walked again to list its lines.
    memory: ProofTable,
    line: Vec<Move>,
    solutions: Vec<FoundSolution>,
}

impl Helper {
    pub fn new(stipulation: Stipulation, limits: SolverLimits) -> Self {
        Self {
            stipulation,
            most_solutions: limits.branches.max(1),
            work: NodeBudget::new(limits.nodes),
            memory: ProofTable::new(),
            line: Vec::new(),
            solutions: Vec::new(),
        }
    }

    /// Searches each length in turn, so that the limit cannot hide a short solution.
    pub fn solutions(mut self, position: &Position) -> SolverFindings {
        let stipulation = self.stipulation;
        let mut lengths = (1..=stipulation.moves()).map(|moves| stipulation.shortened_to(moves));
        let outcome = lengths.try_for_each(|length| self.extend(position, length.plies()));
        SolverFindings {
            solutions: self.solutions,
            complete: outcome.is_ok(),
            nodes: self.work.done,
        }
    }

    /// Lists the lines that reach the goal in exactly `plies` more.
    fn extend(&mut self, position: &Position, plies: u8) -> Result<()> {
        let goal = self.stipulation.goal;
        if plies == 0 {
            return if goal.is_reached(position) { self.record() } else { Ok(()) };
        }
        let last_mover = if plies % 2 == 1 { position.turn() } else { !position.turn() };
        if !goal.is_in_reach_of(last_mover, position) {
            return Ok(());
        }
        // Failing in exactly three moves says nothing about two, so each length has its own key.
        let mut entry = self.memory.recall(position.key() ^ u64::from(plies));
        if entry.suffices(plies) == Some(false) {
            return Ok(());
        }
        let known = self.solutions.len();
        if plies > 1 || goal.is_one_move_away(position, &mut self.work)? {
            for mv in position.legal_moves() {
                let next = self.work.play(position, mv)?;
                self.line.push(mv);
                self.extend(&next, plies - 1)?;
                self.line.pop();
            }
        }
        if self.solutions.len() == known {
            entry.learn(plies, false);
            self.memory.keep(entry);
        }
        Ok(())
    }

    fn record(&mut self) -> Result<()> {
        if self.solutions.len() == self.most_solutions {
            return Err(OutOfNodes);
        }
        let fulfils = self.stipulation.shortened_to(self.line.len().div_ceil(2) as u8);
        self.solutions.push(FoundSolution { moves: self.line.clone(), fulfils });
        Ok(())
    }
}
