//! Nodes' rows.

use outpost_protocol::NodeToken;

use super::{Change, Result, columns::Hash};
use crate::{
    ids::{ConvictionId, NodeId, OperatorId},
    registry::Name,
    time::Time,
};

/// A node to be added.
#[derive(Debug, Clone)]
pub struct NewNode {
    /// Its owner.
    pub operator: OperatorId,
    /// Its name.
    pub name: Name,
    /// Its pool switch.
    pub pool: bool,
    /// Whether its results are believed and may convict others.
    pub trusted: bool,
}

impl Change {
    /// Adds a node.
    pub async fn insert_node(&mut self, node: &NewNode, token: &NodeToken) -> Result<()> {
        sqlx::query(
            "INSERT INTO nodes (id, operator_id, name, token_hash, pool, trusted, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
        )
        .bind(NodeId(token.id()))
        .bind(node.operator)
        .bind(node.name.as_str())
        .bind(Hash(token.secret().hash()))
        .bind(node.pool)
        .bind(node.trusted)
        .bind(Time::now())
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// Revokes a node's token; false if there is no such node.
    pub async fn revoke_node(&mut self, id: NodeId) -> Result<bool> {
        let query =
            sqlx::query("UPDATE nodes SET revoked_at = COALESCE(revoked_at, $2) WHERE id = $1");
        Ok(query.bind(id).bind(Time::now()).execute(&mut *self.0).await?.rows_affected() == 1)
    }

    /// Wipes a conviction's strike and lifts its node's suspension. Gives the node, if the
    /// conviction stood.
    pub async fn undo_conviction(&mut self, id: ConvictionId) -> Result<Option<NodeId>> {
        let node: Option<NodeId> = sqlx::query_scalar(
            "UPDATE convictions SET undone_at = $2 WHERE id = $1 AND undone_at IS NULL RETURNING node_id",
        )
        .bind(id)
        .bind(Time::now())
        .fetch_optional(&mut *self.0)
        .await?;
        let query = sqlx::query("UPDATE nodes SET suspended_until = NULL WHERE id = $1");
        query.bind(node).execute(&mut *self.0).await?;
        Ok(node)
    }
}
