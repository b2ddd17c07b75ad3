//! Opens a database and brings its tables up to date.

use std::path::Path;

use anyhow::{Context, anyhow};
use sqlx::{
    Connection, Executor, Postgres, Sqlite,
    migrate::MigrateError,
    pool::PoolOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::{
    Server,
    copies::{self, create_private},
    pool::{DatabasePool, ReadWritePools, WAIT, answered},
    schema::MIGRATIONS,
};

/// A hub that freezes in a transaction must not keep its locks from the others.
const SESSION: &str = "SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '30s'";

pub(super) async fn file(path: &Path) -> anyhow::Result<DatabasePool> {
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
    Ok(DatabasePool::Sqlite(ReadWritePools {
        readers: pool(3).connect_lazy_with(options),
        writers,
    }))
}

pub(super) async fn server(server: &Server) -> anyhow::Result<DatabasePool> {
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
    Ok(DatabasePool::Postgres(ReadWritePools { readers: pool(), writers: pool() }))
}

fn cannot_migrate(name: impl std::fmt::Display, error: MigrateError) -> anyhow::Error {
    match error {
        MigrateError::VersionMissing(_) => {
            anyhow!("cannot migrate {name}: was it written by a later release? ({error})")
        }
        error => anyhow!("cannot migrate {name}: {error}"),
    }
}
