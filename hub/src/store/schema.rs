//! Which migrations a database has had.

use std::sync::LazyLock;

use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

use super::{
    Result,
    sql::{On, sql},
};

/// The files of `migrations/`, from version 1 on. sqlx's macro for this would have its drivers
/// compiled twice.
const FILES: [(&str, &str); 15] = [
    ("network", include_str!("../../migrations/0001_network.sql")),
    ("portal", include_str!("../../migrations/0002_portal.sql")),
    ("reviews", include_str!("../../migrations/0003_reviews.sql")),
    ("rooms", include_str!("../../migrations/0004_rooms.sql")),
    ("puzzles", include_str!("../../migrations/0005_puzzles.sql")),
    ("openings", include_str!("../../migrations/0006_openings.sql")),
    ("hubs", include_str!("../../migrations/0007_hubs.sql")),
    ("results", include_str!("../../migrations/0008_results.sql")),
    ("directory changes", include_str!("../../migrations/0009_directory_changes.sql")),
    ("jobs", include_str!("../../migrations/0010_jobs.sql")),
    ("administration", include_str!("../../migrations/0011_administration.sql")),
    ("token access", include_str!("../../migrations/0012_token_access.sql")),
    ("contributions", include_str!("../../migrations/0013_contributions.sql")),
    ("preparation", include_str!("../../migrations/0014_preparation.sql")),
    ("rated games", include_str!("../../migrations/0015_rated_games.sql")),
];

pub(super) static MIGRATIONS: LazyLock<Migrator> = LazyLock::new(|| {
    let migration = |((name, text), version): ((&'static str, &'static str), i64)| {
        Migration::new(version, name.into(), MigrationType::Simple, text.into_sql_str(), false)
    };
    Migrator::with_migrations(FILES.into_iter().zip(1..).map(migration).collect())
});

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

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[tokio::test]
    async fn every_file_of_the_folder_is_listed_as_sqlx_reads_it() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("migrations");
        let summary = |migrator: &Migrator| {
            let line = |it: &Migration| {
                (it.version, it.description.clone(), it.checksum.clone(), it.no_tx)
            };
            migrator.iter().map(line).collect::<Vec<_>>()
        };
        assert_eq!(summary(&MIGRATIONS), summary(&Migrator::new(folder).await.unwrap()));
    }
}
