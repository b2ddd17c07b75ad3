//! `GET /api/cloud-eval`: the stored results that everyone may see, in Lichess's shape.

use std::{sync::Arc, time::Duration};

use axum::{Json, Router, extract::State, routing::get};
use outpost_hub_core::{Iteration, KeptResult};
use outpost_protocol::{
    Game, Line, Score, Uci,
    client::Verification,
    link::POOL_MAX_MULTIPV,
    shakmaty::{CastlingMode, Position},
};
use serde::{Deserialize, Serialize};

use super::{bearer::ApiCaller, fair_play, input::ApiQuery, position};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    net::rate::{KeyedLimiter, Rate},
};

/// For each address, which a whole class may share.
const LOOKUPS: Rate = Rate::steady(300, Duration::from_millis(100));

/// Read as text, so that a refusal can name its field.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CloudQuery {
    fen: Option<String>,
    multi_pv: Option<String>,
    variant: Option<String>,
}

#[derive(Serialize)]
struct CloudEval {
    fen: String,
    knodes: u64,
    depth: u32,
    pvs: Vec<CloudLine>,
    build: String,
    verification: Verification,
}

#[derive(Serialize)]
struct CloudLine {
    moves: String,
    /// For White.
    #[serde(flatten)]
    score: Score,
}

pub fn router(hub: &Hub) -> Router<Hub> {
    let limiter = Arc::new(KeyedLimiter::new(LOOKUPS, hub.settings.rate_limits));
    let answer = async move |State(hub): State<Hub>,
                             who: ApiCaller,
                             ApiQuery(query): ApiQuery<CloudQuery>| {
        limiter.check(who.address)?;
        fair_play::check(&hub, who.owner().ok())?;
        find(&hub, &query.game()?, query.lines()?).await.map(Json)
    };
    Router::new().route("/api/cloud-eval", get(answer))
}

impl CloudQuery {
    fn game(&self) -> ApiResult<Game> {
        let fen = self.fen.as_deref().filter(|fen| !fen.is_empty());
        let fen = fen.ok_or_else(|| ApiError::invalid("fen", "fen is missing"))?;
        position::start(Some(fen), position::is_chess960(self.variant.as_deref())?)
    }

    fn lines(&self) -> ApiResult<u32> {
        let Some(text) = &self.multi_pv else { return Ok(1) };
        let lines = text.parse().ok().filter(|&lines| lines > 0);
        lines.ok_or_else(|| ApiError::invalid("multiPv", "multiPv must be a whole number from 1"))
    }
}

/// For White, if the store has one that everyone may see.
pub(super) async fn stored_score(hub: &Hub, game: &Game) -> Option<Score> {
    Some(find(hub, game, 1).await.ok()?.pvs.first()?.score)
}

/// The deepest result with at least `lines` lines.
async fn find(hub: &Hub, game: &Game, lines: u32) -> ApiResult<CloudEval> {
    let keys: Vec<_> = hub.dispatch.read(|dispatcher, _| {
        (lines..=POOL_MAX_MULTIPV).flat_map(|lines| dispatcher.public_keys(game, lines)).collect()
    });
    let mut found = hub.results.find(&keys).await?;
    hub.dispatch.read(|dispatcher, _| found.retain(|it| dispatcher.believes(&it.provenance)));
    let fitting = found.iter().filter_map(|result| Some((result, evaluation(result, lines)?)));
    let deepest = fitting.max_by_key(|(_, last)| (last.depth(), last.nodes()));
    let (result, last) = deepest.ok_or_else(|| ApiError::not_found("evaluation"))?;
    Ok(CloudEval {
        fen: game.fen(),
        knodes: last.nodes() / 1000,
        depth: last.depth(),
        pvs: last.lines().iter().take(lines as usize).map(|it| cloud_line(game, it)).collect(),
        build: result.provenance.build.to_string(),
        verification: result.provenance.verification,
    })
}

/// A human-style engine's answer is no evaluation.
fn evaluation(result: &KeptResult, lines: u32) -> Option<&Iteration> {
    let last = result.iterations.last()?;
    (last.lines().len() >= lines as usize && last.head().policy.is_none()).then_some(last)
}

/// Lichess spells castling as king takes rook.
fn cloud_line(game: &Game, line: &Line) -> CloudLine {
    let mut position = game.position().clone();
    let score = position.turn().fold_wb(line.score, -line.score);
    let moves = line.pv.iter().map_while(|uci| {
        let played = uci.to_move(&position)?;
        position.play_unchecked(played);
        Some(Uci::from_move(played, CastlingMode::Chess960).to_string())
    });
    CloudLine { moves: moves.collect::<Vec<_>>().join(" "), score }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_line_is_scored_for_white_and_castles_as_king_takes_rook() {
        let game = Game::new("r3k3/8/8/8/8/8/8/4K2R b Kq - 0 1", &[], false).unwrap();
        let pv = ["e8c8", "e1g1"].map(|uci| uci.parse().unwrap()).into();
        let line = Line::builder().depth(2).score(Score::Cp(30)).pv(pv).build();
        assert_eq!(json!(cloud_line(&game, &line)), json!({"moves": "e8a8 e1h1", "cp": -30}));
    }
}
