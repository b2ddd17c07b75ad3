//! What to search.

use outpost_protocol::{EngineId, Game, SearchId, SessionId, Uci, client::Analyze};

/// A position and how to search it. With no depth, nodes or movetime it runs until stopped.
#[derive(Debug, Clone, PartialEq, bon::Builder)]
#[builder(start_fn = of)]
#[non_exhaustive]
pub struct Query {
    /// The position with its history.
    #[builder(start_fn)]
    pub game: Game,
    /// The hub's first engine if absent.
    pub engine: Option<EngineId>,
    /// Stop after this iteration.
    pub depth: Option<u32>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Stop after this many milliseconds.
    pub movetime: Option<u64>,
    /// How many lines; 1 if absent.
    pub multipv: Option<u32>,
    /// Threads wanted; a busy node gives fewer.
    pub threads: Option<u32>,
    /// Hash table wanted, in MB.
    pub hash: Option<u32>,
    /// Search only these first moves; all if empty.
    #[builder(default)]
    pub searchmoves: Vec<Uci>,
    /// For a human-style engine: up to 4 moves whose probability is wanted beside the top five.
    #[builder(default)]
    pub policy_moves: Vec<Uci>,
    /// Play at about this rating.
    pub elo: Option<u32>,
    /// With `elo`, makes the choice of move repeatable.
    pub seed: Option<u32>,
    /// End only with a trusted or agreed result. Two machines may search, at twice the cost.
    #[builder(default)]
    pub verify: bool,
}

impl Query {
    pub(crate) fn into_message(
        self,
        engine: EngineId,
        session: SessionId,
        search: SearchId,
    ) -> Analyze {
        Analyze::builder()
            .session_id(session)
            .search_id(search)
            .engine(engine)
            .fen(self.game.start_fen())
            .moves(self.game.uci_moves())
            .chess960(self.game.is_chess960())
            .maybe_depth(self.depth)
            .maybe_nodes(self.nodes)
            .maybe_movetime(self.movetime)
            .maybe_multipv(self.multipv)
            .maybe_threads(self.threads)
            .maybe_hash(self.hash)
            .searchmoves(self.searchmoves)
            .maybe_policy_moves(Some(self.policy_moves).filter(|moves| !moves.is_empty()))
            .maybe_elo(self.elo)
            .maybe_seed(self.seed)
            .verify(self.verify)
            .build()
    }

    /// Whether a hub without extensions would ignore a part of it.
    pub(crate) fn needs_extensions(&self) -> bool {
        !self.game.moves().is_empty()
            || self.game.is_chess960()
            || !self.searchmoves.is_empty()
            || self.elo.is_some()
            || self.verify
    }
}
