//! `/download`: the node's programs, the scripts that install them, and Stockfish for browsers.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    body::Body,
    extract::{Path, State},
    http::{Method, header},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use tokio::fs::File;
use tokio_util::io::ReaderStream;

use super::{
    Hub,
    board::{CACHE_FOREVER, FILE_POLICY},
    error::{ApiError, ApiResult},
};
use crate::{
    downloads::DownloadFolder,
    net::{
        ClientAddress,
        rate::{KeyedLimiter, Rate},
    },
};

/// Enough for a room of machines behind one address.
const FILES: Rate = Rate::steady(120, Duration::from_secs(10));
const CHECKSUMS: &str = "SHA256SUMS";

pub fn router(hub: &Hub) -> Router<Hub> {
    let limiter: KeyedLimiter = KeyedLimiter::new(FILES, hub.settings.rate_limits);
    Router::new()
        .route("/download/install.sh", get(include_str!("download/install.sh")))
        .route("/download/install.ps1", get(include_str!("download/install.ps1")))
        .route("/download/browser/{name}", get(browser_stockfish))
        .route("/download/{name}", get(file))
        .layer(Extension(Arc::new(limiter)))
}

async fn file(
    State(hub): State<Hub>,
    Extension(limiter): Extension<Arc<KeyedLimiter>>,
    Extension(address): Extension<ClientAddress>,
    Path(name): Path<String>,
) -> ApiResult<Response> {
    let missing = || ApiError::not_found("file on this hub");
    if name != CHECKSUMS && !DownloadFolder::is_released(&name) {
        return Err(missing());
    }
    if let Some(folder) = &hub.settings.portal.download_url {
        let address = format!("{}/{name}", folder.as_str().trim_end_matches('/'));
        return Ok(Redirect::temporary(&address).into_response());
    }
    limiter.check(address)?;
    if name == CHECKSUMS {
        return Ok(hub.downloads.checksums().await.map_err(anyhow::Error::from)?.into_response());
    }
    send(&hub.downloads.file(&name).ok_or_else(missing)?, "application/octet-stream").await
}

/// Never from `DOWNLOAD_URL`, since a worker's script must be of the page's own origin.
async fn browser_stockfish(
    State(hub): State<Hub>,
    Extension(limiter): Extension<Arc<KeyedLimiter>>,
    Extension(address): Extension<ClientAddress>,
    method: Method,
    Path(name): Path<String>,
) -> ApiResult<impl IntoResponse> {
    let found = hub.downloads.browser_stockfish(&name);
    let (path, media_type) = found.ok_or_else(|| ApiError::not_found("file on this hub"))?;
    if method == Method::GET {
        limiter.check(address)?;
    }
    let headers =
        [(header::CONTENT_SECURITY_POLICY, FILE_POLICY), (header::CACHE_CONTROL, CACHE_FOREVER)];
    Ok((headers, send(&path, media_type).await?))
}

async fn send(path: &std::path::Path, media_type: &str) -> ApiResult<Response> {
    let file = File::open(path).await.map_err(anyhow::Error::from)?;
    let length = file.metadata().await.map_err(anyhow::Error::from)?.len();
    let headers = [
        (header::CONTENT_TYPE, media_type.to_owned()),
        (header::CONTENT_LENGTH, length.to_string()),
    ];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(file, 1 << 16))).into_response())
}
