//! From the hub's own types to what pages and the API show.

use jiff::{Timestamp, tz::TimeZone};
use outpost_hub_core::{DAY, Day, Directory, Evidence, OperatorEntry, OperatorId, Time, millis};
use outpost_portal::model::{
    self, BudgetSummary, DailyUsage, LogEntry, Named, PoolSummary, UsageSummary,
};
use outpost_protocol::{Line, Score};

use super::state::Portal;
use crate::{
    clock,
    http::error::ApiResult,
    store::{LogRow, UsageRow},
};

pub const MINUTE_MS: u64 = 60_000;
pub const SHOWN_CONVICTIONS: u64 = 20;
const CHART_DAYS: u64 = 30;

pub fn timestamp(time: Time) -> Timestamp {
    i64::try_from(time.0)
        .ok()
        .and_then(|ms| Timestamp::from_millisecond(ms).ok())
        .unwrap_or(Timestamp::MAX)
}

pub fn named(id: impl ToString, name: &str) -> Named {
    Named { id: id.to_string(), name: name.to_owned() }
}

pub fn usage(row: Option<&UsageRow>) -> UsageSummary {
    row.map(|row| UsageSummary {
        searches: row.searches,
        thread_ms: row.thread_ms,
        pool_ms: row.pool_ms,
        nodes_searched: row.nodes,
    })
    .unwrap_or_default()
}

pub fn daily(day: Day, row: Option<&UsageRow>) -> DailyUsage {
    DailyUsage {
        day: TimeZone::UTC.to_datetime(timestamp(day.end().before(DAY))).date(),
        usage: usage(row),
    }
}

/// The days of a chart, idle ones included.
pub async fn days(portal: &Portal, kind: &str, subject: &str) -> ApiResult<Vec<DailyUsage>> {
    let today = clock::now().day();
    let rows =
        portal.registry.store().usage_by_day(kind, subject, today.before(CHART_DAYS)).await?;
    let days = (0..CHART_DAYS).rev().map(|ago| today.before(ago));
    Ok(days.map(|day| daily(day, rows.iter().find(|row| row.day == day))).collect())
}

pub fn budget(portal: &Portal, operator: &OperatorEntry) -> BudgetSummary {
    let (mut allowance, now) =
        portal.dispatch.read(|dispatcher, now| (dispatcher.allowance(operator.id, now), now));
    // The dispatcher may be a moment behind a change that has just been saved.
    allowance.base_ms = operator.budget_ms.unwrap_or(millis(portal.settings.pool_daily_budget));
    BudgetSummary {
        daily_ms: allowance.base_ms,
        earned_ms: allowance.earned_ms,
        used_ms: allowance.used_ms,
        left_ms: allowance.remaining_ms(),
        resets_at: timestamp(now.day().end()),
    }
}

pub fn operator(directory: &Directory, operator: &OperatorEntry) -> model::Operator {
    model::Operator {
        id: operator.id.to_string(),
        name: operator.name.clone(),
        admin: operator.admin,
        disabled: operator.disabled,
        banned: operator.is_banned(),
        strikes: operator.strikes,
        nodes: directory.nodes.values().filter(|node| node.operator == Some(operator.id)).count(),
        tokens: directory.tokens.values().filter(|token| token.operator == operator.id).count(),
        created_at: timestamp(operator.created_at),
    }
}

pub async fn sign_up_open(portal: &Portal) -> ApiResult<bool> {
    Ok(portal.settings.portal.lichess_url.is_some()
        && portal.registry.store().sign_up_open().await?)
}

pub async fn pool(portal: &Portal) -> ApiResult<PoolSummary> {
    let load = portal.dispatch.read(|dispatcher, _| dispatcher.total_load());
    Ok(PoolSummary {
        nodes: load.pool_nodes,
        slots: load.pool_slots,
        builds: load.pool_builds,
        daily_ms: millis(portal.settings.pool_daily_budget),
        sign_up_open: sign_up_open(portal).await?,
    })
}

/// The newest `limit` convictions of a node or an operator.
pub async fn convictions(
    portal: &Portal,
    subject: impl ToString,
    limit: u64,
) -> ApiResult<Vec<model::ConvictionDetail>> {
    let subject = subject.to_string();
    let rows = portal.registry.store().convictions(&subject, limit).await?;
    let convictions = rows.into_iter().map(|(conviction, undone_at)| {
        let Evidence { build, game, multipv, claimed, replayed, .. } = conviction.evidence;
        model::ConvictionDetail {
            id: conviction.id.to_string(),
            node: conviction.node.to_string(),
            created_at: timestamp(conviction.at),
            undone_at: undone_at.map(timestamp),
            build,
            fen: game.start_fen().to_string(),
            moves: game.uci_moves().iter().map(ToString::to_string).collect(),
            multipv,
            reported: claimed.iter().map(describe).collect(),
            replayed: replayed.iter().map(describe).collect(),
        }
    });
    Ok(convictions.collect())
}

/// A line as an engine would print it, for its owner to compare.
fn describe(line: &Line) -> String {
    let score = match line.score {
        Score::Cp(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    let nodes = line.nodes.map(|nodes| format!(" nodes {nodes}")).unwrap_or_default();
    let moves: String = line.pv.iter().map(|uci| format!(" {uci}")).collect();
    let policy: String =
        line.policy.iter().flatten().map(|each| format!(", {} {:.3}", each.uci, each.p)).collect();
    format!("depth {} score {score}{nodes} pv{moves}{policy}", line.depth)
}

/// A line of the log, with names for operators and nodes. Tokens' labels are their operator's
/// business, so they stay ids.
pub fn log_entry(directory: &Directory, row: LogRow) -> LogEntry {
    let operator = |id: &str| {
        id.parse::<OperatorId>()
            .ok()
            .and_then(|id| directory.operators.get(&id))
            .map(|entry| &*entry.name)
    };
    let node = |id: &str| {
        id.parse().ok().and_then(|id| directory.nodes.get(&id)).map(|entry| &*entry.name)
    };
    let actor = match &*row.actor {
        "cli" => "The command line",
        "hub" => "The hub",
        id => operator(id).unwrap_or("A deleted operator"),
    };
    LogEntry {
        at: timestamp(row.at),
        actor: named(&row.actor, actor),
        subject: named(
            &row.subject,
            operator(&row.subject)
                .or(node(&row.subject))
                .or(row.subject_name.as_deref())
                .unwrap_or_default(),
        ),
        action: row.action,
        detail: row.detail,
    }
}
