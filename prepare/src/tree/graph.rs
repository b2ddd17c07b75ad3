//! The positions of a tree and their searched moves. Nothing in it depends on a path.

use std::{collections::HashMap, sync::Arc};

use outpost_protocol::{Game, Line, Uci, client::Verification};
use shakmaty::{Chess, EnPassantMode, Position, fen::Fen};

use super::value::Value;
use crate::{Evaluated, PlannedSearch, Purpose, position_key, tablebases::Tablebases};

/// A halfmove clock below this counts as 0, so that transpositions join: no line of a tree is long
/// enough to take it to 100. A higher one is part of the position.
pub const COUNTED_CLOCK: u32 = 40;
/// The longest line that a tree grows.
pub const MAX_PLIES: usize = 100 - COUNTED_CLOCK as usize;
const KEPT_PV: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeKey {
    pub position: u64,
    clock: u32,
}

impl NodeKey {
    pub fn of(position: &Chess) -> Self {
        let clock = Some(position.halfmoves()).filter(|&clock| clock >= COUNTED_CLOCK);
        Self { position: position_key(position), clock: clock.unwrap_or(0) }
    }
}

/// `position` with no history, and with the clock of its key.
pub fn game_at(position: &Chess) -> Option<Game> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.halfmoves = NodeKey::of(position).clock;
    let fen = Fen::try_from_setup(setup).ok()?.to_string();
    Game::new(&fen, &[], position.castles().mode().is_chess960()).ok()
}

/// The position after `uci`, with the clock of its key.
pub fn after(position: &Chess, uci: Uci) -> Option<Chess> {
    let after = position.clone().play(uci.to_move(position)?).ok()?;
    Some(game_at(&after)?.position().clone())
}

#[derive(Debug)]
pub struct Node {
    pub position: Chess,
    /// The first is of all its moves; later ones widen it.
    pub searches: Vec<NodeSearch>,
    pub edges: Vec<Edge>,
}

#[derive(Debug)]
pub struct NodeSearch {
    pub among: Vec<Uci>,
    pub lines: u32,
    /// None until it is answered.
    pub verification: Option<Verification>,
    /// Whether a second opinion has been asked for.
    pub is_repeated: bool,
}

#[derive(Debug)]
pub struct Edge {
    pub uci: Uci,
    pub to: NodeKey,
    /// Its place in [`Node::searches`].
    pub search: usize,
    /// The engine's, for the mover, or the exact one.
    pub value: Value,
    /// Whether the rules or the tables decide it.
    pub is_exact: bool,
    /// What the engine expects after it.
    pub replies: Vec<Uci>,
}

#[derive(Debug)]
pub struct Graph {
    pub root: Game,
    /// Parents mostly come before their children.
    pub nodes: Vec<Node>,
    /// How many searches are under way.
    pub open: usize,
    index: HashMap<NodeKey, usize>,
    tablebases: Arc<Tablebases>,
}

impl Graph {
    pub fn new(root: Game, tablebases: Arc<Tablebases>) -> Self {
        Self { root, nodes: Vec::new(), open: 0, index: HashMap::new(), tablebases }
    }

    pub fn find(&self, key: NodeKey) -> Option<usize> {
        self.index.get(&key).copied()
    }

    /// The root and the position after each move of `line`, as far as that is legal.
    pub fn positions(&self, line: &[Uci]) -> Vec<Chess> {
        let mut moves = line.iter();
        let root = game_at(self.root.position()).map(|game| game.position().clone());
        std::iter::successors(root, |position| after(position, *moves.next()?)).collect()
    }

    pub fn begin(&mut self, PlannedSearch { game, lines, among, purpose }: &PlannedSearch) {
        let Some(game) = game_at(game.position()) else { return };
        let index = *self.index.entry(NodeKey::of(game.position())).or_insert(self.nodes.len());
        if index == self.nodes.len() {
            let position = game.position().clone();
            self.nodes.push(Node { position, searches: Vec::new(), edges: Vec::new() });
        }
        let (searches, is_repeated) = (&mut self.nodes[index].searches, *purpose != Purpose::Score);
        match searches.iter_mut().find(|earlier| earlier.among == *among) {
            Some(earlier) => earlier.is_repeated |= is_repeated,
            None => searches.push(NodeSearch {
                among: among.clone(),
                lines: *lines,
                verification: None,
                is_repeated,
            }),
        }
        self.open += 1;
    }

    /// A second opinion replaces the first.
    pub fn finish(&mut self, search: &PlannedSearch, found: Evaluated) {
        let Some(index) = self.find(NodeKey::of(search.game.position())) else { return };
        let node = &mut self.nodes[index];
        let Some(number) = node.searches.iter().position(|it| it.among == search.among) else {
            return;
        };
        self.open = self.open.saturating_sub(1);
        let earlier = &mut node.searches[number].verification;
        if earlier.is_some() && found.lines.is_empty() {
            return;
        }
        *earlier = Some(found.verification);
        node.edges.retain(|edge| edge.search != number);
        for line in &found.lines {
            let edge = Edge::new(&node.position, line, number, &self.tablebases);
            let is_new = |new: &Edge| node.edges.iter().all(|old| old.uci != new.uci);
            if let Some(edge) = edge.filter(is_new) {
                node.edges.push(edge);
            }
        }
    }
}

impl Edge {
    fn new(from: &Chess, line: &Line, search: usize, tablebases: &Tablebases) -> Option<Self> {
        let (&uci, replies) = line.pv.split_first()?;
        let to = from.clone().play(uci.to_move(from)?).ok()?;
        let exact = match to.is_game_over() || to.halfmoves() >= 100 {
            true if to.is_checkmate() => Some(Value::MATED),
            true => Some(Value::DRAW),
            false => tablebases.score(&to).map(Value::of),
        };
        Some(Self {
            uci,
            to: NodeKey::of(&to),
            search,
            value: exact.map_or(Value::of(line.score), Value::for_mover),
            is_exact: exact.is_some(),
            replies: replies.iter().copied().take(KEPT_PV).collect(),
        })
    }
}
