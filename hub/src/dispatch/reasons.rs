//! Tells a node's owner why it does or does not get pool work, and what would change that.

use std::time::Duration;

use outpost_protocol::link::{
    BuildStatus, BuildVerdict, POOL_HASH_MB, PoolState, Standing, Status,
};

use super::{
    Dispatcher,
    node::{Engine, Node},
};

/// A shorter wait for replays is routine and not worth a message.
const HOLD_WORTH_TELLING: Duration = Duration::from_secs(3);

impl Dispatcher {
    pub(super) fn status(&self, node: &Node, obstacle: Option<PoolState>) -> Status {
        let any = |verdict| node.engines.iter().any(|engine| engine.verdict == verdict);
        let pool = obstacle.unwrap_or(match node.held_since {
            Some(since) if self.now.since(since) >= HOLD_WORTH_TELLING => {
                PoolState::AwaitingReplays
            }
            _ if any(BuildVerdict::Accepted) => PoolState::Serving,
            _ if any(BuildVerdict::Checking) => PoolState::Checking,
            _ if any(BuildVerdict::Slow) => PoolState::Slow,
            _ => PoolState::NoTwin,
        });
        let engines = node.engines.iter().map(|engine| {
            let status =
                BuildStatus::builder().engine(engine.offer.id.clone()).verdict(engine.verdict);
            status.reason(self.explain_engine(node, engine)).build()
        });
        Status::builder()
            .standing(node.standing)
            .pool(pool)
            .reason(self.explain(node, pool))
            .engines(engines.collect())
            .pool_builds(self.twins.build_names(None))
            .build()
    }

    fn explain(&self, node: &Node, state: PoolState) -> String {
        let pause = self.records.get(&node.id()).and_then(|record| record.health.pause(self.now));
        match (state, pause) {
            (PoolState::Serving, _) if node.standing == Standing::Probation => {
                "Serving the pool, on probation: its first results are all replayed.".into()
            }
            (PoolState::Serving, _) => "Serving the pool.".into(),
            (PoolState::OffOnHub, _) => {
                "Its pool switch on the hub is off, so it serves only its own tokens.".into()
            }
            (PoolState::OffOnNode, _) => {
                "NODE_POOL is off on the node, so it serves only its own tokens.".into()
            }
            (PoolState::Paused, _) => {
                format!(
                    "Paused by its owner's settings: {}",
                    node.offer.pool_pause.as_deref().unwrap_or_default()
                )
            }
            (PoolState::Suspended, _) => format!(
                "Suspended from the pool until {}. The portal shows why; private use goes on.",
                node.entry.suspended_until.unwrap_or(self.now)
            ),
            (PoolState::Banned, _) => {
                "Banned from the pool. An administrator can lift this; private use goes on.".into()
            }
            (PoolState::Unhealthy, Some(pause)) => {
                format!(
                    "Unhealthy, so out of the pool until {}. The last failure: {}.",
                    pause.until, pause.cause
                )
            }
            (PoolState::Slow, _) => {
                "Too slow for the pool in its challenges; it is tried again each hour.".into()
            }
            (PoolState::Checking, _) => {
                "Its engines are being compared with the hub's trusted ones.".into()
            }
            (PoolState::AwaitingReplays, _) => {
                "Waiting for replays of its results before it gets more work.".into()
            }
            _ => match self.twins.build_names(None).join(", ") {
                builds if builds.is_empty() => {
                    "No trusted node is in the pool, so no engine can be checked.".into()
                }
                builds => {
                    format!("None of its engines is a twin of one that the pool takes: {builds}.")
                }
            },
        }
    }

    fn explain_engine(&self, node: &Node, engine: &Engine) -> String {
        match engine.verdict {
            BuildVerdict::Accepted => "The pool takes this build.".into(),
            BuildVerdict::Checking if node.in_pool => "Answering challenges.".into(),
            BuildVerdict::Checking => "It will be challenged when the node joins the pool.".into(),
            BuildVerdict::OtherVersion => format!(
                "The pool takes {}, not this version. Install that to join; private use goes on.",
                self.twins.build_names(Some(&engine.offer.id)).join(" or ")
            ),
            BuildVerdict::Differs => {
                "It answered a challenge unlike the trusted engine of the same name, so it gets private work only."
                    .into()
            }
            BuildVerdict::Unrepeatable => "This build does not give the same answer twice, so it cannot be checked.".into(),
            BuildVerdict::Slow => format!("It searched only {} nodes a second in its challenges.", engine.nps),
            BuildVerdict::PrivateOnly => match &engine.offer.private_only {
                Some(reason) => format!("Its node offers it privately only: {reason}"),
                None => format!("Pool work needs MAX_HASH_MB of at least {POOL_HASH_MB}."),
            },
            _ => "No trusted node runs this engine, so it gets private work only.".into(),
        }
    }
}
