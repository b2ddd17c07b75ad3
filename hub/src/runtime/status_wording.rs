//! Tells a node's owner why it does or does not get pool work, and what would change that.

use outpost_hub_core::{Assessment, EngineAssessment};
use outpost_node::PoolAdvice;
use outpost_protocol::link::{
    BuildStatus, BuildVerdict, POOL_HASH_MB, PoolState, Standing, Status,
};

/// The status that a node is sent.
pub fn word_status(node: &Assessment<'_>) -> Status {
    let engines = node.engines.iter().map(|engine| {
        let status = BuildStatus::builder().engine(engine.offer.id.clone()).verdict(engine.verdict);
        status.reason(explain_engine(node, engine)).build()
    });
    Status::builder()
        .standing(node.standing)
        .pool(node.state)
        .reason(explain(node))
        .engines(engines.collect())
        .pool_builds(build_names(node))
        .build()
}

fn build_names(node: &Assessment<'_>) -> Vec<String> {
    node.pool_builds.iter().map(|build| build.name.clone()).collect()
}

fn explain(node: &Assessment<'_>) -> String {
    let accepted = node.engines.iter().filter(|engine| engine.verdict == BuildVerdict::Accepted);
    let advice = PoolAdvice(&node.pool_builds);
    match node.state {
        PoolState::Serving
            if let Some(unused) = advice.none_in_use(accepted.map(|it| it.offer)) =>
        {
            format!("In the pool, but idle. {unused}")
        }
        PoolState::Serving if node.standing == Standing::Probation => {
            "Serving the pool, on probation: its first results are all replayed.".into()
        }
        PoolState::Serving => "Serving the pool.".into(),
        PoolState::OffOnHub => {
            "Its pool switch on the hub is off, so it serves only its own tokens.".into()
        }
        PoolState::OffOnNode => {
            "NODE_POOL is off on the node, so it serves only its own tokens.".into()
        }
        PoolState::Paused => {
            format!("Paused on the node: {}", node.owners_pause.unwrap_or_default())
        }
        PoolState::Suspended if let Some(until) = node.suspended_until => format!(
            "Suspended from the pool until {until}. The portal shows why; private use goes on."
        ),
        PoolState::Banned => {
            "Banned from the pool. An administrator can lift this; private use goes on.".into()
        }
        PoolState::Unhealthy if let Some(pause) = node.health_pause => format!(
            "Unhealthy, so out of the pool until {}. The last failure: {}.",
            pause.until, pause.cause
        ),
        PoolState::Slow => {
            "Too slow for the pool in its challenges; it is tried again each hour.".into()
        }
        PoolState::Checking => "Its engines are being compared with the hub's trusted ones.".into(),
        PoolState::AwaitingReplays => {
            "Waiting for replays of its results before it gets more work.".into()
        }
        _ if node.pool_builds.is_empty() => {
            "No trusted node is in the pool, so no engine can be checked.".into()
        }
        _ => format!(
            "None of its engines is a twin of one that the pool takes: {}.",
            build_names(node).join(", ")
        ),
    }
}

fn explain_engine(node: &Assessment<'_>, engine: &EngineAssessment<'_>) -> String {
    match engine.verdict {
        BuildVerdict::Accepted | BuildVerdict::OtherVersion => {
            PoolAdvice(&node.pool_builds).on(engine.offer)
        }
        BuildVerdict::Checking if node.in_pool => "Answering challenges.".into(),
        BuildVerdict::Checking => "It will be challenged when the node joins the pool.".into(),
        BuildVerdict::Differs => "It answered a challenge unlike the trusted engine of the same \
            name, so it gets private work only."
            .into(),
        BuildVerdict::Unrepeatable => {
            "This build does not give the same answer twice, so it cannot be checked.".into()
        }
        BuildVerdict::Slow => {
            format!("It searched only {} nodes a second in its challenges.", engine.nps)
        }
        BuildVerdict::PrivateOnly => match &engine.offer.private_only {
            Some(reason) => format!("Its node offers it privately only: {reason}"),
            None => format!("Pool work needs MAX_HASH_MB of at least {POOL_HASH_MB}."),
        },
        _ => "No trusted node runs this engine, so it gets private work only.".into(),
    }
}
