//! The routes under `/api/puzzles`, which need no token.

use std::{
    io,
    sync::{Arc, OnceLock},
    time::Duration,
};

use axum::{
    Extension, Json, Router,
    body::Bytes,
    extract::{
        DefaultBodyLimit, Path, Query, State,
        rejection::{JsonRejection, QueryRejection},
    },
    http::{StatusCode, header},
    routing::{any, get, post},
};
use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use outpost_engine::{
    board::Position,
    solve::{ChessProblem, ProblemError, Stipulation},
};
use serde::Deserialize;
use serde_json::json;
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    net::{
        ClientAddress,
        rate::{KeyedLimiter, Rate},
    },
    puzzles,
    puzzles::{
        MAX_RATING, SolverError, Solvers, built_in,
        wire::{Attempt, Composition, Daily, MoveJudgement, ProblemSolution, Puzzles, Tags},
    },
    store::{PuzzleTag, RatedPuzzle, Store},
};

const MAX_BODY_BYTES: usize = 2048;
const MAX_MATE_IN: usize = 40;

// For each address, which a whole class may share.
const PICKS: Rate = Rate::steady(300, Duration::from_millis(200));
/// A theme and an opening that seldom meet make a long search.
const PAIRS: Rate = Rate::steady(60, Duration::from_secs(1));
const ATTEMPTS: Rate = Rate::steady(120, Duration::from_secs(1));
const PROBLEMS: Rate = Rate::steady(30, Duration::from_secs(5));

const TURN_WITHIN: Duration = Duration::from_secs(5);

struct PuzzleApi {
    store: Store,
    /// One query of each kind at a time, which leaves the store a connection for the hub's own.
    pick_turn: Semaphore,
    pair_turn: Semaphore,
    solvers: Solvers,
    picks: KeyedLimiter,
    pairs: KeyedLimiter,
    attempts: KeyedLimiter,
    problems: KeyedLimiter,
}

async fn wait_for(turn: &Semaphore) -> ApiResult<SemaphorePermit<'_>> {
    timeout(TURN_WITHIN, turn.acquire()).await.ok().and_then(Result::ok).ok_or_else(|| {
        let cause = "too many are asking for puzzles: try again in a few seconds";
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, cause)
    })
}

pub fn router(hub: &Hub) -> io::Result<Router<Hub>> {
    let limiter = |rate| KeyedLimiter::new(rate, hub.settings.rate_limits);
    let api = PuzzleApi {
        store: hub.registry.store().clone(),
        pick_turn: Semaphore::new(1),
        pair_turn: Semaphore::new(1),
        solvers: Solvers::start(hub.settings.puzzles, hub.settings.rate_limits)?,
        picks: limiter(PICKS),
        pairs: limiter(PAIRS),
        attempts: limiter(ATTEMPTS),
        problems: limiter(PROBLEMS),
    };
    let starter_json = Arc::new(OnceLock::new());
    let starter = async move || {
        let write = || Bytes::from(json!(Puzzles { puzzles: built_in::starter() }).to_string());
        ([(header::CONTENT_TYPE, "application/json")], starter_json.get_or_init(write).clone())
    };
    Ok(Router::new()
        .route("/api/puzzles", get(near))
        .route("/api/puzzles/rush", get(rush))
        .route("/api/puzzles/tags", get(tags))
        .route("/api/puzzles/starter", get(starter))
        .route("/api/puzzles/daily/{date}", get(daily))
        .route("/api/puzzles/id/{id}", get(by_id))
        .route("/api/puzzles/judge", post(judge))
        .route("/api/puzzles/solve", post(solve))
        .route("/api/puzzles/{*rest}", any(async || ApiError::not_found("route")))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Arc::new(api)))
}

/// Numbers are read here, so that a refusal can name its field.
#[derive(Deserialize)]
struct PickQuery {
    rating: Option<String>,
    count: Option<String>,
    theme: Option<String>,
    opening: Option<String>,
}

type ParsedQuery = Result<Query<PickQuery>, QueryRejection>;
type ParsedJson<T> = Result<Json<T>, JsonRejection>;

fn given(text: Option<&String>) -> Option<&str> {
    text.map(String::as_str).filter(|text| !text.is_empty())
}

/// A rating on a device has a fraction, so any number in the range will do.
fn number(field: &str, text: Option<&String>, [least, default, most]: [u32; 3]) -> ApiResult<u32> {
    let Some(text) = given(text) else { return Ok(default) };
    let value = text.parse().ok().filter(|it| (f64::from(least)..=f64::from(most)).contains(it));
    let refuse =
        || ApiError::invalid(field, format!("{field} must be a number from {least} to {most}"));
    Ok(value.ok_or_else(refuse)?.round() as u32)
}

