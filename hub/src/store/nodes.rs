//! Nodes' rows.

use outpost_hub_core::{ConvictionId, DAY, NodeId, OperatorId, Time, millis};
use outpost_protocol::{NodeToken, TokenId};

use super::{
    Name, Result, StoreChange,
    columns::{Count, Hash},
    sql::sql,
};
use crate::clock;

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

/// What an administrator can decide about a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeSanction {
    /// Believe its results, and let its replays convict others.
    Trust,
    /// Audit it like any other.
    Distrust,
    /// Keep it out of the pool for a day, with no strike.
    Suspend,
    /// Keep it out of the pool.
    Ban,
    /// Lift its own suspension and ban.
    Reinstate,
}

impl NodeSanction {
    /// Its name in the log.
    pub fn action(self) -> &'static str {
        match self {
            Self::Trust => "node.trust",
            Self::Distrust => "node.distrust",
            Self::Suspend => "node.suspend",
            Self::Ban => "node.ban",
            Self::Reinstate => "node.reinstate",
        }
    }
}

impl StoreChange {
    /// How many nodes an operator has.
    pub async fn count_nodes(&mut self, operator: OperatorId) -> Result<usize> {
        self.count(sql("SELECT COUNT(*) FROM nodes WHERE operator_id = $1").bind(operator)).await
    }

    /// Adds a node.
    pub async fn insert_node(&mut self, node: &NewNode, token: &NodeToken) -> Result<()> {
        self.mark(token.id()).await?;
        sql("INSERT INTO nodes (id, operator_id, name, token_hash, pool, trusted, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)")
        .bind(NodeId(token.id()))
        .bind(node.operator)
        .bind(node.name.as_str())
        .bind(Hash(token.secret().hash()))
        .bind(node.pool)
        .bind(node.trusted)
        .bind(clock::now())
        .run(&mut self.0)
        .await?;
        Ok(())
    }

