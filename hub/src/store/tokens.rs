//! Player tokens' rows.

use outpost_protocol::PlayerToken;

use super::{
    Change, Result,
    columns::{Count, Hash},
};
use crate::{
    ids::{NodeId, OperatorId, PlayerId},
    registry::Name,
    time::Time,
};

/// A player token to be added.
#[derive(Debug, Clone)]
pub struct NewToken {
    /// Whose budget it spends.
    pub operator: OperatorId,
    /// Who or what it is for.
    pub label: Name,
    /// The operator's nodes that it may use.
    pub nodes: Vec<NodeId>,
    /// Whether it may use the pool.
    pub pool: bool,
    /// The most threads for one search.
    pub max_threads: Option<u32>,
    /// The most thread-milliseconds in a day.
    pub daily_ms: Option<u64>,
    /// When it stops working.
    pub expires_at: Option<Time>,
}

impl Change {
    /// Adds a player token.
    pub async fn insert_token(&mut self, new: &NewToken, token: &PlayerToken) -> Result<()> {
        let id = PlayerId(token.id());
        sqlx::query(
            "INSERT INTO tokens
                (id, operator_id, label, token_hash, pool, max_threads, daily_ms, expires_at, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        )
        .bind(id)
        .bind(new.operator)
        .bind(new.label.as_str())
        .bind(Hash(token.secret().hash()))
        .bind(new.pool)
        .bind(new.max_threads.map(i64::from))
        .bind(new.daily_ms.map(Count))
        .bind(new.expires_at)
        .bind(Time::now())
        .execute(&mut *self.0)
        .await?;
        for node in &new.nodes {
            sqlx::query("INSERT INTO token_nodes (token_id, node_id) VALUES ($1, $2) ON CONFLICT DO NOTHING")
                .bind(id)
                .bind(node)
                .execute(&mut *self.0)
                .await?;
        }
        Ok(())
    }

    /// Revokes a player token; false if there is no such token.
    pub async fn revoke_token(&mut self, id: PlayerId) -> Result<bool> {
        let query =
            sqlx::query("UPDATE tokens SET revoked_at = COALESCE(revoked_at, $2) WHERE id = $1");
        Ok(query.bind(id).bind(Time::now()).execute(&mut *self.0).await?.rows_affected() == 1)
    }
}
