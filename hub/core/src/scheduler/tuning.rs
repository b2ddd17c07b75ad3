//! The threads and hash that a search gets.

use outpost_protocol::link::{POOL_HASH_MB, POOL_MAX_MULTIPV, Tuning};

use super::search::ActiveSearch;
use crate::{
    fleet::{ConnectedNode, Rank},
    model::{Priority, PriorityCounts, SearchRequest},
};

/// A private search that names no hash gets this much, if the node allows.
pub const DEFAULT_HASH_MB: u32 = 64;

/// None unless the search is weakened: all other pool work is exact.
pub(super) fn for_pool(request: &SearchRequest) -> Option<Tuning> {
    request.strength.map(|_| tuning(request, 1, POOL_HASH_MB))
}

/// What a search would like on its caller's node, for which others are `waiting`. None for a
/// background search, which is exact where the node allows.
pub(super) fn for_owner(
    search: &ActiveSearch,
    node: &ConnectedNode,
    waiting: PriorityCounts,
) -> Option<Tuning> {
    let (request, limits) = (&search.request, node.offer.limits);
    let exact = request.priority.is_background()
        && search.private_engine(node).is_some_and(|it| it.offer.private_only.is_none())
        && limits.max_hash_mb >= POOL_HASH_MB
        && request.multipv <= POOL_MAX_MULTIPV;
    let sharers = node.runs_down_to(Rank::OwnReview) + waiting.down_to(Priority::Review);
    let fair_share = node.offer.cores / (sharers + 1) as u32;
    let allowed = limits.max_threads.min(request.caller.max_threads.unwrap_or(u32::MAX));
    let threads = match search.human || request.strength.is_some() {
        true => 1,
        false => request.threads.unwrap_or(1).min(allowed).min(fair_share).max(1),
    };
    let hash_mb = request.hash_mb.unwrap_or(DEFAULT_HASH_MB).min(limits.max_hash_mb);
    (!exact).then(|| tuning(request, threads, hash_mb))
}

fn tuning(request: &SearchRequest, threads: u32, hash_mb: u32) -> Tuning {
    let tuning = Tuning::builder().affinity(request.session).threads(threads).hash_mb(hash_mb);
    tuning.maybe_strength(request.strength).build()
}
