//! Copies a whole hub from one kind of database to the other, in constant memory.
//!
//! The tables are read from SQLite's catalogue, so a new migration needs no change here.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use futures_util::TryStreamExt;
use serde::Serialize;
use sqlx::{
    ConnectOptions, Connection, Executor, SqliteConnection,
    migrate::Migrate,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteLockingMode},
};

use super::{
    Schema, Server,
    columns::Count,
    copies::write_whole,
    pool::{SNAPSHOT, WAIT},
    schema::{MIGRATIONS, applied},
    sql::{InsertBatch, On, SqlQuery, SqlRow, SqlValue, sql},
};

/// A table that was copied.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Copied {
    /// Its name.
    pub table: String,
    /// How many rows it has on both sides.
    pub rows: u64,
}

/// Copies the SQLite store `file` into a database that has no hub's tables. It is one transaction,
/// and the file is not changed.
pub async fn import(file: &Path, server: &Server) -> Result<Vec<Copied>> {
    import_over(file, server, None).await
}

/// The same, in place of the hub's tables if `exported` is a copy of them.
pub(super) async fn import_over(
    file: &Path,
    server: &Server,
    exported: Option<&Path>,
) -> Result<Vec<Copied>> {
    let cannot_read = || format!("cannot read the store at {}", file.display());
    let mut source = open_alone(file).await.with_context(cannot_read)?;
    let version = last_migration(On::Sqlite(&mut source)).await.with_context(cannot_read)?;

    let mut connection = server.connect().await?;
    // Held until the connection ends, so a hub that starts meanwhile waits for the copy.
    connection.lock().await?;
    let mut target = connection.begin().await?;
    if let Some(exported) = exported {
        let mut old = open_alone(exported).await?;
        let names = tables(&mut old).await?.into_iter().map(|table| quoted(&table.name));
        let drop = format!("DROP TABLE _sqlx_migrations, {}", Vec::from_iter(names).join(", "));
        target.execute(sqlx::AssertSqlSafe(drop)).await?;
        old.close().await.ok();
    }
    ensure!(
        applied(On::Postgres(&mut target)).await?.is_empty(),
        "{server} is not empty: a hub has used it. Create a new database, and migrate before starting one"
    );
    MIGRATIONS.run_to(version, &mut *target).await?;
    let tables = tables(&mut source).await?;
    let copied = copy(&tables, On::Sqlite(&mut source), On::Postgres(&mut target)).await?;
    MIGRATIONS.run(&mut *target).await?;
    // Without statistics the planner would take every table for a small one.
    for table in &tables {
        target.execute(sqlx::AssertSqlSafe(format!("ANALYZE {}", quoted(&table.name)))).await?;
    }
    target.commit().await?;
    connection.close().await.ok();
    source.close().await.ok();
    Ok(copied)
}

/// Copies a hub's database, as of one moment, into the new SQLite store `file`.
pub async fn export(server: &Server, file: &Path) -> Result<()> {
    let mut connection = server.connect().await?;
    let mut source = connection.begin_with(SNAPSHOT).await?;
    let version = last_migration(On::Postgres(&mut source)).await;
    let version = version.with_context(|| format!("cannot read {server}"))?;
    write_whole(file, async |partial| {
        // A copy that fails is deleted, so it needs no journal on disk.
        let options = SqliteConnectOptions::new().journal_mode(SqliteJournalMode::Memory);
        let mut database = options.filename(partial).connect().await?;
        MIGRATIONS.run_to(version, &mut database).await?;
        let tables = tables(&mut database).await?;
        let mut target = database.begin().await?;
        copy(&tables, On::Postgres(&mut source), On::Sqlite(&mut target)).await?;
        target.commit().await?;
        Ok(database.close().await?)
    })
    .await?;
    source.rollback().await.ok();
    connection.close().await.ok();
    Ok(())
}

#[derive(Debug, thiserror::Error)]
#[error("it is in use: stop the hub first")]
pub(super) struct InUse;

/// Fails beside a running hub, whose later writes would be left behind.
pub(super) async fn open_alone(file: &Path) -> Result<SqliteConnection> {
    file.metadata()?;
    let options = SqliteConnectOptions::new().locking_mode(SqliteLockingMode::Exclusive);
    let mut connection = options.filename(file).busy_timeout(WAIT / 5).connect().await?;
    match connection.execute("SELECT 1 FROM sqlite_schema").await {
        Err(error) if super::FailureCause::of(&error) == super::FailureCause::Busy => {
            bail!(InUse)
        }
        outcome => Ok(outcome.map(|_| connection)?),
    }
}

