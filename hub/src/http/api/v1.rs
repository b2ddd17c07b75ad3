//! The routes under `/api/v1` that take a player token, from any origin.

use std::{io, sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    extract::{Request, State},
    http::{Method, header},
    middleware::{Next, from_fn_with_state},
    response::Response,
};
use tower_http::cors::{Any, CorsLayer};

use super::{games, job_files, jobs, reports};
use crate::{
    http::{Hub, error::ApiResult},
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
        .max_age(Duration::from_hours(1));
    let limiter = Arc::new(KeyedLimiter::new(CALLS, hub.settings.rate_limits));
    let routes = Router::new()
        .merge(job_files::router(hub))
        .merge(jobs::router())
        .merge(games::router())
        .merge(reports::router(hub)?);
    Ok(routes.layer(from_fn_with_state(limiter, limit)).layer(any_origin))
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
