//! `GET /api/v1/tablebase`: the exact result of an endgame and of each of its moves.

use std::{io, sync::Arc};

use axum::{Extension, Json, extract::State, handler::Handler};
use outpost_protocol::tablebase::TableAnswer;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{bearer::ApiCaller, fair_play, input::ApiQuery, position, routes::ApiRoutes};
use crate::http::{Hub, PacedWork, error::ApiResult};

#[derive(Deserialize, JsonSchema)]
struct TableQuery {
    /// The position. Its halfmove clock counts.
    fen: String,
}

pub fn add_routes(routes: &mut ApiRoutes) -> io::Result<()> {
    let probes = Extension(Arc::new(PacedWork::start("tablebases")?));
    routes
        .add("GET /tablebase", "Look an endgame up", answer.layer(probes))
        .query::<TableQuery>()
        .gives::<TableAnswer>(200);
    Ok(())
}

async fn answer(
    State(hub): State<Hub>,
    Extension(probes): Extension<Arc<PacedWork>>,
    who: ApiCaller,
    ApiQuery(TableQuery { fen }): ApiQuery<TableQuery>,
) -> ApiResult<Json<TableAnswer>> {
    fair_play::check(&hub, who.owner().ok())?;
    let (game, tablebases) = (position::start(Some(&fen), false)?, hub.tablebases.clone());
    probes.turn(who.address).await?.run(move || Ok(Json(tablebases.answer(&game)))).await
}
