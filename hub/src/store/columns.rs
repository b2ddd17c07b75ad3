//! How the hub's own types sit in columns.

use outpost_protocol::TokenHash;
use sqlx::{Database, Decode, Encode, Type, encode::IsNull, error::BoxDynError};

use crate::{
    ids::{ConvictionId, NodeId, OperatorId, PlayerId},
    time::{Day, Time},
};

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
        impl<Db: Database> Type<Db> for $name where $sql: Type<Db> {
            fn type_info() -> Db::TypeInfo {
                <$sql>::type_info()
            }

            fn compatible(other: &Db::TypeInfo) -> bool {
                <$sql>::compatible(other)
            }
        }

        impl<'q, Db: Database> Encode<'q, Db> for $name where $sql: Encode<'q, Db> {
            fn encode_by_ref(&self, buffer: &mut Db::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
                let $value = self;
                $encode.encode(buffer)
            }
        }

        impl<'r, Db: Database> Decode<'r, Db> for $name where $sql: Decode<'r, Db> {
            fn decode(value: Db::ValueRef<'r>) -> Result<Self, BoxDynError> {
                let $raw = <$sql>::decode(value)?;
                Ok(Self($decode))
            }
        }
    )+};
}

column!(OperatorId, NodeId, PlayerId, ConvictionId as String, |id| id.to_string(), |text| text
    .parse()?);
column!(Time, Day, Count as i64, |count| signed(count.0), |number| number.try_into()?);
column!(Hash as String, |hash| hex::encode(hash.0), |text| {
    <[u8; 32] as hex::FromHex>::from_hex(text)?.into()
});
