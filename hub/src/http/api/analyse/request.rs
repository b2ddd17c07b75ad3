//! The body of `POST /api/v1/analyse`, read as the socket's `analyze`.

use outpost_formats::{language::Language, notation::read_move};
use outpost_protocol::{
    EngineId, Game, STANDARD_FEN, SearchId, Uci,
    client::{Analyze, Dialect, Limits},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::http::error::{ApiError, ApiResult};

/// As `outpost analyse` has it.
const DEFAULT_MOVETIME_MS: u64 = 3000;

/// A position and how to search it. The search stops at the first limit that it reaches.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnalyseRequest {
    /// The position, or the one that `moves` start from. The start position if left out.
    fen: Option<String>,
    /// Up to 1,000 moves to play first, in UCI or standard algebraic notation.
    moves: Option<Vec<String>>,
    /// Whether castling follows Chess960.
    chess960: Option<bool>,
    /// The token's strongest engine if left out.
    engine: Option<EngineId>,
    /// Stop after this iteration, from 1 to 99.
    depth: Option<u32>,
    /// Stop after this many nodes.
    nodes: Option<u64>,
    /// Stop after this many milliseconds; 3,000 if there is no other limit.
    movetime: Option<u64>,
    /// How many lines; 1 if left out.
    multipv: Option<u32>,
    /// End only with a `trusted` or `agreed` result, which may cost twice as much.
    verify: Option<bool>,
    /// Search only these first moves.
    searchmoves: Option<Vec<String>>,
    /// Threads, on a private node.
    threads: Option<u32>,
    /// The hash table in MB, on a private node.
    hash: Option<u32>,
    /// Choose the move as a player of this rating might.
    elo: Option<u32>,
    /// With `elo`, makes the choice repeatable.
    seed: Option<u32>,
}

impl AnalyseRequest {
    pub fn game(&self) -> ApiResult<Game> {
        let fen = self.fen.as_deref().filter(|&fen| fen != "startpos").unwrap_or(STANDARD_FEN);
        let mut game = Game::new(fen, &[], self.chess960.unwrap_or_default())
            .map_err(|error| ApiError::invalid("fen", error))?;
        for word in self.moves.iter().flatten() {
            let played = game.play(legal_move("moves", &game, word)?);
            played.map_err(|error| ApiError::invalid("moves", error))?;
        }
        Ok(game)
    }

    /// Fills in the defaults, and checks the protocol's bounds.
    pub fn into_analyze(
        self,
        game: &Game,
        strongest: &EngineId,
        limits: &Limits,
    ) -> ApiResult<Analyze> {
        let searchmoves = self.searchmoves.iter().flatten();
        let searchmoves = searchmoves.map(|word| legal_move("searchmoves", game, word));
        let has_limit = self.depth.is_some() || self.nodes.is_some();
        let default_movetime = DEFAULT_MOVETIME_MS.min(limits.max_movetime_ms);
        let analyze = Analyze::builder()
            .session_id("http".parse().expect("letters are a session id"))
            .search_id(SearchId::FIRST)
            .engine(self.engine.unwrap_or_else(|| strongest.clone()))
            .fen(game.start_fen())
            .moves(game.uci_moves())
            .chess960(game.is_chess960())
            .maybe_depth(self.depth)
            .maybe_nodes(self.nodes)
            .maybe_movetime(self.movetime.or((!has_limit).then_some(default_movetime)))
            .maybe_multipv(self.multipv)
            .verify(self.verify.unwrap_or_default())
            .searchmoves(searchmoves.collect::<ApiResult<_>>()?)
            .maybe_threads(self.threads)
            .maybe_hash(self.hash)
            .maybe_elo(self.elo)
            .maybe_seed(self.seed)
            .build();
        let checked = analyze.check_bounds(Dialect::Extended);
        checked.map_err(|invalid| ApiError::invalid(invalid.field, &invalid))?;
        Ok(analyze)
    }
}

fn legal_move(field: &str, game: &Game, word: &str) -> ApiResult<Uci> {
    if let Some(uci) = word.parse().ok().and_then(|uci| game.legal(uci)) {
        return Ok(uci);
    }
    let read = read_move(game.position(), word, Language::ENGLISH);
    Ok(game.spell(read.map_err(|error| ApiError::invalid(field, error))?))
}
