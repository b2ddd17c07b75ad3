//! Sessions, API keys and one-time links.

use std::time::Duration;

use outpost_protocol::{Secret, TokenId, display_text};

use super::{Error, Name, Registry, Result};
use crate::{
    ids::OperatorId,
    store::{Actor, Change, Pass, PassKind},
    time::{DAY, Time},
};

/// How long a browser stays signed in.
pub const SESSION_LIFE: Duration = DAY.saturating_mul(30);

const MAX_SESSIONS: u64 = 20;
const MAX_KEYS: usize = 20;
const MAX_INVITATIONS: usize = 1000;
/// Where several hubs share a store, each prints its own.
const MAX_SETUP_LINKS: u64 = 16;
const MAX_NOTE_CHARS: usize = 64;

/// A new pass. This is the only time that its secret can be shown.
#[derive(Debug, Clone)]
pub struct IssuedPass {
    /// The pass.
    pub pass: Pass,
    /// Its secret.
    pub secret: Secret,
}

/// 160 random bits, in hexadecimal.
pub fn random_secret() -> String {
    hex::encode(rand::random::<[u8; 20]>())
}

impl IssuedPass {
    fn new(
        kind: PassKind,
        holder_id: Option<OperatorId>,
        issuer: Option<Actor>,
        label: &str,
    ) -> Self {
        let (prefix, life) = match kind {
            PassKind::Session => ("", SESSION_LIFE),
            PassKind::Key => ("opk_", DAY * 365 * 100),
            PassKind::Reset | PassKind::Setup => ("", DAY),
            PassKind::Invitation => ("", DAY * 7),
        };
        let now = Time::now();
        let pass = Pass {
            id: TokenId::from_random(rand::random()).to_string(),
            kind,
            holder_id,
            issuer_id: issuer.and_then(Actor::operator),
            label: label.to_owned(),
            admin: kind == PassKind::Setup,
            created_at: now,
            expires_at: now + life,
        };
        Self { pass, secret: Secret::new(&format!("{prefix}{}", random_secret())) }
    }

    /// Where a one-time link leads, on the hub at `origin`.
    pub fn link(&self, origin: &str) -> String {
        format!("{origin}/portal/welcome/{}", self.secret.expose())
    }
}

impl Registry {
    /// Signs a browser in, and the oldest one out if there are too many.
    pub async fn open_session(&self, holder: OperatorId, browser: &str) -> Result<IssuedPass> {
        let issued = IssuedPass::new(PassKind::Session, Some(holder), None, browser);
        issue(self.store.quiet_change().await?, issued, Some(MAX_SESSIONS - 1), None).await
    }

    /// Adds an API key.
    pub async fn add_key(
        &self,
        actor: Actor,
        holder: OperatorId,
        label: &Name,
    ) -> Result<IssuedPass> {
        let mut change = self.store.quiet_change().await?;
        if change.count_passes(PassKind::Key, Some(holder)).await? >= MAX_KEYS {
            return Err(Error::invalid(
                "label",
                format!("an operator may have at most {MAX_KEYS} keys"),
            ));
        }
        let issued = IssuedPass::new(PassKind::Key, Some(holder), None, label.as_str());
        issue(change, issued, None, Some(actor)).await
    }

    /// Makes a link that sets `holder`'s password, in place of any earlier one.
    pub async fn add_reset_link(&self, actor: Actor, holder: OperatorId) -> Result<IssuedPass> {
        let issued = IssuedPass::new(PassKind::Reset, Some(holder), Some(actor), "");
        issue(self.store.quiet_change().await?, issued, Some(0), Some(actor)).await
    }

    /// Makes a link that creates an account.
    pub async fn invite(&self, actor: Actor, note: &str, admin: bool) -> Result<IssuedPass> {
        let note = display_text(note, usize::MAX);
        if note.chars().count() > MAX_NOTE_CHARS {
            return Err(Error::invalid(
                "note",
                format!("a note may have at most {MAX_NOTE_CHARS} characters"),
            ));
        }
        let mut change = self.store.quiet_change().await?;
        if change.count_passes(PassKind::Invitation, None).await? >= MAX_INVITATIONS {
            return Err(Error::invalid(
                "note",
                format!("at most {MAX_INVITATIONS} invitations may be open"),
            ));
        }
        let mut issued = IssuedPass::new(PassKind::Invitation, None, Some(actor), &note);
        issued.pass.admin = admin;
        issue(change, issued, None, Some(actor)).await
    }

    /// Makes a link that creates the first administrator, unless one can sign in already. On a
    /// lone hub it replaces the link of the last start. All end once there is an administrator.
    pub async fn add_setup_link(&self) -> Result<Option<IssuedPass>> {
        let mut change = self.store.quiet_change().await?;
        if change.has_administrator().await? {
            return Ok(None);
        }
        let issued = IssuedPass::new(PassKind::Setup, None, None, "The first administrator");
        let others = if self.store.is_shared() { MAX_SETUP_LINKS - 1 } else { 0 };
        issue(change, issued, Some(others), None).await.map(Some)
    }

    /// Signs a browser out, deletes an API key or withdraws a link.
    pub async fn delete_pass(&self, actor: Actor, pass: &Pass) -> Result<()> {
        let mut change = self.store.quiet_change().await?;
        if change.spend_pass(&pass.id).await? && pass.kind != PassKind::Session {
            change.log(actor, &format!("{}.delete", pass.kind.as_str()), subject(pass), "").await?;
        }
        Ok(change.commit().await?)
    }
}

/// Stores a pass beside at most `siblings` others of its kind and holder.
async fn issue(
    mut change: Change,
    issued: IssuedPass,
    siblings: Option<u64>,
    logged_as: Option<Actor>,
) -> Result<IssuedPass> {
    let pass = &issued.pass;
    if let Some(siblings) = siblings {
        change.trim_passes(pass.kind, pass.holder_id, siblings).await?;
    }
    change.insert_pass(pass, &issued.secret).await?;
    if let Some(actor) = logged_as {
        let action = format!("{}.add", pass.kind.as_str());
        change
            .log(actor, &action, subject(pass), if pass.admin { "administrator" } else { "" })
            .await?;
    }
    change.commit().await?;
    Ok(issued)
}

/// What the log files a pass under.
fn subject(pass: &Pass) -> String {
    pass.holder_id.map_or_else(|| pass.id.clone(), |holder| holder.to_string())
}
