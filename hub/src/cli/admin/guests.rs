//! `admin guest`.

use clap::Subcommand;
use outpost_hub_core::GuestId;
use serde_json::json;

use super::result::CommandResult;
use crate::{registry::Registry, store::Actor};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the blocked guests
    List,
    /// End a guest's analysis, and have their address need a token
    Block {
        /// As `admin search list` and `admin usage` show it
        id: GuestId,
    },
    /// Let a blocked address analyse as a guest again
    Unblock { id: GuestId },
}

pub async fn run(command: Command, registry: &Registry) -> anyhow::Result<CommandResult> {
    Ok(match command {
        Command::List => {
            let mut blocked = Vec::from_iter(registry.directory().blocked_guests.clone());
            blocked.sort_unstable_by_key(|&(id, at)| (at, id));
            let rows = blocked
                .iter()
                .map(|(id, at)| json!({ "id": id, "blockedAt": at, "since": at.to_string() }));
            CommandResult::table(&["id", "since"], rows.collect())
        }
        Command::Block { id } => {
            registry.guests().block(Actor::CommandLine, id).await?;
            CommandResult::done("guest.block", id.0)
        }
        Command::Unblock { id } => {
            registry.guests().unblock(Actor::CommandLine, id).await?;
            CommandResult::done("guest.unblock", id.0)
        }
    })
}
