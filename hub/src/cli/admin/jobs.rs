//! `admin job`.

use anyhow::ensure;
use clap::Subcommand;
use outpost_portal::duration;
use serde_json::json;

use super::result::CommandResult;
use crate::{
    registry::Registry,
    store::{Actor, OwnedJob},
};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the unfinished jobs, without their names or games
    List,
    /// End a job for good. What is finished stays
    End { id: String },
}

pub async fn run(command: Command, registry: &Registry) -> anyhow::Result<CommandResult> {
    match command {
        Command::List => list(registry).await,
        Command::End { id } => {
            let ended = registry.store().end_job(Actor::CommandLine, &id, None).await?;
            ensure!(ended, "there is no unfinished job {id}");
            Ok(CommandResult::new(format!("Ended job {id}."), json!({ "id": id, "ended": true })))
        }
    }
}

async fn list(registry: &Registry) -> anyhow::Result<CommandResult> {
    let directory = registry.directory();
    let row = |OwnedJob { owner, job }| {
        let (token, operator) = owner.token().unzip();
        json!({
            "id": job.id,
            "state": job.state,
            "operator": operator.and_then(|id| directory.operators.get(&id)).map(|it| &it.name),
            "token": token,
            "kind": job.kind,
            "done": job.done,
            "total": job.total,
            "costMs": job.cost_ms,
            "cost": duration(job.cost_ms),
        })
    };
    let rows = registry.store().unfinished_jobs().await?.into_iter().map(row);
    let columns = ["id", "state", "operator", "token", "kind", "done", "total", "cost"];
    Ok(CommandResult::table(&columns, rows.collect()))
}
