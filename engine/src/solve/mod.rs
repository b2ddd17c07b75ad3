//! Solvers for chess problems: direct play, help play and self play, to mate or to stalemate.
//!
//! They prove, where the engine's search only estimates: every defence is tried and nothing is
//! pruned on a guess. As in composition, the fifty-move rule and repetitions play no part.

mod command;
mod finish;
mod forced;
mod help;
mod memory;
mod puzzle;
mod report;
mod stipulation;
mod tree;
mod work;

pub use command::Solve;
pub use puzzle::{MateProof, judge, prove_mate};
pub use report::{SolverReport, SolverWarning, TreeBranch};
use serde::Serialize;
pub use stipulation::{Goal, Play, Stipulation, StipulationError};

use self::{forced::Prover, help::Helper, tree::Tree};
use crate::board::{Move, Position, PositionError};

/// Why a problem could not be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ProblemError {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Stipulation(#[from] StipulationError),
}

/// A position, and what is asked of it. The side to move begins.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct ChessProblem {
    pub position: Position,
    pub stipulation: Stipulation,
}

/// How much a solver may do.
#[derive(Clone, Copy, Debug)]
pub struct SolverLimits {
    /// Moves that it may try in its search, and as many again to lay out the tree.
    pub nodes: u64,
    /// The most moves in the tree, and the most solutions in help play.
    pub branches: usize,
}

/// Whether a problem has a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SolverVerdict {
    /// It has at least one.
    Proven,
    /// It has none.
    Refuted,
    /// The limit came first.
    Undecided,
}

/// A way to fulfil a stipulation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundSolution {
    /// The key alone, or in help play the whole line.
    pub moves: Vec<Move>,
    /// The shortest stipulation that it fulfils.
    pub fulfils: Stipulation,
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct SolverFindings {
    /// The shortest first.
    pub solutions: Vec<FoundSolution>,
    /// Whether there is certainly no other.
    pub complete: bool,
    /// Moves tried.
    pub nodes: u64,
}

impl SolverFindings {
    /// Whether there is a solution.
    pub fn verdict(&self) -> SolverVerdict {
        match (self.solutions.is_empty(), self.complete) {
            (false, _) => SolverVerdict::Proven,
            (true, true) => SolverVerdict::Refuted,
            (true, false) => SolverVerdict::Undecided,
        }
    }
}

impl ChessProblem {
    /// Reads a FEN and a stipulation. If the FEN is a bare board, the customary side begins.
    pub fn parse(fen: &str, stipulation: &str) -> Result<Self, ProblemError> {
        let stipulation: Stipulation = stipulation.parse()?;
        let position = if fen.split_whitespace().count() == 1 {
            format!("{fen} {}", stipulation.customary_turn().pick('w', 'b')).parse()?
        } else {
            fen.parse()?
        };
        Ok(Self { position, stipulation })
    }

    /// Looks for every solution, and lays out the play that follows.
    pub fn solve(&self, limits: SolverLimits) -> SolverReport {
        let Self { position, stipulation } = self;
        let (findings, tree) = if stipulation.play == Play::Help {
            let findings = Helper::new(*stipulation, limits).solutions(position);
            let tree = Tree::of_lines(&findings.solutions, limits.branches);
            (findings, tree)
        } else {
            let mut prover = Prover::new(*stipulation, limits.nodes);
            let findings = prover.keys(position);
            prover.work.allow(limits.nodes);
            let tree = Tree::of_keys(&mut prover, position, &findings.solutions, limits.branches);
            (findings, tree)
        };
        SolverReport::new(self, &findings, &tree)
    }

    /// The shortest line that the defence can be held to, at its longest. None in help play, if
    /// there is no solution, or if `nodes` do not suffice.
    pub fn main_line(&self, nodes: u64) -> Option<Vec<Move>> {
        let is_forced = self.stipulation.play != Play::Help;
        let mut prover = is_forced.then(|| Prover::new(self.stipulation, nodes))?;
        let (key, moves) = prover.fastest(&self.position, self.stipulation.moves()).ok()??;
        let rest = prover.longest_defence(&self.position.after(key), moves - 1).ok()?;
        Some([vec![key], rest].concat())
    }
}
