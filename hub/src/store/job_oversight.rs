//! Jobs, as operators and administrators list and end them.

use outpost_hub_core::OperatorId;

use super::{Actor, OwnedJob, Result, Store, sql::sql};

impl Store {
    /// The jobs of an operator's tokens, oldest first.
    pub async fn jobs_of_operator(&self, operator: OperatorId) -> Result<Vec<OwnedJob>> {
        let query =
            sql("SELECT * FROM jobs WHERE loaded AND operator_id = $1 ORDER BY created_at, id");
        query.bind(operator).all(&self.pool).await
    }

    /// The oldest 5,000 jobs that are neither done nor cancelled.
    pub async fn unfinished_jobs(&self) -> Result<Vec<OwnedJob>> {
        sql("SELECT * FROM jobs WHERE loaded AND state IN ('queued', 'running', 'paused', 'failed')
             ORDER BY created_at, id LIMIT 5000")
        .all(&self.pool)
        .await
    }

    /// Cancels an unfinished job of `operator`, or with none anybody's. Gives whether there was one.
    pub async fn end_job(
        &self,
        actor: Actor,
        id: &str,
        operator: Option<OperatorId>,
    ) -> Result<bool> {
        let mut query = sql("UPDATE jobs SET state = 'cancelled', lease = NULL, lease_until = 0,
                seconds_left = NULL, note = ");
        query.push_bind(match operator {
            Some(_) => "the operator of its token ended it",
            None => "an administrator of the hub ended it",
        });
        query.push(" WHERE loaded AND state NOT IN ('done', 'cancelled') AND id = ").push_bind(id);
        if let Some(operator) = operator {
            query.push(" AND operator_id = ").push_bind(operator);
        }
        query.push(" RETURNING COALESCE(operator_id, 'hub')");
        let mut change = self.quiet_change().await?;
        let Some(owner) = query.scalars::<String>(&mut change.0).await?.pop() else {
            return Ok(false);
        };
        change.log(actor, "job.end", owner, "").await?;
        change.commit().await.map(|()| true)
    }
}