async fn near(
    State(api): State<Arc<PuzzleApi>>,
    Extension(client): Extension<ClientAddress>,
    query: ParsedQuery,
) -> ApiResult<Json<Puzzles>> {
    api.picks.check(client)?;
    let Query(query) = query?;
    let rating = number("rating", query.rating.as_ref(), [0, 1500, MAX_RATING])?;
    let count = number("count", query.count.as_ref(), [1, 10, 50])?;
    let theme = given(query.theme.as_ref()).map(PuzzleTag::Theme);
    let tags = Vec::from_iter(
        theme.into_iter().chain(given(query.opening.as_ref()).map(PuzzleTag::Opening)),
    );
    if tags.len() > 1 {
        api.pairs.check(client)?;
    }
    let _turn = wait_for(if tags.len() > 1 { &api.pair_turn } else { &api.pick_turn }).await?;
    Ok(Json(Puzzles { puzzles: puzzles::near(&api.store, rating, &tags, count as usize).await? }))
}

async fn rush(
    State(api): State<Arc<PuzzleApi>>,
    Extension(client): Extension<ClientAddress>,
    query: ParsedQuery,
) -> ApiResult<Json<Puzzles>> {
    api.picks.check(client)?;
    let count = number("count", query?.count.as_ref(), [1, 60, 100])?;
    let _turn = wait_for(&api.pick_turn).await?;
    Ok(Json(Puzzles { puzzles: puzzles::rush(&api.store, count as usize).await? }))
}

async fn tags(
    State(api): State<Arc<PuzzleApi>>,
    Extension(client): Extension<ClientAddress>,
) -> ApiResult<Json<Tags>> {
    api.picks.check(client)?;
    let _turn = wait_for(&api.pick_turn).await?;
    Ok(Json(puzzles::tags(&api.store).await?))
}

async fn daily(Path(date): Path<String>) -> ApiResult<Json<Daily>> {
    let date: Date =
        date.parse().map_err(|_| ApiError::invalid("date", "the date must be like 2026-01-31"))?;
    // East of Greenwich it may already be tomorrow.
    let latest = (Timestamp::now() + 24.hours()).to_zoned(TimeZone::UTC).date();
    let puzzle = built_in::daily(date).filter(|_| date <= latest);
    let puzzle =
        puzzle.ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "that day has not begun"))?;
    Ok(Json(Daily { date: date.to_string(), puzzle: puzzle.clone() }))
}

async fn by_id(
    State(api): State<Arc<PuzzleApi>>,
    Path(id): Path<String>,
) -> ApiResult<Json<RatedPuzzle>> {
    let found = match built_in::all().iter().find(|puzzle| puzzle.id == id) {
        Some(puzzle) => Some(puzzle.clone()),
        None => api.store.puzzle(&id).await?,
    };
    found.map(Json).ok_or_else(|| ApiError::not_found("puzzle"))
}

async fn judge(
    State(api): State<Arc<PuzzleApi>>,
    Extension(client): Extension<ClientAddress>,
    attempt: ParsedJson<Attempt>,
) -> ApiResult<Json<MoveJudgement>> {
    let Json(Attempt { fen, r#move, mate_in }) = attempt?;
    let position: Position = fen.parse().map_err(|error| ApiError::invalid("fen", error))?;
    let mv = position.parse_move(&r#move);
    let mv =
        mv.ok_or_else(|| ApiError::invalid("move", "the move is not legal, or not like e2e4"))?;
    let mate = Stipulation::mate_in(mate_in).filter(|_| mate_in <= MAX_MATE_IN);
    let mate = mate.ok_or_else(|| {
        ApiError::invalid("mateIn", format!("mateIn must be from 1 to {MAX_MATE_IN}"))
    })?;
    api.attempts.check(client)?;
    Ok(Json(api.solvers.judge(client, position, mv, mate).await?))
}

async fn solve(
    State(api): State<Arc<PuzzleApi>>,
    Extension(client): Extension<ClientAddress>,
    composition: ParsedJson<Composition>,
) -> ApiResult<Json<ProblemSolution>> {
    let Json(Composition { fen, stipulation }) = composition?;
    let problem = ChessProblem::parse(&fen, &stipulation).map_err(|error| match error {
        ProblemError::Position(error) => ApiError::invalid("fen", error),
        ProblemError::Stipulation(error) => ApiError::invalid("stipulation", error),
    })?;
    api.problems.check(client)?;
    Ok(Json(api.solvers.solve(client, problem).await?))
}

impl From<SolverError> for ApiError {
    fn from(cause: SolverError) -> Self {
        match cause {
            SolverError::Busy => Self::new(StatusCode::SERVICE_UNAVAILABLE, cause),
            SolverError::Failed => Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause),
        }
    }
}

impl From<JsonRejection> for ApiError {
    fn from(rejection: JsonRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}

impl From<QueryRejection> for ApiError {
    fn from(rejection: QueryRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}
