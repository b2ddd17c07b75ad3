//! Turns an `analyze` into a request that the dispatcher can take on trust.

use std::sync::Arc;

use outpost_hub_core::{Availability, Bounds, Caller, SearchRequest};
use outpost_protocol::{
    Game, Uci,
    client::{Analyze, Dialect, ErrorCode, ErrorMessage, Limits},
    link::Strength,
};

use super::hub::Hub;

/// How many of a human-style engine's likeliest moves are shown unasked.
pub const TOP_POLICY_MOVES: usize = 5;

pub const IN_A_GAME: &str = "there is no analysis while you have a game in progress";

/// Why an `analyze` is refused.
#[derive(Debug)]
pub struct InvalidSearch {
    pub field: &'static str,
    pub code: ErrorCode,
    pub cause: String,
}

impl InvalidSearch {
    fn illegal(field: &'static str, cause: String) -> Self {
        Self { field, code: ErrorCode::InvalidMessage, cause }
    }
}

impl From<InvalidSearch> for ErrorMessage {
    fn from(invalid: InvalidSearch) -> Self {
        Self::new(invalid.code, invalid.cause)
    }
}

/// What a search may ask for. They are valid even with no `menu`, as a denial must carry some.
pub fn limits(hub: &Hub, menu: Option<&Availability>, dialect: Dialect) -> Limits {
    let node = menu.map(|menu| menu.limits);
    Limits::builder()
        .max_depth(node.map_or(99, |node| node.max_depth))
        .max_multipv(node.map_or(5, |node| node.max_multipv).min(dialect.max_multipv()))
        .max_threads(node.map_or(1, |node| node.max_threads))
        .max_hash(node.map_or(16, |node| node.max_hash_mb))
        .max_movetime_ms(
            node.map_or(600_000, |node| node.max_movetime_ms).min(dialect.max_movetime()),
        )
        .max_sessions_per_connection(hub.settings.max_sessions_per_connection)
        .max_nodes(dialect.max_nodes())
        .build()
}

pub fn validate(
    analyze: &Analyze,
    caller: Arc<Caller>,
    limits: &Limits,
) -> Result<SearchRequest, InvalidSearch> {
    let game = analyze
        .game()
        .map_err(|error| InvalidSearch::illegal("fen", format!("illegal position: {error}")))?;
    let asked = [
        ("depth", analyze.depth.map(u64::from), u64::from(limits.max_depth)),
        ("multipv", analyze.multipv.map(u64::from), u64::from(limits.max_multipv)),
        ("threads", analyze.threads.map(u64::from), u64::from(limits.max_threads)),
        ("hash", analyze.hash.map(u64::from), u64::from(limits.max_hash)),
        ("movetime", analyze.movetime, limits.max_movetime_ms),
    ];
    if let Some(&(field, _, max)) =
        asked.iter().find(|(_, asked, max)| asked.is_some_and(|asked| asked > *max))
    {
        let cause = format!("{field} may be at most {max} for this token");
        return Err(InvalidSearch { field, code: ErrorCode::LimitExceeded, cause });
    }
    let bounds = Bounds { depth: analyze.depth, nodes: analyze.nodes, movetime: analyze.movetime };
    Ok(SearchRequest {
        multipv: analyze.multipv.unwrap_or(1),
        searchmoves: searchmoves(&game, &analyze.searchmoves)?,
        threads: analyze.threads,
        hash_mb: analyze.hash,
        strength: analyze
            .elo
            .map(|elo| Strength { elo, seed: analyze.seed.unwrap_or_else(rand::random) }),
        verify: analyze.verify,
        needs_seed: analyze.seed.is_some(),
        wants_policy: analyze.policy_moves.is_some(),
        ..SearchRequest::new(caller, analyze.engine.clone(), game, bounds)
    })
}

/// The moves in one spelling and one order, so that equal requests share a cache entry.
fn searchmoves(game: &Game, asked: &[Uci]) -> Result<Vec<Uci>, InvalidSearch> {
    let legal = |&uci: &Uci| {
        let cause = || format!("searchmoves: {uci} is illegal here");
        game.legal(uci).ok_or_else(|| InvalidSearch::illegal("searchmoves", cause()))
    };
    let mut moves = asked.iter().map(legal).collect::<Result<Vec<_>, _>>()?;
    moves.sort_by_cached_key(Uci::to_string);
    moves.dedup();
    Ok(moves)
}
