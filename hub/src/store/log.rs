//! The log of who did what.

use std::fmt;

use outpost_hub_core::OperatorId;

use super::{Result, StoreChange, sql::sql};
use crate::clock;

/// Who did something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// Someone signed in to the portal or using its API.
    Operator(OperatorId),
    /// Someone running `outpost-hub admin`.
    CommandLine,
    /// The hub itself.
    Hub,
}

impl Actor {
    /// The operator, if it is one.
    pub fn operator(self) -> Option<OperatorId> {
        match self {
            Self::Operator(id) => Some(id),
            Self::CommandLine | Self::Hub => None,
        }
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Operator(id) => id.fmt(f),
            Self::CommandLine => f.write_str("cli"),
            Self::Hub => f.write_str("hub"),
        }
    }
}

impl StoreChange {
    /// Records that `actor` did `action` to `subject`.
    pub async fn log(
        &mut self,
        actor: Actor,
        action: &str,
        subject: impl fmt::Display,
        detail: &str,
    ) -> Result<()> {
        let subject = subject.to_string();
        sql("INSERT INTO log (at, actor, action, subject, detail) VALUES ($1, $2, $3, $4, $5)")
            .bind(clock::wall())
            .bind(actor.to_string())
            .bind(action)
            .bind(subject)
            .bind(detail)
            .run(&mut self.0)
            .await?;
        Ok(())
    }
}
