//! The play that follows from a problem's solutions.

use std::collections::VecDeque;

use super::FoundSolution;
use super::forced::Prover;
use super::work::{OutOfNodes, Result};
use crate::board::{Move, Position};

const ROOT: usize = 0;

/// Moves, each leading to a node. The first node is the problem's position.
pub(super) struct Tree {
    nodes: Vec<Vec<(Move, usize)>>,
    most_moves: usize,
    /// Whether a limit left something out.
    pub is_cut: bool,
}

impl Tree {
    fn grow(most_moves: usize, fill: impl FnOnce(&mut Self) -> Result<()>) -> Self {
        let mut tree = Self { nodes: vec![Vec::new()], most_moves, is_cut: false };
        tree.is_cut = fill(&mut tree).is_err();
        tree
    }

    /// Lines of help play, joined where they begin alike.
    pub fn of_lines(solutions: &[FoundSolution], most_moves: usize) -> Self {
        Self::grow(most_moves, |tree| {
            for solution in solutions {
                solution.moves.iter().try_fold(ROOT, |node, &mv| tree.follow(node, mv))?;
            }
            Ok(())
        })
    }

    /// The keys, every defence, and every fastest answer to it. It grows level by level, so that a
    /// limit takes the ends of all lines and not the whole of some.
    pub fn of_keys(
        prover: &mut Prover,
        position: &Position,
        keys: &[FoundSolution],
        most_moves: usize,
    ) -> Self {
        Self::grow(most_moves, |tree| {
            let mut to_defend = VecDeque::new();
            for FoundSolution { moves, fulfils } in keys {
                let node = tree.follow(ROOT, moves[0])?;
                to_defend.push_back((node, position.after(moves[0]), fulfils.moves() - 1));
            }
            while let Some((node, position, moves)) = to_defend.pop_front() {
                for defence in position.legal_moves() {
                    let (node, position) = (tree.follow(node, defence)?, position.after(defence));
                    let Some(needed @ 1..) = prover.distance(&position, moves)? else { continue };
                    for attack in position.legal_moves() {
                        let next = position.after(attack);
                        if prover.is_lost(&next, needed - 1)? {
                            to_defend.push_back((tree.follow(node, attack)?, next, needed - 1));
                        }
                    }
                }
            }
            Ok(())
        })
    }

    /// The node that `mv` leads to, which is added if it is new.
    fn follow(&mut self, node: usize, mv: Move) -> Result<usize> {
        if let Some(&(_, known)) = self.nodes[node].iter().find(|(other, _)| *other == mv) {
            return Ok(known);
        }
        let new = self.nodes.len();
        if new > self.most_moves {
            return Err(OutOfNodes);
        }
        self.nodes[node].push((mv, new));
        self.nodes.push(Vec::new());
        Ok(new)
    }

    /// The moves from a node, or from the root.
    pub fn branches(&self, node: Option<usize>) -> &[(Move, usize)] {
        &self.nodes[node.unwrap_or(ROOT)]
    }
}
