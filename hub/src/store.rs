//! All the SQL. Queries are written to run on PostgreSQL too.

mod accounts;
mod columns;
mod copies;
mod directory;
mod journal;
mod log;
mod nodes;
mod operators;
mod passes;
mod reports;
mod reviews;
mod rooms;
mod tokens;

use std::{path::Path, time::Duration};

use anyhow::Context;
use sqlx::{
    SqlitePool, Transaction,
    query::Query,
    sqlite::{
        SqliteArguments, SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions,
        SqliteSynchronous,
    },
};

pub use self::copies::{Database, Schema, backup_folder, dated_name};
pub use self::{
    accounts::Credentials,
    log::Actor,
    nodes::NewNode,
    passes::{Pass, PassKind},
    reports::{LogFilter, LogRow, UsageRow},
    reviews::{Upload, UploadTotals, Writer},
    tokens::NewToken,
};

/// A failure of the database.
pub type Error = sqlx::Error;

/// What a query gives.
pub type Result<T> = std::result::Result<T, Error>;

type Statement<'q> = Query<'q, sqlx::Sqlite, SqliteArguments>;

/// A cloneable handle to the database.
#[derive(Debug, Clone)]
pub struct Store {
    pool: SqlitePool,
}

/// A transaction that changes the directory. Dropping it undoes it.
#[derive(Debug)]
pub struct Change(Transaction<'static, sqlx::Sqlite>);

impl Store {
    /// Opens the database at `path`, creating and migrating it as needed.
    pub async fn open(path: &Path) -> anyhow::Result<Self> {
        let cannot_open = || format!("cannot open the store at {}", path.display());
        create_private(path).with_context(cannot_open)?;
        copies::copy_before_migrating(path).await?;
        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("secure_delete", "ON")
            .busy_timeout(Duration::from_secs(5));
        let pool = SqlitePoolOptions::new().max_connections(4).connect_with(options);
        let pool = pool.await.with_context(cannot_open)?;
        sqlx::migrate!().run(&pool).await.with_context(|| {
            format!("cannot migrate {}: was it written by a later release?", path.display())
        })?;
        Ok(Self { pool })
    }

    /// Starts a change that running hubs will notice.
    pub async fn change(&self) -> Result<Change> {
        let mut change = Change(self.pool.begin().await?);
        // Writing first takes the write lock, so that changes follow one another.
        change.raise_revision().await?;
        Ok(change)
    }

    /// Starts a change that leaves the directory as it is. Its first statement must write.
    pub async fn quiet_change(&self) -> Result<Change> {
        Ok(Change(self.pool.begin().await?))
    }

    /// This hub's secret for hashing addresses; `fresh` becomes it the first time.
    pub async fn salt(&self, fresh: &str) -> Result<String> {
        sqlx::query_scalar("UPDATE hub SET salt = COALESCE(salt, $1) RETURNING salt")
            .bind(fresh)
            .fetch_one(&self.pool)
            .await
    }

    /// Waits for queries to finish and folds the write-ahead log into the file.
    pub async fn close(&self) {
        self.pool.close().await;
    }
}

impl Change {
    async fn raise_revision(&mut self) -> Result<()> {
        sqlx::query("UPDATE hub SET revision = revision + 1").execute(&mut *self.0).await?;
        Ok(())
    }

    async fn run(&mut self, query: Statement<'_>) -> Result<()> {
        self.changes_a_row(query).await.map(drop)
    }

    async fn changes_a_row(&mut self, query: Statement<'_>) -> Result<bool> {
        Ok(query.execute(&mut *self.0).await?.rows_affected() > 0)
    }

    /// Makes the change permanent.
    pub async fn commit(self) -> Result<()> {
        self.0.commit().await
    }
}

/// Creates the file for its owner alone; SQLite gives its side files the same mode.
fn create_private(path: &Path) -> std::io::Result<()> {
    // Closing any handle to an open database would drop this process's locks on it.
    if path.is_file() {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut options = std::fs::OpenOptions::new();
    options.append(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path).map(drop)
}
