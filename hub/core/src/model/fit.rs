//! Whether a request is within what an engine and its node allow.

use outpost_protocol::{
    client::{EloRange, Style},
    link::{EngineOffer, NodeLimits, POOL_HASH_MB, POOL_MAX_MULTIPV},
};

use super::request::SearchRequest;

/// The longest that a pool search runs, whatever its node allows.
const POOL_MAX_MOVETIME_MS: u64 = 600_000;

/// A node's limits as they apply to pool work.
pub(crate) fn pool_limits(mut limits: NodeLimits) -> NodeLimits {
    limits.max_threads = 1;
    limits.max_hash_mb = limits.max_hash_mb.min(POOL_HASH_MB);
    limits.max_multipv = limits.max_multipv.min(POOL_MAX_MULTIPV);
    limits.max_movetime_ms = limits.max_movetime_ms.min(POOL_MAX_MOVETIME_MS);
    limits
}

/// Checks what a node will not adjust. Threads and hash it lowers by itself.
pub(crate) fn check_fit(
    request: &SearchRequest,
    engine: &EngineOffer,
    limits: &NodeLimits,
) -> Result<(), Misfit> {
    let at_most = |what, asked: Option<u64>, max: u64| match asked {
        Some(asked) if asked > max => Err(Misfit::Over(what, max)),
        _ => Ok(()),
    };
    let needs = |needed: bool, has: bool, what| {
        if needed && !has { Err(Misfit::Lacks(what)) } else { Ok(()) }
    };
    at_most("depth", request.bounds.depth.map(u64::from), limits.max_depth.into())?;
    at_most("multipv", Some(request.multipv.into()), limits.max_multipv.into())?;
    at_most("movetime", request.bounds.movetime, limits.max_movetime_ms)?;
    at_most("nodes", request.bounds.nodes, engine.max_nodes.unwrap_or(u64::MAX))?;
    needs(request.game.is_chess960(), engine.chess960, "play Chess960")?;
    needs(request.strength.is_some(), engine.weakens, "play at a given rating")?;
    if let (Some(strength), Some(EloRange { min, max })) = (request.strength, engine.elo)
        && !(min..=max).contains(&strength.elo)
    {
        return Err(Misfit::Elo(min, max));
    }
    needs(request.needs_seed, !engine.ignores_seed, "take a seed, so leave it out")?;
    needs(
        request.wants_policy,
        engine.style == Style::Human,
        "give policyMoves: it is not human-style",
    )
}

#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("{0} may be at most {1} here")]
    Over(&'static str, u64),
    #[error("elo must be from {0} to {1} for this engine")]
    Elo(u32, u32),
    #[error("this engine cannot {0}")]
    Lacks(&'static str),
}
