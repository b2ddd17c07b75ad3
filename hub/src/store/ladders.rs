//! The groups and operators that want a ladder, and who stands where on it.

use outpost_hub_core::OperatorId;

use super::{
    Result, Store, StoredRating,
    sql::{FromSqlRow, sql},
};

impl Store {
    /// The groups that have one. None stands for all of the operator's tokens.
    pub async fn ladders(&self, operator: OperatorId) -> Result<Vec<Option<String>>> {
        sql("SELECT NULLIF(group_name, '') FROM ladders WHERE operator_id = $1 ORDER BY group_name DESC")
            .bind(operator)
            .scalars(&self.pool)
            .await
    }

    pub async fn set_ladder(
        &self,
        operator: OperatorId,
        group: Option<&str>,
        on: bool,
    ) -> Result<()> {
        let query = sql(match on {
            true => {
                "INSERT INTO ladders (operator_id, group_name) VALUES ($1, $2) ON CONFLICT DO NOTHING"
            }
            false => "DELETE FROM ladders WHERE operator_id = $1 AND group_name = $2",
        });
        query.bind(operator).bind(group.unwrap_or_default()).run(&self.pool).await.map(drop)
    }

    /// The labels and ratings of the strongest 200.
    pub async fn ladder(
        &self,
        operator: OperatorId,
        group: Option<&str>,
    ) -> Result<Vec<(String, StoredRating)>> {
        sql("SELECT label, ratings.* FROM ratings JOIN tokens ON id = token_id
             WHERE operator_id = $1 AND revoked_at IS NULL AND ($2 = '' OR group_name = $2)
             ORDER BY rating DESC, label LIMIT 200")
        .bind(operator)
        .bind(group.unwrap_or_default())
        .map(&self.pool, |row| Ok((row.get("label")?, StoredRating::from_row(row)?)))
        .await
    }
}
