//! All that a node's owner is told about its place in the pool, before it is put into words.

use std::time::Duration;

use outpost_protocol::link::{BuildVerdict, EngineOffer, PoolBuild, PoolState, Standing, Status};

use crate::{
    fleet::{ConnectedNode, OfferedEngine, Pause},
    model::Time,
};

/// A shorter wait for replays is routine and not worth a message.
const HOLD_WORTH_TELLING: Duration = Duration::from_secs(3);

/// Puts an assessment into words. The core holds no text for people, yet passes a node's status
/// to other hubs, so the shell lends it this.
pub type StatusWording = fn(&Assessment<'_>) -> Status;

/// Why a node does or does not get pool work.
#[derive(Debug)]
pub struct Assessment<'a> {
    /// How far the hub trusts it.
    pub standing: Standing,
    /// Whether it gets pool work, or the first reason why not.
    pub state: PoolState,
    /// Whether its switches, standing and health let it work for the pool.
    pub in_pool: bool,
    /// Why it keeps itself out for now, in the node's words.
    pub owners_pause: Option<&'a str>,
    /// Its pause, if it is unhealthy.
    pub health_pause: Option<&'a Pause>,
    /// When its latest suspension ends.
    pub suspended_until: Option<Time>,
    /// Its engines.
    pub engines: Vec<EngineAssessment<'a>>,
    /// The builds that the pool takes.
    pub pool_builds: Vec<PoolBuild>,
}

/// Whether the pool takes one engine.
#[derive(Debug)]
pub struct EngineAssessment<'a> {
    /// The engine.
    pub offer: &'a EngineOffer,
    /// The finding.
    pub verdict: BuildVerdict,
    /// Its measured speed.
    pub nps: u64,
}

impl<'a> Assessment<'a> {
    pub(super) fn new(
        node: &'a ConnectedNode,
        obstacle: Option<PoolState>,
        health_pause: Option<&'a Pause>,
        pool_builds: Vec<PoolBuild>,
        now: Time,
    ) -> Self {
        let any = |verdict| node.engines.iter().any(|engine| engine.verdict == verdict);
        let state = obstacle.unwrap_or(match node.held_since {
            Some(since) if now.since(since) >= HOLD_WORTH_TELLING => PoolState::AwaitingReplays,
            _ if any(BuildVerdict::Accepted) => PoolState::Serving,
            _ if any(BuildVerdict::Checking) => PoolState::Checking,
            _ if any(BuildVerdict::Slow) => PoolState::Slow,
            _ => PoolState::NoTwin,
        });
        let assess = |engine: &'a OfferedEngine| EngineAssessment {
            offer: &engine.offer,
            verdict: engine.verdict,
            nps: engine.nps,
        };
        Self {
            standing: node.standing,
            state,
            in_pool: node.in_pool,
            owners_pause: node.offer.pool_pause.as_deref(),
            health_pause,
            suspended_until: node.entry.suspended_until,
            engines: node.engines.iter().map(assess).collect(),
            pool_builds,
        }
    }
}
