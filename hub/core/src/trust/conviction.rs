//! What is recorded when a node is found wrong.

use outpost_protocol::{Game, Line, Uci};
use serde::{Deserialize, Serialize};

use super::claim::Claim;
use crate::model::{ConvictionId, DAY, NodeId, OperatorId, Time, Trace};

/// A node was found wrong by a trusted twin, twice.
#[derive(Debug, Clone)]
pub struct Conviction {
    /// What an administrator undoes it by.
    pub id: ConvictionId,
    /// The node.
    pub node: NodeId,
    /// Its owner, whose strike it is.
    pub operator: OperatorId,
    /// When.
    pub at: Time,
    /// Why.
    pub evidence: Evidence,
}

impl Conviction {
    /// When the node may rejoin the pool.
    pub fn suspended_until(&self) -> Time {
        self.at + DAY
    }
}

/// Enough for a node's owner to run the search again by hand. It is stored as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evidence {
    /// The engine's name and version.
    pub build: String,
    /// The position.
    pub game: Game,
    /// How many lines were asked for.
    pub multipv: u32,
    /// The first moves searched; all if empty.
    pub searchmoves: Vec<Uci>,
    /// What the node reported at the first difference; empty if it had stopped.
    pub claimed: Vec<Line>,
    /// What the trusted twin found there; empty if the search was over.
    pub replayed: Vec<Line>,
}

impl Evidence {
    pub(super) fn new(claim: &Claim, said: &Trace, truth: &Trace, index: usize) -> Self {
        let lines = |trace: &Trace| {
            trace.iterations.get(index).map(|b| b.lines().to_vec()).unwrap_or_default()
        };
        Self {
            build: claim.build.to_string(),
            game: claim.question.game.clone(),
            multipv: claim.question.multipv,
            searchmoves: claim.question.searchmoves.clone(),
            claimed: lines(said),
            replayed: lines(truth),
        }
    }
}
