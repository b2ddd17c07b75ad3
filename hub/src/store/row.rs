//! Reads a result's rows, from either database.

use sqlx::{
    Column, Decode, Postgres, Row, Sqlite, Type, ValueRef, error::BoxDynError, postgres::PgRow,
    sqlite::SqliteRow,
};

use super::{Error, Result};

/// A row of a result.
pub(super) enum SqlRow {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// What a row can be read as: a tuple, or a struct that names its columns.
pub(super) trait FromSqlRow: Sized + Send {
    fn from_row(row: &SqlRow) -> Result<Self>;
}

/// What a column can be read as. sqlx's own traits cannot be implemented for the core's types.
pub(super) trait FromSqlColumn: Sized + Send {
    fn from_column(row: &SqlRow, index: usize) -> Result<Self>;
}

impl SqlRow {
    pub fn first_column<T: FromSqlColumn>(&self) -> Result<T> {
        T::from_column(self, 0)
    }

    /// The column called `name`.
    pub fn get<T: FromSqlColumn>(&self, name: &str) -> Result<T> {
        let index = match self {
            Self::Sqlite(row) => row.try_column(name)?.ordinal(),
            Self::Postgres(row) => row.try_column(name)?.ordinal(),
        };
        T::from_column(self, index).map_err(|error| match error {
            Error::ColumnDecode { source, .. } => {
                Error::ColumnDecode { index: name.into(), source }
            }
            other => other,
        })
    }

    /// A column of one type, made into another.
    pub fn convert<S: FromSqlColumn, T>(
        &self,
        index: usize,
        convert: impl FnOnce(S) -> std::result::Result<T, BoxDynError>,
    ) -> Result<T> {
        convert(S::from_column(self, index)?)
            .map_err(|source| Error::ColumnDecode { index: index.to_string(), source })
    }

    fn decode<T>(&self, index: usize) -> Result<T>
    where
        T: for<'r> Decode<'r, Sqlite>
            + for<'r> Decode<'r, Postgres>
            + Type<Sqlite>
            + Type<Postgres>,
    {
        match self {
            Self::Sqlite(row) => row.try_get(index),
            Self::Postgres(row) => row.try_get(index),
        }
    }
}

impl<T: FromSqlColumn> FromSqlColumn for Option<T> {
    fn from_column(row: &SqlRow, index: usize) -> Result<Self> {
        let is_null = match row {
            SqlRow::Sqlite(row) => row.try_get_raw(index)?.is_null(),
            SqlRow::Postgres(row) => row.try_get_raw(index)?.is_null(),
        };
        (!is_null).then(|| T::from_column(row, index)).transpose()
    }
}

macro_rules! decoded_by_sqlx {
    ($($type:ty),+) => {$(
        impl FromSqlColumn for $type {
            fn from_column(row: &SqlRow, index: usize) -> Result<Self> {
                row.decode(index)
            }
        }
    )+};
}

decoded_by_sqlx!(bool, i32, i64, f64, String, Vec<u8>);

macro_rules! tuple_row {
    ($($column:ident $index:literal),+) => {
        impl<$($column: FromSqlColumn),+> FromSqlRow for ($($column,)+) {
            fn from_row(row: &SqlRow) -> Result<Self> {
                Ok(($($column::from_column(row, $index)?,)+))
            }
        }
    };
}

tuple_row!(A 0, B 1);
tuple_row!(A 0, B 1, C 2);
tuple_row!(A 0, B 1, C 2, D 3);
tuple_row!(A 0, B 1, C 2, D 3, E 4);
tuple_row!(A 0, B 1, C 2, D 3, E 4, F 5);
tuple_row!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
tuple_row!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
