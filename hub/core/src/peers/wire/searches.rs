//! A forwarded search, and the news of it.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{
    EngineId, Game, Uci,
    client::{BestMove, Budget, EndReason, LimitKind},
    link::Strength,
};
use serde::{Deserialize, Serialize};

use super::{
    provenance::WireProvenance,
    values::{WireBounds, WireIteration, WireSubject, is_default},
};
use crate::{
    model::{
        Caller, NodeId, Priority, SearchEvent, SearchOutcome, SearchRefusal, SearchRequest, Time,
    },
    peers::message::Handover,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireHandover {
    request: WireRequest,
    shown: Option<WireIteration>,
    runs: u32,
    crashes: u32,
    spent: Duration,
}

impl From<Handover> for WireHandover {
    fn from(value: Handover) -> Self {
        let Handover { request, shown, runs, crashes, spent } = value;
        Self { request: request.into(), shown: shown.map(Into::into), runs, crashes, spent }
    }
}

impl From<WireHandover> for Handover {
    fn from(wire: WireHandover) -> Self {
        let WireHandover { request, shown, runs, crashes, spent } = wire;
        Self { request: request.into(), shown: shown.map(Into::into), runs, crashes, spent }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireRequest {
    caller: WireCaller,
    engine: EngineId,
    game: Game,
    multipv: u32,
    searchmoves: Vec<Uci>,
    bounds: WireBounds,
    threads: Option<u32>,
    hash_mb: Option<u32>,
    strength: Option<Strength>,
    wants_policy: bool,
    priority: WirePriority,
    session: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    verify: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    needs_seed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    build: Option<Arc<str>>,
    /// A level below `priority`. A hub that does not know of it runs the search as a review's.
    #[serde(default, skip_serializing_if = "is_default")]
    level: Option<WireLevel>,
}

impl From<SearchRequest> for WireRequest {
    fn from(value: SearchRequest) -> Self {
        let SearchRequest {
            caller,
            engine,
            game,
            multipv,
            searchmoves,
            bounds,
            threads,
            hash_mb,
            strength,
            wants_policy,
            priority,
            session,
            verify,
            needs_seed,
            build,
        } = value;
        let (priority, level) = match priority {
            Priority::Interactive => (WirePriority::Interactive, None),
            Priority::Review => (WirePriority::Review, None),
            Priority::Job => (WirePriority::Review, Some(WireLevel::Job)),
            Priority::Idle => (WirePriority::Review, Some(WireLevel::Idle)),
        };
        Self {
            caller: Arc::unwrap_or_clone(caller).into(),
            engine,
            game,
            multipv,
            searchmoves,
            bounds: bounds.into(),
            threads,
            hash_mb,
            strength,
            wants_policy,
            priority,
            session,
            verify,
            needs_seed,
            build,
            level,
        }
    }
}

impl From<WireRequest> for SearchRequest {
    fn from(wire: WireRequest) -> Self {
        let WireRequest {
            caller,
            engine,
            game,
            multipv,
            searchmoves,
            bounds,
            threads,
            hash_mb,
            strength,
            wants_policy,
            priority,
            session,
            verify,
            needs_seed,
            build,
            level,
        } = wire;
        let priority = match (priority, level) {
            (WirePriority::Interactive, _) => Priority::Interactive,
            (WirePriority::Review, None) => Priority::Review,
            (WirePriority::Review, Some(WireLevel::Job)) => Priority::Job,
            (WirePriority::Review, Some(WireLevel::Idle)) => Priority::Idle,
        };
        Self {
            caller: Arc::new(caller.into()),
            engine,
            game,
            multipv,
            searchmoves,
            bounds: bounds.into(),
            threads,
            hash_mb,
            strength,
            wants_policy,
            priority,
            session,
            verify,
            needs_seed,
            build,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireCaller {
    token: WireSubject,
    account: WireSubject,
    nodes: Vec<NodeId>,
    pool: bool,
    max_threads: Option<u32>,
    daily_ms: Option<u64>,
}

impl From<Caller> for WireCaller {
    fn from(value: Caller) -> Self {
        let Caller { token, account, nodes, pool, max_threads, daily_ms } = value;
        Self { token: token.into(), account: account.into(), nodes, pool, max_threads, daily_ms }
    }
}

impl From<WireCaller> for Caller {
    fn from(wire: WireCaller) -> Self {
        let WireCaller { token, account, nodes, pool, max_threads, daily_ms } = wire;
        Self { token: token.into(), account: account.into(), nodes, pool, max_threads, daily_ms }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WirePriority {
    Interactive,
    Review,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum WireLevel {
    Job,
    Idle,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WireNews {
    Queued(u32),
    Lines(WireIteration),
    Ended(Result<WireOutcome, WireRefusal>),
}

impl From<SearchEvent> for WireNews {
    fn from(value: SearchEvent) -> Self {
        match value {
            SearchEvent::Queued(place) => Self::Queued(place),
            SearchEvent::Lines(lines) => Self::Lines(lines.into()),
            SearchEvent::Ended(end) => Self::Ended(end.map(Into::into).map_err(Into::into)),
        }
    }
}

impl From<WireNews> for SearchEvent {
    fn from(wire: WireNews) -> Self {
        match wire {
            WireNews::Queued(place) => Self::Queued(place),
            WireNews::Lines(lines) => Self::Lines(lines.into()),
            WireNews::Ended(end) => Self::Ended(end.map(Into::into).map_err(Into::into)),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireOutcome {
    best: Option<BestMove>,
    last: Option<WireIteration>,
    reason: EndReason,
    cached: bool,
    budget: Option<Budget>,
    #[serde(default, skip_serializing_if = "is_default")]
    provenance: Option<WireProvenance>,
    #[serde(default, skip_serializing_if = "is_default")]
    limit: Option<LimitKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    cost_ms: u64,
}

impl From<SearchOutcome> for WireOutcome {
    fn from(value: SearchOutcome) -> Self {
        let SearchOutcome { best, last, reason, cached, budget, provenance, limit, cost_ms } =
            value;
        Self {
            best,
            last: last.map(Into::into),
            reason,
            cached,
            budget,
            provenance: provenance.map(Into::into),
            limit,
            cost_ms,
        }
    }
}

impl From<WireOutcome> for SearchOutcome {
    fn from(wire: WireOutcome) -> Self {
        let WireOutcome { best, last, reason, cached, budget, provenance, limit, cost_ms } = wire;
        Self {
            best,
            last: last.map(Into::into),
            reason,
            cached,
            budget,
            provenance: provenance.map(Into::into),
            limit,
            cost_ms,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WireRefusal {
    NodeOffline,
    PoolEmpty,
    UnknownEngine(EngineId),
    BeyondLimits(String),
    BudgetSpent(Time),
    TokenTimeSpent(Time),
    QueueFull,
    WaitedTooLong,
    NodeLost,
    CrashesEngines,
    KeepsFailing,
    EndedByAdministrator,
}

impl From<SearchRefusal> for WireRefusal {
    fn from(value: SearchRefusal) -> Self {
        match value {
            SearchRefusal::NodeOffline | SearchRefusal::NodeRevoked => Self::NodeOffline,
            // A hub of release 0.1 skips this one, and takes the search back once it is silent.
            SearchRefusal::EndedByAdministrator => Self::EndedByAdministrator,
            // Hubs of release 0.1 read no other variants.
            SearchRefusal::PoolEmpty | SearchRefusal::PoolPaused(_) => Self::PoolEmpty,
            SearchRefusal::UnknownEngine(engine) => Self::UnknownEngine(engine),
            SearchRefusal::BeyondLimits(cause) => Self::BeyondLimits(cause),
            SearchRefusal::BudgetSpent(until) => Self::BudgetSpent(until),
            SearchRefusal::TokenTimeSpent(until) => Self::TokenTimeSpent(until),
            SearchRefusal::QueueFull => Self::QueueFull,
            SearchRefusal::WaitedTooLong => Self::WaitedTooLong,
            SearchRefusal::NodeLost => Self::NodeLost,
            SearchRefusal::CrashesEngines => Self::CrashesEngines,
            SearchRefusal::KeepsFailing | SearchRefusal::IllegalMoves => Self::KeepsFailing,
        }
    }
}

impl From<WireRefusal> for SearchRefusal {
    fn from(wire: WireRefusal) -> Self {
        match wire {
            WireRefusal::NodeOffline => Self::NodeOffline,
            WireRefusal::PoolEmpty => Self::PoolEmpty,
            WireRefusal::UnknownEngine(engine) => Self::UnknownEngine(engine),
            WireRefusal::BeyondLimits(cause) => Self::BeyondLimits(cause),
            WireRefusal::BudgetSpent(until) => Self::BudgetSpent(until),
            WireRefusal::TokenTimeSpent(until) => Self::TokenTimeSpent(until),
            WireRefusal::QueueFull => Self::QueueFull,
            WireRefusal::WaitedTooLong => Self::WaitedTooLong,
            WireRefusal::NodeLost => Self::NodeLost,
            WireRefusal::CrashesEngines => Self::CrashesEngines,
            WireRefusal::KeepsFailing => Self::KeepsFailing,
            WireRefusal::EndedByAdministrator => Self::EndedByAdministrator,
        }
    }
}
