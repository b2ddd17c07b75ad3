//! Questions to the running hubs, from a process that shares nothing else with them.

use std::time::Duration;

use outpost_hub_core::HubId;
use outpost_protocol::TokenId;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Result, Store,
    columns::{from_json, to_json},
    sql::sql,
};
use crate::clock;

/// An inquiry that is still there after this has lost its asker.
const ABANDONED_AFTER: Duration = Duration::from_mins(1);

impl Store {
    /// Asks every hub, and gives the inquiry's revision. `ends` names a search to be ended.
    pub async fn open_inquiry(&self, ends: Option<&str>) -> Result<i64> {
        let mut change = self.change().await?;
        // A revision that lists nothing would have every hub read the whole directory.
        change.mark(TokenId::from_random(rand::random())).await?;
        let abandoned = sql("DELETE FROM inquiries WHERE created_at < $1");
        change.run(abandoned.bind(clock::wall().before(ABANDONED_AFTER))).await?;
        let insert = sql("INSERT INTO inquiries (revision, ends, created_at)
             SELECT revision, $1, $2 FROM hub RETURNING revision");
        let revision = insert.bind(ends).bind(clock::wall()).scalar(&mut change.0).await?;
        change.commit().await?;
        Ok(revision)
    }

    /// The inquiries after revision `seen` and up to `latest`, each with the search that it ends.
    pub async fn inquiries(&self, seen: i64, latest: i64) -> Result<Vec<(i64, Option<String>)>> {
        let query =
            sql("SELECT revision, ends FROM inquiries WHERE revision > $1 AND revision <= $2");
        query.bind(seen).bind(latest).all(&self.pool).await
    }

    /// Stores a hub's answer, unless the inquiry is closed.
    pub async fn answer_inquiry(
        &self,
        revision: i64,
        hub: HubId,
        answer: &impl Serialize,
    ) -> Result<()> {
        let insert = sql("INSERT INTO inquiry_answers (revision, hub, answer)
             SELECT revision, $2, $3 FROM inquiries WHERE revision = $1");
        insert.bind(revision).bind(hub.0).bind(to_json(answer)?).run(&self.pool).await.map(drop)
    }

    /// How many hubs have answered, and how many should: those with a lease, or else one.
    pub async fn inquiry_progress(&self, revision: i64) -> Result<(i64, i64)> {
        let query = sql("SELECT (SELECT COUNT(*) FROM inquiry_answers WHERE revision = $1),
                (SELECT COUNT(*) FROM room_leases WHERE expires_at > $2)");
        let (answered, leases): (i64, i64) =
            query.bind(revision).bind(clock::wall()).one(&self.pool).await?;
        Ok((answered, leases.max(1)))
    }

    /// Deletes an inquiry, and gives its answers.
    pub async fn close_inquiry<T: DeserializeOwned>(&self, revision: i64) -> Result<Vec<T>> {
        let answers = sql("SELECT answer FROM inquiry_answers WHERE revision = $1 ORDER BY hub");
        let answers: Vec<String> = answers.bind(revision).scalars(&self.pool).await?;
        sql("DELETE FROM inquiries WHERE revision = $1").bind(revision).run(&self.pool).await?;
        answers.iter().map(|answer| from_json(answer)).collect()
    }
}
