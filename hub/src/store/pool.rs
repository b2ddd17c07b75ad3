//! Connections, transactions and locks: where the two databases differ.

use std::{io, path::Path, time::Duration};

use anyhow::{Context, anyhow};
use sqlx::{
    Connection, Database, Executor, Postgres, Sqlite,
    migrate::{MigrateError, Migrator},
    pool::PoolOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};
use tokio::time::timeout;

use super::{Error, Result, Server, copies, create_private};

/// How long a query waits for a connection, and again for a lock.
pub(super) const WAIT: Duration = Duration::from_secs(5);

/// After this a server is taken to have vanished; TCP alone might never say so.
const SILENCE: Duration = Duration::from_mins(1);

/// A hub that freezes in a transaction must not keep its locks from the others.
const SESSION: &str = "SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '30s'";

pub(super) static MIGRATIONS: Migrator = sqlx::migrate!();

#[derive(Debug, Clone)]
pub(super) enum Pool {
    Sqlite(Pools<Sqlite>),
    Postgres(Pools<Postgres>),
}

/// Apart, so that reads go on while writes wait for a lock.
#[derive(Debug)]
pub(super) struct Pools<Db: Database> {
    pub readers: sqlx::Pool<Db>,
    pub writers: sqlx::Pool<Db>,
}

/// Dropping it undoes it.
#[derive(Debug)]
pub(super) enum Transaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(sqlx::Transaction<'static, Postgres>),
}

/// Which writers a transaction keeps out. SQLite has only one writer anyway. On PostgreSQL each
/// statement sees what was committed before it, so what is read under a lock stays true.
#[derive(Debug, Clone, Copy)]
pub(super) enum Lock {
    /// None but those of the same rows.
    Rows,
    /// Those of the directory, so that nothing is recorded about someone who is being deleted.
    Journal,
    /// Those of the directory, and of other uploads.
    Uploads,
    /// All that take a lock.
    Directory,
}

impl Lock {
    /// The keys are advisory locks: 8580 for Outpost, then 1 for the directory or 2 for uploads.
    fn begin(self) -> &'static str {
        match self {
            Self::Rows => "BEGIN ISOLATION LEVEL READ COMMITTED",
            Self::Journal => {
                "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock_shared(8580, 1)"
            }
            Self::Uploads => {
                "BEGIN ISOLATION LEVEL READ COMMITTED;
                 SELECT pg_advisory_xact_lock(8580, 2); SELECT pg_advisory_xact_lock_shared(8580, 1)"
            }
            Self::Directory => {
                "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(8580, 1)"
            }
        }
    }
}

impl Pool {
    pub async fn open_file(path: &Path) -> anyhow::Result<Self> {
        let cannot_open = || format!("cannot open the store at {}", path.display());
        create_private(path).with_context(cannot_open)?;
        copies::copy_before_migrating(path).await?;
        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("secure_delete", "ON")
            .busy_timeout(WAIT);
        let pool = |size| PoolOptions::<Sqlite>::new().max_connections(size).acquire_timeout(WAIT);
        let writers = pool(1).connect_with(options.clone()).await.with_context(cannot_open)?;
        MIGRATIONS.run(&writers).await.map_err(|error| cannot_migrate(path.display(), error))?;
        Ok(Self::Sqlite(Pools { readers: pool(3).connect_lazy_with(options), writers }))
    }

    pub async fn open_server(server: &Server) -> anyhow::Result<Self> {
        // Hubs that start together take turns, under a lock that ends with this connection.
        let mut connection = server.connect().await?;
        connection.execute("SET client_min_messages = warning").await?;
        MIGRATIONS.run(&mut connection).await.map_err(|error| cannot_migrate(server, error))?;
        connection.close().await?;
        let pool = || {
            PoolOptions::<Postgres>::new()
                .max_connections(4)
                .acquire_timeout(WAIT)
                .after_connect(|db, _| Box::pin(async { db.execute(SESSION).await.map(drop) }))
                .after_release(|db, _| Box::pin(async { answered(db.ping()).await.map(|()| true) }))
                .connect_lazy_with(server.options())
        };
        Ok(Self::Postgres(Pools { readers: pool(), writers: pool() }))
    }

    /// Starts a transaction that writes.
    pub async fn begin(&self) -> Result<Transaction> {
        self.begin_with(Lock::Rows).await
    }

    /// Starts a transaction that writes, once it has `lock`.
    pub async fn begin_with(&self, lock: Lock) -> Result<Transaction> {
        Ok(match self {
            Self::Sqlite(it) => {
                Transaction::Sqlite(it.writers.begin_with("BEGIN IMMEDIATE").await.map_err(queued)?)
            }
            Self::Postgres(it) => {
                Transaction::Postgres(answered(it.writers.begin_with(lock.begin())).await?)
            }
        })
    }

    /// Starts a transaction that reads everything as of one moment.
    pub async fn snapshot(&self) -> Result<Transaction> {
        Ok(match self {
            Self::Sqlite(it) => Transaction::Sqlite(it.readers.begin().await?),
            Self::Postgres(it) => {
                Transaction::Postgres(answered(it.readers.begin_with(SNAPSHOT)).await?)
            }
        })
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pools) => pools.close().await,
            Self::Postgres(pools) => pools.close().await,
        }
    }
}

pub(super) const SNAPSHOT: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

impl<Db: Database> Pools<Db> {
    async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

impl<Db: Database> Clone for Pools<Db> {
    fn clone(&self) -> Self {
        Self { readers: self.readers.clone(), writers: self.writers.clone() }
    }
}

impl Transaction {
    pub async fn commit(self) -> Result<()> {
        match self {
            Self::Sqlite(transaction) => transaction.commit().await,
            Self::Postgres(transaction) => answered(transaction.commit()).await,
        }
    }
}

/// Waits for PostgreSQL, but not for ever.
pub(super) async fn answered<T>(request: impl Future<Output = Result<T>>) -> Result<T> {
    let silent = |_| io::Error::new(io::ErrorKind::TimedOut, "PostgreSQL has stopped answering");
    match timeout(SILENCE, request).await.map_err(silent)? {
        Err(Error::PoolTimedOut) => {
            let cause = "PostgreSQL is down, or every connection to it is waiting";
            Err(io::Error::new(io::ErrorKind::TimedOut, cause).into())
        }
        outcome => outcome,
    }
}

/// Says why a write found SQLite's one writing connection taken.
pub(super) fn queued(error: Error) -> Error {
    let cause = "database is locked, and earlier writes are waiting for it";
    match error {
        Error::PoolTimedOut => io::Error::new(io::ErrorKind::ResourceBusy, cause).into(),
        error => error,
    }
}

fn cannot_migrate(name: impl std::fmt::Display, error: MigrateError) -> anyhow::Error {
    match error {
        MigrateError::VersionMissing(_) => {
            anyhow!("cannot migrate {name}: was it written by a later release? ({error})")
        }
        error => anyhow!("cannot migrate {name}: {error}"),
    }
}
