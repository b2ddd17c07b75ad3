//! `outpost-hub admin`: the registry from the command line.

mod guests;
mod jobs;
mod nodes;
mod operators;
mod result;
mod searches;
mod tokens;
mod usage;

use anyhow::Context;
use clap::{Subcommand, value_parser};
use outpost_hub_core::OperatorId;
use serde_json::json;

use self::result::CommandResult;
use crate::{
    config::Settings,
    http::portal::default_origin,
    registry::Registry,
    store::{Actor, Store},
};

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
    /// What runs and waits now, and for whom
    #[command(subcommand)]
    Search(searches::Command),
    /// Work that goes on with no client
    #[command(subcommand)]
    Job(jobs::Command),
    /// Clients with no token, by the hash of their address
    #[command(subcommand)]
    Guest(guests::Command),
    /// List the 50 operators and guests that used most, by pool time
    Usage {
        /// How many days, today included; a guest's usage is kept only for the day
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=400))]
        days: u64,
    },
    /// Print a link that creates one account on the portal
    Invite {
        /// Make it an administrator's
        #[arg(long)]
        admin: bool,
    },
    /// Say whether anyone with a Lichess account may join the portal
    SignUp {
        #[arg(value_parser = ["open", "closed"])]
        state: String,
    },
}

pub async fn run(command: Command, settings: &Settings, json: bool) -> anyhow::Result<()> {
    let registry = Registry::open(Store::open(&settings.store()?).await?, None).await?;
    let origin = default_origin(settings);
    let result = match command {
        Command::Operator(command) => operators::run(command, &registry, &origin).await,
        Command::Node(command) => nodes::run(command, &registry).await,
        Command::Token(command) => tokens::run(command, &registry).await,
        Command::Search(command) => searches::run(command, &registry).await,
        Command::Job(command) => jobs::run(command, &registry).await,
        Command::Guest(command) => guests::run(command, &registry).await,
        Command::Usage { days } => usage::list(&registry, days).await,
        Command::Invite { admin } => invite(&registry, admin, &origin).await,
        Command::SignUp { state } => set_sign_up(&registry, &state, settings).await,
    };
    registry.store().close().await;
    Ok(result?.print(json)?)
}

async fn invite(registry: &Registry, admin: bool, origin: &str) -> anyhow::Result<CommandResult> {
    Ok(CommandResult::link(&registry.grants().invite(Actor::CommandLine, "", admin).await?, origin))
}

async fn set_sign_up(
    registry: &Registry,
    state: &str,
    settings: &Settings,
) -> anyhow::Result<CommandResult> {
    let has_lichess = settings.portal.lichess_url.is_some();
    registry.accounts().set_sign_up_open(Actor::CommandLine, state == "open", has_lichess).await?;
    Ok(CommandResult::new(format!("Sign-up is {state}."), json!({ "signUp": state })))
}

fn find_operator(registry: &Registry, name_or_id: &str) -> anyhow::Result<OperatorId> {
    let operator = registry.directory().find_operator(name_or_id).map(|entry| entry.id);
    operator.with_context(|| {
        format!("there is no operator \"{name_or_id}\"; `admin operator add` makes one")
    })
}
