//! Which positions to search next: those whose lines give up least, and are shortest.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, HashSet},
};

use outpost_protocol::{Uci, tree::TreeOptions};
use shakmaty::{Chess, Position};

use super::{
    graph::{self, MAX_PLIES, Node, NodeKey},
    minimax::{Minimax, Target},
};
use crate::{PlannedSearch, Purpose};

/// How many plies deeper than the rest a preferred line grows.
const PREFERENCE: u32 = 4;

/// How a tree divides its searches between breadth and depth.
#[derive(Debug, Clone, Copy)]
pub struct TreeShape {
    /// How many moves each search scores.
    pub lines: u32,
    /// What a ply costs, in hundredths of a point of win percent. A move that is this much worse
    /// than the best is followed one ply less far.
    pub ply_cost: u32,
}

impl Default for TreeShape {
    fn default() -> Self {
        Self { lines: 3, ply_cost: 100 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    /// Look at a node's moves.
    Visit(usize),
    /// Search the root, or the position after a move of a node.
    Add(Option<(usize, Uci)>),
    /// Search one more move of a node, or all that it lacks.
    Widen(usize, Option<Uci>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Wish {
    /// The move is on the way to a preferred one.
    Pass,
    More,
    None,
}

/// The place of the step before, and the move from there unless the position is the same.
type Arrival = (usize, Option<Uci>);

/// Dijkstra's algorithm over the tree. It gives searches, each with the line to its position.
pub struct Growth<'a> {
    minimax: &'a Minimax<'a>,
    shape: TreeShape,
    wishes: HashMap<NodeKey, Vec<(Uci, Wish)>>,
    steps: Vec<(Step, Option<Arrival>)>,
    /// Costs, with places in `steps` and lengths of lines.
    queue: BinaryHeap<Reverse<(u32, usize, usize)>>,
    visited: HashSet<usize>,
    searched: HashSet<NodeKey>,
}

impl<'a> Growth<'a> {
    pub fn new(minimax: &'a Minimax<'a>, shape: TreeShape, options: &TreeOptions) -> Self {
        let mut wishes: HashMap<_, Vec<_>> = HashMap::new();
        for (lines, last) in [(&options.none, Wish::None), (&options.more, Wish::More)] {
            for line in lines {
                for ((ply, &uci), before) in (1..).zip(line).zip(minimax.graph.positions(line)) {
                    let wish = if ply == line.len() {
                        Some(last)
                    } else {
                        (last == Wish::More).then_some(Wish::Pass)
                    };
                    wishes
                        .entry(NodeKey::of(&before))
                        .or_default()
                        .extend(wish.map(|wish| (uci, wish)));
                }
            }
        }
        let steps = vec![(minimax.start.map_or(Step::Add(None), Step::Visit), None)];
        let queue = [Reverse((PREFERENCE * shape.ply_cost, 0, 0))].into();
        Self {
            minimax,
            shape,
            wishes,
            steps,
            queue,
            visited: HashSet::new(),
            searched: HashSet::new(),
        }
    }

    fn visit(&mut self, index: usize, (cost, place, plies): (u32, usize, usize)) {
        let (minimax, ply_cost) = (self.minimax, self.shape.ply_cost);
        let (node, best) = (&minimax.graph.nodes[index], minimax.value(index));
        let wishes = self.wishes.get(&NodeKey::of(&node.position)).map_or(&[][..], Vec::as_slice);
        let wish = |uci, wanted| wishes.contains(&(uci, wanted));
        let mut push = |step, uci, cost| {
            self.queue.push(Reverse((cost, self.steps.len(), plies + 1)));
            self.steps.push((step, Some((place, uci))));
        };
        for (edge, target, value) in minimax.moves(index) {
            let cost = match edge.uci {
                uci if wish(uci, Wish::None) => continue,
                uci if wish(uci, Wish::More) => 0,
                uci if wish(uci, Wish::Pass) => cost,
                _ if value.is_mate() || (best.is_mate() && best > value) => continue,
                _ => cost + value.behind(best) + ply_cost,
            };
            match target {
                Target::Node(next) => push(Step::Visit(next), Some(edge.uci), cost),
                Target::Leaf(_) if minimax.graph.find(edge.to).is_none() => {
                    push(Step::Add(Some((index, edge.uci))), Some(edge.uci), cost);
                }
                Target::Leaf(_) | Target::Decided(_) => {}
            }
        }
        if node.searches.iter().any(|search| search.verification.is_none()) {
            return;
        }
        for &(uci, _) in wishes.iter().filter(|(_, wish)| *wish != Wish::None) {
            let is_known = node.edges.iter().any(|edge| edge.uci == uci);
            if !is_known && node.searches.iter().all(|search| search.among != [uci]) {
                push(Step::Widen(index, Some(uci)), None, 0);
            }
        }
        // No move that is left is better than the worst of the latest search.
        let latest = node.searches.iter().rposition(|search| search.among.len() != 1);
        let found = node.edges.iter().filter(|edge| Some(edge.search) == latest);
        if let Some(bound) = found.map(|edge| edge.value).min().filter(|bound| !bound.is_mate()) {
            push(Step::Widen(index, None), None, cost + bound.behind(best) + 2 * ply_cost);
        }
    }

    fn line_to(&self, place: usize) -> Vec<Uci> {
        let way = std::iter::successors(self.steps[place].1, |&(before, _)| self.steps[before].1);
        let mut line: Vec<_> = way.filter_map(|(_, uci)| uci).collect();
        line.reverse();
        line
    }

    fn search(&mut self, position: &Chess, among: Vec<Uci>) -> Option<PlannedSearch> {
        let (game, lines) = (graph::game_at(position)?, self.shape.lines);
        let is_new = game.has_legal_move() && self.searched.insert(NodeKey::of(position));
        is_new.then_some(PlannedSearch { game, lines, among, purpose: Purpose::Score })
    }
}

impl Iterator for Growth<'_> {
    type Item = (Vec<Uci>, PlannedSearch);

    fn next(&mut self) -> Option<Self::Item> {
        let graph = self.minimax.graph;
        loop {
            let Reverse(entry @ (_, place, plies)) = self.queue.pop()?;
            let search = match self.steps[place].0 {
                Step::Visit(index) => {
                    if plies < MAX_PLIES && self.visited.insert(index) {
                        self.visit(index, entry);
                    }
                    None
                }
                Step::Add(None) => self.search(graph.root.position(), Vec::new()),
                Step::Add(Some((index, uci))) => graph::after(&graph.nodes[index].position, uci)
                    .and_then(|position| self.search(&position, Vec::new())),
                Step::Widen(index, uci) => {
                    let node = &graph.nodes[index];
                    let among = uci.map_or_else(|| unsearched_moves(node), |uci| vec![uci]);
                    let is_new =
                        !among.is_empty() && node.searches.iter().all(|it| it.among != among);
                    is_new.then(|| self.search(&node.position, among)).flatten()
                }
            };
            if let Some(search) = search {
                return Some((self.line_to(place), search));
            }
        }
    }
}

fn unsearched_moves(node: &Node) -> Vec<Uci> {
    let mode = node.position.castles().mode();
    let moves = node.position.legal_moves().into_iter().map(|m| Uci::from_move(m, mode));
    moves.filter(|&uci| node.edges.iter().all(|edge| edge.uci != uci)).collect()
}
