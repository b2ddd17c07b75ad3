//! `/download`: the node's programs, and the scripts that install them.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    body::Body,
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use tokio::fs::File;
use tokio_util::io::ReaderStream;

use super::{
    Hub,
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
        .route("/download/{name}", get(file).layer(Extension(Arc::new(limiter))))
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
    let file = File::open(hub.downloads.file(&name).ok_or_else(missing)?).await;
    let file = file.map_err(anyhow::Error::from)?;
    let length = file.metadata().await.map_err(anyhow::Error::from)?.len();
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_LENGTH, length.to_string()),
    ];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(file, 64 << 10))).into_response())
}
