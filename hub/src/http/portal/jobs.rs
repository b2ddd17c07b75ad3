//! Jobs, for the operators and administrators who may end them and cannot read them.

use std::cmp::Reverse;

use outpost_hub_core::{Directory, Time};
use outpost_portal::model::{JobSummary, Paged};
use outpost_protocol::jobs::JobState;

use super::{
    call::{AdminCall, Call},
    input::NoInput,
    listing::ListQuery,
    views::{named, timestamp},
};
use crate::{
    http::error::{ApiError, ApiResult},
    store::OwnedJob,
};

pub async fn list(call: Call, query: ListQuery) -> ApiResult<Paged<JobSummary>> {
    Ok(page(own(&call).await?, &query))
}

pub async fn unfinished(call: AdminCall, query: ListQuery) -> ApiResult<Paged<JobSummary>> {
    let jobs = call.portal.registry.store().unfinished_jobs().await?;
    let jobs = jobs.into_iter().map(|job| {
        let job = summary(&call.directory, job);
        JobSummary { name: None, token: job.token.map(|token| named(token.id, "")), ..job }
    });
    Ok(page(jobs.collect(), &query))
}

pub async fn end(call: Call, _: NoInput) -> ApiResult<()> {
    let (registry, operator) = (&call.portal.registry, Some(call.operator.id));
    let ended = registry.store().end_job(call.actor(), &call.id, operator).await?;
    ended.then_some(()).ok_or_else(|| ApiError::not_found("unfinished job"))
}

pub async fn end_any(call: AdminCall, _: NoInput) -> ApiResult<()> {
    let ended = call.portal.registry.store().end_job(call.actor(), &call.id, None).await?;
    ended.then_some(()).ok_or_else(|| ApiError::not_found("unfinished job"))
}

/// The jobs of the caller's tokens.
pub async fn own(call: &Call) -> ApiResult<Vec<JobSummary>> {
    let jobs = call.portal.registry.store().jobs_of_operator(call.operator.id).await?;
    Ok(jobs.into_iter().map(|job| summary(&call.directory, job)).collect())
}

/// The unfinished first, and then the latest.
fn page(jobs: Vec<JobSummary>, query: &ListQuery) -> Paged<JobSummary> {
    let mut found = query.matching(jobs.into_iter(), |job| {
        let [token, operator] =
            [&job.token, &job.operator].map(|it| it.clone().map(|it| it.name).unwrap_or_default());
        [job.id.clone(), job.name.clone().unwrap_or_default(), job.state.clone(), token, operator]
    });
    found.sort_by_key(|job| Reverse((job.can_end, job.created_at)));
    Paged::cut(found, query.page(), &query.search())
}

fn summary(directory: &Directory, OwnedJob { owner, job }: OwnedJob) -> JobSummary {
    let token = owner.token().and_then(|(id, _)| directory.tokens.get(&id));
    let operator = token.and_then(|token| directory.operators.get(&token.operator));
    JobSummary {
        id: job.id,
        name: Some(job.name),
        kind: job.kind.to_string(),
        state: job.state.to_string(),
        can_end: !matches!(job.state, JobState::Done | JobState::Cancelled),
        operator: operator.map(|operator| named(operator.id, &operator.name)),
        token: token.map(|token| named(token.id, &token.label)),
        done: job.done,
        total: job.total,
        cost_ms: job.cost_ms,
        created_at: timestamp(Time(job.created_at)),
    }
}
