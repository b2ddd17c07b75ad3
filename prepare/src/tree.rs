//! An analysis tree: a graph of searched positions, with scores backed up by minimax.

mod graph;
mod growth;
mod minimax;
#[cfg(test)]
mod tests;
mod value;
mod view;

use std::sync::Arc;

use outpost_formats::pgn::PgnGame;
use outpost_protocol::{
    Game, GameError, Uci,
    client::Verification,
    shakmaty::Position,
    tree::{TreeMove, TreeOptions},
};

pub use self::growth::TreeShape;
use self::{graph::Graph, growth::Growth, minimax::Minimax};
use crate::{Evaluated, Plan, PlannedSearch, Purpose, tablebases::Tablebases};

/// A tree, as the [`Plan`] that grows it.
#[derive(Debug)]
pub struct Tree {
    /// How it divides its searches between breadth and depth.
    pub shape: TreeShape,
    options: TreeOptions,
    graph: Graph,
    /// How many searches it has begun, without second opinions.
    begun: u64,
}

impl Tree {
    /// A tree with nothing searched.
    pub fn new(options: TreeOptions, tablebases: Arc<Tablebases>) -> Result<Self, GameError> {
        let graph = Graph::new(options.root()?, tablebases);
        Ok(Self { shape: TreeShape::default(), options, graph, begun: 0 })
    }

    /// The moves after `line` from the root, best first. A return to any position on the way there
    /// is a draw.
    pub fn moves(&self, line: &[Uci]) -> Vec<TreeMove> {
        view::moves(&Minimax::new(&self.graph, line))
    }

    /// The whole tree, with each position's moves written once.
    pub fn to_pgn(&self, name: &str) -> String {
        let branches = view::branches(&Minimax::new(&self.graph, &[]));
        PgnGame::of_branches(name, self.graph.root.clone(), &branches).to_pgn()
    }

    /// The searches along the best line for which only one volunteer vouches.
    fn second_opinions(&self, minimax: &Minimax) -> Vec<PlannedSearch> {
        let line = minimax.start.map(|root| minimax.best_line(root, None)).unwrap_or_default();
        let doubts = line.into_iter().filter_map(|(node, edge)| {
            let search = &node.searches[edge.search];
            (search.verification == Some(Verification::Unchecked) && !search.is_repeated).then(
                || {
                    let (game, among) = (graph::game_at(&node.position)?, search.among.clone());
                    Some(PlannedSearch {
                        game,
                        lines: search.lines,
                        among,
                        purpose: Purpose::Confirm,
                    })
                },
            )?
        });
        doubts.collect()
    }

    /// A standing tree asks what a player would, so that the stored answer serves them too.
    fn game_after(&self, line: &[Uci]) -> Option<Game> {
        let mut game = self.graph.root.clone();
        line.iter().try_for_each(|&uci| game.play(uci)).ok()?;
        (game.position().halfmoves() < graph::COUNTED_CLOCK).then_some(game)
    }
}

impl Plan for Tree {
    fn begin(&mut self, search: &PlannedSearch) {
        self.begun += u64::from(search.purpose == Purpose::Score);
        self.graph.begin(search);
    }

    fn finish(&mut self, search: &PlannedSearch, found: Evaluated) {
        self.graph.finish(search, found);
    }

    fn next(&self, most: usize) -> Vec<PlannedSearch> {
        let minimax = Minimax::new(&self.graph, &[]);
        let growth = Growth::new(&minimax, self.shape, &self.options);
        let leaves = growth.take(most.min(self.expected() as usize)).map(|(line, search)| {
            let game = self.options.standing.then(|| self.game_after(&line)).flatten();
            PlannedSearch { game: game.unwrap_or(search.game), ..search }
        });
        let mut searches: Vec<_> = leaves.collect();
        if searches.is_empty() && self.graph.open == 0 {
            searches.extend(self.second_opinions(&minimax).into_iter().take(most));
        }
        searches
    }

    fn expected(&self) -> u64 {
        self.options.positions.saturating_sub(self.begun)
    }
}
