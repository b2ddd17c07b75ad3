//! `GET /api/openings`: every imported opening, for the board to name positions by.

use std::{
    io::Write,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    body::Bytes,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;

use crate::{
    http::{Hub, board::accepts},
    store::Opening,
};

/// However many ask, the store is read no more often than this. An import shows within it.
const FRESH_FOR: Duration = Duration::from_secs(2);

/// The list, ready to send.
#[derive(Debug, Clone)]
struct OpeningList {
    tag: String,
    plain: Bytes,
    gzip: Bytes,
}

/// The last list and when it was read. The lock is held while reading, so a crowd waits for one query.
type LatestList = Mutex<Option<(Instant, OpeningList)>>;

pub fn router() -> Router<Hub> {
    let latest = Arc::new(LatestList::default());
    let list = async move |State(hub): State<Hub>, request: HeaderMap| {
        let list = current(&hub, &latest).await;
        list.map_or_else(|error| unavailable(&error), |list| list.answer(&request))
    };
    Router::new().route("/api/openings", get(list))
}

async fn current(hub: &Hub, latest: &LatestList) -> anyhow::Result<OpeningList> {
    let mut latest = latest.lock().await;
    if let Some((_, list)) = latest.as_ref().filter(|(read_at, _)| read_at.elapsed() < FRESH_FOR) {
        return Ok(list.clone());
    }
    let openings = hub.registry.store().openings().await?;
    let last = latest.take().map(|(_, list)| list);
    let list = tokio::task::spawn_blocking(|| OpeningList::new(openings, last)).await??;
    *latest = Some((Instant::now(), list.clone()));
    Ok(list)
}

fn unavailable(error: &anyhow::Error) -> Response {
    tracing::warn!("cannot read the openings: {error:#}");
    let body = json!({ "error": "the hub cannot read its openings just now" });
    (StatusCode::SERVICE_UNAVAILABLE, Json(body)).into_response()
}

impl OpeningList {
    /// `last` is used again if nothing has changed, which saves compressing.
    fn new(mut openings: Vec<Opening>, last: Option<Self>) -> anyhow::Result<Self> {
        // The databases order text differently, and every hub must give the same tag.
        openings.sort();
        let plain = format!(r#"{{"openings":{}}}"#, serde_json::to_string(&openings)?);
        if let Some(last) = last.filter(|last| last.plain == plain) {
            return Ok(last);
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(plain.as_bytes())?;
        let tag = format!(r#"W/"{}""#, hex::encode(&Sha256::digest(&plain)[..8]));
        Ok(Self { tag, plain: plain.into(), gzip: encoder.finish()?.into() })
    }

    fn answer(self, request: &HeaderMap) -> Response {
        let headers = [
            (header::ETAG, self.tag.as_str()),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
            (header::CONTENT_TYPE, "application/json"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if request.get(header::IF_NONE_MATCH).is_some_and(|held| *held == self.tag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if accepts(request, "gzip") {
            (headers, [(header::CONTENT_ENCODING, "gzip")], self.gzip).into_response()
        } else {
            (headers, self.plain).into_response()
        }
    }
}
