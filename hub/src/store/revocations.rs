//! Repeats, in a restored backup, whatever has taken access away since it was made.
//!
//! Both stores are SQLite files, perhaps of an earlier release, and neither is migrated.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use sqlx::{Connection, SqliteConnection};

use super::{
    accounts::ERASE_OPERATOR,
    sql::{On, sql},
};
use crate::clock;

/// What a restore has kept from the store that it replaced.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptRevocations {
    /// How many rows of each kind were changed.
    pub changes: Vec<KeptChange>,
    /// Whether what the old store lacks was taken to be deleted.
    pub includes_deletions: bool,
}

/// One kind of revocation, and how often it was repeated.
#[derive(Debug, Clone, Serialize)]
pub struct KeptChange {
    /// Such as `tokens revoked`.
    pub what: &'static str,
    /// How many.
    pub count: u64,
}

/// What is kept, the table that both stores need for it, and the SQL. `old` is the replaced store.
type Rule = (&'static str, &'static str, &'static str);

const CHANGES: &[Rule] = &[
    ("tokens revoked", "tokens", "UPDATE main.tokens AS t SET revoked_at = o.revoked_at
        FROM old.tokens o WHERE o.id = t.id AND t.revoked_at IS NULL AND o.revoked_at IS NOT NULL"),
    ("tokens reissued", "tokens", "UPDATE main.tokens AS t SET token_hash = o.token_hash
        FROM old.tokens o WHERE o.id = t.id AND o.token_hash <> t.token_hash"),
    ("tokens given an earlier last day", "tokens", "UPDATE main.tokens AS t SET expires_at = o.expires_at
        FROM old.tokens o WHERE o.id = t.id AND o.expires_at < COALESCE(t.expires_at, o.expires_at + 1)"),
    ("nodes revoked", "nodes", "UPDATE main.nodes AS t SET revoked_at = o.revoked_at
        FROM old.nodes o WHERE o.id = t.id AND t.revoked_at IS NULL AND o.revoked_at IS NOT NULL"),
    ("nodes rotated", "nodes", "UPDATE main.nodes AS t SET token_hash = o.token_hash
        FROM old.nodes o WHERE o.id = t.id AND o.token_hash <> t.token_hash"),
    ("rotated tokens with their last day", "old_node_tokens", "INSERT OR IGNORE INTO main.old_node_tokens
        SELECT * FROM old.old_node_tokens WHERE node_id IN (SELECT id FROM main.nodes)"),
    ("nodes banned or distrusted", "nodes", "UPDATE main.nodes AS t
        SET banned = t.banned OR o.banned, trusted = t.trusted AND o.trusted
        FROM old.nodes o WHERE o.id = t.id AND (o.banned > t.banned OR o.trusted < t.trusted)"),
    ("nodes suspended", "nodes", "UPDATE main.nodes AS t SET suspended_until = o.suspended_until
        FROM old.nodes o WHERE o.id = t.id AND o.suspended_until > COALESCE(t.suspended_until, 0)"),
    ("convictions", "convictions", "INSERT OR IGNORE INTO main.convictions
        SELECT * FROM old.convictions WHERE operator_id IN (SELECT id FROM main.operators)"),
    ("operators disabled, banned or demoted", "operators", "UPDATE main.operators AS t
        SET disabled = t.disabled OR o.disabled, banned = t.banned OR o.banned, admin = t.admin AND o.admin
        FROM old.operators o
        WHERE o.id = t.id AND (o.disabled > t.disabled OR o.banned > t.banned OR o.admin < t.admin)"),
    ("passwords changed", "passes", "UPDATE main.operators AS t SET password_hash = o.password_hash
        FROM old.operators o WHERE o.id = t.id AND o.password_hash IS NOT t.password_hash"),
    ("sign-ins, API keys and links ended", "passes",
        "DELETE FROM main.passes WHERE id NOT IN (SELECT id FROM old.passes)"),
    ("sign-up closed", "passes", "UPDATE main.hub SET sign_up_open = FALSE
        WHERE sign_up_open AND NOT (SELECT sign_up_open FROM old.hub)"),
    ("guests blocked", "blocked_guests",
        "INSERT OR IGNORE INTO main.blocked_guests SELECT * FROM old.blocked_guests"),
];

/// These come back revoked, so that their history does.
const DELETIONS: [(&str, &str); 2] = [
    (
        "tokens deleted",
        "UPDATE main.tokens SET revoked_at = $1
        WHERE revoked_at IS NULL AND id NOT IN (SELECT id FROM old.tokens)",
    ),
    (
        "nodes deleted",
        "UPDATE main.nodes SET revoked_at = $1
        WHERE revoked_at IS NULL AND id NOT IN (SELECT id FROM old.nodes)",
    ),
];

/// Changes `restored` wholly or not at all.
pub(super) async fn keep(restored: &mut SqliteConnection, old: &Path) -> Result<KeptRevocations> {
    let old = std::path::absolute(old)?;
    let old = old.to_str().context("its path is not UTF-8")?;
    sql("ATTACH $1 AS old").bind(old).run(On::Sqlite(restored)).await?;
    let mut change = restored.begin().await?;
    let mut kept = KeptRevocations {
        includes_deletions: follows_from_backup(&mut change).await?,
        ..KeptRevocations::default()
    };
    if kept.includes_deletions {
        kept.add("accounts deleted", erase_deleted_accounts(&mut change).await?);
        for (what, text) in DELETIONS {
            kept.add(what, sql(text).bind(clock::wall()).run(On::Sqlite(&mut change)).await?);
        }
    }
    for &(what, table, text) in CHANGES {
        let in_both = sql("SELECT $1 IN (SELECT name FROM main.sqlite_schema)
            AND $1 IN (SELECT name FROM old.sqlite_schema)");
        if in_both.bind(table).scalar(On::Sqlite(&mut change)).await? {
            kept.add(what, sql(text).run(On::Sqlite(&mut change)).await?);
        }
    }
    change.commit().await?;
    Ok(kept)
}

/// Fails unless the old store is a later state of the same hub. Gives whether it has held all that
/// the backup does: one that is damaged, or came from an earlier backup, may lack rows for that reason.
async fn follows_from_backup(db: &mut SqliteConnection) -> Result<bool> {
    let (same_hub, later, went_back) = sql("SELECT
            (SELECT salt FROM main.hub) IS (SELECT salt FROM old.hub),
            COALESCE((SELECT MAX(at) FROM old.log), 0) >= COALESCE((SELECT MAX(at) FROM main.log), 0),
            NOT EXISTS (SELECT 1 FROM old.log WHERE at = (SELECT MAX(at) FROM main.log))
                AND EXISTS (SELECT 1 FROM old.log WHERE action = 'hub.restore'
                    AND at > (SELECT MAX(at) FROM main.log))")
    .one::<(bool, bool, bool)>(On::Sqlite(db))
    .await?;
    ensure!(same_hub, "it is another hub's");
    ensure!(later, "it is older than the backup");
    let verdict = sql("PRAGMA old.quick_check(1)").scalar::<String>(On::Sqlite(db)).await;
    Ok(!went_back && verdict.is_ok_and(|verdict| verdict == "ok"))
}

async fn erase_deleted_accounts(db: &mut SqliteConnection) -> Result<u64> {
    let gone = sql("SELECT id FROM main.operators WHERE id NOT IN (SELECT id FROM old.operators)");
    let gone: Vec<String> = gone.scalars(On::Sqlite(db)).await?;
    for id in &gone {
        for step in ERASE_OPERATOR {
            sql(step).bind(id).run(On::Sqlite(db)).await?;
        }
    }
    Ok(gone.len() as u64)
}

impl KeptRevocations {
    fn add(&mut self, what: &'static str, count: u64) {
        self.changes.extend((count > 0).then_some(KeptChange { what, count }));
    }
}
