//! How the hub's own types sit in columns.

use outpost_hub_core::{ConvictionId, Day, GuestId, NodeId, OperatorId, PlayerId, Subject, Time};
use outpost_protocol::{TokenHash, TokenId};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Error, Result,
    row::{FromSqlColumn, SqlRow},
};

/// A value for a query. A null has a type too, because PostgreSQL checks it.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum SqlValue {
    Bool(Option<bool>),
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl SqlValue {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Text(Some(text)) => text.len(),
            Self::Bytes(Some(bytes)) => bytes.len(),
            _ => size_of::<i64>(),
        }
    }
}

macro_rules! value {
    ($($source:ty),+ as $variant:ident by $convert:path) => {$(
        impl From<$source> for SqlValue {
            fn from(value: $source) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$source>> for SqlValue {
            fn from(value: Option<$source>) -> Self {
                Self::$variant(value.map($convert))
            }
        }
    )+};
}

value!(bool as Bool by Into::into);
value!(i64, u32 as Integer by Into::into);
value!(f64 as Real by Into::into);
value!(String, &String, &str as Text by without_nul);
value!(Vec<u8>, &[u8] as Bytes by Into::into);

/// PostgreSQL refuses a NUL in text, and SQLite's functions stop at one.
fn without_nul(text: impl Into<String>) -> String {
    let text = text.into();
    if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text }
}

/// A token's hash, in hexadecimal.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hash(pub TokenHash);

/// A count, which SQL holds as a signed integer.
#[derive(Debug, Clone, Copy)]
pub(super) struct Count(pub u64);

fn signed(count: u64) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

macro_rules! column {
    ($($name:ident),+ as $sql:ty, |$value:ident| $encode:expr, |$raw:ident| $decode:expr) => {$(
        impl From<$name> for SqlValue {
            fn from($value: $name) -> Self {
                $encode.into()
            }
        }

        impl From<Option<$name>> for SqlValue {
            fn from(value: Option<$name>) -> Self {
                value.map(|$value| $encode).into()
            }
        }

        impl FromSqlColumn for $name {
            fn from_column(row: &SqlRow, index: usize) -> Result<Self> {
                row.convert(index, |$raw: $sql| Ok(Self($decode)))
            }
        }
    )+};
}

column!(
    OperatorId,
    NodeId,
    PlayerId,
    ConvictionId,
    GuestId as String,
    |id| id.to_string(),
    |text| text.parse()?
);
column!(Time, Day, Count as i64, |count| signed(count.0), |number| number.try_into()?);
column!(Hash as String, |hash| hex::encode(hash.0), |text| {
    <[u8; 32] as hex::FromHex>::from_hex(text)?.into()
});

/// A subject's kind and id.
pub(super) fn subject_columns(subject: Subject) -> (&'static str, TokenId) {
    match subject {
        Subject::Node(id) => ("node", id.0),
        Subject::Token(id) => ("token", id.0),
        Subject::Operator(id) => ("operator", id.0),
        Subject::Guest(id) => ("guest", id.0),
    }
}

pub(super) fn read_subject(kind: &str, id: &str) -> Option<Subject> {
    match kind {
        "node" => id.parse().ok().map(Subject::Node),
        "token" => id.parse().ok().map(Subject::Token),
        "operator" => id.parse().ok().map(Subject::Operator),
        "guest" => id.parse().ok().map(Subject::Guest),
        _ => None,
    }
}

/// Ends an insert from a batch whose first two columns are a subject's, but for its `ON CONFLICT`.
/// A search may end just after its token, node or operator was deleted. Guests and the built-in
/// node have no row.
macro_rules! if_subject_exists {
    ($sql:literal) => {
        concat!(
            ") AS batch WHERE CASE column1
                WHEN 'token' THEN EXISTS (SELECT 1 FROM tokens WHERE id = column2)
                WHEN 'operator' THEN EXISTS (SELECT 1 FROM operators WHERE id = column2)
                WHEN 'node' THEN column2 = 'builtins' OR EXISTS (SELECT 1 FROM nodes WHERE id = column2)
                ELSE TRUE END ",
            $sql
        )
    };
}
pub(super) use if_subject_exists;

pub(super) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::Encode(Box::new(error)))
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::Decode(Box::new(error)))
}

/// A variant of an enum, from its name.
pub(super) fn from_name<T: DeserializeOwned>(name: String) -> Result<T> {
    serde_json::from_value(name.into()).map_err(|error| Error::Decode(Box::new(error)))
}
