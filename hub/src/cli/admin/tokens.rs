//! `admin token`.

use std::time::Duration;

use clap::{Subcommand, value_parser};
use outpost_hub_core::{NodeId, PlayerId, Subject};
use serde_json::json;

use super::{find_operator, result::CommandResult};
use crate::{
    clock,
    config::Origin,
    registry::{Name, Registry},
    store::{Actor, NewToken},
};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Add a player token and print it
    Add {
        label: Name,
        /// The name or id of the operator whose nodes and budget it uses
        #[arg(long, value_name = "NAME")]
        operator: String,
        /// A node that it may use; give it once for each
        #[arg(long = "node", value_name = "ID")]
        nodes: Vec<NodeId>,
        /// Give it the hub's own node as a private one, which no pool budget limits
        #[arg(long)]
        built_in_node: bool,
        /// Let it use the pool, after its own nodes
        #[arg(long)]
        pool: bool,
        /// How long it lasts, such as 90m, 12h or 30d [default: for ever]
        #[arg(long, value_name = "TIME", value_parser = lifetime)]
        expires_in: Option<Duration>,
        /// The most threads for one search
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
        max_threads: Option<u32>,
        /// The most thread-seconds in a day
        #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
        daily_seconds: Option<u32>,
        /// The one site whose pages may use it, such as https://chess.example.org
        #[arg(long)]
        origin: Option<Origin>,
    },
    /// List the player tokens, with what each used today
    List,
    /// Revoke a player token
    Revoke { id: PlayerId },
}

pub async fn run(command: Command, registry: &Registry) -> anyhow::Result<CommandResult> {
    Ok(match command {
        Command::Add {
            label,
            operator,
            mut nodes,
            built_in_node,
            pool,
            expires_in,
            max_threads,
            daily_seconds,
            origin,
        } => {
            nodes.extend(built_in_node.then(NodeId::built_in));
            let new = NewToken {
                operator: find_operator(registry, &operator)?,
                label,
                group: None,
                nodes,
                pool,
                max_threads,
                daily_ms: daily_seconds.map(|seconds| u64::from(seconds) * 1000),
                origin: origin.map(|origin| origin.to_string()),
                expires_at: expires_in.map(|lifetime| clock::now() + lifetime),
            };
            let token = registry.tokens().add(Actor::CommandLine, &new).await?;
            CommandResult::token("player token", token.id(), token.secret())
        }
        Command::List => list(registry).await?,
        Command::Revoke { id } => {
            registry.tokens().revoke(Actor::CommandLine, &[id]).await?;
            CommandResult::revoked("player token", id.0)
        }
    })
}

fn lifetime(text: &str) -> Result<Duration, &'static str> {
    let span = text.parse::<jiff::Span>().ok().filter(|span| span.is_positive());
    let duration =
        span.and_then(|span| span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()).ok());
    duration
        .map(|duration| duration.unsigned_abs())
        .ok_or("expected a time such as 90m, 12h, 30d or 2w")
}

async fn list(registry: &Registry) -> anyhow::Result<CommandResult> {
    let (directory, now) = (registry.directory(), clock::now());
    let usage = registry.store().read_journal(now.day()).await?.usage;
    let mut tokens = Vec::from_iter(directory.tokens.values());
    tokens.sort_by_key(|token| (token.created_at, token.id));
    let rows = tokens.into_iter().map(|token| {
        let today = usage.get(&(now.day(), Subject::Token(token.id))).copied().unwrap_or_default();
        json!({
            "id": token.id,
            "label": token.label,
            "operator": directory.operators.get(&token.operator).map(|operator| &operator.name),
            "nodes": token.nodes,
            "pool": token.pool,
            "origin": token.origin,
            "expiresAt": token.expires_at,
            "expired": token.expires_at.is_some_and(|at| at <= now),
            "stranded": !directory.can_be_served(token),
            "revoked": token.revoked_at.is_some(),
            "searches": today.searches,
            "threadMs": today.thread_ms.saturating_sub(today.refunded_ms),
            "nodesSearched": today.nodes,
        })
    });
    Ok(CommandResult::table(
        &["id", "label", "operator", "nodes", "pool", "expired", "stranded", "revoked", "searches"],
        rows.collect(),
    ))
}
