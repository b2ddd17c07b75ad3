//! Operators' rows.

use outpost_hub_core::OperatorId;

use super::{Name, Result, StoreChange, columns::Count, sql::sql};
use crate::clock;

/// What an administrator can decide about an operator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OperatorSanction {
    /// Lock them out, and stop their nodes and tokens.
    Disable,
    /// Let them back in.
    Enable,
    /// Keep all their nodes out of the pool.
    Ban,
    /// Lift their ban, and undo their convictions.
    Unban,
    /// Make them an administrator.
    Promote,
    /// Make them an ordinary operator.
    Demote,
}

impl OperatorSanction {
    /// Its name in the log.
    pub fn action(self) -> &'static str {
        match self {
            Self::Disable => "operator.disable",
            Self::Enable => "operator.enable",
            Self::Ban => "operator.ban",
            Self::Unban => "operator.unban",
            Self::Promote => "operator.promote",
            Self::Demote => "operator.demote",
        }
    }
}

impl StoreChange {
    /// Adds an operator; false if the name is taken.
    pub async fn insert_operator(
        &mut self,
        id: OperatorId,
        name: &Name,
        admin: bool,
    ) -> Result<bool> {
        self.mark(id.0).await?;
        let done = sql(
            "INSERT INTO operators (id, name, name_key, admin, created_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (name_key) DO NOTHING",
        )
        .bind(id)
        .bind(name.as_str())
        .bind(name.key())
        .bind(admin)
        .bind(clock::wall())
        .run(&mut self.0)
        .await?;
        Ok(done == 1)
    }

    /// Carries out an administrator's decision; false if there is no such operator.
    pub async fn sanction_operator(
        &mut self,
        id: OperatorId,
        sanction: OperatorSanction,
    ) -> Result<bool> {
        self.mark(id.0).await?;
        if sanction == OperatorSanction::Ban {
            self.disbelieve_in_jobs(sql("SELECT id FROM nodes WHERE operator_id = $1").bind(id))
                .await?;
        }
        let text = match sanction {
            OperatorSanction::Disable => "UPDATE operators SET disabled = TRUE WHERE id = $1",
            OperatorSanction::Enable => "UPDATE operators SET disabled = FALSE WHERE id = $1",
            OperatorSanction::Ban => "UPDATE operators SET banned = TRUE WHERE id = $1",
            OperatorSanction::Unban => "UPDATE operators SET banned = FALSE WHERE id = $1",
            OperatorSanction::Promote => "UPDATE operators SET admin = TRUE WHERE id = $1",
            OperatorSanction::Demote => "UPDATE operators SET admin = FALSE WHERE id = $1",
        };
        self.changes_a_row(sql(text).bind(id)).await
    }

    /// Wipes all of an operator's strikes, and lifts the suspensions that they caused.
    pub async fn undo_convictions_of(&mut self, id: OperatorId) -> Result<()> {
        self.lift_suspensions_by(id.0).await?;
        self.mark(id.0).await?;
        let query = sql(
            "UPDATE convictions SET undone_at = $2 WHERE operator_id = $1 AND undone_at IS NULL",
        );
        self.run(query.bind(id).bind(clock::wall())).await
    }

    /// Sets an operator's daily pool time; false if there is no such operator.
    pub async fn set_operator_budget(
        &mut self,
        id: OperatorId,
        budget_ms: Option<u64>,
    ) -> Result<bool> {
        self.mark(id.0).await?;
        let query = sql("UPDATE operators SET budget_ms = $2 WHERE id = $1");
        let done = query.bind(id).bind(budget_ms.map(Count)).run(&mut self.0).await?;
        Ok(done == 1)
    }
}
