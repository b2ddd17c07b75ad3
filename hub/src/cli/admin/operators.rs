//! `admin operator`.

use clap::{Args, Subcommand};
use serde_json::json;

use super::{find_operator, result::CommandResult};
use crate::{
    registry::{Name, OperatorSanction, Registry},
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
    /// Disable an operator: their tokens stop, and their nodes wait
    Revoke(Who),
    /// Let a disabled operator back in
    Enable(Who),
    /// Ban all an operator's nodes from the pool
    Ban(Who),
    /// Lift an operator's ban, and undo their convictions
    Unban(Who),
    /// Make an operator an administrator
    Promote(Who),
    /// Make an administrator an ordinary operator
    Demote(Who),
    /// Print a link that sets an operator's password for the portal
    Reset(Who),
    /// Add a key to the portal's API, and print it
    Key(Who),
    /// Set an operator's pool time per day
    Budget {
        /// Their id or name
        id: String,
        /// Thread-seconds; leave out for the hub's default
        seconds: Option<u32>,
    },
}

#[derive(Debug, Args)]
pub struct Who {
    /// Their id or name
    id: String,
}

pub async fn run(
    command: Command,
    registry: &Registry,
    origin: &str,
) -> anyhow::Result<CommandResult> {
    Ok(match command {
        Command::Add { name, admin } => {
            let id = registry.operators().add(Actor::CommandLine, &name, admin).await?;
            CommandResult::new(
                format!("Added operator {id}, {name}."),
                json!({ "id": id, "token": null }),
            )
        }
        Command::List => list(registry),
        Command::Revoke(Who { id }) => {
            let id = find_operator(registry, &id)?;
            registry
                .operators()
                .sanction(Actor::CommandLine, id, OperatorSanction::Disable)
                .await?;
            CommandResult::revoked("operator", id.0)
        }
        Command::Enable(who) => sanction(registry, &who, OperatorSanction::Enable).await?,
        Command::Ban(who) => sanction(registry, &who, OperatorSanction::Ban).await?,
        Command::Unban(who) => sanction(registry, &who, OperatorSanction::Unban).await?,
        Command::Promote(who) => sanction(registry, &who, OperatorSanction::Promote).await?,
        Command::Demote(who) => sanction(registry, &who, OperatorSanction::Demote).await?,
        Command::Reset(Who { id }) => {
            let id = find_operator(registry, &id)?;
            CommandResult::link(
                &registry.grants().add_reset_link(Actor::CommandLine, id).await?,
                origin,
            )
        }
        Command::Key(Who { id }) => {
            let (id, label) = (find_operator(registry, &id)?, "Made on the command line".parse()?);
            let key = registry.grants().add_key(Actor::CommandLine, id, &label).await?;
            CommandResult::token("API key", key.grant.id.parse()?, &key.secret)
        }
        Command::Budget { id, seconds } => {
            let id = find_operator(registry, &id)?;
            registry
                .operators()
                .set_budget(Actor::CommandLine, id, seconds.map(|s| u64::from(s) * 1000))
                .await?;
            CommandResult::new(
                format!("Set the budget of operator {id}."),
                json!({ "id": id, "budgetSeconds": seconds }),
            )
        }
    })
}

async fn sanction(
    registry: &Registry,
    who: &Who,
    sanction: OperatorSanction,
) -> anyhow::Result<CommandResult> {
    let id = find_operator(registry, &who.id)?;
    registry.operators().sanction(Actor::CommandLine, id, sanction).await?;
    Ok(CommandResult::done(sanction.action(), id.0))
}

fn list(registry: &Registry) -> CommandResult {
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
    CommandResult::table(&["id", "name", "admin", "disabled", "banned", "strikes"], rows.collect())
}
