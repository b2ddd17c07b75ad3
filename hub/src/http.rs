//! The hub's HTTP side: its routes, and the checks in front of them.

mod api;
mod board;
mod download;
mod error;
mod framing;
mod gateway;
mod health;
mod hub;
mod link;
mod openapi;
mod origin;
mod paced_work;
pub mod portal;
mod request_limit;
mod search_request;
mod upgrade;

use std::io;

use axum::{Router, middleware::from_fn_with_state, routing::get};

use self::api::{openings, puzzles, v1};
pub use self::paced_work::PacedWork;
pub use self::{
    gateway::Sessions,
    health::SeenClient,
    hub::{Hub, HubParts},
};

/// Everything that the public port serves.
pub fn router(hub: &Hub) -> io::Result<Router> {
    let for_browsers = Router::new()
        .route(
            "/ws",
            get(gateway::open).layer(from_fn_with_state(hub.clone(), origin::check_origin)),
        )
        .route("/health", get(health::alive))
        .route("/health/client", get(health::client))
        .merge(portal::router(hub)?)
        .merge(puzzles::router(hub)?)
        .merge(board::router())
        .merge(download::router(hub))
        .merge(openings::router())
        .merge(v1::router(hub)?)
        .layer(from_fn_with_state(hub.clone(), origin::check_host));
    let for_monitors = Router::new()
        .route("/health/detail", get(health::detail))
        .route("/metrics", get(health::metrics))
        .route_layer(from_fn_with_state(hub.clone(), health::keep_private));
    let routes = for_browsers.merge(for_monitors).with_state(hub.clone()).merge(link_router(hub));
    Ok(framing::forbid(request_limit::apply(routes, hub.settings.rate_limits)))
}

/// `/link` alone. A node proves itself by its token, under whatever host name it uses.
pub fn link_router(hub: &Hub) -> Router {
    let link = get(link::open).layer(from_fn_with_state(hub.clone(), origin::check_origin));
    Router::new().route("/link", link).with_state(hub.clone())
}
