//! `admin usage`.

use outpost_portal::duration;
use serde_json::json;

use super::result::CommandResult;
use crate::{clock, registry::Registry};

pub async fn list(registry: &Registry, days: u64) -> anyhow::Result<CommandResult> {
    let users = registry.store().heaviest_users(clock::now().day().before(days - 1)).await?;
    let directory = registry.directory();
    let rows = users.into_iter().map(|user| {
        let operator = user.id.parse().ok().and_then(|id| directory.operators.get(&id));
        json!({
            "id": user.id,
            "operator": operator.map(|operator| &operator.name),
            "guest": user.guest,
            "searches": user.searches,
            "threadMs": user.thread_ms,
            "poolMs": user.pool_ms,
            "nodesSearched": user.nodes,
            "time": duration(user.thread_ms),
            "pool": duration(user.pool_ms),
        })
    });
    Ok(CommandResult::table(
        &["id", "operator", "guest", "searches", "time", "pool"],
        rows.collect(),
    ))
}
