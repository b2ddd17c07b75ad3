//! Why the database failed, in words that may be shown to anyone.

use std::{fmt, io::ErrorKind};

use super::Error;

/// What whoever runs the hub has to mend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureCause {
    /// There is no room on its disk.
    Full,
    /// Its disk fails, or refuses a write for another reason.
    Disk,
    /// Another writer holds a lock.
    Busy,
    /// Its file may not be written, or its server is a standby.
    ReadOnly,
    /// Its server is gone, or every connection is taken.
    Silent,
    /// The log has the details.
    Other,
}

impl FailureCause {
    /// The cause of `error`.
    pub fn of(error: &Error) -> Self {
        let error = match error {
            Error::Database(error) => error,
            Error::Io(error) if error.kind() == ErrorKind::ResourceBusy => return Self::Busy,
            Error::Io(_) | Error::Tls(_) | Error::PoolTimedOut => return Self::Silent,
            _ => return Self::Other,
        };
        let code = error.code().unwrap_or_default();
        if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
            // The low byte of an extended result code is its family.
            return match code.parse::<u32>().map(|code| code & 0xff) {
                Ok(5 | 6) => Self::Busy,
                Ok(8) => Self::ReadOnly,
                Ok(10) => Self::Disk,
                Ok(13) => Self::Full,
                _ => Self::Other,
            };
        }
        match &*code {
            "25006" => Self::ReadOnly,
            "40P01" | "55P03" => Self::Busy,
            "53100" => Self::Full,
            "53300" | "57P01" | "57P02" | "57P03" => Self::Silent,
            "58030" => Self::Disk,
            _ => Self::Other,
        }
    }
}

impl fmt::Display for FailureCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the hub's database has no room on its disk",
            Self::Disk => "the hub's database cannot use its disk, which may be full",
            Self::Busy => "the hub's database is locked by another writer",
            Self::ReadOnly => "the hub's database is read-only",
            Self::Silent => "the hub's database is busy or does not answer",
            Self::Other => "the hub's database failed",
        })
    }
}
