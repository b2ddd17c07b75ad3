//! One query for both databases.
//!
//! sqlx's own `Any` driver cannot read SQLite's booleans, so a [`SqlQuery`] holds its text and values
//! until it learns where it runs.

use std::fmt::Write;

use futures_util::{StreamExt, TryStreamExt, future::BoxFuture, stream::BoxStream};
use sqlx::{AssertSqlSafe, PgConnection, SqliteConnection};

use super::{
    Error, Result,
    pool::{DatabasePool, Transaction, answered, queued},
    row::FromSqlColumn,
};
pub(super) use super::{
    columns::SqlValue,
    row::{FromSqlRow, SqlRow},
};

/// Far below either database's limit, and enough that round trips no longer matter.
const VALUES_PER_INSERT: usize = 2048;
const BYTES_PER_INSERT: usize = 1 << 20;

/// Starts a query. Its values are either all `$1`, `$2`... and bound, or all pushed.
pub(super) fn sql(text: &'static str) -> SqlQuery {
    SqlQuery::unchecked(text.to_owned())
}

/// SQL with its values. Its text is made of literals, so it cannot be injected.
#[derive(Debug)]
#[must_use]
pub(super) struct SqlQuery {
    text: String,
    values: Vec<SqlValue>,
    /// Whether it is worth keeping prepared. Lists of every length would fill the cache.
    recurs: bool,
}

/// What a query will give. It is boxed so that no caller's future holds the driver's, which
/// makes the crate slow to compile.
pub(super) type SqlFuture<'a, T> = BoxFuture<'a, Result<T>>;

