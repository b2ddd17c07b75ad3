//! Changes to operators.

use super::{Error, Name, Registry, Result};
use crate::{ids::OperatorId, store::Actor};

impl Registry {
    /// Adds an operator.
    pub async fn add_operator(&self, actor: Actor, name: &Name, admin: bool) -> Result<OperatorId> {
        let id = OperatorId::random(&mut rand::rng());
        let mut change = self.store.change().await?;
        if !change.insert_operator(id, name, admin).await? {
            return Err(Error::invalid("name", format!("the name \"{name}\" is taken")));
        }
        change.log(actor, "operator.add", id, if admin { "administrator" } else { "" }).await?;
        self.commit(change).await?;
        Ok(id)
    }

    /// Switches an operator off or on, with all their nodes and tokens.
    pub async fn set_operator_disabled(
        &self,
        actor: Actor,
        id: OperatorId,
        disabled: bool,
    ) -> Result<()> {
        let mut change = self.store.change().await?;
        if !change.set_operator_disabled(id, disabled).await? {
            return Err(Error::NotFound(format!("operator {id}")));
        }
        change
            .log(actor, if disabled { "operator.disable" } else { "operator.enable" }, id, "")
            .await?;
        self.commit(change).await
    }

    /// Sets an operator's pool time per day, or returns it to the hub's default.
    pub async fn set_operator_budget(
        &self,
        actor: Actor,
        id: OperatorId,
        budget_ms: Option<u64>,
    ) -> Result<()> {
        let mut change = self.store.change().await?;
        if !change.set_operator_budget(id, budget_ms).await? {
            return Err(Error::NotFound(format!("operator {id}")));
        }
        let detail = budget_ms.map_or("default".to_owned(), |ms| format!("{} s a day", ms / 1000));
        change.log(actor, "operator.budget", id, &detail).await?;
        self.commit(change).await
    }
}
