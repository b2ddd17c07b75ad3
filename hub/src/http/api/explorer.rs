//! The routes that show what the library's games play, and where to aim against one player.

use std::{collections::HashMap, sync::Arc};

use axum::{Extension, Json, extract::State, handler::Handler};
use futures_util::future::join_all;
use outpost_prepare::{opponent, position_key};
use outpost_protocol::{
    explorer::{Explored, ExplorerQuery, OpponentStudy},
    library::GameFilter,
    review::Side,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    cloud_eval::stored_score, fair_play, games, input::ApiQuery, jobs, position, routes::ApiRoutes,
};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    jobs::StoredPlan,
    library::{
        ReportScope, Reporter,
        explorer::{self, PositionTotals},
    },
    net::ClientAddress,
    store::{GameDay, GameQuery, JobReader, MAX_EXAMPLES},
};

const DEFAULT_MOVES: usize = 12;
const DEFAULT_EXAMPLES: usize = 4;
/// How many of an opponent's latest reviews are searched for errors.
const MAX_REVIEWS: usize = 300;

#[derive(Deserialize, JsonSchema)]
struct OpponentQuery {
    /// The name, or enough of it.
    player: String,
    /// The colour that the player will have.
    color: Side,
    /// The id of a repertoire job for the other colour.
    repertoire: Option<String>,
    /// The first year or month, such as `2024-03`.
    since: Option<String>,
    /// The last.
    until: Option<String>,
    /// Only the games of this job.
    job: Option<String>,
}

#[rustfmt::skip]
pub fn add_routes(routes: &mut ApiRoutes, reporter: Arc<Reporter>) {
    let reporter = Extension(reporter);
    routes.add_linkable("GET /explorer", "List the moves that the library's games play in a position", explore.layer(reporter.clone()))
        .query::<ExplorerQuery>().gives::<Explored>(200);
    routes.add_linkable("GET /opponent", "Show where a player's openings are weak", study.layer(reporter))
        .query::<OpponentQuery>().gives::<OpponentStudy>(200);
}

async fn explore(
    State(hub): State<Hub>,
    Extension(reporter): Extension<Arc<Reporter>>,
    Extension(address): Extension<ClientAddress>,
    reader: JobReader,
    ApiQuery(asked): ApiQuery<ExplorerQuery>,
) -> ApiResult<Json<Explored>> {
    fair_play::check(&hub, reader.owner())?;
    let start =
        position::start(asked.fen.as_deref(), position::is_chess960(asked.variant.as_deref())?)?;
    let game = position::play(start, "play", &position::moves("play", asked.play.as_deref())?)?;
    let query = games_query(&hub, &reader, asked.job, [asked.since, asked.until]).await?;
    let (store, examples) =
        (hub.registry.store(), asked.recent_games.unwrap_or(DEFAULT_EXAMPLES).min(MAX_EXAMPLES));
    let totals = match asked.player.filter(|name| !name.trim().is_empty()) {
        Some(name) => {
            let (scope, turn) =
                (ReportScope { address, reader, query }, hub.plan_readers.turn(address).await?);
            let player = reporter.find_player(&scope, &games::words("player", &name)?).await?;
            let games =
                explorer::games_of(store, &scope.reader, scope.query, &player, asked.color).await?;
            let game = game.clone();
            turn.run(move || Ok(PositionTotals::of_games(games, &game, examples))).await?
        }
        None if asked.color.is_some() => {
            return Err(ApiError::invalid("color", "color needs a player"));
        }
        None => {
            let key = position_key(game.position());
            let moves = store.move_totals(&reader, &query, &[key]).await?;
            PositionTotals {
                moves,
                examples: store.example_games(&reader, &query, key, examples).await?,
            }
        }
    };
    let mut explored = totals.explored(&game, asked.moves.unwrap_or(DEFAULT_MOVES));
    explored.opening = explorer::opening_name(store, &game).await?;
    let scores = explored.moves.iter_mut().map(async |m| {
        if let Ok(after) = position::play(game.clone(), "play", &[m.uci]) {
            m.score = stored_score(&hub, &after).await;
        }
    });
    join_all(scores).await;
    Ok(Json(explored))
}

async fn study(
    State(hub): State<Hub>,
    Extension(reporter): Extension<Arc<Reporter>>,
    Extension(address): Extension<ClientAddress>,
    reader: JobReader,
    ApiQuery(asked): ApiQuery<OpponentQuery>,
) -> ApiResult<Json<OpponentStudy>> {
    fair_play::check(&hub, reader.owner())?;
    let query = games_query(&hub, &reader, asked.job, [asked.since, asked.until]).await?;
    let (store, turn) = (hub.registry.store(), hub.plan_readers.turn(address).await?);
    let mut repertoire = None;
    if let Some(id) = &asked.repertoire {
        let job = jobs::find(&hub, &reader, id).await?;
        job.repertoire
            .as_ref()
            .ok_or_else(|| ApiError::invalid("repertoire", "that job is no repertoire"))?;
        repertoire = Some(StoredPlan::read(store, job).await?);
    }
    let scope = ReportScope { address, reader, query };
    let player = reporter.find_player(&scope, &games::words("player", &asked.player)?).await?;
    let games =
        explorer::games_of(store, &scope.reader, scope.query, &player, Some(asked.color)).await?;
    let reviewed = games.iter().map(|game| &game.summary).filter(|game| game.accuracy.is_some());
    let mut texts = HashMap::new();
    for page in Vec::from_iter(reviewed.take(MAX_REVIEWS).cloned()).chunks(25) {
        texts.extend(store.game_texts(page).await?);
    }
    turn.run(move || {
        let games = games
            .iter()
            .filter_map(|game| explorer::opponent_game(game, texts.get(&game.summary.id)));
        let lines = repertoire.map(|stored| stored.lines()).transpose()?;
        Ok(Json(opponent::study(player, asked.color, &Vec::from_iter(games), lines.as_ref())))
    })
    .await
}

async fn games_query(
    hub: &Hub,
    reader: &JobReader,
    job: Option<String>,
    [since, until]: [Option<String>; 2],
) -> ApiResult<GameQuery> {
    let month = |field: &str, text: Option<String>| {
        let invalid = || ApiError::invalid(field, "a month is written 2024-03, and a year 2024");
        text.map(|text| GameDay::read(&text).map(GameDay::to_month).ok_or_else(invalid)).transpose()
    };
    let of_job =
        games::game_query(hub, reader, &GameFilter::builder().maybe_job(job).build()).await?;
    Ok(GameQuery { from: month("since", since)?, to: month("until", until)?, ..of_job })
}
