//! Turns an `analyze` into a request that the dispatcher can take on trust.

use std::sync::Arc;

use outpost_hub_core::{Bounds, Caller, SearchRequest};
use outpost_protocol::{
    Game, Uci,
    client::{Analyze, ErrorCode, ErrorMessage, Limits},
    link::Strength,
};

pub(super) fn validate(
    analyze: &Analyze,
    caller: Arc<Caller>,
    limits: &Limits,
) -> Result<SearchRequest, ErrorMessage> {
    let game = analyze.game().map_err(|error| invalid(format!("illegal position: {error}")))?;
    let asked = [
        ("depth", analyze.depth.map(u64::from), u64::from(limits.max_depth)),
        ("multipv", analyze.multipv.map(u64::from), u64::from(limits.max_multipv)),
        ("threads", analyze.threads.map(u64::from), u64::from(limits.max_threads)),
        ("hash", analyze.hash.map(u64::from), u64::from(limits.max_hash)),
        ("movetime", analyze.movetime, limits.max_movetime_ms),
    ];
    if let Some((field, _, max)) =
        asked.iter().find(|(_, asked, max)| asked.is_some_and(|asked| asked > *max))
    {
        return Err(ErrorMessage::new(
            ErrorCode::LimitExceeded,
            format!("{field} may be at most {max} for this token"),
        ));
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
fn searchmoves(game: &Game, asked: &[Uci]) -> Result<Vec<Uci>, ErrorMessage> {
    let legal = |&uci: &Uci| {
        game.legal(uci).ok_or_else(|| invalid(format!("searchmoves: {uci} is illegal here")))
    };
    let mut moves = asked.iter().map(legal).collect::<Result<Vec<_>, _>>()?;
    moves.sort_by_cached_key(Uci::to_string);
    moves.dedup();
    Ok(moves)
}

fn invalid(message: String) -> ErrorMessage {
    ErrorMessage::new(ErrorCode::InvalidMessage, message)
}
