//! Changes to nodes.

use outpost_protocol::NodeToken;

use super::{Error, Registry, Result};
use crate::{
    ids::{ConvictionId, NodeId},
    store::{Actor, NewNode},
};

impl Registry {
    /// Adds a node. This is the only time that its token can be shown.
    pub async fn add_node(&self, actor: Actor, node: &NewNode) -> Result<NodeToken> {
        let token = NodeToken::from_random(NodeId::random(&mut rand::rng()).0, rand::random());
        let mut change = self.store.change().await?;
        change.insert_node(node, &token).await?;
        change
            .log(actor, "node.add", token.id(), if node.trusted { "trusted" } else { "" })
            .await?;
        self.commit(change).await?;
        Ok(token)
    }

    /// Revokes a node's token, which also closes its link.
    pub async fn revoke_node(&self, actor: Actor, id: NodeId) -> Result<()> {
        let mut change = self.store.change().await?;
        if !change.revoke_node(id).await? {
            return Err(Error::NotFound(format!("node {id}")));
        }
        change.log(actor, "node.revoke", id, "").await?;
        self.commit(change).await
    }

    /// Wipes a conviction's strike and lifts its node's suspension.
    pub async fn undo_conviction(&self, actor: Actor, id: ConvictionId) -> Result<()> {
        let mut change = self.store.change().await?;
        let Some(node) = change.undo_conviction(id).await? else {
            return Err(Error::NotFound(format!("standing conviction {id}")));
        };
        change.log(actor, "conviction.undo", node, &id.to_string()).await?;
        self.commit(change).await
    }
}