/// Where a query runs.
#[derive(Debug)]
pub(super) enum On<'a> {
    Pool(&'a DatabasePool),
    Sqlite(&'a mut SqliteConnection),
    Postgres(&'a mut PgConnection),
}

macro_rules! bound {
    ($query:ident, $text:expr) => {{
        let unbound = sqlx::query(AssertSqlSafe($text)).persistent($query.recurs);
        $query.values.into_iter().fold(unbound, |query, value| match value {
            SqlValue::Bool(value) => query.bind(value),
            SqlValue::Integer(value) => query.bind(value),
            SqlValue::Real(value) => query.bind(value),
            SqlValue::Text(value) => query.bind(value),
            SqlValue::Bytes(value) => query.bind(value),
        })
    }};
}

impl SqlQuery {
    /// A query whose text the caller has made safe.
    pub fn unchecked(text: String) -> Self {
        Self { text, values: Vec::new(), recurs: true }
    }

    /// Gives the next of `$1`, `$2`... its value.
    pub fn bind(mut self, value: impl Into<SqlValue>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Appends SQL.
    pub fn push(&mut self, text: &'static str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    /// Appends a value.
    pub fn push_bind(&mut self, value: impl Into<SqlValue>) -> &mut Self {
        self.values.push(value.into());
        self.push("?")
    }

    /// Appends `IN` and a list of values.
    pub fn push_in(&mut self, values: impl IntoIterator<Item = impl Into<SqlValue>>) -> &mut Self {
        self.recurs = false;
        // SQL has no empty list, and null matches nothing.
        self.push(" IN (NULL");
        for value in values {
            self.push(", ").push_bind(value);
        }
        self.push(")")
    }

    /// Runs it, and gives the number of rows that it changed.
    pub fn run<'a>(self, on: impl Into<On<'a>>) -> SqlFuture<'a, u64> {
        Box::pin(self.execute(on.into()))
    }

    /// Every row.
    pub fn all<'a, T: FromSqlRow + 'a>(self, on: impl Into<On<'a>>) -> SqlFuture<'a, Vec<T>> {
        self.collect(on.into(), T::from_row)
    }

    /// The first row, if there is one.
    pub fn optional<'a, T: FromSqlRow + 'a>(
        self,
        on: impl Into<On<'a>>,
    ) -> SqlFuture<'a, Option<T>> {
        self.first(on.into(), T::from_row)
    }

    /// The first row.
    pub fn one<'a, T: FromSqlRow + 'a>(self, on: impl Into<On<'a>>) -> SqlFuture<'a, T> {
        required(self.first(on.into(), T::from_row))
    }

    /// The first column of every row.
    pub fn scalars<'a, T: FromSqlColumn + 'a>(
        self,
        on: impl Into<On<'a>>,
    ) -> SqlFuture<'a, Vec<T>> {
        self.collect(on.into(), SqlRow::first_column)
    }

    /// The first column of the first row, if there is one.
    pub fn optional_scalar<'a, T: FromSqlColumn + 'a>(
        self,
        on: impl Into<On<'a>>,
    ) -> SqlFuture<'a, Option<T>> {
        self.first(on.into(), SqlRow::first_column)
    }

    /// The first column of the first row.
    pub fn scalar<'a, T: FromSqlColumn + 'a>(self, on: impl Into<On<'a>>) -> SqlFuture<'a, T> {
        required(self.first(on.into(), SqlRow::first_column))
    }

    /// The sum of the first column, in constant memory.
    pub fn sum<'a>(self, on: impl Into<On<'a>>) -> SqlFuture<'a, i64> {
        let on = on.into();
        Box::pin(async move {
            let mut sum = 0;
            self.for_each(on, &mut |row| row.first_column().map(|value: i64| sum += value)).await?;
            Ok(sum)
        })
    }

    /// Every row, as `read` makes it.
    pub fn map<'a, T: Send + 'a>(
        self,
        on: impl Into<On<'a>>,
        read: fn(&SqlRow) -> Result<T>,
    ) -> SqlFuture<'a, Vec<T>> {
        self.collect(on.into(), read)
    }

    fn collect<'a, T: Send + 'a>(
        self,
        on: On<'a>,
        read: fn(&SqlRow) -> Result<T>,
    ) -> SqlFuture<'a, Vec<T>> {
        Box::pin(async move {
            let mut values = Vec::new();
            self.for_each(on, &mut |row| read(row).map(|value| values.push(value))).await?;
            Ok(values)
        })
    }

    fn first<'a, T: Send + 'a>(
        self,
        on: On<'a>,
        read: fn(&SqlRow) -> Result<T>,
    ) -> SqlFuture<'a, Option<T>> {
        // Read to the end, which is where SQLite reports that a write has failed.
        let values = self.collect(on, read);
        Box::pin(async { Ok(values.await?.into_iter().next()) })
    }

    /// Not generic, so that the waiting and its timeout are compiled once for every type of row.
    async fn for_each(
        self,
        on: On<'_>,
        take: &mut (dyn FnMut(&SqlRow) -> Result<()> + Send),
    ) -> Result<()> {
        let remote = on.is_postgres();
        let mut rows = self.stream(on);
        let reading = async {
            while let Some(row) = rows.try_next().await? {
                take(&row)?;
            }
            Ok(())
        };
        if remote { answered(reading).await } else { reading.await }
    }

    /// The rows as they come.
    pub fn stream(self, on: On<'_>) -> BoxStream<'_, Result<SqlRow>> {
        match on {
            On::Pool(DatabasePool::Sqlite(pools)) => {
                bound!(self, self.text).fetch(&pools.readers).map_ok(SqlRow::Sqlite).boxed()
            }
            On::Sqlite(db) => bound!(self, self.text).fetch(db).map_ok(SqlRow::Sqlite).boxed(),
            On::Pool(DatabasePool::Postgres(pools)) => bound!(self, numbered(&self.text))
                .fetch(&pools.readers)
                .map_ok(SqlRow::Postgres)
                .boxed(),
            On::Postgres(db) => {
                bound!(self, numbered(&self.text)).fetch(db).map_ok(SqlRow::Postgres).boxed()
            }
        }
    }

    async fn execute(self, on: On<'_>) -> Result<u64> {
        Ok(match on {
            On::Pool(DatabasePool::Sqlite(pools)) => bound!(self, self.text)
                .execute(&pools.writers)
                .await
                .map_err(queued)?
                .rows_affected(),
            On::Sqlite(db) => bound!(self, self.text).execute(db).await?.rows_affected(),
            On::Pool(DatabasePool::Postgres(pools)) => {
                let done = bound!(self, numbered(&self.text)).execute(&pools.writers);
                answered(done).await?.rows_affected()
            }
            On::Postgres(db) => {
                answered(bound!(self, numbered(&self.text)).execute(db)).await?.rows_affected()
            }
        })
    }
}

