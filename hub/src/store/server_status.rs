//! A look at a PostgreSQL database that changes nothing.

use anyhow::{Context, Result};
use sqlx::{Connection, Executor};

use super::{
    Schema, Server,
    row::{FromSqlRow, SqlRow},
    schema::applied,
    sql::{On, sql},
};

/// What decides whether a server suits a hub.
#[derive(Debug, Clone)]
pub struct ServerStatus {
    /// Its character set.
    pub encoding: String,
    /// Whether it is a standby, or otherwise refuses writes.
    pub read_only: bool,
    /// Whether this user may create tables.
    pub may_create: bool,
    /// Whether a commit is on disk when it is acknowledged.
    pub durable: bool,
    /// Whether this connection crosses a network without TLS.
    pub exposed: bool,
}

impl FromSqlRow for ServerStatus {
    fn from_row(row: &SqlRow) -> super::Result<Self> {
        Ok(Self {
            encoding: row.get("encoding")?,
            read_only: row.get("read_only")?,
            may_create: row.get("may_create")?,
            durable: row.get("durable")?,
            exposed: row.get("exposed")?,
        })
    }
}

const STATUS: &str = "
    SELECT current_setting('server_encoding') AS encoding,
        current_setting('transaction_read_only') = 'on' AS read_only,
        COALESCE(has_schema_privilege(current_schema(), 'CREATE'), FALSE) AS may_create,
        current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS durable,
        COALESCE(inet_client_addr() <> inet_server_addr(), FALSE)
            AND NOT (SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()) AS exposed";

/// A server's settings and the state of its tables, which this user must be able to write.
pub async fn server_status(server: &Server) -> Result<(ServerStatus, Schema)> {
    let mut connection = server.connect().await?;
    let status: ServerStatus = sql(STATUS).one(On::Postgres(&mut connection)).await?;
    let cannot = || format!("this user cannot write the tables of {server}");
    let schema = Schema::of(&applied(On::Postgres(&mut connection)).await.with_context(cannot)?);
    if schema != Schema::Empty && !status.read_only {
        let trial = "UPDATE hub SET revision = revision WHERE FALSE";
        connection.execute(trial).await.with_context(cannot)?;
    }
    connection.close().await.ok();
    Ok((status, schema))
}
