//! The routes that take a file: to make a job of it, or to say what that would cost.

use std::{io, sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    body::{Body, HttpBody},
    extract::State,
    handler::Handler,
    http::{HeaderMap, HeaderName, StatusCode},
};
use futures_util::TryStreamExt;
use outpost_formats::{pgn::ReadOptions, text::encoding_named};
use outpost_hub_core::{Availability, MAX_DEPTH};
use outpost_protocol::{
    client::Style,
    display_text,
    jobs::{DEFAULT_NODES, Job, JobEstimate, JobKind, MAX_FILE_BYTES, NewJob},
};
use sha2::{Digest, Sha256};
use tokio::{io::AsyncWriteExt, sync::Semaphore, time::timeout};

use super::{bearer::ApiCaller, fair_play, input::ApiQuery, job_options, routes::ApiRoutes};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    jobs::{IntakeError, JobFile, JobRequest},
    net::rate::{KeyedLimiter, Rate},
    store::{JobOptions, JobReader},
};

pub const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
const MAX_KEY_BYTES: usize = 200;
const MAX_NAME_CHARS: usize = 100;
const MAX_NODES: u64 = 1_000_000_000;

/// For each token.
const FILES: Rate = Rate::steady(30, Duration::from_secs(2));
/// Bounds the disk that files on their way can take.
const FILES_AT_ONCE: usize = 64;
const SILENCE: Duration = Duration::from_secs(30);

#[derive(Debug)]
struct FileLimits {
    rate: KeyedLimiter,
    at_once: Semaphore,
}

pub fn add_routes(routes: &mut ApiRoutes, hub: &Hub) {
    let rate = KeyedLimiter::new(FILES, hub.settings.rate_limits);
    let limits = Extension(Arc::new(FileLimits { rate, at_once: Semaphore::new(FILES_AT_ONCE) }));
    let file = "PGN, or for `positions` a FEN or EPD on each line; plain or compressed. A tree takes none.";
    routes
        .add("POST /jobs", "Make a job of a file", add.layer(limits.clone()))
        .query::<NewJob>()
        .header("Idempotency-Key", "Repeating it with the same request makes no second job.")
        .file(file)
        .gives::<Job>(201);
    routes
        .add("POST /estimate", "Say what a file would cost as a job", estimate.layer(limits))
        .query::<NewJob>()
        .file(file)
        .gives::<JobEstimate>(200);
}

async fn add(
    State(hub): State<Hub>,
    Extension(limits): Extension<Arc<FileLimits>>,
    who: ApiCaller,
    ApiQuery(asked): ApiQuery<NewJob>,
    headers: HeaderMap,
    body: Body,
) -> ApiResult<(StatusCode, Json<Job>)> {
    let (owner, idempotency_key) = (who.owner()?, idempotency_key(&headers)?);
    let menu = menu(&hub, &who);
    let asked = settle(asked, menu.as_ref())?;
    let plan = job_options::read(&hub, owner, &asked, menu.as_ref())?;
    if asked.kind != JobKind::Import {
        fair_play::check(&hub, who.owner().ok())?;
    }
    limits.rate.check(owner)?;
    hub.jobs.check_room(owner, idempotency_key.as_deref()).await?;
    let _permit = limits.at_once.try_acquire().map_err(|_| IntakeError::Busy)?;
    let (file, fingerprint) = receive(&asked, plan, body).await?;
    let request =
        JobRequest { owner, address: who.address, asked, file, idempotency_key, fingerprint };
    // In a task of its own, so that a client that leaves now leaves no half-made job.
    let id = tokio::spawn(hub.jobs.clone().add(request)).await.map_err(anyhow::Error::from)??;
    let job = hub.registry.store().job(&JobReader::Owner(owner), &id).await?;
    Ok((StatusCode::CREATED, Json(job.ok_or_else(|| ApiError::not_found("job"))?)))
}

async fn estimate(
    State(hub): State<Hub>,
    Extension(limits): Extension<Arc<FileLimits>>,
    who: ApiCaller,
    ApiQuery(asked): ApiQuery<NewJob>,
    body: Body,
) -> ApiResult<Json<JobEstimate>> {
    limits.rate.check(who.owner()?)?;
    let menu = menu(&hub, &who);
    let asked = settle(asked, menu.as_ref())?;
    let _permit = limits.at_once.try_acquire().map_err(|_| IntakeError::Busy)?;
    let plan = job_options::read(&hub, who.owner()?, &asked, menu.as_ref())?;
    let survey = hub.jobs.survey(who.address, receive(&asked, plan, body).await?.0).await?;
    let estimate = JobEstimate::builder()
        .items(survey.items)
        .positions(survey.positions)
        .rejected(survey.rejected)
        .problems(survey.problems)
        .maybe_cost_ms(asked.nodes.map(|nodes| (nodes * survey.positions).div_ceil(1000)))
        .slots(menu.as_ref().map_or(0, |menu| menu.slots as u64))
        .maybe_budget(menu.and_then(|menu| menu.budget));
    Ok(Json(estimate.build()))
}