    /// Gives the node of an operator's tabs `token` in place of its last, adding it if need be.
    /// False if it is revoked. Deleting it lifts no suspension that a conviction has caused.
    pub async fn lend_tab(&mut self, operator: OperatorId, token: &NodeToken) -> Result<bool> {
        self.mark(token.id()).await?;
        let query = sql("INSERT INTO nodes (id, operator_id, name, token_hash, pool, created_at, suspended_until)
             VALUES ($1, $2, 'Browser tab', $3, TRUE, $4,
                (SELECT MAX(created_at) + $5 FROM convictions WHERE node_id = $1 AND undone_at IS NULL))
             ON CONFLICT (id) DO UPDATE SET token_hash = excluded.token_hash, pool = TRUE
             WHERE nodes.revoked_at IS NULL AND nodes.operator_id = $2")
            .bind(NodeId(token.id()))
            .bind(operator)
            .bind(Hash(token.secret().hash()))
            .bind(clock::now())
            .bind(Count(millis(DAY)));
        self.changes_a_row(query).await
    }

    /// Changes what its owner can; false if there is no such node.
    pub async fn update_node(
        &mut self,
        id: NodeId,
        name: &Name,
        pool: bool,
        share: u64,
    ) -> Result<bool> {
        self.mark(id.0).await?;
        let query = sql("UPDATE nodes SET name = $2, pool = $3, pool_share = $4 WHERE id = $1");
        self.changes_a_row(query.bind(id).bind(name.as_str()).bind(pool).bind(Count(share))).await
    }

    /// Gives a node `token`, and keeps its last one until `grace_end`; false if there is no such
    /// node, or it is revoked.
    pub async fn rotate_node(&mut self, token: &NodeToken, grace_end: Time) -> Result<bool> {
        self.mark(token.id()).await?;
        let id = NodeId(token.id());
        let keep = sql("INSERT INTO old_node_tokens (node_id, token_hash, expires_at)
             SELECT id, token_hash, $2 FROM nodes WHERE id = $1");
        self.run(keep.bind(id).bind(grace_end)).await?;
        let query = sql("UPDATE nodes SET token_hash = $2 WHERE id = $1 AND revoked_at IS NULL");
        self.changes_a_row(query.bind(id).bind(Hash(token.secret().hash()))).await
    }

    /// Forgets a node's old tokens that have run out, and counts the others.
    pub async fn trim_old_node_tokens(&mut self, id: NodeId) -> Result<usize> {
        let expired = sql("DELETE FROM old_node_tokens WHERE node_id = $1 AND expires_at <= $2");
        self.run(expired.bind(id).bind(clock::wall())).await?;
        self.count(sql("SELECT COUNT(*) FROM old_node_tokens WHERE node_id = $1").bind(id)).await
    }

    /// Carries out an administrator's decision; false if there is no such node.
    pub async fn sanction_node(&mut self, id: NodeId, sanction: NodeSanction) -> Result<bool> {
        self.mark(id.0).await?;
        let query = |text| sql(text).bind(id);
        if matches!(sanction, NodeSanction::Ban | NodeSanction::Distrust) {
            let select = query("SELECT id FROM nodes WHERE id = $1 AND (trusted OR $2)");
            self.disbelieve_in_jobs(select.bind(sanction == NodeSanction::Ban)).await?;
        }
        self.changes_a_row(match sanction {
            NodeSanction::Trust => query("UPDATE nodes SET trusted = TRUE WHERE id = $1"),
            NodeSanction::Distrust => query("UPDATE nodes SET trusted = FALSE WHERE id = $1"),
            NodeSanction::Suspend => query("UPDATE nodes SET suspended_until = $2 WHERE id = $1")
                .bind(clock::now() + DAY),
            NodeSanction::Ban => query("UPDATE nodes SET banned = TRUE WHERE id = $1"),
            NodeSanction::Reinstate => {
                query("UPDATE nodes SET banned = FALSE, suspended_until = NULL WHERE id = $1")
            }
        })
        .await
    }

    /// Deletes a node with its usage, exams and results; false if there is no such node.
    pub async fn delete_node(&mut self, id: NodeId) -> Result<bool> {
        self.mark(id.0).await?;
        let keep_name = sql(
            "UPDATE log SET subject_name = (SELECT name FROM nodes WHERE id = $1) WHERE subject = $1",
        );
        self.run(keep_name.bind(id)).await?;
        self.run(sql("DELETE FROM usage WHERE kind = 'node' AND subject = $1").bind(id)).await?;
        self.run(sql("DELETE FROM dues WHERE kind = 'node' AND subject = $1").bind(id)).await?;
        self.delete_results_of_node(id).await?;
        self.run(sql("DELETE FROM exams WHERE node_id = $1").bind(id)).await?;
        self.changes_a_row(sql("DELETE FROM nodes WHERE id = $1").bind(id)).await
    }

    /// Revokes a node's token; false if there is no such node.
    pub async fn revoke_node(&mut self, id: NodeId) -> Result<bool> {
        self.mark(id.0).await?;
        let query = sql("UPDATE nodes SET revoked_at = COALESCE(revoked_at, $2) WHERE id = $1");
        Ok(query.bind(id).bind(clock::now()).run(&mut self.0).await? == 1)
    }

    /// Wipes a conviction's strike and lifts the suspension that it caused. Gives the node, if
    /// the conviction stood.
    pub async fn undo_conviction(&mut self, id: ConvictionId) -> Result<Option<NodeId>> {
        self.lift_suspensions_by(id.0).await?;
        let query = sql("UPDATE convictions SET undone_at = $2 WHERE id = $1 AND undone_at IS NULL
             RETURNING node_id, operator_id");
        let undone: Option<(NodeId, OperatorId)> =
            query.bind(id).bind(clock::now()).optional(&mut self.0).await?;
        let Some((node, operator)) = undone else { return Ok(None) };
        self.mark(node.0).await?;
        self.mark(operator.0).await?;
        Ok(Some(node))
    }

    /// Lifts the suspensions caused by a standing conviction, or by those of an operator. One that
    /// ends at another time has another cause.
    pub(super) async fn lift_suspensions_by(&mut self, id: TokenId) -> Result<()> {
        let lift = sql("UPDATE nodes SET suspended_until = NULL WHERE EXISTS (
                SELECT 1 FROM convictions c WHERE (c.id = $1 OR c.operator_id = $1) AND c.undone_at IS NULL
                    AND c.node_id = nodes.id AND c.created_at + $2 = nodes.suspended_until)
             RETURNING id");
        let lifted: Vec<NodeId> =
            lift.bind(id.as_str()).bind(Count(millis(DAY))).scalars(&mut self.0).await?;
        for node in lifted {
            self.mark(node.0).await?;
        }
        Ok(())
    }
}
