//! A solver's findings in words and notation, for people and as JSON.

use std::fmt;

use serde::Serialize;
use shakmaty::{san::SanPlus, uci::UciMove};

use super::tree::Tree;
use super::{ChessProblem, FoundSolution, Play, SolverFindings, SolverVerdict};
use crate::board::{Color, Move, Position};

/// The answer to a [`ChessProblem`].
#[derive(Clone, Debug, Serialize)]
pub struct SolverReport {
    /// Whether it has a solution.
    pub verdict: SolverVerdict,
    /// In its plain spelling.
    pub stipulation: String,
    /// The position as it was solved.
    pub fen: String,
    /// The keys, or in help play the lines, in UCI notation and the shortest first.
    pub solutions: Vec<String>,
    /// Whether there is certainly no other solution.
    pub complete: bool,
    /// What a composer would want to know.
    pub warnings: Vec<SolverWarning>,
    /// The solutions, with all the play that follows.
    pub tree: Vec<TreeBranch>,
    /// Moves tried in the search.
    pub nodes: u64,
}

/// A flaw in a problem, or in what is known of it.
#[derive(Clone, Debug, Serialize)]
pub struct SolverWarning {
    /// `secondKey`, `shorter`, `unfinished`, `treeCut` or `whiteBegins`.
    pub kind: &'static str,
    /// One sentence.
    pub message: String,
}

/// A move, and the moves that answer it.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct TreeBranch {
    pub uci: String,
    pub san: String,
    pub next: Vec<TreeBranch>,
}

impl SolverReport {
    pub(super) fn new(problem: &ChessProblem, findings: &SolverFindings, tree: &Tree) -> Self {
        let spell = |solution: &FoundSolution| {
            let moves = solution.moves.iter().map(|mv| mv.uci(false).to_string());
            moves.collect::<Vec<_>>().join(" ")
        };
        Self {
            verdict: findings.verdict(),
            stipulation: problem.stipulation.to_string(),
            fen: problem.position.to_string(),
            solutions: findings.solutions.iter().map(spell).collect(),
            complete: findings.complete,
            warnings: warnings(problem, findings, tree),
            tree: branches(tree, None, &problem.position),
            nodes: findings.nodes,
        }
    }
}

fn warnings(problem: &ChessProblem, findings: &SolverFindings, tree: &Tree) -> Vec<SolverWarning> {
    let (stipulation, solutions) = (problem.stipulation, &findings.solutions);
    let mut warnings = Vec::new();
    let mut warn =
        |kind, message: &str| warnings.push(SolverWarning { kind, message: message.into() });
    if solutions.len() > 1 {
        let what = if stipulation.play == Play::Help { "solutions" } else { "keys" };
        let bound = if findings.complete { "" } else { "at least " };
        warn("secondKey", &format!("There are {bound}{} {what}.", solutions.len()));
    }
    if let Some(short) = solutions.first().filter(|first| first.fulfils != stipulation) {
        let key = san(&problem.position, short.moves[0]);
        warn("shorter", &format!("There is a shorter solution: {key} begins a {}.", short.fulfils));
    }
    if !findings.complete && !solutions.is_empty() {
        warn("unfinished", "The limit was reached, so there may be more solutions.");
    }
    if tree.is_cut {
        warn("treeCut", "The tree is cut short by the limit; the verdict stands.");
    }
    if problem.position.turn() == Color::White && stipulation.customary_turn() == Color::Black {
        warn("whiteBegins", "The FEN has White begin, though in help play Black usually does.");
    }
    warnings
}

fn branches(tree: &Tree, node: Option<usize>, position: &Position) -> Vec<TreeBranch> {
    let branch = |&(mv, next): &(Move, usize)| TreeBranch {
        uci: mv.uci(false).to_string(),
        san: san(position, mv),
        next: branches(tree, Some(next), &position.after(mv)),
    };
    tree.branches(node).iter().map(branch).collect()
}

/// Falls back on UCI notation in a position too strange for shakmaty.
fn san(position: &Position, mv: Move) -> String {
    let uci = mv.uci(true).to_string();
    let san = position.to_shakmaty().and_then(|position| {
        let mv = uci.parse::<UciMove>().ok()?.to_move(&position).ok()?;
        Some(SanPlus::from_move(position, mv).to_string())
    });
    san.unwrap_or(uci)
}

impl fmt::Display for SolverReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { stipulation, nodes, .. } = self;
        let verdict = match (self.verdict, self.solutions.len(), self.complete) {
            (SolverVerdict::Proven, 1, true) => "proven, with one solution",
            (SolverVerdict::Proven, ..) => "proven",
            (SolverVerdict::Refuted, ..) => "refuted: there is no solution",
            (SolverVerdict::Undecided, ..) => "undecided within the limit",
        };
        write!(f, "{stipulation} is {verdict} ({nodes} nodes)")?;
        for warning in &self.warnings {
            write!(f, "\nWarning: {}", warning.message)?;
        }
        // In help play Black's move is customarily written first.
        let waits = self.fen.contains(" b ") != stipulation.starts_with('h');
        self.tree.iter().try_for_each(|branch| branch.write(f, usize::from(waits), Some(0)))
    }
}

impl TreeBranch {
    /// Starts a line if it has an `indent`. A move with one answer shares its line with it.
    fn write(&self, f: &mut fmt::Formatter, ply: usize, indent: Option<usize>) -> fmt::Result {
        let (number, is_reply) = (ply / 2 + 1, ply % 2 == 1);
        match (indent, is_reply) {
            (Some(indent), false) => write!(f, "\n{:indent$}{number}. ", "")?,
            (Some(indent), true) => write!(f, "\n{:indent$}{number}... ", "")?,
            (None, false) => write!(f, " {number}. ")?,
            (None, true) => write!(f, " ")?,
        }
        f.write_str(&self.san)?;
        let indent = (self.next.len() > 1).then_some(2 * (ply + 1));
        self.next.iter().try_for_each(|next| next.write(f, ply + 1, indent))
    }
}
