//! The routes that take a player token, from any origin: `/api/v1` and `/api/cloud-eval`.

use std::{io, sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    body::to_bytes,
    extract::{Request, State},
    http::{Method, header},
    middleware::{Next, from_fn_with_state, map_response},
    response::{IntoResponse, Response},
};
use outpost_portal::assets::API_MODULE;
use tower_http::cors::{Any, CorsLayer};

use super::{
    analyse, cloud_eval, explorer, games, job_files, jobs, plans, rated, reports,
    routes::ApiRoutes, tablebase,
};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    library::Reporter,
    net::{
        ClientAddress,
        rate::{KeyedLimiter, Rate},
    },
};

/// For each address, which a whole class may share.
const CALLS: Rate = Rate::steady(600, Duration::from_millis(25));

pub fn router(hub: &Hub) -> io::Result<Router<Hub>> {
    // No cookie is read, so any page may ask.
    let any_origin = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, job_files::IDEMPOTENCY_KEY])
        .expose_headers([header::RETRY_AFTER])
        .max_age(Duration::from_hours(1));
    let limiter = Arc::new(KeyedLimiter::new(CALLS, hub.settings.rate_limits));
    let mut routes = ApiRoutes::new();
    analyse::add_routes(&mut routes);
    job_files::add_routes(&mut routes, hub);
    jobs::add_routes(&mut routes);
    games::add_routes(&mut routes);
    let reporter = Arc::new(Reporter::start(hub.registry.store().clone())?);
    reports::add_routes(&mut routes, hub, reporter.clone());
    explorer::add_routes(&mut routes, reporter);
    plans::add_routes(&mut routes);
    rated::add_routes(&mut routes);
    tablebase::add_routes(&mut routes)?;
    let module = async || ([(header::CONTENT_TYPE, API_MODULE.media_type)], API_MODULE.text);
    routes
        .add("GET /outpost.mjs", "Get a JavaScript client of this API", module)
        .gives_text(API_MODULE.media_type, "An ES module with no dependencies.")
        .public();
    Ok(routes
        .finish()
        .merge(cloud_eval::router(hub))
        .layer(map_response(refuse_in_json))
        .layer(from_fn_with_state(limiter, limit))
        .layer(any_origin))
}

/// Axum refuses a wrong method or an unreadable path in plain text, or with none.
async fn refuse_in_json(response: Response) -> Response {
    let (status, media_type) = (response.status(), response.headers().get(header::CONTENT_TYPE));
    if !status.is_client_error() || media_type.is_some_and(|it| it == "application/json") {
        return response;
    }
    let text = to_bytes(response.into_body(), 1024).await.unwrap_or_default();
    let cause = str::from_utf8(&text).ok().filter(|text| !text.is_empty());
    ApiError::new(status, cause.or(status.canonical_reason()).unwrap_or_default()).into_response()
}

async fn limit(
    State(limiter): State<Arc<KeyedLimiter>>,
    Extension(address): Extension<ClientAddress>,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    limiter.check(address)?;
    let mut response = next.run(request).await;
    // A withdrawn link must not live on in a cache.
    let never = header::HeaderValue::from_static("no-store");
    response.headers_mut().entry(header::CACHE_CONTROL).or_insert(never);
    Ok(response)
}
