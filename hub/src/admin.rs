//! `outpost-hub admin`: the registry from the command line.

mod nodes;
mod operators;
mod report;
mod tokens;

use anyhow::Context;
use clap::Subcommand;

use crate::{ids::OperatorId, registry::Registry, settings::Settings, store::Store};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// People who own nodes and hand out tokens
    #[command(subcommand)]
    Operator(operators::Command),
    /// Machines that run engines
    #[command(subcommand)]
    Node(nodes::Command),
    /// Player tokens, with which clients analyse
    #[command(subcommand)]
    Token(tokens::Command),
}

pub async fn run(command: Command, settings: &Settings, json: bool) -> anyhow::Result<()> {
    let registry = Registry::open(Store::open(&settings.store_path()?).await?, None).await?;
    let report = match command {
        Command::Operator(command) => operators::run(command, &registry).await,
        Command::Node(command) => nodes::run(command, &registry).await,
        Command::Token(command) => tokens::run(command, &registry).await,
    };
    registry.store().close().await;
    Ok(report?.print(json)?)
}

fn find_operator(registry: &Registry, name_or_id: &str) -> anyhow::Result<OperatorId> {
    let operator = registry.directory().find_operator(name_or_id).map(|entry| entry.id);
    operator.with_context(|| {
        format!("there is no operator \"{name_or_id}\"; `admin operator add` makes one")
    })
}
