//! The backed-up value of every position, as seen from the end of one line.

use std::collections::HashSet;

use outpost_protocol::Uci;
use shakmaty::Position;

use super::{
    graph::{Edge, Graph, Node, NodeKey},
    value::Value,
};
use crate::position_key;

/// Where a move's value comes from.
#[derive(Debug, Clone, Copy)]
pub enum Target {
    /// The rules, the tables or a repetition.
    Decided(Value),
    /// The engine's word on the move: the position after it has no answer yet.
    Leaf(Value),
    Node(usize),
}

#[derive(Debug)]
pub struct Minimax<'a> {
    pub graph: &'a Graph,
    /// The node at the end of the line, if the tree has it.
    pub start: Option<usize>,
    /// For each edge of each node.
    targets: Vec<Vec<Target>>,
    values: Vec<Value>,
}

impl<'a> Minimax<'a> {
    pub fn new(graph: &'a Graph, line: &[Uci]) -> Self {
        let positions = graph.positions(line);
        let mut behind: HashSet<_> = positions.iter().map(position_key).collect();
        let mut earlier = graph.root.start().clone();
        for &m in graph.root.moves() {
            behind.insert(position_key(&earlier));
            earlier.play_unchecked(m);
        }
        let target = |edge: &Edge| match graph.find(edge.to) {
            _ if behind.contains(&edge.to.position) => Target::Decided(Value::DRAW),
            _ if edge.is_exact => Target::Decided(edge.value),
            Some(index) if !graph.nodes[index].edges.is_empty() => Target::Node(index),
            _ => Target::Leaf(edge.value),
        };
        let targets = graph.nodes.iter().map(|node| node.edges.iter().map(target).collect());
        let start = positions.get(line.len()).and_then(|end| graph.find(NodeKey::of(end)));
        let values = vec![Value::DRAW; graph.nodes.len()];
        let mut minimax = Self { graph, start, targets: targets.collect(), values };
        while minimax.back_up() {}
        minimax
    }

    /// Values start as draws and move away only when a side can force its way to a leaf, so a cycle
    /// that neither wants to leave stays a draw, by whichever path it is reached. Gives whether any
    /// moved.
    fn back_up(&mut self) -> bool {
        let mut has_changed = false;
        for index in (0..self.values.len()).rev() {
            let best = self.moves(index).map(|(.., value)| value).max().unwrap_or(Value::DRAW);
            has_changed |= std::mem::replace(&mut self.values[index], best) != best;
        }
        has_changed
    }

    pub fn value(&self, node: usize) -> Value {
        self.values[node]
    }

    /// Each with its value for the mover.
    pub fn moves(&self, node: usize) -> impl Iterator<Item = (&'a Edge, Target, Value)> {
        let edges = self.graph.nodes[node].edges.iter().zip(&self.targets[node]);
        edges.map(|(edge, &target)| match target {
            Target::Decided(value) | Target::Leaf(value) => (edge, target, value),
            Target::Node(next) => (edge, target, self.values[next].for_mover()),
        })
    }

    /// The same, best first.
    pub fn ranked(&self, node: usize) -> Vec<(&'a Edge, Target, Value)> {
        let mut moves: Vec<_> = self.moves(node).collect();
        moves.sort_by_key(|&(.., value)| std::cmp::Reverse(value));
        moves
    }

    /// The best moves from `node` on, or those after `first`, until a leaf or a repetition.
    pub fn best_line(&self, mut node: usize, mut first: Option<Uci>) -> Vec<(&'a Node, &'a Edge)> {
        let (mut line, mut seen) = (Vec::new(), HashSet::new());
        while seen.insert(node) {
            let repeats = |target| matches!(target, Target::Node(next) if seen.contains(&next));
            let moves =
                self.moves(node).filter(|(edge, ..)| first.is_none_or(|uci| edge.uci == uci));
            let best =
                moves.min_by_key(|&(_, target, value)| (std::cmp::Reverse(value), repeats(target)));
            let Some((edge, target, _)) = best else { break };
            line.push((&self.graph.nodes[node], edge));
            let Target::Node(next) = target else { break };
            (node, first) = (next, None);
        }
        line
    }
}
