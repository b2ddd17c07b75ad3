//! Whose a job is, and who may read it.

use outpost_hub_core::{OperatorId, PlayerId};

use super::{
    Result,
    sql::{SqlQuery, SqlRow},
};

/// Whom a job belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum JobOwner {
    Token(PlayerId, OperatorId),
    /// The holders of `ACCESS_TOKEN`.
    Shared,
    /// The guest of a hub that serves only its own machine.
    Local,
}

impl JobOwner {
    /// The `owner` column.
    pub(super) fn key(self) -> String {
        match self {
            Self::Token(id, _) => id.to_string(),
            Self::Shared => "shared".to_owned(),
            Self::Local => "local".to_owned(),
        }
    }

    pub fn token(self) -> Option<(PlayerId, OperatorId)> {
        match self {
            Self::Token(token, operator) => Some((token, operator)),
            Self::Shared | Self::Local => None,
        }
    }

    pub(super) fn of_row(row: &SqlRow) -> Result<Self> {
        Ok(match (row.get("token_id")?, row.get("operator_id")?) {
            (Some(token), Some(operator)) => Self::Token(token, operator),
            _ if row.get::<String>("owner")? == Self::Shared.key() => Self::Shared,
            _ => Self::Local,
        })
    }
}

/// Who is reading jobs and games.
#[derive(Debug, Clone)]
pub enum JobReader {
    /// Sees its own, and those that a token of its group has shared.
    Owner(JobOwner),
    /// Sees what the key of an unlisted link leads to.
    Link(String),
}

impl JobReader {
    pub fn owner(&self) -> Option<JobOwner> {
        match self {
            Self::Owner(owner) => Some(*owner),
            Self::Link(_) => None,
        }
    }

    /// Appends the condition that a row of `jobs` may be read.
    pub(super) fn push_sees_job(&self, query: &mut SqlQuery) {
        self.push_sees(query, " IN (jobs.link)");
    }

    /// Appends the condition that a row of `games`, joined to its job, may be read.
    pub(super) fn push_sees_game(&self, query: &mut SqlQuery) {
        self.push_sees(query, " IN (jobs.link, games.link)");
    }

    fn push_sees(&self, query: &mut SqlQuery, among_links: &'static str) {
        query.push(" jobs.loaded AND (");
        match self {
            Self::Owner(owner) => {
                query.push("jobs.owner = ").push_bind(owner.key());
                query.push(
                    " OR jobs.shared AND jobs.token_id IN (SELECT theirs.id FROM tokens AS ours
                        JOIN tokens AS theirs USING (operator_id, group_name) WHERE ours.id = ",
                );
                query.push_bind(owner.key()).push(")");
            }
            // A token that has leaked may have made links, so they end with it, or its operator.
            Self::Link(key) => {
                query.push_bind(key).push(among_links).push(
                    " AND NOT EXISTS (
                        SELECT 1 FROM tokens WHERE id = jobs.token_id AND revoked_at IS NOT NULL)
                      AND NOT EXISTS (
                        SELECT 1 FROM operators WHERE id = jobs.operator_id AND disabled)",
                );
            }
        }
        query.push(")");
    }
}
