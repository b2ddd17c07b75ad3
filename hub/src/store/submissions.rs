//! The forms that were sent to the portal lately, with their answers.

use std::time::Duration;

use outpost_hub_core::Time;

use super::{Result, Store, sql::sql};
use crate::clock;

const KEPT_FOR: Duration = Duration::from_mins(10);
const MAX_KEPT: i64 = 1000;

/// What has become of a form.
#[derive(Debug)]
pub enum SubmissionState {
    /// No hub has taken it.
    New,
    /// A hub is carrying it out.
    Claimed,
    /// It worked, and this was the answer.
    Answered(Vec<u8>),
}

impl Store {
    /// What has become of the form with this hash.
    pub async fn submission(&self, id: &str) -> Result<SubmissionState> {
        let query = sql("SELECT answer FROM submissions WHERE id = $1 AND created_at >= $2");
        Ok(match query.bind(id).bind(oldest()).optional_scalar(&self.pool).await? {
            None => SubmissionState::New,
            Some(None) => SubmissionState::Claimed,
            Some(Some(answer)) => SubmissionState::Answered(answer),
        })
    }

    /// Takes a form; false if another request has.
    pub async fn claim_submission(&self, id: &str) -> Result<bool> {
        self.forget_old_submissions().await?;
        let claim =
            sql("INSERT INTO submissions (id, created_at) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        Ok(claim.bind(id).bind(clock::wall()).run(&self.pool).await? == 1)
    }

    /// Keeps a claimed form's answer. With none, the form can be sent again.
    pub async fn finish_submission(&self, id: &str, answer: Option<Vec<u8>>) -> Result<()> {
        let query = match answer {
            Some(answer) => {
                sql("UPDATE submissions SET answer = $2 WHERE id = $1").bind(id).bind(answer)
            }
            None => sql("DELETE FROM submissions WHERE id = $1").bind(id),
        };
        query.run(&self.pool).await.map(drop)
    }

    pub(super) async fn forget_old_submissions(&self) -> Result<()> {
        let query = sql("DELETE FROM submissions WHERE created_at < $1 OR created_at <= (
                SELECT created_at FROM submissions ORDER BY created_at DESC LIMIT 1 OFFSET $2)");
        query.bind(oldest()).bind(MAX_KEPT).run(&self.pool).await.map(drop)
    }
}

fn oldest() -> Time {
    clock::wall().before(KEPT_FOR)
}
