//! Which migrations a database has had.

use sqlx::migrate::Migrator;

use super::{
    Result,
    sql::{On, sql},
};

pub(super) static MIGRATIONS: Migrator = sqlx::migrate!();

/// How a database's tables compare with this release's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Schema {
    /// It has none yet.
    Empty,
    /// Opening it as a store will migrate it.
    Older,
    Current,
    /// A later release has migrated it.
    Newer,
}

impl Schema {
    pub(super) fn of(applied: &[i64]) -> Self {
        if applied.is_empty() {
            Self::Empty
        } else if !applied.iter().all(|&version| MIGRATIONS.version_exists(version)) {
            Self::Newer
        } else if applied.len() < MIGRATIONS.iter().count() {
            Self::Older
        } else {
            Self::Current
        }
    }
}

/// The numbers of the migrations that have run.
pub(super) async fn applied(mut on: On<'_>) -> Result<Vec<i64>> {
    let has_table = sql(if on.is_postgres() {
        "SELECT to_regclass('_sqlx_migrations') IS NOT NULL"
    } else {
        "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations')"
    });
    if !has_table.scalar::<bool>(on.again()).await? {
        return Ok(Vec::new());
    }
    sql("SELECT version FROM _sqlx_migrations").scalars(on).await
}
