//! The operator portal at `/portal/` and its JSON API at `/api/portal/`.
//!
//! An operation is an `async fn(Call, Input) -> Result<Output>`. [`catalogue`] names each one
//! once, and [`routes`] makes of that its API route, its OpenAPI entry and its page or form.

mod account;
mod admin;
mod call;
mod catalogue;
mod entrance;
mod input;
mod lichess;
mod listing;
mod nodes;
mod openapi;
mod passwords;
pub(super) mod refusal;
mod routes;
mod site;
pub(super) mod throttle;
mod tokens;
mod views;
mod visit;

use std::{ops::Deref, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{DefaultBodyLimit, Path},
    http::{HeaderValue, StatusCode, header},
    middleware::map_response,
    response::{IntoResponse, Redirect, Response},
    routing::{any, get},
};
use outpost_portal::assets::Asset;

pub use self::site::{PortalSettings, default_origin};
use self::{passwords::Passwords, refusal::Refusal, throttle::Throttle, visit::Visit};
use crate::http::Hub;

const PAGES: &str = "/portal";
const API: &str = "/api/portal";
const MAX_BODY_BYTES: usize = 256 * 1024;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// What every request shares.
#[derive(Debug)]
struct Portal {
    hub: Hub,
    passwords: Passwords,
    sign_ins_by_address: Throttle,
    guesses_by_name: Throttle,
    /// Each change makes the hub read its directory again.
    changes_by_operator: Throttle,
}

impl Deref for Portal {
    type Target = Hub;

    fn deref(&self) -> &Hub {
        &self.hub
    }
}

/// Everything under `/portal` and `/api/portal`.
pub fn router(hub: &Hub) -> Router<Hub> {
    let throttle = |burst, seconds| {
        Throttle::new(hub.settings.rate_limits, burst, Duration::from_secs(seconds))
    };
    let portal = Portal {
        hub: hub.clone(),
        passwords: Passwords::new(),
        // A class shares one address.
        sign_ins_by_address: throttle(40, 3),
        guesses_by_name: throttle(10, 30),
        changes_by_operator: throttle(120, 1),
    };
    let no_page = async |visit: Visit| visit.refuse(&Refusal::not_found("page"));
    catalogue::routes()
        .finish()
        .merge(entrance::router())
        .route(PAGES, get(async || Redirect::permanent("/portal/")))
        .route("/portal/assets/{name}", get(asset))
        .route("/portal/{*rest}", any(no_page))
        .route("/api/portal/{*rest}", any(async || Refusal::not_found("route")))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(map_response(protect))
        .with_state(Arc::new(portal))
}

/// Says where the portal is, with the link that makes the first administrator if there is none.
pub async fn announce(hub: &Hub) {
    let origin = site::default_origin(&hub.settings);
    match hub.registry.add_setup_link().await {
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

async fn protect(mut response: Response) -> Response {
    let defaults = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in defaults {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
