//! Limits how fast one address may send requests.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    extract::{Request, State},
    http::StatusCode,
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
};

use crate::net::{
    ClientAddress,
    rate::{KeyedLimiter, Rate, RetryAfter},
};

/// Enough for a class that opens the board together; then 50 requests a second.
const REQUESTS: Rate = Rate::steady(1500, Duration::from_millis(20));

pub fn apply(routes: Router, enabled: bool) -> Router {
    routes.layer(from_fn_with_state(Arc::new(KeyedLimiter::new(REQUESTS, enabled)), check))
}

async fn check(
    State(limiter): State<Arc<KeyedLimiter>>,
    Extension(address): Extension<ClientAddress>,
    request: Request,
    next: Next,
) -> Response {
    let Err(RetryAfter(wait)) = limiter.check(address) else { return next.run(request).await };
    let seconds = wait.as_secs();
    let headers = [("retry-after", seconds), ("x-ratelimit-after", seconds)];
    let text = format!("Too Many Requests! Wait for {seconds}s");
    (StatusCode::TOO_MANY_REQUESTS, headers, text).into_response()
}
