//! The secrets that open the portal: sessions, API keys and one-time links. Their table is
//! called `passes`.

use outpost_hub_core::{OperatorId, Time};
use outpost_protocol::Secret;

use super::{
    Result, Store, StoreChange,
    columns::{Count, Hash},
    row::{FromSqlRow, SqlRow},
    sql::{SqlQuery, sql},
};
use crate::clock;

/// What a grant is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GrantKind {
    /// A browser that is signed in.
    Session,
    /// A key to the JSON API.
    Key,
    /// A link that sets a password.
    Reset,
    /// A link that creates an account.
    Invitation,
    /// The link that a hub with no administrator prints.
    Setup,
}

/// A grant, without its secret.
#[derive(Debug, Clone)]
pub struct Grant {
    /// Its id.
    pub id: String,
    /// What it is for.
    pub kind: GrantKind,
    /// Whom it lets in; none if it creates an account.
    pub holder_id: Option<OperatorId>,
    /// The administrator who made it for someone else.
    pub issuer_id: Option<OperatorId>,
    /// A session's browser, a key's purpose or an invitation's note.
    pub label: String,
    /// Whether the account that it creates is an administrator's.
    pub admin: bool,
    /// When it was made.
    pub created_at: Time,
    /// When it stops working.
    pub expires_at: Time,
}

impl FromSqlRow for Grant {
    fn from_row(row: &SqlRow) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            kind: row
                .get::<String>("kind")?
                .try_into()
                .map_err(|name: String| super::Error::Decode(name.into()))?,
            holder_id: row.get("holder_id")?,
            issuer_id: row.get("issuer_id")?,
            label: row.get("label")?,
            admin: row.get("admin")?,
            created_at: row.get("created_at")?,
            expires_at: row.get("expires_at")?,
        })
    }
}

impl GrantKind {
    /// Its name in the store and in the log.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Session => "session",
            Self::Key => "key",
            Self::Reset => "reset",
            Self::Invitation => "invitation",
            Self::Setup => "setup",
        }
    }
}

impl TryFrom<String> for GrantKind {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        let kinds = [Self::Session, Self::Key, Self::Reset, Self::Invitation, Self::Setup];
        kinds.into_iter().find(|kind| kind.as_str() == name).ok_or(name)
    }
}

impl Store {
    /// The grant that `secret` is, if it works now.
    pub async fn grant(&self, secret: &Secret) -> Result<Option<Grant>> {
        sql("SELECT * FROM passes WHERE secret_hash = $1 AND expires_at > $2")
            .bind(Hash(secret.hash()))
            .bind(clock::wall())
            .optional(&self.pool)
            .await
    }

    /// The grants that let `holder` in, newest first.
    pub async fn grants_of(&self, holder: OperatorId) -> Result<Vec<Grant>> {
        sql("SELECT * FROM passes WHERE holder_id = $1 AND expires_at > $2 ORDER BY created_at DESC, id")
            .bind(holder)
            .bind(clock::wall())
            .all(&self.pool)
            .await
    }

    /// Deletes the grants that no longer work.
    pub async fn forget_expired_grants(&self) -> Result<()> {
        let query = sql("DELETE FROM passes WHERE expires_at <= $1");
        query.bind(clock::wall()).run(&self.pool).await.map(drop)
    }

    /// The grants that create an account, newest first.
    pub async fn invitations(&self) -> Result<Vec<Grant>> {
        sql("SELECT * FROM passes WHERE holder_id IS NULL AND expires_at > $1 ORDER BY created_at DESC, id")
            .bind(clock::wall())
            .all(&self.pool)
            .await
    }
}

impl StoreChange {
    /// How many working grants of one kind `holder` has.
    pub async fn count_grants(
        &mut self,
        kind: GrantKind,
        holder: Option<OperatorId>,
    ) -> Result<usize> {
        let mut query = sql("SELECT COUNT(*) FROM passes WHERE expires_at > ");
        query.push_bind(clock::wall()).push(" AND");
        push_owner(&mut query, kind, holder);
        self.count(query).await
    }

    /// Adds a grant.
    pub async fn insert_grant(&mut self, grant: &Grant, secret: &Secret) -> Result<()> {
        sql("INSERT INTO passes
                (id, kind, secret_hash, holder_id, issuer_id, label, admin, created_at, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)")
        .bind(&grant.id)
        .bind(grant.kind.as_str())
        .bind(Hash(secret.hash()))
        .bind(grant.holder_id)
        .bind(grant.issuer_id)
        .bind(&grant.label)
        .bind(grant.admin)
        .bind(grant.created_at)
        .bind(grant.expires_at)
        .run(&mut self.0)
        .await?;
        Ok(())
    }

    /// Deletes a grant; false if it has expired or is gone already.
    pub async fn spend_grant(&mut self, id: &str) -> Result<bool> {
        let query = sql("DELETE FROM passes WHERE id = $1 AND expires_at > $2");
        self.changes_a_row(query.bind(id).bind(clock::wall())).await
    }

    /// Deletes all but the newest `keep` of `holder`'s grants of one kind.
    pub async fn trim_grants(
        &mut self,
        kind: GrantKind,
        holder: Option<OperatorId>,
        keep: u64,
    ) -> Result<()> {
        let mut query = sql("DELETE FROM passes WHERE");
        push_owner(&mut query, kind, holder);
        query.push(" AND id NOT IN (SELECT id FROM passes WHERE");
        push_owner(&mut query, kind, holder);
        query.push(" ORDER BY created_at DESC LIMIT ").push_bind(Count(keep)).push(")");
        self.run(query).await
    }

    /// Deletes `holder`'s reset links, and their sessions except `keep`.
    pub async fn end_sessions(&mut self, holder: OperatorId, keep: &str) -> Result<()> {
        let query = sql(
            "DELETE FROM passes WHERE holder_id = $1 AND id <> $2 AND kind IN ('session', 'reset')",
        );
        self.run(query.bind(holder).bind(keep)).await
    }

    /// Deletes `holder`'s API keys, except `keep`.
    pub async fn end_keys(&mut self, holder: OperatorId, keep: &str) -> Result<()> {
        let query = sql("DELETE FROM passes WHERE holder_id = $1 AND id <> $2 AND kind = 'key'");
        self.run(query.bind(holder).bind(keep)).await
    }

    /// Deletes the links that `issuer` made for others.
    pub async fn withdraw_links_of(&mut self, issuer: OperatorId) -> Result<()> {
        self.run(sql("DELETE FROM passes WHERE issuer_id = $1").bind(issuer)).await
    }
}

/// `IS NOT DISTINCT FROM` would be shorter, but PostgreSQL uses no index for it.
fn push_owner(query: &mut SqlQuery, kind: GrantKind, holder: Option<OperatorId>) {
    query.push(" kind = ").push_bind(kind.as_str());
    match holder {
        Some(holder) => query.push(" AND holder_id = ").push_bind(holder),
        None => query.push(" AND holder_id IS NULL"),
    };
}
