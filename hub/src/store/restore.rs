//! Puts a backup in the place of a stopped hub's store, which is kept.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

use super::{
    KeptRevocations, Location, Schema, Server, SqliteFile, dated_name, revocations,
    schema::applied,
    sql::{On, sql},
    transfer,
};
use crate::clock;

/// What a restore has done.
#[derive(Debug)]
pub struct Restored {
    /// Where the old store is now, if there was one.
    pub replaced: Option<PathBuf>,
    /// What was kept from it, or why nothing.
    pub kept: Result<KeptRevocations>,
}

/// Restores `backup`, with the old store's revocations unless `exact`. The old store and the work
/// in progress go into `folder`. A SQLite store is not migrated, so the last release can open it.
pub async fn restore(
    backup: &Path,
    store: &Location,
    folder: &Path,
    exact: bool,
) -> Result<Restored> {
    let has_store = match store {
        Location::File(path) => has_stopped_file(path, backup).await?,
        Location::Server(server) => has_stopped_database(server).await?,
    };
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let work = tempfile::tempdir_in(folder)
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    let copy = work.path().join("restored.sqlite");
    copy_backup(backup, &copy)
        .await
        .with_context(|| format!("cannot restore {}", backup.display()))?;

    let replaced = has_store.then(|| folder.join(dated_name("replaced-")));
    let kept = match (store, &replaced) {
        (_, None) => prepare(&copy, Err("there is no old store")).await?,
        (Location::File(path), Some(_)) => prepare(&copy, source(path, exact)).await?,
        (Location::Server(server), Some(replaced)) => {
            let advice = "the old database is not replaced without a copy; restore into a new one";
            transfer::export(server, replaced).await.context(advice)?;
            prepare(&copy, source(replaced, exact)).await?
        }
    };
    match store {
        Location::File(path) => swap(&copy, path, replaced.as_deref())
            .with_context(|| format!("cannot replace {}", path.display()))?,
        Location::Server(server) => {
            drop(transfer::import_over(&copy, server, replaced.as_deref()).await?)
        }
    }
    Ok(Restored { replaced, kept })
}

fn source(old: &Path, exact: bool) -> Result<&Path, &'static str> {
    if exact { Err("you asked for the backup as it is") } else { Ok(old) }
}

/// Whether there is a store to replace. Fails if a hub is using it.
async fn has_stopped_file(path: &Path, backup: &Path) -> Result<bool> {
    let Ok(whole_path) = path.canonicalize() else { return Ok(false) };
    ensure!(
        backup.canonicalize().ok() != Some(whole_path),
        "{} is the store itself",
        backup.display()
    );
    match transfer::open_alone(path).await {
        Ok(connection) => drop(connection.close().await),
        Err(error) if error.is::<transfer::InUse>() => {
            bail!("cannot replace {}: {error}", path.display())
        }
        // A store that cannot be opened is a reason to restore.
        Err(_) => {}
    }
    Ok(true)
}

async fn has_stopped_database(server: &Server) -> Result<bool> {
    let mut connection = server.connect().await?;
    let in_use =
        sql("SELECT EXISTS (SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
        AND pid <> pg_backend_pid() AND application_name = current_setting('application_name'))");
    let in_use: bool = in_use.scalar(On::Postgres(&mut connection)).await?;
    ensure!(!in_use, "cannot replace {server}: it is in use: stop every hub first");
    let has_store = !applied(On::Postgres(&mut connection)).await?.is_empty();
    connection.close().await.ok();
    Ok(has_store)
}

async fn copy_backup(backup: &Path, target: &Path) -> Result<()> {
    let mut file = SqliteFile::open(backup).await?;
    let copied = async {
        match file.schema().await? {
            Schema::Empty => bail!("it holds no hub"),
            Schema::Newer => bail!("a later release has migrated it"),
            Schema::Older | Schema::Current => file.copy_to(target).await,
        }
    };
    let copied = copied.await;
    file.close().await;
    copied
}

/// Logs the restore in `copy`, and gives what it has kept from the `old` store or why nothing.
async fn prepare(copy: &Path, old: Result<&Path, &'static str>) -> Result<Result<KeptRevocations>> {
    let options = SqliteConnectOptions::new().filename(copy).pragma("secure_delete", "ON");
    let mut database = options.connect().await?;
    let kept = match old {
        Ok(old) => {
            revocations::keep(&mut database, old).await.context("the old store cannot be used")
        }
        Err(reason) => Err(anyhow::anyhow!(reason)),
    };
    database.close().await?;

    // A new connection, to which a damaged store is not attached.
    let mut database = options.connect().await?;
    let detail = if kept.is_ok() { "later revocations kept" } else { "later revocations not kept" };
    sql("INSERT INTO log (at, actor, action, subject, detail) VALUES ($1, 'cli', 'hub.restore', 'hub', $2)")
        .bind(clock::wall())
        .bind(detail)
        .run(On::Sqlite(&mut database))
        .await?;
    database.close().await?;
    Ok(kept)
}

/// The old store's side files must go with it, or SQLite would apply them to the new one.
fn swap(new: &Path, store: &Path, replaced: Option<&Path>) -> io::Result<()> {
    for suffix in ["", "-wal", "-shm"] {
        let with_suffix = |path: &Path| OsString::from_iter([path.as_os_str(), suffix.as_ref()]);
        let moved = match replaced {
            Some(replaced) => fs::rename(with_suffix(store), with_suffix(replaced)),
            None => fs::remove_file(with_suffix(store)),
        };
        moved.or_else(
            |error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) },
        )?;
    }
    fs::rename(new, store)
}
