//! Consistent copies of a SQLite store that may be in use, and a look at one that changes nothing.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use super::{Schema, pool::WAIT, schema::applied, sql::On};

/// A SQLite database as it is: neither created nor migrated.
#[derive(Debug)]
pub struct SqliteFile(SqliteConnection);

impl SqliteFile {
    pub async fn open(path: &Path) -> Result<Self> {
        let cannot_open = || format!("cannot open the store at {}", path.display());
        path.metadata().with_context(cannot_open)?;
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(WAIT);
        options.connect().await.map(Self).with_context(cannot_open)
    }

    pub async fn schema(&mut self) -> Result<Schema> {
        Ok(Schema::of(&applied(On::Sqlite(&mut self.0)).await?))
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

    /// Copies it as of one moment, without holding up its writers.
    pub async fn copy_to(&mut self, target: &Path) -> Result<()> {
        write_whole(target, async |partial| {
            let name = partial.to_str().context("the path is not UTF-8")?;
            sqlx::query("VACUUM INTO $1").bind(name).execute(&mut self.0).await?;
            Ok(())
        })
        .await
    }

    pub async fn close(self) {
        self.0.close().await.ok();
    }
}

/// Has `write` fill an empty file, which becomes `target` only once it is whole and verified.
pub(super) async fn write_whole(
    target: &Path,
    write: impl AsyncFnOnce(&Path) -> Result<()>,
) -> Result<()> {
    ensure!(!target.exists(), "{} exists already", target.display());
    // Absolute, so that SQLite cannot take the name for a URI.
    let partial =
        std::path::absolute(target)?.with_added_extension(format!("{}.part", std::process::id()));
    let placed = async {
        create_private(&partial)?;
        write(&partial).await?;
        let mut copy = SqliteFile::open(&partial).await?;
        let verified = copy.verify().await;
        copy.close().await;
        verified?;
        fs::File::options().write(true).open(&partial)?.sync_all()?;
        anyhow::Ok(fs::rename(&partial, target)?)
    };
    let placed = placed.await;
    if placed.is_err() {
        fs::remove_file(&partial).ok();
    }
    placed.with_context(|| format!("cannot write {}", target.display()))
}

/// Creates the file for its owner alone; SQLite gives its side files the same mode.
pub(super) fn create_private(path: &Path) -> std::io::Result<()> {
    // Closing any handle to an open database would drop this process's locks on it.
    if path.is_file() {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = fs::OpenOptions::new();
    options.append(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path).map(drop)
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
    let mut database = SqliteFile::open(path).await?;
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
    use crate::store::{Location, Store, schema::MIGRATIONS};

    async fn first_release(path: &Path) {
        create_private(path).unwrap();
        let mut database = SqliteFile::open(path).await.unwrap();
        MIGRATIONS.run_to(1, &mut database.0).await.unwrap();
        database.close().await;
    }

    async fn schema_of(path: &Path) -> Schema {
        SqliteFile::open(path).await.unwrap().schema().await.unwrap()
    }

    #[tokio::test]
    async fn only_a_migration_takes_a_copy_first() {
        let folder = tempfile::tempdir().unwrap();
        let (new, old) = (folder.path().join("new.sqlite"), folder.path().join("old.sqlite"));
        first_release(&old).await;
        for path in [&new, &old, &old] {
            Store::open(&Location::File(path.clone())).await.unwrap().close().await;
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
        let error = format!("{:#}", Store::open(&Location::File(path.clone())).await.unwrap_err());
        assert!(error.contains("not migrated without a backup"), "{error}");
        assert_eq!(schema_of(&path).await, Schema::Older);
    }
}
