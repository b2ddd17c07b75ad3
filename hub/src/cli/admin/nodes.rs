//! `admin node`.

use clap::Subcommand;
use outpost_hub_core::{ConvictionId, NodeId, Subject, standing};
use serde_json::json;

use super::{find_operator, result::CommandResult};
use crate::{
    clock,
    registry::{Name, NodeSanction, Registry},
    store::{Actor, NewNode},
};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Add a node and print its token
    Add {
        name: Name,
        /// Its owner's name or id
        #[arg(long, value_name = "NAME")]
        operator: String,
        /// Turn its pool switch on; the node needs NODE_POOL=on too
        #[arg(long)]
        pool: bool,
        /// Believe its results, and let its replays convict other nodes
        #[arg(long)]
        trusted: bool,
    },
    /// List the nodes, with what each did today
    List,
    /// Revoke a node's token
    Revoke { id: NodeId },
    /// Believe a node's results, and let its replays convict other nodes
    Trust { id: NodeId },
    /// Stop trusting a node
    Distrust { id: NodeId },
    /// Keep a node out of the pool for 24 hours
    Suspend { id: NodeId },
    /// Ban a node from the pool
    Ban { id: NodeId },
    /// Lift a node's suspension and ban
    Reinstate { id: NodeId },
    /// Show a node's convictions, with their evidence
    Evidence { id: NodeId },
    /// Undo a conviction: wipe its strike, and lift the suspension that it caused
    Undo { conviction: ConvictionId },
}

pub async fn run(command: Command, registry: &Registry) -> anyhow::Result<CommandResult> {
    Ok(match command {
        Command::Add { name, operator, pool, trusted } => {
            let node =
                NewNode { operator: find_operator(registry, &operator)?, name, pool, trusted };
            let token = registry.nodes().add(Actor::CommandLine, &node).await?;
            CommandResult::token("node", token.id(), token.secret())
        }
        Command::List => list(registry).await?,
        Command::Revoke { id } => {
            registry.nodes().revoke(Actor::CommandLine, id).await?;
            CommandResult::revoked("node", id.0)
        }
        Command::Trust { id } => sanction(registry, id, NodeSanction::Trust).await?,
        Command::Distrust { id } => sanction(registry, id, NodeSanction::Distrust).await?,
        Command::Suspend { id } => sanction(registry, id, NodeSanction::Suspend).await?,
        Command::Ban { id } => sanction(registry, id, NodeSanction::Ban).await?,
        Command::Reinstate { id } => sanction(registry, id, NodeSanction::Reinstate).await?,
        Command::Evidence { id } => evidence(registry, id).await?,
        Command::Undo { conviction } => {
            registry.nodes().undo_conviction(Actor::CommandLine, conviction).await?;
            CommandResult::new(
                format!("Undid conviction {conviction}."),
                json!({ "id": conviction, "undone": true }),
            )
        }
    })
}

async fn sanction(
    registry: &Registry,
    id: NodeId,
    sanction: NodeSanction,
) -> anyhow::Result<CommandResult> {
    registry.nodes().sanction(Actor::CommandLine, id, sanction).await?;
    Ok(CommandResult::done(sanction.action(), id.0))
}

async fn list(registry: &Registry) -> anyhow::Result<CommandResult> {
    let (directory, now) = (registry.directory(), clock::now());
    let journal = registry.store().read_journal(now.day()).await?;
    let mut nodes = Vec::from_iter(directory.nodes.values());
    nodes.sort_by_key(|node| (node.created_at, node.id));
    let rows = nodes.into_iter().map(|node| {
        let owner = directory.owner(node);
        let progress = journal.progress.get(&node.id).copied().unwrap_or_default();
        let today =
            journal.usage.get(&(now.day(), Subject::Node(node.id))).copied().unwrap_or_default();
        json!({
            "id": node.id,
            "name": node.name,
            "operator": owner.map(|owner| &owner.name),
            "standing": standing(node, owner, &progress, now),
            "pool": node.pool,
            "trusted": node.trusted,
            "revoked": node.revoked_at.is_some(),
            "results": progress.results,
            "replaysPassed": progress.passed,
            "lastSeenAt": progress.last_seen,
            "searches": today.searches,
            "threadMs": today.thread_ms,
            "nodesSearched": today.nodes,
        })
    });
    Ok(CommandResult::table(
        &["id", "name", "operator", "standing", "pool", "trusted", "revoked", "searches"],
        rows.collect(),
    ))
}

async fn evidence(registry: &Registry, id: NodeId) -> anyhow::Result<CommandResult> {
    let convictions = registry.store().convictions(id.0.as_str(), u64::MAX).await?;
    let describe = |lines: &[outpost_protocol::Line]| {
        let line = |line: &outpost_protocol::Line| {
            format!(
                "depth {} nodes {} score {} {:?}",
                line.depth,
                line.nodes.unwrap_or(0),
                line.score,
                line.pv
            )
        };
        if lines.is_empty() {
            "no further iteration".to_owned()
        } else {
            lines.iter().map(line).collect::<Vec<_>>().join("\n            ")
        }
    };
    let text = convictions.iter().map(|(conviction, undone)| {
        let evidence = &conviction.evidence;
        format!(
            "Conviction {} at {}{}\n  engine:   {}, MultiPV {}\n  position: {} {:?}\n  claimed:  {}\n  replayed: {}",
            conviction.id,
            conviction.at,
            if undone.is_some() { " (undone)" } else { "" },
            evidence.build,
            evidence.multipv,
            evidence.game.start_fen(),
            evidence.game.uci_moves(),
            describe(&evidence.claimed),
            describe(&evidence.replayed),
        )
    });
    let text = if convictions.is_empty() {
        format!("Node {id} has no conviction.")
    } else {
        text.collect::<Vec<_>>().join("\n\n")
    };
    let rows = convictions.iter().map(
        |(c, undone)| json!({ "id": c.id, "at": c.at, "undoneAt": undone, "evidence": c.evidence }),
    );
    Ok(CommandResult::new(text, rows.collect()))
}
