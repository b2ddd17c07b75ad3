//! The routes of rated games. The games themselves are played in rooms, over the socket.

use std::time::Duration;

use axum::{
    Json,
    extract::{FromRequestParts, State},
    http::{StatusCode, request::Parts},
};
use outpost_hub_core::{Directory, PlayerId, TokenEntry};
use outpost_protocol::{
    client::room::TimeControl,
    rated::{Ladder, LiveGame, OpenSeek, PlayerRating, RatedHistory, RatedLobby, Seek},
};

use super::{bearer::ApiCaller, games::words, input::ApiJson, routes::ApiRoutes};
use crate::{
    clock,
    glicko::Rating,
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    rooms::{self, Entrant, Pairing},
    store::{JobOwner, JobReader, SearchWords, SeekRow, StoredRating, rated_job_id},
};

const SEEK_LASTS: Duration = Duration::from_secs(15);

#[rustfmt::skip]
pub fn add_routes(routes: &mut ApiRoutes) {
    routes.add("GET /rated", "Show your rating, your game and who waits for one", lobby).gives::<RatedLobby>(200);
    routes.add("PUT /rated/seek", "Seek a rated game, or accept a seek", seek).body::<Seek>().gives::<RatedLobby>(200);
    routes.add("DELETE /rated/seek", "Withdraw your seek", withdraw).gives::<RatedLobby>(200);
    routes.add("GET /rated/history", "Show your latest games and your ladders", history).gives::<RatedHistory>(200);
    routes.add("GET /rated/live", "List the games that your operator's tokens are playing", live).gives::<Vec<LiveGame>>(200);
}

/// A caller with a player token of their own.
struct TokenHolder(TokenEntry);

impl FromRequestParts<Hub> for TokenHolder {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, hub: &Hub) -> ApiResult<Self> {
        let token = ApiCaller::from_request_parts(parts, hub).await?.owner().ok();
        let entry = token
            .and_then(JobOwner::token)
            .and_then(|(id, _)| hub.registry.directory().tokens.get(&id).cloned());
        let refusal = || {
            ApiError::new(StatusCode::UNAUTHORIZED, "rated games need a player token of your own")
        };
        entry.map(Self).ok_or_else(refusal)
    }
}

fn player(name: String, StoredRating { rating, games }: StoredRating) -> PlayerRating {
    let player = PlayerRating::builder().name(name).games(games);
    player.rating(rating.rating.round() as u32).deviation(rating.deviation.round() as u32).build()
}

fn label(directory: &Directory, token: PlayerId) -> String {
    directory.tokens.get(&token).map(|entry| entry.label.clone()).unwrap_or_default()
}

async fn lobby(
    State(hub): State<Hub>,
    TokenHolder(you): TokenHolder,
) -> ApiResult<Json<RatedLobby>> {
    let (store, directory) = (hub.registry.store(), hub.registry.directory());
    let mut seeks = Vec::new();
    for SeekRow { token, clock, opponent } in store.seeks_for(you.id).await? {
        let seek = OpenSeek::builder()
            .player(player(label(&directory, token), store.rating(token).await?));
        seeks.push(seek.clock(clock).maybe_challenger(opponent.map(|_| token.to_string())).build());
    }
    let lobby = RatedLobby::builder().you(player(you.label, store.rating(you.id).await?));
    Ok(Json(lobby.maybe_room_id(store.rated_room(you.id).await?).seeks(seeks).build()))
}

async fn seek(
    State(hub): State<Hub>,
    you: TokenHolder,
    ApiJson(asked): ApiJson<Seek>,
) -> ApiResult<Json<RatedLobby>> {
    let Seek { clock, opponent, .. } = asked;
    if !TimeControl::INITIAL_MS.contains(&clock.initial_ms)
        || !TimeControl::INCREMENT_MS.contains(&clock.increment_ms)
    {
        return Err(ApiError::invalid("clock", "a clock has 15 s to 3 h, and adds at most 60 s"));
    }
    let directory = hub.registry.directory();
    let opponent = opponent.map(|name| clubmate(&directory, &you.0, &name)).transpose()?;
    if !hub.rooms.has_space() {
        return Err(ApiError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "this hub has no free room; try again later",
        ));
    }
    let open = move |sides: [(PlayerId, Rating); 2]| {
        let [white, black] = sides.map(|(token, it)| Entrant {
            token,
            name: label(&directory, token),
            rating: it.rating.round() as u32,
        });
        rooms::rated_room(Pairing { white, black, clock })
    };
    let (seek, host) = (SeekRow { token: you.0.id, clock, opponent }, hub.clone());
    // In a task of its own, so that a client that leaves now leaves no room without a host.
    let pair = async move {
        let (until, id) =
            (clock::wall() + SEEK_LASTS, host.in_cluster.then_some(host.activity.hub));
        let room = host.registry.store().seek(seek, until, id, open).await?;
        room.map_or(Ok(()), |json| {
            host.rooms.adopt(&json).map_err(|error| ApiError::from(anyhow::Error::from(error)))
        })
    };
    tokio::spawn(pair).await.map_err(anyhow::Error::from)??;
    lobby(State(hub), you).await
}

/// Labels are an operator's own business, so a name finds only that operator's tokens.
fn clubmate(directory: &Directory, you: &TokenEntry, name: &str) -> ApiResult<PlayerId> {
    let (words, now) = (words("opponent", name)?, clock::wall());
    let mut named = directory.tokens.values().filter(|it| {
        it.operator == you.operator
            && it.id != you.id
            && (it.id.0.as_str() == name || SearchWords::of(&it.label) == words)
            && directory.working_token(it.id, now).is_ok()
    });
    match (named.next(), named.next()) {
        (Some(only), None) => Ok(only.id),
        (None, _) => Err(ApiError::invalid("opponent", "nobody else in your club has that name")),
        _ => Err(ApiError::invalid(
            "opponent",
            "several players have that name; let them challenge you",
        )),
    }
}

async fn withdraw(hub: State<Hub>, you: TokenHolder) -> ApiResult<Json<RatedLobby>> {
    hub.registry.store().withdraw_seek(you.0.id).await?;
    lobby(hub, you).await
}

async fn history(
    State(hub): State<Hub>,
    TokenHolder(you): TokenHolder,
) -> ApiResult<Json<RatedHistory>> {
    let (store, mut ladders) = (hub.registry.store(), Vec::new());
    for group in store.ladders(you.operator).await? {
        if group.is_none() || group == you.group {
            let players = store.ladder(you.operator, group.as_deref()).await?;
            let players = players.into_iter().map(|(name, rating)| player(name, rating));
            ladders.push(Ladder::builder().maybe_group(group).players(players.collect()).build());
        }
    }
    let reader = JobReader::Owner(JobOwner::Token(you.id, you.operator));
    let job = store.job(&reader, &rated_job_id(you.id)).await?.map(|job| job.id);
    let history = RatedHistory::builder().games(store.rated_games(you.id).await?);
    Ok(Json(history.ladders(ladders).maybe_job(job).build()))
}

async fn live(
    State(hub): State<Hub>,
    TokenHolder(you): TokenHolder,
) -> ApiResult<Json<Vec<LiveGame>>> {
    let stored = hub.registry.store().rated_rooms(you.operator).await?;
    Ok(Json(stored.iter().filter_map(|json| rooms::live_game(json)).collect()))
}
