//! Operators' rows.

use super::{Change, Result, columns::Count};
use crate::{ids::OperatorId, registry::Name, time::Time};

impl Change {
    /// Adds an operator; false if the name is taken.
    pub async fn insert_operator(
        &mut self,
        id: OperatorId,
        name: &Name,
        admin: bool,
    ) -> Result<bool> {
        let done = sqlx::query(
            "INSERT INTO operators (id, name, name_key, admin, created_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (name_key) DO NOTHING",
        )
        .bind(id)
        .bind(name.as_str())
        .bind(name.key())
        .bind(admin)
        .bind(Time::now())
        .execute(&mut *self.0)
        .await?;
        Ok(done.rows_affected() == 1)
    }

    /// Switches an operator and all they own off or on; false if there is no such operator.
    pub async fn set_operator_disabled(&mut self, id: OperatorId, disabled: bool) -> Result<bool> {
        let query = sqlx::query("UPDATE operators SET disabled = $2 WHERE id = $1");
        Ok(query.bind(id).bind(disabled).execute(&mut *self.0).await?.rows_affected() == 1)
    }

    /// Sets an operator's daily pool time; false if there is no such operator.
    pub async fn set_operator_budget(
        &mut self,
        id: OperatorId,
        budget_ms: Option<u64>,
    ) -> Result<bool> {
        let query = sqlx::query("UPDATE operators SET budget_ms = $2 WHERE id = $1");
        let done = query.bind(id).bind(budget_ms.map(Count)).execute(&mut *self.0).await?;
        Ok(done.rows_affected() == 1)
    }
}