async fn last_migration(on: On<'_>) -> Result<i64> {
    let applied = applied(on).await?;
    ensure!(Schema::of(&applied) != Schema::Newer, "a later release has migrated it");
    applied.into_iter().max().context("it holds no hub")
}

pub(super) struct TableLayout {
    pub name: String,
    /// Their names and declared types.
    pub columns: Vec<(String, String)>,
    references: Vec<String>,
}

/// The hub's tables, each after those that it refers to.
pub(super) async fn tables(database: &mut SqliteConnection) -> Result<Vec<TableLayout>> {
    // Names that begin with `_` are tools' own, such as sqlx's list of migrations.
    let names = sql("SELECT name FROM sqlite_schema
        WHERE type = 'table' AND name NOT GLOB '_*' AND name NOT GLOB 'sqlite_*' ORDER BY name");
    let mut left = Vec::new();
    for name in names.scalars::<String>(On::Sqlite(database)).await? {
        let columns = sql("SELECT name, type FROM pragma_table_info($1)").bind(&name);
        let references = sql(r#"SELECT "table" FROM pragma_foreign_key_list($1)"#).bind(&name);
        left.push(TableLayout {
            columns: columns.all(On::Sqlite(database)).await?,
            references: references.scalars(On::Sqlite(database)).await?,
            name,
        });
    }
    let mut ordered = Vec::new();
    while !left.is_empty() {
        let waits =
            |table: &TableLayout| left.iter().any(|other| table.references.contains(&other.name));
        let next = left.iter().position(|table| !waits(table));
        ordered.push(left.remove(next.context("tables refer to each other in a circle")?));
    }
    Ok(ordered)
}

async fn copy(
    tables: &[TableLayout],
    mut source: On<'_>,
    mut target: On<'_>,
) -> Result<Vec<Copied>> {
    let mut copied = Vec::new();
    for table in tables {
        let rows = table.copy(source.again(), target.again()).await;
        let rows = rows.with_context(|| format!("cannot copy the table {}", table.name))?;
        copied.push(Copied { table: table.name.clone(), rows });
    }
    Ok(copied)
}

impl TableLayout {
    async fn copy(&self, mut source: On<'_>, mut target: On<'_>) -> Result<u64> {
        // A migration may have put in a first row.
        self.query("DELETE FROM").run(target.again()).await?;
        let names: Vec<_> = self.columns.iter().map(|(name, _)| quoted(name)).collect();
        let insert = format!("INSERT INTO {} ({})", quoted(&self.name), names.join(", "));
        let mut batch = InsertBatch::new(SqlQuery::unchecked(insert), "");
        let mut rows = self.query("SELECT * FROM").stream(source.again());
        while let Some(row) = rows.try_next().await? {
            if let Some(statement) = batch.add(self.values(&row)?) {
                statement.run(target.again()).await?;
            }
        }
        drop(rows);
        if let Some(statement) = batch.take() {
            statement.run(target.again()).await?;
        }
        let Count(had) = self.query("SELECT COUNT(*) FROM").scalar(source).await?;
        let Count(has) = self.query("SELECT COUNT(*) FROM").scalar(target).await?;
        ensure!(had == has, "it has {had} rows, but its copy has {has}");
        Ok(has)
    }

    pub fn query(&self, verb: &'static str) -> SqlQuery {
        SqlQuery::unchecked(format!("{verb} {}", quoted(&self.name)))
    }

    pub fn values(&self, row: &SqlRow) -> Result<Vec<SqlValue>> {
        let value = |(name, declared): &(String, String)| {
            Ok(match declared.as_str() {
                "BOOLEAN" => row.get::<Option<bool>>(name)?.into(),
                "BIGINT" => row.get::<Option<i64>>(name)?.into(),
                "DOUBLE PRECISION" => row.get::<Option<f64>>(name)?.into(),
                "TEXT" => row.get::<Option<String>>(name)?.into(),
                "BYTEA" => row.get::<Option<Vec<u8>>>(name)?.into(),
                other => bail!("{name} is {other}, which is not the same in both databases"),
            })
        };
        self.columns.iter().map(value).collect()
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
