//! The routes that list, read and change jobs.

use axum::{
    Extension, Json,
    body::Body,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use outpost_protocol::jobs::{Job, JobState, ResultFormat};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{input::ApiQuery, plan_results, routes::ApiRoutes};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    jobs::{ResultWriter, export_lines},
    library,
    net::ClientAddress,
    store::{JobChange, JobOwner, JobReader},
};

const JSON_LINES: &str = "application/jsonl; charset=utf-8";
const PGN: &str = "application/x-chess-pgn; charset=utf-8";
pub(super) const CSV: &str = "text/csv; charset=utf-8";

#[derive(Deserialize, JsonSchema)]
struct ResultQuery {
    #[serde(default)]
    format: ResultFormat,
}

#[rustfmt::skip]
pub fn add_routes(routes: &mut ApiRoutes) {
    routes.add_linkable("GET /jobs", "List your jobs, and those shared with your group", list).gives::<Vec<Job>>(200);
    routes.add_linkable("GET /jobs/{id}", "Show a job", show).gives::<Job>(200);
    routes.add_linkable("GET /jobs/{id}/result", "Get what a job has finished so far", result)
        .query::<ResultQuery>()
        .gives_text(JSON_LINES, "A line for each game or position, as `outpost review --json` or `outpost analyse --json` prints it; for a repertoire each `Finding`, and for a tree each `TreeMove` at its root.")
        .gives_text(PGN, "The games, annotated.")
        .gives_text(CSV, "A row for each game or position.");
    routes.add("DELETE /jobs/{id}", "Delete a job with its games", delete).gives::<()>(204);
    routes.add("GET /export", "Get all that is kept of your jobs", export)
        .gives_text(JSON_LINES, "Your names, then each job followed by its games or positions.");

    let mut add_change = |route, summary, what: fn() -> JobChange| {
        let handler = move |State(hub): State<Hub>, owner: JobOwner, Path(id): Path<String>| change(hub, owner, id, what());
        routes.add(route, summary, handler).gives::<Job>(200);
    };
    add_change("POST /jobs/{id}/pause", "Pause a job", || JobChange::Pause);
    add_change("POST /jobs/{id}/resume", "Resume a paused or failed job", || JobChange::Resume);
    add_change("POST /jobs/{id}/cancel", "End a job, and keep what is finished", || JobChange::Cancel);
    add_change("PUT /jobs/{id}/link", "Give a job an unlisted link", || JobChange::Link(library::new_link_key()));
    add_change("DELETE /jobs/{id}/link", "Withdraw a job's link", || JobChange::Unlink);
    add_change("PUT /jobs/{id}/group", "Let your group read a job", || JobChange::ShareWithGroup(true));
    add_change("DELETE /jobs/{id}/group", "Stop sharing a job with your group", || JobChange::ShareWithGroup(false));
}

/// A job that `reader` may see.
pub(super) async fn find(hub: &Hub, reader: &JobReader, id: &str) -> ApiResult<Job> {
    hub.registry.store().job(reader, id).await?.ok_or_else(|| ApiError::not_found("job"))
}

pub(super) async fn find_own(hub: &Hub, owner: JobOwner, id: &str) -> ApiResult<Job> {
    let job = find(hub, &JobReader::Owner(owner), id).await?;
    job.own.then_some(job).ok_or_else(|| ApiError::forbidden("only its owner can change a job"))
}

async fn list(State(hub): State<Hub>, reader: JobReader) -> ApiResult<Json<Vec<Job>>> {
    let mut jobs = hub.registry.store().jobs(&reader).await?;
    jobs.iter_mut().for_each(|job| job.problems.clear());
    Ok(Json(jobs))
}

async fn show(
    State(hub): State<Hub>,
    reader: JobReader,
    Path(id): Path<String>,
) -> ApiResult<Json<Job>> {
    find(&hub, &reader, &id).await.map(Json)
}

/// Doing it twice is no error.
async fn change(hub: Hub, owner: JobOwner, id: String, change: JobChange) -> ApiResult<Json<Job>> {
    find_own(&hub, owner, &id).await?;
    if change == JobChange::ShareWithGroup(true)
        && library::group_of(&hub.registry, owner).is_none()
    {
        let cause =
            "this token is in no group. Its operator can put it in the class's, or send a link";
        return Err(ApiError::conflict(cause));
    }
    hub.registry.store().change_job(owner, &id, &change).await?;
    hub.jobs.wake.notify_one();
    let job = find_own(&hub, owner, &id).await?;
    let holds = match change.transition() {
        Some((JobState::Queued, _)) => job.state != JobState::Cancelled,
        Some((state, _)) => job.state == state,
        None => true,
    };
    if !holds {
        return Err(ApiError::conflict(&format!("the job is {}", job.state)));
    }
    Ok(Json(job))
}

async fn delete(
    State(hub): State<Hub>,
    owner: JobOwner,
    Path(id): Path<String>,
) -> ApiResult<StatusCode> {
    find_own(&hub, owner, &id).await?;
    hub.registry.store().delete_job(owner, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn result(
    State(hub): State<Hub>,
    Extension(address): Extension<ClientAddress>,
    reader: JobReader,
    Path(id): Path<String>,
    ApiQuery(ResultQuery { format }): ApiQuery<ResultQuery>,
) -> ApiResult<Response> {
    let job = find(&hub, &reader, &id).await?;
    let media_type = match format {
        ResultFormat::Pgn => PGN,
        ResultFormat::Csv => CSV,
        _ => JSON_LINES,
    };
    if job.tree.is_some() || job.repertoire.is_some() {
        let text = plan_results::text(&hub, address, &reader, job, format).await?;
        return Ok(streamed(media_type, stream::iter([Ok(text)])));
    }
    let writer = ResultWriter::new(job, format);
    let writer =
        writer.ok_or_else(|| ApiError::invalid("format", "positions come as jsonl or csv"))?;
    Ok(streamed(media_type, writer.text(hub.registry.store().clone())))
}

/// All that the hub keeps of a token's jobs, games and names.
async fn export(State(hub): State<Hub>, owner: JobOwner) -> ApiResult<Response> {
    let store = hub.registry.store();
    let names = format!("{}\n", json!({ "names": store.player_names(owner).await? }));
    let mut jobs = store.jobs(&JobReader::Owner(owner)).await?;
    jobs.retain(|job| job.own);
    Ok(streamed(JSON_LINES, stream::iter([Ok(names)]).chain(export_lines(store.clone(), jobs))))
}

/// A failure cuts the response short, so that no client takes it for whole.
fn streamed(
    media_type: &'static str,
    text: impl Stream<Item = anyhow::Result<String>> + Send + 'static,
) -> Response {
    let text = text.inspect_err(|error| tracing::warn!("a download was cut short: {error:#}"));
    let headers = [(header::CONTENT_TYPE, media_type), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (headers, Body::from_stream(text)).into_response()
}
