//! Changes to nodes.

use outpost_hub_core::{ConvictionId, DAY, NodeId, OperatorId};
use outpost_protocol::NodeToken;

use super::{Error, Name, NodeSanction, Registry, Result, found};
use crate::{
    clock,
    store::{Actor, NewNode},
};

const MAX_NODES: usize = 2000;
const MAX_OLD_TOKENS: usize = 20;

/// Adds, changes and revokes nodes.
#[derive(Debug, Clone, Copy)]
pub struct NodeRegistry<'a>(pub(super) &'a Registry);

impl NodeRegistry<'_> {
    /// Adds a node. This is the only time that its token can be shown.
    pub async fn add(self, actor: Actor, node: &NewNode) -> Result<NodeToken> {
        let mut change = self.0.store.change().await?;
        if change.count_nodes(node.operator).await? >= MAX_NODES {
            return Err(Error::invalid(
                "name",
                format!("an operator may have at most {MAX_NODES} nodes: delete some"),
            ));
        }
        let token = NodeToken::from_random(NodeId::random(&mut rand::rng()).0, rand::random());
        change.insert_node(node, &token).await?;
        change
            .log(actor, "node.add", token.id(), if node.trusted { "trusted" } else { "" })
            .await?;
        self.0.commit(change).await?;
        Ok(token)
    }

    /// The token for a browser tab of `operator`. Any earlier tab's stops working at once.
    pub async fn lend_tab(self, operator: OperatorId) -> Result<NodeToken> {
        let token = NodeToken::from_random(NodeId::of_tabs(operator).0, rand::random());
        let mut change = self.0.store.change().await?;
        if !change.lend_tab(operator, &token).await? {
            let problem = "your node “Browser tab” is revoked: delete it to donate again";
            return Err(Error::Conflict(problem.into()));
        }
        change.log(Actor::Operator(operator), "node.tab", token.id(), "").await?;
        self.0.commit(change).await?;
        Ok(token)
    }

    /// Changes a node's name, pool switch and share.
    pub async fn update(
        self,
        actor: Actor,
        id: NodeId,
        name: &Name,
        pool: bool,
        share: u64,
    ) -> Result<()> {
        if !(1..=100).contains(&share) {
            return Err(Error::invalid("poolShare", "enter a number from 1 to 100"));
        }
        let mut change = self.0.store.change().await?;
        found(change.update_node(id, name, pool, share).await?, "node", id)?;
        let detail = if pool { format!("pool share {share}%") } else { "pool off".to_owned() };
        change.log(actor, "node.update", id, &detail).await?;
        self.0.commit(change).await
    }

    /// Gives a node a new token. The old one works for another day, whatever rotations follow.
    pub async fn rotate(self, actor: Actor, id: NodeId) -> Result<NodeToken> {
        let token = NodeToken::from_random(id.0, rand::random());
        let mut change = self.0.store.change().await?;
        if change.trim_old_node_tokens(id).await? >= MAX_OLD_TOKENS {
            let problem =
                format!("a node's token can be rotated {MAX_OLD_TOKENS} times in 24 hours");
            return Err(Error::Conflict(problem));
        }
        found(change.rotate_node(&token, clock::wall() + DAY).await?, "working node", id)?;
        change.log(actor, "node.rotate", id, "").await?;
        self.0.commit(change).await?;
        Ok(token)
    }

    /// Carries out an administrator's decision about a node.
    pub async fn sanction(self, actor: Actor, id: NodeId, sanction: NodeSanction) -> Result<()> {
        let directory = self.0.directory();
        let owner = directory.nodes.get(&id).and_then(|node| directory.owner(node));
        if sanction == NodeSanction::Reinstate && owner.is_some_and(|owner| owner.is_banned()) {
            let problem =
                "its operator is banned, which keeps it out of the pool: unban them first";
            return Err(Error::Conflict(problem.into()));
        }
        let mut change = self.0.store.change().await?;
        found(change.sanction_node(id, sanction).await?, "node", id)?;
        change.log(actor, sanction.action(), id, "").await?;
        self.0.commit(change).await
    }

    /// Deletes a node. Its convictions stay with its operator.
    pub async fn delete(self, actor: Actor, id: NodeId) -> Result<()> {
        let mut change = self.0.store.change().await?;
        // First, so that this line keeps the node's name too.
        change.log(actor, "node.delete", id, "").await?;
        found(change.delete_node(id).await?, "node", id)?;
        self.0.commit(change).await
    }

    /// Revokes a node's token, which also closes its link.
    pub async fn revoke(self, actor: Actor, id: NodeId) -> Result<()> {
        let mut change = self.0.store.change().await?;
        found(change.revoke_node(id).await?, "node", id)?;
        change.log(actor, "node.revoke", id, "").await?;
        self.0.commit(change).await
    }

    /// Wipes a conviction's strike and lifts the suspension that it caused.
    pub async fn undo_conviction(self, actor: Actor, id: ConvictionId) -> Result<()> {
        let mut change = self.0.store.change().await?;
        let Some(node) = change.undo_conviction(id).await? else {
            return Err(Error::NotFound(format!("standing conviction {id}")));
        };
        change.log(actor, "conviction.undo", node, &id.to_string()).await?;
        self.0.commit(change).await
    }
}
