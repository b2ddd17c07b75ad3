//! Joining the hub, and leaving it.

use outpost_hub_core::OperatorId;

use super::{Error, Name, OperatorSanction, Registry, Result};
use crate::store::{Actor, Credentials, Grant, GrantKind, StoreChange};

/// An account that Lichess has vouched for.
#[derive(Debug, Clone)]
pub struct LichessAccount {
    /// What it is known by.
    pub id: String,
    /// What it is called.
    pub name: Name,
    /// Whether it is `HUB_ADMIN_LICHESS`.
    pub admin: bool,
}

/// What operators do to their own accounts, and who may open one.
#[derive(Debug, Clone, Copy)]
pub struct AccountRegistry<'a>(pub(super) &'a Registry);

impl AccountRegistry<'_> {
    /// Spends an invitation on an account with a password.
    pub async fn join(
        self,
        invitation: &Grant,
        name: &Name,
        password_hash: String,
    ) -> Result<OperatorId> {
        let id = OperatorId::random(&mut rand::rng());
        let mut change = self.0.store.change().await?;
        spend(&mut change, invitation).await?;
        if !change.insert_operator(id, name, invitation.admin).await? {
            return Err(Error::name_taken(name));
        }
        let credentials = Credentials { password_hash: Some(password_hash), lichess_id: None };
        self.finish_joining(change, id, &credentials, invitation.admin).await
    }

    /// The operator behind a Lichess account, who is added if they are admitted; none if not.
    pub async fn sign_in_by_lichess(
        self,
        account: &LichessAccount,
        invitation: Option<&Grant>,
    ) -> Result<Option<OperatorId>> {
        if let Some(id) = self.0.store.lichess_operator(&account.id).await? {
            if account.admin
                && self.0.directory().operators.get(&id).is_some_and(|entry| !entry.admin)
            {
                self.0.operators().sanction(Actor::Hub, id, OperatorSanction::Promote).await?;
            }
            return Ok(Some(id));
        }
        if !account.admin && invitation.is_none() && !self.0.store.sign_up_open().await? {
            return Ok(None);
        }
        let id = OperatorId::random(&mut rand::rng());
        let admin = account.admin || invitation.is_some_and(|invitation| invitation.admin);
        let mut change = self.0.store.change().await?;
        if let Some(invitation) = invitation {
            spend(&mut change, invitation).await?;
        }
        // An operator here with the same name is somebody else.
        if !change.insert_operator(id, &account.name, admin).await?
            && !change.insert_operator(id, &account.name.distinguished(id), admin).await?
        {
            return Err(Error::name_taken(&account.name));
        }
        let credentials = Credentials { password_hash: None, lichess_id: Some(account.id.clone()) };
        self.finish_joining(change, id, &credentials, admin).await.map(Some)
    }

    /// Sets the password of `grant`'s holder and signs their other browsers out. A reset link is
    /// spent by this. With `end_keys` their API keys go too, but for one that is `grant`.
    pub async fn set_password(
        self,
        grant: &Grant,
        password_hash: String,
        end_keys: bool,
    ) -> Result<OperatorId> {
        let id =
            grant.holder_id.ok_or_else(|| Error::NotFound("account behind this link".into()))?;
        let mut change = self.0.store.quiet_change().await?;
        if grant.kind == GrantKind::Reset {
            spend(&mut change, grant).await?;
        }
        change
            .set_credentials(
                id,
                &Credentials { password_hash: Some(password_hash), lichess_id: None },
            )
            .await?;
        change.end_sessions(id, &grant.id).await?;
        if end_keys {
            change.end_keys(id, &grant.id).await?;
        }
        let detail = if end_keys { "API keys ended" } else { "" };
        change.log(Actor::Operator(id), "operator.password", id, detail).await?;
        change.commit().await?;
        Ok(id)
    }

    /// Opens or closes sign-up to anyone with a Lichess account.
    pub async fn set_sign_up_open(self, actor: Actor, open: bool, has_lichess: bool) -> Result<()> {
        if open && !has_lichess {
            let problem = "sign-up needs Lichess, and LICHESS_URL is off: invite people instead";
            return Err(Error::Conflict(problem.into()));
        }
        let mut change = self.0.store.quiet_change().await?;
        change.set_sign_up_open(open).await?;
        change.log(actor, if open { "sign-up.open" } else { "sign-up.close" }, "hub", "").await?;
        Ok(change.commit().await?)
    }

    /// Deletes an operator with their nodes, tokens and history, leaving nothing in the file.
    pub async fn delete(self, id: OperatorId) -> Result<()> {
        let mut change = self.0.store.change().await?;
        change.delete_operator(id).await?;
        change
            .log(Actor::Hub, "operator.delete", "hub", "an operator deleted their account")
            .await?;
        self.0.commit(change).await?;
        if let Err(error) = self.0.store.scrub().await {
            tracing::warn!("a deleted account stays in the write-ahead log for now: {error}");
        }
        Ok(())
    }

    async fn finish_joining(
        self,
        mut change: StoreChange,
        id: OperatorId,
        credentials: &Credentials,
        admin: bool,
    ) -> Result<OperatorId> {
        change.set_credentials(id, credentials).await?;
        if admin {
            change.trim_grants(GrantKind::Setup, None, 0).await?;
        }
        change
            .log(Actor::Operator(id), "operator.join", id, if admin { "administrator" } else { "" })
            .await?;
        self.0.commit(change).await?;
        Ok(id)
    }
}

async fn spend(change: &mut StoreChange, link: &Grant) -> Result<()> {
    match change.spend_grant(&link.id).await? {
        true => Ok(()),
        false => Err(Error::NotFound("such link any more".into())),
    }
}
