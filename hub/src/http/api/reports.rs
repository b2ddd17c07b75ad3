//! The routes that give a player's report, and the table of all players.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Json,
    extract::State,
    handler::Handler,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use outpost_protocol::{
    library::GameFilter,
    report::{PlayerReport, PlayerRow},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{games, input::ApiQuery, routes::ApiRoutes};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    library::{self, ReportError, ReportScope, Reporter},
    net::{
        ClientAddress,
        rate::{KeyedLimiter, Rate},
    },
    store::JobReader,
};

/// For each address, which a whole class may share.
const REPORTS: Rate = Rate::steady(120, Duration::from_secs(1));

#[derive(Debug)]
struct ReportApi {
    reporter: Arc<Reporter>,
    rate: KeyedLimiter,
}

#[derive(Deserialize, JsonSchema)]
struct TableQuery {
    #[serde(default)]
    format: TableFormat,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum TableFormat {
    #[default]
    Json,
    Csv,
}

pub fn add_routes(routes: &mut ApiRoutes, hub: &Hub, reporter: Arc<Reporter>) {
    let api = Extension(Arc::new(ReportApi {
        reporter,
        rate: KeyedLimiter::new(REPORTS, hub.settings.rate_limits),
    }));
    routes
        .add_linkable("GET /report", "Report on one player's games", report.layer(api.clone()))
        .query::<GameFilter>()
        .gives::<PlayerReport>(200);
    routes
        .add_linkable("GET /players", "List each player's figures", players.layer(api))
        .query::<GameFilter>()
        .query::<TableQuery>()
        .gives::<Vec<PlayerRow>>(200)
        .gives_text("text/csv", "The same table, with `format=csv`.");
}

async fn report(
    State(hub): State<Hub>,
    Extension(api): Extension<Arc<ReportApi>>,
    Extension(address): Extension<ClientAddress>,
    reader: JobReader,
    ApiQuery(mut filter): ApiQuery<GameFilter>,
) -> ApiResult<Json<PlayerReport>> {
    api.rate.check(address)?;
    let player = filter.player.take().map(|name| games::words("player", &name)).transpose()?;
    let query = games::game_query(&hub, &reader, &filter).await?;
    let scope = ReportScope { address, reader, query };
    let names = match (player, scope.reader.owner()) {
        (Some(words), _) => vec![api.reporter.find_player(&scope, &words).await?],
        (None, Some(owner)) => library::names_of(&hub.registry, owner).await?,
        (None, None) => return Err(ApiError::invalid("player", "with a link, name the player")),
    };
    Ok(Json(api.reporter.report(scope, &names).await?))
}

async fn players(
    State(hub): State<Hub>,
    Extension(api): Extension<Arc<ReportApi>>,
    Extension(address): Extension<ClientAddress>,
    reader: JobReader,
    ApiQuery(filter): ApiQuery<GameFilter>,
    ApiQuery(TableQuery { format }): ApiQuery<TableQuery>,
) -> ApiResult<Response> {
    api.rate.check(address)?;
    let query = games::game_query(&hub, &reader, &filter).await?;
    let rows = api.reporter.players(ReportScope { address, reader, query }).await?;
    Ok(match format {
        TableFormat::Json => Json(rows).into_response(),
        TableFormat::Csv => {
            let headers = [
                (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            ];
            (headers, library::players_csv(&rows)).into_response()
        }
    })
}

impl From<ReportError> for ApiError {
    fn from(error: ReportError) -> Self {
        match error {
            ReportError::UnknownPlayer | ReportError::SeveralPlayers(_) => {
                Self::invalid("player", error)
            }
            ReportError::TooManyGames(_) => Self::invalid("job", error),
            ReportError::Busy => Self::new(StatusCode::SERVICE_UNAVAILABLE, error),
            ReportError::Store(error) => error.into(),
            ReportError::Failed(error) => error.into(),
        }
    }
}
