//! Changes to operators.

use outpost_hub_core::OperatorId;
use outpost_portal::duration;

use super::{Error, Name, OperatorSanction, Registry, Result, found};
use crate::store::Actor;

/// What an administrator does to operators.
#[derive(Debug, Clone, Copy)]
pub struct OperatorRegistry<'a>(pub(super) &'a Registry);

impl OperatorRegistry<'_> {
    /// Adds an operator.
    pub async fn add(self, actor: Actor, name: &Name, admin: bool) -> Result<OperatorId> {
        let id = OperatorId::random(&mut rand::rng());
        let mut change = self.0.store.change().await?;
        if !change.insert_operator(id, name, admin).await? {
            return Err(Error::name_taken(name));
        }
        change.log(actor, "operator.add", id, if admin { "administrator" } else { "" }).await?;
        self.0.commit(change).await?;
        Ok(id)
    }

    /// Carries out an administrator's decision about an operator.
    pub async fn sanction(
        self,
        actor: Actor,
        id: OperatorId,
        sanction: OperatorSanction,
    ) -> Result<()> {
        let mut change = self.0.store.change().await?;
        found(change.sanction_operator(id, sanction).await?, "operator", id)?;
        match sanction {
            OperatorSanction::Unban => change.undo_convictions_of(id).await?,
            // A link that they made would let them back in.
            OperatorSanction::Disable | OperatorSanction::Demote => {
                change.withdraw_links_of(id).await?
            }
            OperatorSanction::Enable | OperatorSanction::Ban | OperatorSanction::Promote => {}
        }
        if sanction == OperatorSanction::Demote {
            change.take_built_in_node_from(id).await?;
        }
        change.log(actor, sanction.action(), id, "").await?;
        self.0.commit(change).await
    }

    /// Sets an operator's pool time per day, or returns it to the hub's default.
    pub async fn set_budget(
        self,
        actor: Actor,
        id: OperatorId,
        budget_ms: Option<u64>,
    ) -> Result<()> {
        let mut change = self.0.store.change().await?;
        found(change.set_operator_budget(id, budget_ms).await?, "operator", id)?;
        let detail = budget_ms
            .map_or("the hub's default".to_owned(), |ms| format!("{} a day", duration(ms)));
        change.log(actor, "operator.budget", id, &detail).await?;
        self.0.commit(change).await
    }
}
