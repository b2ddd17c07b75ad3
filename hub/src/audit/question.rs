//! What a pool search is a pure function of, and where it may stop.

use std::{fmt, sync::Arc};

use outpost_protocol::{EngineId, Game, Uci, link::EngineOffer};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The deepest iteration that a client can ask for, and so the end of every exact search.
pub const MAX_DEPTH: u32 = 99;

/// An engine's id with its name and version. Engines of one build may be twins.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Build {
    /// What jobs call it.
    pub engine: EngineId,
    /// What it calls itself.
    pub name: Arc<str>,
}

impl From<&EngineOffer> for Build {
    fn from(offer: &EngineOffer) -> Self {
        Self { engine: offer.id.clone(), name: offer.build.as_str().into() }
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// With a build, all that decides an exact search's iterations.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The position and the history that matters.
    pub game: Game,
    /// How many lines.
    pub multipv: u32,
    /// The first moves to search; all if empty.
    pub searchmoves: Vec<Uci>,
    /// Stands for all of the above.
    pub digest: [u8; 32],
}

impl Question {
    /// A question about `game`.
    pub fn new(game: Game, multipv: u32, searchmoves: Vec<Uci>) -> Self {
        let mut digest = Sha256::new().chain_update(multipv.to_le_bytes());
        digest.update([u8::from(game.is_chess960())]);
        digest.update(game.start_fen());
        for moves in [&game.uci_moves(), &searchmoves] {
            digest.update(";");
            moves.iter().for_each(|uci| digest.update(format!(" {uci}")));
        }
        Self { game, multipv, searchmoves, digest: digest.finalize().into() }
    }
}

/// Where a search stops: at the first of these that it reaches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// An iteration.
    pub depth: Option<u32>,
    /// A node count.
    pub nodes: Option<u64>,
    /// Milliseconds.
    pub movetime: Option<u64>,
}

impl Bounds {
    /// Whether only `stop` ends it.
    pub fn is_endless(&self) -> bool {
        *self == Self::default()
    }
}
