//! Sessions, API keys and one-time links.

use std::time::Duration;

use outpost_hub_core::{DAY, OperatorId};
use outpost_protocol::{Secret, TokenId, display_text};

use super::{Error, Name, Registry, Result};
use crate::{
    clock,
    store::{Actor, Grant, GrantKind, StoreChange},
};

/// How long a browser stays signed in.
pub const SESSION_LIFE: Duration = DAY.saturating_mul(30);

const MAX_SESSIONS: u64 = 20;
const MAX_KEYS: usize = 20;
const MAX_INVITATIONS: usize = 1000;
/// Where several hubs share a store, each prints its own.
const MAX_SETUP_LINKS: u64 = 16;
const MAX_NOTE_CHARS: usize = 64;

/// A new grant. This is the only time that its secret can be shown.
#[derive(Debug, Clone)]
pub struct IssuedGrant {
    /// The grant.
    pub grant: Grant,
    /// Its secret.
    pub secret: Secret,
}

/// 160 random bits, in hexadecimal.
pub fn random_secret() -> String {
    hex::encode(rand::random::<[u8; 20]>())
}

impl IssuedGrant {
    fn new(
        kind: GrantKind,
        holder_id: Option<OperatorId>,
        issuer: Option<Actor>,
        label: &str,
    ) -> Self {
        let (prefix, life) = match kind {
            GrantKind::Session => ("", SESSION_LIFE),
            GrantKind::Key => ("opk_", DAY * 365 * 100),
            GrantKind::Reset | GrantKind::Setup => ("", DAY),
            GrantKind::Invitation => ("", DAY * 7),
        };
        let now = clock::wall();
        let grant = Grant {
            id: TokenId::from_random(rand::random()).to_string(),
            kind,
            holder_id,
            issuer_id: issuer.and_then(Actor::operator),
            label: label.to_owned(),
            admin: kind == GrantKind::Setup,
            created_at: now,
            expires_at: now + life,
        };
        Self { grant, secret: Secret::new(&format!("{prefix}{}", random_secret())) }
    }

    /// Where a one-time link leads, on the hub at `origin`.
    pub fn link(&self, origin: &str) -> String {
        format!("{origin}/portal/welcome/{}", self.secret.expose())
    }
}

/// Issues and withdraws sessions, API keys and one-time links.
#[derive(Debug, Clone, Copy)]
pub struct GrantRegistry<'a>(pub(super) &'a Registry);

impl GrantRegistry<'_> {
    /// Signs a browser in, and the oldest one out if there are too many.
    pub async fn open_session(self, holder: OperatorId, browser: &str) -> Result<IssuedGrant> {
        let issued = IssuedGrant::new(GrantKind::Session, Some(holder), None, browser);
        issue(self.0.store.quiet_change().await?, issued, Some(MAX_SESSIONS - 1), None).await
    }

    /// Adds an API key.
    pub async fn add_key(
        self,
        actor: Actor,
        holder: OperatorId,
        label: &Name,
    ) -> Result<IssuedGrant> {
        let mut change = self.0.store.quiet_change().await?;
        if change.count_grants(GrantKind::Key, Some(holder)).await? >= MAX_KEYS {
            return Err(Error::invalid(
                "label",
                format!("an operator may have at most {MAX_KEYS} keys"),
            ));
        }
        let issued = IssuedGrant::new(GrantKind::Key, Some(holder), None, label.as_str());
        issue(change, issued, None, Some(actor)).await
    }

    /// Makes a link that sets `holder`'s password, in place of any earlier one.
    pub async fn add_reset_link(self, actor: Actor, holder: OperatorId) -> Result<IssuedGrant> {
        let issued = IssuedGrant::new(GrantKind::Reset, Some(holder), Some(actor), "");
        issue(self.0.store.quiet_change().await?, issued, Some(0), Some(actor)).await
    }

    /// Makes a link that creates an account.
    pub async fn invite(self, actor: Actor, note: &str, admin: bool) -> Result<IssuedGrant> {
        let note = display_text(note, usize::MAX);
        if note.chars().count() > MAX_NOTE_CHARS {
            return Err(Error::invalid(
                "note",
                format!("a note may have at most {MAX_NOTE_CHARS} characters"),
            ));
        }
        let mut change = self.0.store.quiet_change().await?;
        if change.count_grants(GrantKind::Invitation, None).await? >= MAX_INVITATIONS {
            return Err(Error::invalid(
                "note",
                format!("at most {MAX_INVITATIONS} invitations may be open"),
            ));
        }
        let mut issued = IssuedGrant::new(GrantKind::Invitation, None, Some(actor), &note);
        issued.grant.admin = admin;
        issue(change, issued, None, Some(actor)).await
    }

    /// Makes a link that creates the first administrator, unless one can sign in already. On a
    /// lone hub it replaces the link of the last start. All end once there is an administrator.
    pub async fn add_setup_link(self) -> Result<Option<IssuedGrant>> {
        let mut change = self.0.store.quiet_change().await?;
        if change.has_administrator().await? {
            return Ok(None);
        }
        let issued = IssuedGrant::new(GrantKind::Setup, None, None, "The first administrator");
        let others = if self.0.store.is_shared() { MAX_SETUP_LINKS - 1 } else { 0 };
        issue(change, issued, Some(others), None).await.map(Some)
    }

    /// Signs a browser out, deletes an API key or withdraws a link.
    pub async fn delete(self, actor: Actor, grant: &Grant) -> Result<()> {
        let mut change = self.0.store.quiet_change().await?;
        if change.spend_grant(&grant.id).await? && grant.kind != GrantKind::Session {
            change
                .log(actor, &format!("{}.delete", grant.kind.as_str()), subject(grant), "")
                .await?;
        }
        Ok(change.commit().await?)
    }
}

/// Stores a grant beside at most `siblings` others of its kind and holder.
async fn issue(
    mut change: StoreChange,
    issued: IssuedGrant,
    siblings: Option<u64>,
    logged_as: Option<Actor>,
) -> Result<IssuedGrant> {
    let grant = &issued.grant;
    if let Some(siblings) = siblings {
        change.trim_grants(grant.kind, grant.holder_id, siblings).await?;
    }
    change.insert_grant(grant, &issued.secret).await?;
    if let Some(actor) = logged_as {
        let action = format!("{}.add", grant.kind.as_str());
        change
            .log(actor, &action, subject(grant), if grant.admin { "administrator" } else { "" })
            .await?;
    }
    change.commit().await?;
    Ok(issued)
}

/// What the log files a grant under.
fn subject(grant: &Grant) -> String {
    grant.holder_id.map_or_else(|| grant.id.clone(), |holder| holder.to_string())
}
