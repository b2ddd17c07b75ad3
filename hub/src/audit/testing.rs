//! Small results for the tests of `audit` and `dispatch`.

use std::sync::Arc;

use outpost_protocol::{Game, Line, Score};

use super::{Block, Bounds, Build, Claim, Question, Trace};
use crate::ids::NodeId;

/// The true iteration at `depth`, which costs twice the one before.
pub fn block(depth: u32) -> Block {
    let pv = ["e2e4", "e7e5"].map(|m| m.parse().unwrap()).to_vec();
    let line = Line::builder().depth(depth).score(Score::Cp(20)).pv(pv).nodes(100 << depth.min(40));
    Block::new(vec![line.build()]).unwrap()
}

pub fn edited(block: &Block, edit: impl Fn(&mut Line)) -> Block {
    let mut lines = block.lines().to_vec();
    lines.iter_mut().for_each(edit);
    Block::new(lines).unwrap()
}

pub fn trace(depth: u32, ended: bool) -> Trace {
    Trace { blocks: (1..=depth).map(block).collect(), ended }
}

pub fn node(name: char) -> NodeId {
    name.to_string().repeat(8).parse().unwrap()
}

pub fn build() -> Build {
    Build { engine: "fish".parse().unwrap(), name: "Fish 1".into() }
}

pub fn claim(trace: Trace, bounds: Bounds) -> Claim {
    let question = Arc::new(Question::new(Game::default(), 1, Vec::new()));
    Claim::new(node('c'), build(), question, bounds, trace)
}
