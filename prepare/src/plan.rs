//! Work whose next searches depend on the answers so far.

use outpost_protocol::{Game, Line, Uci, client::Verification};
use serde::{Deserialize, Serialize};

/// Why a position is searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// For its best moves.
    Score,
    /// The same again, on a second machine.
    Confirm,
    /// The same with more effort, and confirmed.
    Deepen,
    /// For the moves that people play.
    Policy,
}

/// A search that a plan wants. A job stores it as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PlannedSearch {
    /// Its last position is searched.
    pub game: Game,
    /// How many lines.
    pub lines: u32,
    /// The moves to choose from; all if empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub among: Vec<Uci>,
    /// Why.
    pub purpose: Purpose,
}

/// What a search found.
#[derive(Debug, Clone)]
pub struct Evaluated {
    /// Best first.
    pub lines: Vec<Line>,
    /// Who vouches for them.
    pub verification: Verification,
}

impl Evaluated {
    /// The end of a search that no node could do.
    pub const NOTHING: Self = Self { lines: Vec::new(), verification: Verification::Trusted };
}

/// Its whole state follows from the searches that it has been told of, in the order of their making.
pub trait Plan: Send + std::fmt::Debug {
    /// Takes in a search that is under way. Each that [`Self::next`] gives must come back here.
    fn begin(&mut self, search: &PlannedSearch);

    /// Takes in the answer to one that has begun.
    fn finish(&mut self, search: &PlannedSearch, found: Evaluated);

    /// At most `most` searches to begin now. With none under way, none means that it is complete.
    fn next(&self, most: usize) -> Vec<PlannedSearch>;

    /// How many more searches it expects to ask for.
    fn expected(&self) -> u64;
}