fn required<'a, T: 'a>(first: SqlFuture<'a, Option<T>>) -> SqlFuture<'a, T> {
    Box::pin(async { first.await?.ok_or(Error::RowNotFound) })
}

/// Turns each `?` into PostgreSQL's `$n`. SQLite takes those too, but in quadratic time.
fn numbered(text: &str) -> String {
    let mut numbered = String::with_capacity(text.len());
    for (n, part) in text.split('?').enumerate() {
        if n > 0 {
            write!(numbered, "${n}").ok();
        }
        numbered.push_str(part);
    }
    numbered
}

impl On<'_> {
    /// The same place, for one more query.
    pub fn again(&mut self) -> On<'_> {
        match self {
            Self::Pool(pool) => On::Pool(pool),
            Self::Sqlite(db) => On::Sqlite(db),
            Self::Postgres(db) => On::Postgres(db),
        }
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_) | Self::Pool(DatabasePool::Postgres(_)))
    }
}

impl<'a> From<&'a DatabasePool> for On<'a> {
    fn from(pool: &'a DatabasePool) -> Self {
        Self::Pool(pool)
    }
}

impl<'a> From<&'a mut Transaction> for On<'a> {
    fn from(transaction: &'a mut Transaction) -> Self {
        match transaction {
            Transaction::Sqlite(transaction) => Self::Sqlite(transaction),
            Transaction::Postgres(transaction) => Self::Postgres(transaction),
        }
    }
}

impl Transaction {
    /// Runs `head VALUES rows tail`, many rows to a statement. Gives the number of rows changed.
    /// Where the rows are a subquery, both databases call its columns `column1`, `column2`...
    pub fn insert<const N: usize>(
        &mut self,
        head: &'static str,
        rows: impl IntoIterator<Item = [SqlValue; N]>,
        tail: &'static str,
    ) -> SqlFuture<'_, u64> {
        // Made outside the future, which would otherwise hold the caller's iterator.
        let mut batch = InsertBatch::new(sql(head), tail);
        let mut statements: Vec<_> = rows.into_iter().filter_map(|row| batch.add(row)).collect();
        statements.extend(batch.take());
        Box::pin(async move {
            let mut changed = 0;
            for statement in statements {
                changed += statement.run(&mut *self).await?;
            }
            Ok(changed)
        })
    }
}

/// Gathers rows into statements of bounded size.
pub(super) struct InsertBatch {
    query: SqlQuery,
    head: String,
    tail: &'static str,
    bytes: usize,
}

impl InsertBatch {
    pub fn new(head: SqlQuery, tail: &'static str) -> Self {
        Self { query: sql(""), head: head.text, tail, bytes: 0 }
    }

    /// Adds a row, and gives the statement if that fills it.
    pub fn add(&mut self, row: impl IntoIterator<Item = SqlValue>) -> Option<SqlQuery> {
        let mut separator = if self.query.values.is_empty() { " VALUES (" } else { ", (" };
        for value in row {
            self.bytes += value.bytes();
            self.query.push(separator).push_bind(value);
            separator = ", ";
        }
        self.query.push(")");
        let full = self.query.values.len() >= VALUES_PER_INSERT || self.bytes >= BYTES_PER_INSERT;
        if full { self.take() } else { None }
    }

    /// The statement for the rows that are left, if any are.
    pub fn take(&mut self) -> Option<SqlQuery> {
        let SqlQuery { text, values, .. } = std::mem::replace(&mut self.query, sql(""));
        self.bytes = 0;
        let text = format!("{}{text} {}", self.head, self.tail);
        let recurs = values.len() >= VALUES_PER_INSERT;
        (!values.is_empty()).then_some(SqlQuery { text, values, recurs })
    }
}
