//! `admin operator`.

use clap::Subcommand;
use serde_json::json;

use super::{find_operator, report::Report};
use crate::{
    registry::{Name, Registry},
    store::Actor,
};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Add an operator
    Add {
        name: Name,
        /// Make them an administrator
        #[arg(long)]
        admin: bool,
    },
    /// List the operators
    List,
    /// Disable an operator, with all their nodes and tokens
    Revoke {
        /// Their id or name
        id: String,
    },
    /// Set an operator's pool time per day
    Budget {
        /// Their id or name
        id: String,
        /// Thread-seconds; leave out for the hub's default
        seconds: Option<u32>,
    },
}

pub async fn run(command: Command, registry: &Registry) -> anyhow::Result<Report> {
    Ok(match command {
        Command::Add { name, admin } => {
            let id = registry.add_operator(Actor::CommandLine, &name, admin).await?;
            Report::new(format!("Added operator {id}, {name}."), json!({ "id": id, "token": null }))
        }
        Command::List => list(registry),
        Command::Revoke { id } => {
            let id = find_operator(registry, &id)?;
            registry.set_operator_disabled(Actor::CommandLine, id, true).await?;
            Report::revoked("operator", id.0)
        }
        Command::Budget { id, seconds } => {
            let id = find_operator(registry, &id)?;
            registry
                .set_operator_budget(Actor::CommandLine, id, seconds.map(|s| u64::from(s) * 1000))
                .await?;
            Report::new(
                format!("Set the budget of operator {id}."),
                json!({ "id": id, "budgetSeconds": seconds }),
            )
        }
    })
}

fn list(registry: &Registry) -> Report {
    let directory = registry.directory();
    let mut operators = Vec::from_iter(directory.operators.values());
    operators.sort_by_key(|operator| (operator.created_at, operator.id));
    let rows = operators.into_iter().map(|operator| {
        json!({
            "id": operator.id,
            "name": operator.name,
            "admin": operator.admin,
            "disabled": operator.disabled,
            "banned": operator.is_banned(),
            "strikes": operator.strikes,
            "budgetSeconds": operator.budget_ms.map(|ms| ms / 1000),
        })
    });
    Report::table(&["id", "name", "admin", "disabled", "banned", "strikes"], rows.collect())
}
