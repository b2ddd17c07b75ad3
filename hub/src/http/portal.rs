//! The operator portal at `/portal/` and its JSON API at `/api/portal/`.
//!
//! An operation is an `async fn(Call, Input) -> ApiResult<Output>`, and one for administrators
//! takes an `AdminCall` instead. [`route_table`] names each once, and [`routes`] makes of that
//! its API route, its OpenAPI entry and its page or form.

mod account;
mod activity;
mod admin;
mod call;
mod cookies;
mod groups;
mod input;
mod jobs;
mod lichess;
mod lichess_sign_in;
mod listing;
mod nodes;
mod one_time_link;
mod operation;
mod page_request;
mod page_route;
mod passwords;
mod public;
mod route_table;
mod routes;
mod sign_in;
mod state;
mod submission;
mod tokens;
mod urls;
mod views;

use std::sync::Arc;

use axum::{
    Router,
    extract::{DefaultBodyLimit, Path},
    http::{HeaderValue, StatusCode, Uri, header},
    middleware::map_response,
    response::{IntoResponse, Redirect, Response},
    routing::{any, get},
};
use outpost_portal::assets::Asset;

pub use self::urls::default_origin;
use self::{input::MAX_BODY_BYTES, page_request::PageRequest, state::Portal, urls::PAGES};
use super::{error::ApiError, hub::Hub};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// The one page that may compile WebAssembly.
const TAB_PAGE: &str = "/portal/tab";
const TAB_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; \
    frame-ancestors 'none'";

/// Everything under `/portal` and `/api/portal`.
pub fn router(hub: &Hub) -> std::io::Result<Router<Hub>> {
    let no_page = async |request: PageRequest| request.refuse(&ApiError::not_found("page"));
    Ok(route_table::routes()
        .finish()
        .merge(public::router())
        .route(PAGES, get(async || Redirect::permanent("/portal/")))
        .route("/portal/assets/{name}", get(asset))
        .route("/portal/{*rest}", any(no_page))
        .route("/api/portal/{*rest}", any(async || ApiError::not_found("route")))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(map_response(protect))
        .with_state(Arc::new(Portal::new(hub)?)))
}

/// Says where the portal is, with the link that makes the first administrator if there is none.
pub async fn announce(hub: &Hub) {
    let origin = urls::default_origin(&hub.settings);
    match hub.registry.grants().add_setup_link().await {
        Ok(Some(setup)) => println!(
            "To become this hub's administrator, open within a day:\n\n    {}\n",
            setup.link(&origin)
        ),
        Ok(None) => println!("The portal is at {origin}{PAGES}/"),
        Err(error) => tracing::warn!("there is no link for a first administrator: {error}"),
    }
}

async fn asset(Path(name): Path<String>) -> Response {
    let Some(asset) = Asset::named(&name) else { return StatusCode::NOT_FOUND.into_response() };
    let headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::CACHE_CONTROL, "max-age=31536000, immutable"),
    ];
    (headers, asset.text).into_response()
}

async fn protect(uri: Uri, mut response: Response) -> Response {
    let policy = if uri.path() == TAB_PAGE { TAB_POLICY } else { POLICY };
    let defaults = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in defaults {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
