//! Consistent copies of a database that may be in use, and a look at one that changes nothing.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use super::create_private;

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

/// A database as it is: neither created nor migrated.
#[derive(Debug)]
pub struct Database(SqliteConnection);

impl Database {
    pub async fn open(path: &Path) -> Result<Self> {
        let cannot_open = || format!("cannot open the store at {}", path.display());
        path.metadata().with_context(cannot_open)?;
        let options =
            SqliteConnectOptions::new().filename(path).busy_timeout(Duration::from_secs(5));
        options.connect().await.map(Self).with_context(cannot_open)
    }

    pub async fn schema(&mut self) -> Result<Schema> {
        let ledger = "SELECT name FROM sqlite_schema WHERE name = '_sqlx_migrations'";
        if sqlx::query(ledger).fetch_optional(&mut self.0).await?.is_none() {
            return Ok(Schema::Empty);
        }
        let applied: Vec<i64> = sqlx::query_scalar("SELECT version FROM _sqlx_migrations")
            .fetch_all(&mut self.0)
            .await?;
        let ours = sqlx::migrate!();
        Ok(if applied.is_empty() {
            Schema::Empty
        } else if !applied.iter().all(|&version| ours.version_exists(version)) {
            Schema::Newer
        } else if applied.len() < ours.iter().count() {
            Schema::Older
        } else {
            Schema::Current
        })
    }

    /// Reads every page.
    pub async fn verify(&mut self) -> Result<()> {
        let verdict: String =
            sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut self.0).await?;
        ensure!(verdict == "ok", "it is damaged: {verdict}");
        Ok(())
    }

    /// Starts a write and undoes it.
    pub async fn try_writing(&mut self) -> Result<()> {
        let mut trial = self.0.begin().await?;
        sqlx::query("UPDATE hub SET revision = revision").execute(&mut *trial).await?;
        Ok(trial.rollback().await?)
    }

    /// Copies it as of one moment, without holding up its writers. The file appears only once it
    /// is whole and verified.
    pub async fn copy_to(&mut self, target: &Path) -> Result<()> {
        ensure!(!target.exists(), "{} exists already", target.display());
        let partial = target.with_added_extension(format!("{}.part", std::process::id()));
        let written = self.write_copy(&partial).await;
        let placed = written.and_then(|()| Ok(fs::rename(&partial, target)?));
        if placed.is_err() {
            fs::remove_file(&partial).ok();
        }
        placed.with_context(|| format!("cannot write {}", target.display()))
    }

    async fn write_copy(&mut self, path: &Path) -> Result<()> {
        create_private(path)?;
        // Absolute, so that SQLite cannot take the name for a URI.
        let name = std::path::absolute(path)?;
        let name = name.to_str().context("the path is not UTF-8")?;
        sqlx::query("VACUUM INTO $1").bind(name).execute(&mut self.0).await?;
        let mut copy = Self::open(path).await?;
        let verified = copy.verify().await;
        copy.close().await;
        verified?;
        Ok(fs::File::options().write(true).open(path)?.sync_all()?)
    }

    pub async fn close(self) {
        self.0.close().await.ok();
    }
}

/// Where the copies of the store at `path` go.
pub fn backup_folder(path: &Path) -> PathBuf {
    path.with_file_name("backups")
}

/// A file name that sorts by time.
pub fn dated_name(prefix: &str) -> String {
    format!("{prefix}{}.sqlite", Timestamp::now().strftime("%Y%m%d-%H%M%S%.3f"))
}

/// Migrations cannot be undone, so a rollback needs the store as it was.
pub(super) async fn copy_before_migrating(path: &Path) -> Result<()> {
    let mut database = Database::open(path).await?;
    if database.schema().await? == Schema::Older {
        let name = dated_name(concat!("before-", env!("CARGO_PKG_VERSION"), "-"));
        let target = backup_folder(path).join(name);
        database.copy_to(&target).await.context("the store is not migrated without a backup")?;
        tracing::info!("migrating the store; a copy from before is {}", target.display());
    }
    database.close().await;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    async fn first_release(path: &Path) {
        create_private(path).unwrap();
        let mut database = Database::open(path).await.unwrap();
        sqlx::migrate!().run_to(1, &mut database.0).await.unwrap();
        database.close().await;
    }

    async fn schema_of(path: &Path) -> Schema {
        Database::open(path).await.unwrap().schema().await.unwrap()
    }

    #[tokio::test]
    async fn only_a_migration_takes_a_copy_first() {
        let folder = tempfile::tempdir().unwrap();
        let (new, old) = (folder.path().join("new.sqlite"), folder.path().join("old.sqlite"));
        first_release(&old).await;
        for path in [&new, &old, &old] {
            Store::open(path).await.unwrap().close().await;
        }
        let copies: Vec<_> = fs::read_dir(backup_folder(&old)).unwrap().flatten().collect();
        assert_eq!(copies.len(), 1);
        assert_eq!(schema_of(&copies[0].path()).await, Schema::Older);
        assert_eq!(schema_of(&old).await, Schema::Current);
    }

    #[tokio::test]
    async fn with_no_copy_there_is_no_migration() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hub.sqlite");
        first_release(&path).await;
        fs::write(backup_folder(&path), "in the way").unwrap();
        let error = format!("{:#}", Store::open(&path).await.unwrap_err());
        assert!(error.contains("not migrated without a backup"), "{error}");
        assert_eq!(schema_of(&path).await, Schema::Older);
    }
}
