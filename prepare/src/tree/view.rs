//! A tree as people read it: one position's moves, or all its lines.

use std::collections::HashSet;

use outpost_formats::pgn::Branch;
use outpost_protocol::{client::Verification, tree::TreeMove};
use shakmaty::{Position, san::SanPlus};

use super::{
    graph::MAX_PLIES,
    minimax::{Minimax, Target},
};

pub fn moves(minimax: &Minimax) -> Vec<TreeMove> {
    let Some(start) = minimax.start else { return Vec::new() };
    let position = &minimax.graph.nodes[start].position;
    let moves = minimax.ranked(start).into_iter().filter_map(|(edge, target, value)| {
        let line = minimax.best_line(start, Some(edge.uci));
        let (_, last) = line.last()?;
        let is_leaf = minimax.graph.find(last.to).is_none();
        let guessed = last.replies.iter().copied().filter(|_| is_leaf);
        let checks = line.iter().filter_map(|(node, edge)| node.searches[edge.search].verification);
        let shown = TreeMove::builder()
            .uci(edge.uci)
            .san(SanPlus::from_move(position.clone(), edge.uci.to_move(position)?).to_string())
            .score(value.score())
            .pv(line.iter().map(|(_, edge)| edge.uci).chain(guessed).collect())
            .positions(count_positions(minimax, target))
            .verification(checks.min().unwrap_or(Verification::Unchecked));
        Some(shown.build())
    });
    moves.collect()
}

fn count_positions(minimax: &Minimax, first: Target) -> u64 {
    let (mut seen, mut waiting) = (HashSet::new(), vec![first]);
    while let Some(target) = waiting.pop() {
        if let Target::Node(node) = target
            && seen.insert(node)
        {
            waiting.extend(minimax.moves(node).map(|(_, target, _)| target));
        }
    }
    seen.len() as u64
}

pub fn branches(minimax: &Minimax) -> Vec<Branch> {
    let from = |root| branches_of(minimax, root, 0, &mut HashSet::from([root]));
    minimax.start.map(from).unwrap_or_default()
}

fn branches_of(
    minimax: &Minimax,
    node: usize,
    plies: usize,
    written: &mut HashSet<usize>,
) -> Vec<Branch> {
    let turn = minimax.graph.nodes[node].position.turn();
    let branches = minimax.ranked(node).into_iter().map(|(edge, target, value)| {
        let score = turn.fold_wb(value.score(), -value.score()).to_string();
        let mut comment = format!("[%eval {}]", score.trim_start_matches('+'));
        let mut replies = Vec::new();
        match target {
            Target::Node(next) if plies < MAX_PLIES && written.insert(next) => {
                replies = branches_of(minimax, next, plies + 1, written);
            }
            Target::Node(_) => comment += " Transposes.",
            Target::Leaf(_) | Target::Decided(_) => {}
        }
        Branch { uci: edge.uci, comment, replies }
    });
    branches.collect()
}
