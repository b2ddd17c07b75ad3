//! Connections, transactions and locks: where the two databases differ.

use std::{io, time::Duration};

use sqlx::{Database, Postgres, Sqlite};
use tokio::time::timeout;

use super::{Error, Result};

/// How long a query waits for a connection, and again for a lock.
pub(super) const WAIT: Duration = Duration::from_secs(5);

/// After this a server is taken to have vanished; TCP alone might never say so.
const SILENCE: Duration = Duration::from_mins(1);

#[derive(Debug, Clone)]
pub(super) enum DatabasePool {
    Sqlite(ReadWritePools<Sqlite>),
    Postgres(ReadWritePools<Postgres>),
}

/// Apart, so that reads go on while writes wait for a lock.
#[derive(Debug)]
pub(super) struct ReadWritePools<Db: Database> {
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
    /// Those of the directory, and of other uploads, new jobs, seeks and ratings.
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

impl DatabasePool {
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

impl<Db: Database> ReadWritePools<Db> {
    async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

impl<Db: Database> Clone for ReadWritePools<Db> {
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
