//! The routes under `/api/puzzles`, which need no token.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Json, Router,
    extract::{
        DefaultBodyLimit, Path, Query, State,
        rejection::{JsonRejection, QueryRejection},
    },
    http::StatusCode,
    routing::{any, get, post},
};
use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use outpost_engine::{
    board::Position,
    solve::{Problem, ProblemError, Stipulation},
};
use serde::Deserialize;

use crate::{
    http::{
        Hub,
        portal::{
            refusal::{Refusal, Result},
            throttle::Throttle,
        },
    },
    net::ClientAddress,
    puzzles,
    puzzles::{
        MAX_RATING, Solvers, Tag, Unsolved, built_in,
        wire::{Attempt, Composition, Daily, Judgement, Puzzle, Puzzles, Solution, Tags},
    },
    store::Store,
};

const MAX_BODY_BYTES: usize = 2048;
const MAX_MATE_IN: usize = 40;

struct Shared {
    store: Store,
    solvers: Solvers,
    picks: Throttle,
    /// A theme and an opening that seldom meet make a long search.
    pairs: Throttle,
    attempts: Throttle,
    problems: Throttle,
}

type Context = State<Arc<Shared>>;
type Visitor = Extension<ClientAddress>;

pub fn router(hub: &Hub) -> Router<Hub> {
    let throttle = |burst, millis| {
        Throttle::new(hub.settings.rate_limits, burst, Duration::from_millis(millis))
    };
    let shared = Shared {
        store: hub.registry.store().clone(),
        solvers: Solvers::new(hub.settings.puzzles),
        // A class shares one address.
        picks: throttle(300, 200),
        pairs: throttle(60, 1000),
        attempts: throttle(120, 1000),
        problems: throttle(30, 5000),
    };
    let starter = async || Json(Puzzles { puzzles: built_in::starter() });
    Router::new()
        .route("/api/puzzles", get(near))
        .route("/api/puzzles/rush", get(rush))
        .route("/api/puzzles/tags", get(tags))
        .route("/api/puzzles/starter", get(starter))
        .route("/api/puzzles/daily/{date}", get(daily))
        .route("/api/puzzles/id/{id}", get(by_id))
        .route("/api/puzzles/judge", post(judge))
        .route("/api/puzzles/solve", post(solve))
        .route("/api/puzzles/{*rest}", any(async || Refusal::not_found("route")))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Arc::new(shared))
}

/// Numbers are read here, so that a refusal can name its field.
#[derive(Deserialize)]
struct Wish {
    rating: Option<String>,
    count: Option<String>,
    theme: Option<String>,
    opening: Option<String>,
}

type Asked = std::result::Result<Query<Wish>, QueryRejection>;
type Posted<T> = std::result::Result<Json<T>, JsonRejection>;

fn given(text: Option<&String>) -> Option<&str> {
    text.map(String::as_str).filter(|text| !text.is_empty())
}

/// A rating on a device has a fraction, so any number in the range will do.
fn number(field: &str, text: Option<&String>, [least, default, most]: [u32; 3]) -> Result<u32> {
    let Some(text) = given(text) else { return Ok(default) };
    let value = text.parse().ok().filter(|it| (f64::from(least)..=f64::from(most)).contains(it));
    let refuse =
        || Refusal::invalid(field, format!("{field} must be a number from {least} to {most}"));
    Ok(value.ok_or_else(refuse)?.round() as u32)
}

async fn near(
    State(shared): Context,
    Extension(visitor): Visitor,
    wish: Asked,
) -> Result<Json<Puzzles>> {
    shared.picks.check(visitor)?;
    let Query(wish) = wish?;
    let rating = number("rating", wish.rating.as_ref(), [0, 1500, MAX_RATING])?;
    let count = number("count", wish.count.as_ref(), [1, 10, 50])?;
    let theme = given(wish.theme.as_ref()).map(Tag::Theme);
    let tags =
        Vec::from_iter(theme.into_iter().chain(given(wish.opening.as_ref()).map(Tag::Opening)));
    if tags.len() > 1 {
        shared.pairs.check(visitor)?;
    }
    Ok(Json(Puzzles {
        puzzles: puzzles::near(&shared.store, rating, &tags, count as usize).await?,
    }))
}

async fn rush(
    State(shared): Context,
    Extension(visitor): Visitor,
    wish: Asked,
) -> Result<Json<Puzzles>> {
    shared.picks.check(visitor)?;
    let count = number("count", wish?.count.as_ref(), [1, 60, 100])?;
    Ok(Json(Puzzles { puzzles: puzzles::rush(&shared.store, count as usize).await? }))
}

async fn tags(State(shared): Context, Extension(visitor): Visitor) -> Result<Json<Tags>> {
    shared.picks.check(visitor)?;
    Ok(Json(puzzles::tags(&shared.store).await?))
}

async fn daily(Path(date): Path<String>) -> Result<Json<Daily>> {
    let date: Date =
        date.parse().map_err(|_| Refusal::invalid("date", "the date must be like 2026-01-31"))?;
    // East of Greenwich it may already be tomorrow.
    let latest = (Timestamp::now() + 24.hours()).to_zoned(TimeZone::UTC).date();
    let puzzle = built_in::daily(date).filter(|_| date <= latest);
    let puzzle =
        puzzle.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "that day has not begun"))?;
    Ok(Json(Daily { date: date.to_string(), puzzle: puzzle.clone() }))
}

async fn by_id(State(shared): Context, Path(id): Path<String>) -> Result<Json<Puzzle>> {
    let found = match built_in::all().iter().find(|puzzle| puzzle.id == id) {
        Some(puzzle) => Some(puzzle.clone()),
        None => shared.store.puzzle(&id).await?,
    };
    found.map(Json).ok_or_else(|| Refusal::not_found("puzzle"))
}

async fn judge(
    State(shared): Context,
    Extension(visitor): Visitor,
    attempt: Posted<Attempt>,
) -> Result<Json<Judgement>> {
    let Json(Attempt { fen, r#move, mate_in }) = attempt?;
    let position: Position = fen.parse().map_err(|error| Refusal::invalid("fen", error))?;
    let mv = position.parse_move(&r#move);
    let mv =
        mv.ok_or_else(|| Refusal::invalid("move", "the move is not legal, or not like e2e4"))?;
    let mate = Stipulation::mate_in(mate_in).filter(|_| mate_in <= MAX_MATE_IN);
    let mate = mate.ok_or_else(|| {
        Refusal::invalid("mateIn", format!("mateIn must be from 1 to {MAX_MATE_IN}"))
    })?;
    shared.attempts.check(visitor)?;
    Ok(Json(shared.solvers.judge(position, mv, mate).await?))
}

async fn solve(
    State(shared): Context,
    Extension(visitor): Visitor,
    composition: Posted<Composition>,
) -> Result<Json<Solution>> {
    let Json(Composition { fen, stipulation }) = composition?;
    let problem = Problem::parse(&fen, &stipulation).map_err(|error| match error {
        ProblemError::Position(error) => Refusal::invalid("fen", error),
        ProblemError::Stipulation(error) => Refusal::invalid("stipulation", error),
    })?;
    shared.problems.check(visitor)?;
    Ok(Json(shared.solvers.solve(problem).await?))
}

impl From<Unsolved> for Refusal {
    fn from(cause: Unsolved) -> Self {
        match cause {
            Unsolved::Busy => Self::new(StatusCode::SERVICE_UNAVAILABLE, cause),
            Unsolved::Failed => Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause),
        }
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}
