//! `admin search`.

use anyhow::{Context, ensure};
use clap::Subcommand;
use outpost_portal::duration;
use serde_json::json;

use super::result::CommandResult;
use crate::{
    registry::Registry,
    runtime::activity::{ActivityReport, ask_hubs, log_end},
    store::Actor,
};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the searches that run or wait, without their positions
    List,
    /// End a search, or the review or job that it is part of
    End { id: String },
}

pub async fn run(command: Command, registry: &Registry) -> anyhow::Result<CommandResult> {
    match command {
        Command::List => list(registry).await,
        Command::End { id } => {
            let ended = ask(registry, Some(&id)).await?.ended;
            let ended =
                ended.with_context(|| format!("there is no search {id}; it may have ended"))?;
            log_end(registry.store(), Actor::CommandLine, &ended).await?;
            Ok(CommandResult::new(
                format!("Ended search {id}."),
                json!({ "id": id, "ended": true }),
            ))
        }
    }
}

async fn list(registry: &Registry) -> anyhow::Result<CommandResult> {
    let report = ask(registry, None).await?;
    let unlisted = (report.running + report.waiting).saturating_sub(report.searches.len());
    if unlisted > 0 {
        eprintln!("warning: {unlisted} more searches are not listed");
    }
    let directory = registry.directory();
    let rows = report.searches.into_iter().map(|search| {
        let operator = search.operator.and_then(|id| directory.operators.get(&id));
        json!({
            "id": search.id,
            "state": if search.node.is_some() { "running" } else { "waiting" },
            "operator": operator.map(|operator| &operator.name),
            "token": search.token,
            "guest": search.guest,
            "kind": search.kind,
            "engine": search.engine,
            "node": search.node,
            "ageMs": search.age_ms,
            "age": duration(search.age_ms),
        })
    });
    let columns = ["id", "state", "operator", "token", "guest", "kind", "engine", "node", "age"];
    Ok(CommandResult::table(&columns, rows.collect()))
}

async fn ask(registry: &Registry, ends: Option<&str>) -> anyhow::Result<ActivityReport> {
    let report = ask_hubs(registry.store(), ends).await?;
    ensure!(report.hubs > 0, "no hub answered: is one running on this store?");
    if report.silent_hubs > 0 {
        eprintln!("warning: {} of the hubs did not answer", report.silent_hubs);
    }
    Ok(report)
}