/// None while no node serves the caller. A job is taken all the same, and waits for one.
fn menu(hub: &Hub, who: &ApiCaller) -> Option<Availability> {
    hub.dispatch.read(|dispatcher, now| dispatcher.idle_availability(&who.caller, now)).ok()
}

/// Checks the settings, and fills in their defaults.
fn settle(mut asked: NewJob, menu: Option<&Availability>) -> ApiResult<NewJob> {
    if asked.name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_CHARS) {
        return Err(ApiError::invalid(
            "name",
            format!("a name has at most {MAX_NAME_CHARS} characters"),
        ));
    }
    let name = asked.name.map(|name| display_text(name.trim(), MAX_NAME_CHARS));
    asked.name = name.filter(|name| !name.is_empty());
    if asked.kind == JobKind::Import {
        (asked.engine, asked.nodes, asked.depth) = (None, None, None);
        return Ok(asked);
    }
    let max_depth = menu.map_or(MAX_DEPTH, |menu| menu.limits.max_depth.min(MAX_DEPTH));
    let limits = [
        ("nodes", asked.nodes, MAX_NODES),
        ("depth", asked.depth.map(u64::from), max_depth.into()),
    ];
    for (field, value, most) in limits {
        if value.is_some_and(|value| !(1..=most).contains(&value)) {
            return Err(ApiError::invalid(field, format!("{field} must be from 1 to {most}")));
        }
    }
    asked.nodes = asked.nodes.or(asked.depth.is_none().then_some(DEFAULT_NODES));
    if let Some((id, menu)) = asked.engine.as_ref().zip(menu) {
        let engines = menu.engines.iter().filter(|engine| engine.style == Style::Strength);
        let ids: Vec<_> = engines.map(|engine| engine.id.as_str()).collect();
        if menu.find(id).is_none_or(|engine| engine.style != Style::Strength) {
            let cause = format!("this token's full-strength engines are: {}", ids.join(", "));
            return Err(ApiError::invalid("engine", cause));
        }
    }
    Ok(asked)
}

fn idempotency_key(headers: &HeaderMap) -> ApiResult<Option<String>> {
    let Some(value) = headers.get(IDEMPOTENCY_KEY) else { return Ok(None) };
    let key = value.to_str().ok().filter(|key| (1..=MAX_KEY_BYTES).contains(&key.len()));
    let cause = format!("an Idempotency-Key has 1 to {MAX_KEY_BYTES} ASCII characters");
    Ok(Some(key.ok_or_else(|| ApiError::invalid("Idempotency-Key", cause))?.to_owned()))
}

fn read_options(asked: &NewJob) -> ApiResult<ReadOptions> {
    let encoding = asked.encoding.as_deref().map(encoding_named).transpose();
    let language = asked.notation.as_deref().map(str::parse).transpose();
    Ok(ReadOptions {
        encoding: encoding.map_err(|cause| ApiError::invalid("encoding", cause))?,
        language: language
            .map_err(|cause| ApiError::invalid("notation", cause))?
            .unwrap_or_default(),
    })
}

/// Streams a body into a temporary file. Gives it with the fingerprint of the request.
async fn receive(
    asked: &NewJob,
    plan: JobOptions,
    body: Body,
) -> ApiResult<(Arc<JobFile>, String)> {
    let options = read_options(asked)?;
    let mut digest = Sha256::new_with_prefix(serde_json::json!(asked).to_string());
    let mut file = tokio::fs::File::from_std(tempfile::tempfile().map_err(no_disk)?);
    let (announced, mut received) = (body.size_hint().lower(), 0);
    let mut chunks = body.into_data_stream();
    while announced.max(received) <= MAX_FILE_BYTES {
        let Ok(Ok(chunk)) = timeout(SILENCE, chunks.try_next()).await else {
            return Err(ApiError::new(StatusCode::BAD_REQUEST, "the file did not arrive whole"));
        };
        let Some(chunk) = chunk else {
            file.flush().await.map_err(no_disk)?;
            let file = JobFile { file: file.into_std().await, kind: asked.kind, options, plan };
            return Ok((Arc::new(file), hex::encode(digest.finalize())));
        };
        received += chunk.len() as u64;
        digest.update(&chunk);
        file.write_all(&chunk).await.map_err(no_disk)?;
    }
    let cause = format!("a file may have {} MiB: compress or split it", MAX_FILE_BYTES >> 20);
    Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}

fn no_disk(error: io::Error) -> ApiError {
    let cause = format!("the hub cannot keep the file in its temporary folder: {}", error.kind());
    ApiError::new(StatusCode::SERVICE_UNAVAILABLE, cause)
}

impl From<IntakeError> for ApiError {
    fn from(error: IntakeError) -> Self {
        match error {
            IntakeError::File(_) => Self::invalid("file", error),
            IntakeError::KeyReused => Self::invalid("Idempotency-Key", error),
            IntakeError::NoRoom(cause) => Self::conflict(&cause),
            IntakeError::Busy => Self::new(StatusCode::SERVICE_UNAVAILABLE, error),
            IntakeError::Store(error) => error.into(),
        }
    }
}
