//! Player tokens' rows.

use outpost_hub_core::{NodeId, OperatorId, PlayerId, Time};
use outpost_protocol::PlayerToken;

use super::{
    Name, Result, StoreChange,
    columns::{Count, Hash},
    sql::sql,
};
use crate::clock;

/// A player token's settings.
#[derive(Debug, Clone)]
pub struct NewToken {
    /// Whose budget it spends.
    pub operator: OperatorId,
    /// Who or what it is for.
    pub label: Name,
    /// The class or team that it belongs to.
    pub group: Option<Name>,
    /// The nodes that it may use: the operator's, and perhaps the built-in one.
    pub nodes: Vec<NodeId>,
    /// Whether it may use the pool.
    pub pool: bool,
    /// The most threads for one search.
    pub max_threads: Option<u32>,
    /// The most thread-milliseconds in a day.
    pub daily_ms: Option<u64>,
    /// The one site whose pages may use it, as a browser spells that.
    pub origin: Option<String>,
    /// When it stops working.
    pub expires_at: Option<Time>,
}

impl StoreChange {
    /// How many player tokens an operator has.
    pub async fn count_tokens(&mut self, operator: OperatorId) -> Result<usize> {
        self.count(sql("SELECT COUNT(*) FROM tokens WHERE operator_id = $1").bind(operator)).await
    }

    /// The labels of a group's tokens that are not revoked.
    pub async fn labels_in_group(
        &mut self,
        operator: OperatorId,
        group: &Name,
    ) -> Result<Vec<String>> {
        let query = sql(
            "SELECT label FROM tokens WHERE operator_id = $1 AND group_name = $2 AND revoked_at IS NULL",
        );
        query.bind(operator).bind(group.as_str()).scalars(&mut self.0).await
    }

    /// Adds a player token.
    pub async fn insert_token(&mut self, new: &NewToken, token: &PlayerToken) -> Result<()> {
        let id = PlayerId(token.id());
        let query = sql("INSERT INTO tokens (id, operator_id, label, token_hash, created_at)
             VALUES ($1, $2, '', $3, $4)");
        self.run(
            query.bind(id).bind(new.operator).bind(Hash(token.secret().hash())).bind(clock::wall()),
        )
        .await?;
        self.update_token(id, new).await.map(drop)
    }

    /// Replaces a player token's settings; false if its operator has no such token.
    pub async fn update_token(&mut self, id: PlayerId, new: &NewToken) -> Result<bool> {
        self.mark(id.0).await?;
        let query =
            sql("UPDATE tokens SET label = $3, group_name = $4, pool = $5, max_threads = $6,
                daily_ms = $7, expires_at = $8, origin = $9, built_in_node = $10
             WHERE id = $1 AND operator_id = $2")
            .bind(id)
            .bind(new.operator)
            .bind(new.label.as_str())
            .bind(new.group.as_ref().map(Name::as_str))
            .bind(new.pool)
            .bind(new.max_threads)
            .bind(new.daily_ms.map(Count))
            .bind(new.expires_at)
            .bind(new.origin.as_deref())
            .bind(new.nodes.contains(&NodeId::built_in()));
        if !self.changes_a_row(query).await? {
            return Ok(false);
        }
        self.run(sql("DELETE FROM token_nodes WHERE token_id = $1").bind(id)).await?;
        for &node in new.nodes.iter().filter(|&&node| node != NodeId::built_in()) {
            let query = sql("INSERT INTO token_nodes (token_id, node_id) VALUES ($1, $2)
                 ON CONFLICT DO NOTHING");
            self.run(query.bind(id).bind(node)).await?;
        }
        Ok(true)
    }

    /// Takes the built-in node from all of an operator's tokens.
    pub async fn take_built_in_node_from(&mut self, operator: OperatorId) -> Result<()> {
        let query = sql("UPDATE tokens SET built_in_node = FALSE
             WHERE operator_id = $1 AND built_in_node RETURNING id");
        let changed: Vec<PlayerId> = query.bind(operator).scalars(&mut self.0).await?;
        for id in changed {
            self.mark(id.0).await?;
        }
        Ok(())
    }

    /// Gives a player token a new secret; false if there is no such token, or it is revoked.
    pub async fn reissue_token(&mut self, token: &PlayerToken) -> Result<bool> {
        self.mark(token.id()).await?;
        let query = sql("UPDATE tokens SET token_hash = $2 WHERE id = $1 AND revoked_at IS NULL");
        self.changes_a_row(query.bind(PlayerId(token.id())).bind(Hash(token.secret().hash()))).await
    }

    /// Revokes a player token; false if there is no such token.
    pub async fn revoke_token(&mut self, id: PlayerId) -> Result<bool> {
        self.mark(id.0).await?;
        let query = sql("UPDATE tokens SET revoked_at = COALESCE(revoked_at, $2) WHERE id = $1");
        self.changes_a_row(query.bind(id).bind(clock::wall())).await
    }

    /// Deletes a player token with its usage and its own results; false if there is no such token.
    pub async fn delete_token(&mut self, id: PlayerId) -> Result<bool> {
        self.mark(id.0).await?;
        self.run(sql("DELETE FROM usage WHERE kind = 'token' AND subject = $1").bind(id)).await?;
        self.run(sql("DELETE FROM dues WHERE kind = 'token' AND subject = $1").bind(id)).await?;
        let results =
            sql("DELETE FROM results WHERE owner_kind = 'token' AND owner = $1 RETURNING bytes");
        self.delete_results(results.bind(id)).await?;
        self.changes_a_row(sql("DELETE FROM tokens WHERE id = $1").bind(id)).await
    }
}
