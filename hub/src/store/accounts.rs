//! How operators sign in, and their erasure.

use outpost_hub_core::OperatorId;

use super::{
    Result, Store, StoreChange,
    pool::DatabasePool,
    row::{FromSqlRow, SqlRow},
    sql::sql,
};

/// The ways in which an operator can sign in.
#[derive(Debug, Clone, Default)]
pub struct Credentials {
    /// Their password's hash.
    pub password_hash: Option<String>,
    /// Their Lichess account.
    pub lichess_id: Option<String>,
}

impl FromSqlRow for Credentials {
    fn from_row(row: &SqlRow) -> Result<Self> {
        Ok(Self { password_hash: row.get("password_hash")?, lichess_id: row.get("lichess_id")? })
    }
}

/// Selects the ids of operator `$1` and of their nodes and tokens, for the SQL that follows.
macro_rules! with_theirs {
    ($sql:literal) => {
        concat!(
            "WITH theirs (id) AS (
                SELECT id FROM operators WHERE id = $1
                UNION ALL SELECT id FROM nodes WHERE operator_id = $1
                UNION ALL SELECT node_id FROM convictions WHERE operator_id = $1
                UNION ALL SELECT id FROM tokens WHERE operator_id = $1) ",
            $sql
        )
    };
}
pub(super) use with_theirs;

/// Erases operator `$1` from the tables that the store of every release has.
pub(super) const ERASE_OPERATOR: [&str; 5] = [
    with_theirs!("DELETE FROM usage WHERE kind IN ('operator', 'node', 'token') AND subject IN (SELECT id FROM theirs)"),
    with_theirs!("DELETE FROM exams WHERE node_id IN (SELECT id FROM theirs)"),
    with_theirs!("DELETE FROM log WHERE subject IN (SELECT id FROM theirs)"),
    "DELETE FROM log WHERE subject IN (
        SELECT subject FROM log WHERE actor = $1 AND (action = 'node.delete' OR action LIKE 'token.%'))",
    "DELETE FROM operators WHERE id = $1",
];

impl Store {
    /// How `id` can sign in; in no way if there is no such operator.
    pub async fn credentials(&self, id: OperatorId) -> Result<Credentials> {
        let query = sql("SELECT password_hash, lichess_id FROM operators WHERE id = $1");
        Ok(query.bind(id).optional(&self.pool).await?.unwrap_or_default())
    }

    /// The operator whose name has `key`, and their password's hash.
    pub async fn password_of(&self, key: &str) -> Result<Option<(OperatorId, Option<String>)>> {
        let query = sql("SELECT id, password_hash FROM operators WHERE name_key = $1");
        query.bind(key).optional(&self.pool).await
    }

    /// Whether anyone with a Lichess account may join.
    pub async fn sign_up_open(&self) -> Result<bool> {
        sql("SELECT sign_up_open FROM hub").scalar(&self.pool).await
    }

    /// The operator who signs in with a Lichess account.
    pub async fn lichess_operator(&self, lichess_id: &str) -> Result<Option<OperatorId>> {
        let query = sql("SELECT id FROM operators WHERE lichess_id = $1");
        query.bind(lichess_id).optional_scalar(&self.pool).await
    }

    /// Empties SQLite's write-ahead log, which still holds what was deleted.
    pub async fn scrub(&self) -> Result<()> {
        if let DatabasePool::Sqlite(_) = self.pool {
            sql("PRAGMA wal_checkpoint(TRUNCATE)").run(&self.pool).await?;
        }
        Ok(())
    }
}

impl StoreChange {
    /// Whether some administrator is able to sign in.
    pub async fn has_administrator(&mut self) -> Result<bool> {
        sql("SELECT EXISTS (SELECT 1 FROM operators
             WHERE admin AND NOT disabled AND COALESCE(password_hash, lichess_id) IS NOT NULL)")
        .scalar(&mut self.0)
        .await
    }

    /// Opens or closes sign-up.
    pub async fn set_sign_up_open(&mut self, open: bool) -> Result<()> {
        self.run(sql("UPDATE hub SET sign_up_open = $1").bind(open)).await
    }

    /// Sets those of an operator's credentials that are given.
    pub async fn set_credentials(
        &mut self,
        id: OperatorId,
        credentials: &Credentials,
    ) -> Result<()> {
        let query = sql(
            "UPDATE operators SET password_hash = COALESCE($2, password_hash), lichess_id = COALESCE($3, lichess_id)
             WHERE id = $1",
        );
        self.run(
            query
                .bind(id)
                .bind(credentials.password_hash.as_ref())
                .bind(credentials.lichess_id.as_ref()),
        )
        .await
    }

    /// Deletes an operator and everything about them. What they did to others as an administrator
    /// stays in the log, under an id that no longer has a name.
    pub async fn delete_operator(&mut self, id: OperatorId) -> Result<()> {
        // Apart, so that each uses its index.
        let results = [
            with_theirs!(
                "DELETE FROM results WHERE owner_kind = 'token' AND owner IN (SELECT id FROM theirs) RETURNING bytes"
            ),
            with_theirs!(
                "DELETE FROM results WHERE producer IN (SELECT id FROM theirs) RETURNING bytes"
            ),
            with_theirs!(
                "DELETE FROM results WHERE witness IN (SELECT id FROM theirs) RETURNING bytes"
            ),
        ];
        for delete in results {
            self.delete_results(sql(delete).bind(id)).await?;
        }
        let dues = with_theirs!("DELETE FROM dues WHERE subject IN (SELECT id FROM theirs)");
        for step in [dues].into_iter().chain(ERASE_OPERATOR) {
            self.run(sql(step).bind(id)).await?;
        }
        // Their ids go from here too, and so every hub reads the whole directory.
        self.run(sql("DELETE FROM directory_changes")).await
    }
}
