//! The library's routes: games, unlisted links and a token's names.

use axum::{
    Json,
    extract::{Path, State},
};
use outpost_protocol::{
    display_text,
    library::{GameFilter, GamePage, LibraryGame, Linked, PlayerNames},
};

use super::{
    input::{ApiJson, ApiQuery},
    jobs,
    routes::ApiRoutes,
};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    library,
    store::{GameDay, GameId, GameQuery, JobOwner, JobReader, SearchWords},
};

const DEFAULT_PAGE: u64 = 50;
const MAX_PAGE: u64 = 200;
const MAX_NAMES: usize = 10;
const MAX_TEXT_CHARS: usize = 100;
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "*", "0-0"];

#[rustfmt::skip]
pub fn add_routes(routes: &mut ApiRoutes) {
    routes.add_linkable("GET /games", "Search the games that jobs have kept", list).query::<GameFilter>().gives::<GamePage>(200);
    routes.add_linkable("GET /games/{id}", "Show a game with its review", show).gives::<LibraryGame>(200);
    routes.add("PUT /games/{id}/link", "Give a game an unlisted link", link).gives::<LibraryGame>(200);
    routes.add("DELETE /games/{id}/link", "Withdraw a game's link", unlink).gives::<LibraryGame>(200);
    routes.add("GET /links/{key}", "Show what an unlisted link leads to", follow).gives::<Linked>(200).public();
    routes.add("GET /names", "Show the names under which you play", names).gives::<PlayerNames>(200);
    routes.add("PUT /names", "Set the names under which you play", set_names).body::<PlayerNames>().gives::<PlayerNames>(200);
}

async fn list(
    State(hub): State<Hub>,
    reader: JobReader,
    ApiQuery(filter): ApiQuery<GameFilter>,
) -> ApiResult<Json<GamePage>> {
    let limit = filter.limit.unwrap_or(DEFAULT_PAGE);
    if limit > MAX_PAGE {
        return Err(ApiError::invalid("limit", format!("limit may be at most {MAX_PAGE}")));
    }
    let (store, query) = (hub.registry.store(), game_query(&hub, &reader, &filter).await?);
    let games = store.game_summaries(&reader, &query, filter.offset.unwrap_or(0), limit).await?;
    let total = store.count_games(&reader, &query).await?;
    Ok(Json(GamePage::builder().games(games).total(total).build()))
}

/// Checks a filter. A job that `reader` may not see is refused, not shown as empty.
pub(super) async fn game_query(
    hub: &Hub,
    reader: &JobReader,
    filter: &GameFilter,
) -> ApiResult<GameQuery> {
    let text =
        |field: &str, text: &Option<String>| words(field, text.as_deref().unwrap_or_default());
    let day = |field: &str, text: &Option<String>| {
        let invalid = || ApiError::invalid(field, "a date is written 2024, 2024-03 or 2024-03-09");
        text.as_deref().map(|text| GameDay::read(text).ok_or_else(invalid)).transpose()
    };
    if filter.result.as_deref().is_some_and(|result| !RESULTS.contains(&result)) {
        return Err(ApiError::invalid("result", format!("the results are {}", RESULTS.join(", "))));
    }
    if let Some(job) = &filter.job {
        jobs::find(hub, reader, job).await?;
    }
    let names = match (filter.mine, reader.owner()) {
        (Some(true), Some(owner)) => Some(library::names_of(&hub.registry, owner).await?),
        (Some(true), None) => return Err(ApiError::invalid("mine", "a link has no names")),
        _ => None,
    };
    Ok(GameQuery {
        job: filter.job.clone(),
        number: None,
        side: None,
        player: text("player", &filter.player)?,
        names: names.map(|names| names.iter().map(|name| SearchWords::of(name)).collect()),
        event: text("event", &filter.event)?,
        opening: text("opening", &filter.opening)?,
        result: filter.result.clone(),
        from: day("from", &filter.from)?,
        to: day("to", &filter.to)?,
    })
}

pub(super) fn words(field: &str, text: &str) -> ApiResult<SearchWords> {
    if text.chars().count() > MAX_TEXT_CHARS {
        return Err(ApiError::invalid(field, format!("it may have {MAX_TEXT_CHARS} characters")));
    }
    Ok(SearchWords::of(text))
}

async fn first(hub: &Hub, reader: &JobReader, query: GameQuery) -> ApiResult<Option<LibraryGame>> {
    let stored = hub.registry.store().whole_games(reader, &query, 0, 1).await?.pop();
    Ok(stored.map(|stored| library::open_game(stored, reader)).transpose()?)
}

fn game_id(text: &str) -> ApiResult<GameId> {
    text.parse().map_err(|()| ApiError::not_found("game"))
}

async fn show(
    State(hub): State<Hub>,
    reader: JobReader,
    Path(id): Path<String>,
) -> ApiResult<Json<LibraryGame>> {
    let game = first(&hub, &reader, game_id(&id)?.into()).await?;
    game.map(Json).ok_or_else(|| ApiError::not_found("game"))
}

async fn link(hub: State<Hub>, owner: JobOwner, id: Path<String>) -> ApiResult<Json<LibraryGame>> {
    set_link(hub, owner, id, Some(&library::new_link_key())).await
}

async fn unlink(
    hub: State<Hub>,
    owner: JobOwner,
    id: Path<String>,
) -> ApiResult<Json<LibraryGame>> {
    set_link(hub, owner, id, None).await
}

async fn set_link(
    hub: State<Hub>,
    owner: JobOwner,
    id: Path<String>,
    key: Option<&str>,
) -> ApiResult<Json<LibraryGame>> {
    hub.registry.store().link_game(owner, &game_id(&id)?, key).await?;
    let game = show(hub, JobReader::Owner(owner), id).await?;
    game.own.then_some(game).ok_or_else(|| ApiError::forbidden("only its owner can change a game"))
}

async fn follow(State(hub): State<Hub>, Path(key): Path<String>) -> ApiResult<Json<Linked>> {
    let reader = JobReader::Link(key);
    if let Some(job) = hub.registry.store().jobs(&reader).await?.pop() {
        return Ok(Json(Linked::Job(Box::new(job))));
    }
    let game = first(&hub, &reader, GameQuery::default()).await?;
    let game = game.ok_or_else(|| ApiError::not_found("link: it may have been withdrawn"))?;
    Ok(Json(Linked::Game(Box::new(game))))
}

async fn names(State(hub): State<Hub>, owner: JobOwner) -> ApiResult<Json<PlayerNames>> {
    let names = PlayerNames::builder().names(library::names_of(&hub.registry, owner).await?);
    Ok(Json(names.maybe_group(library::group_of(&hub.registry, owner)).build()))
}

async fn set_names(
    hub: State<Hub>,
    owner: JobOwner,
    ApiJson(asked): ApiJson<PlayerNames>,
) -> ApiResult<Json<PlayerNames>> {
    if asked.names.len() > MAX_NAMES {
        return Err(ApiError::invalid("names", format!("a token may have {MAX_NAMES} names")));
    }
    let mut kept = Vec::new();
    for name in &asked.names {
        if words("names", name)?.words().is_empty() {
            return Err(ApiError::invalid("names", "a name needs a letter or a digit"));
        }
        kept.push(display_text(name.trim(), MAX_TEXT_CHARS));
    }
    hub.registry.store().set_player_names(owner, &kept).await?;
    names(hub, owner).await
}
