//! `/health`, which anyone may ask, and the figures that only a monitor may.

use std::net::SocketAddr;

use axum::{
    Extension, Json,
    extract::{ConnectInfo, Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use outpost_protocol::Secret;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::origin::host_is_literal;
use crate::{config::VERSION, http::Hub, net::ClientAddress};

pub(super) async fn alive() -> Json<Value> {
    Json(json!({ "status": "ok", "version": VERSION }))
}

/// What the hub makes of a request's sender.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SeenClient {
    /// The salted hash by which its address is limited.
    pub client: String,
    /// Whether it came through one of `TRUSTED_PROXIES`.
    pub trusted_proxy: bool,
}

/// For `outpost-hub check`.
pub(super) async fn client(
    State(hub): State<Hub>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Extension(ClientAddress(client)): Extension<ClientAddress>,
) -> Json<SeenClient> {
    let (peer, proxies) = (peer.ip().to_canonical(), &hub.settings.trusted_proxies);
    let trusted_proxy = proxies.iter().any(|proxy| proxy.contains(&peer));
    Json(SeenClient { client: client.0.to_string(), trusted_proxy })
}

pub(super) async fn detail(State(hub): State<Hub>) -> Response {
    let load = hub.dispatch.read(|dispatcher, _| dispatcher.load());
    let store_works = hub.registry.store().revision().await.is_ok();
    let body = Json(json!({
        "status": if store_works { "ok" } else { "store_unavailable" },
        "version": VERSION,
        "clients": hub.metrics.clients.get(),
        "nodes": load.nodes,
        "poolNodes": load.pool_nodes,
        "slots": load.slots,
        "poolSlots": load.pool_slots,
        "busy": load.busy,
        "queued": load.queued,
        "auditBacklog": load.audit_backlog,
        "peers": load.peers,
        "poolBuilds": load.pool_builds,
    }));
    (if store_works { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE }, body)
        .into_response()
}

pub(super) async fn metrics(State(hub): State<Hub>) -> Response {
    match hub.metrics.render(&hub.dispatch.read(|dispatcher, _| dispatcher.load())) {
        Ok(text) => ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

/// Lets in a request made on this machine and not passed on by a proxy, or one with the token.
pub(super) async fn keep_private(
    State(hub): State<Hub>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let forwarded = ["x-forwarded-for", "x-real-ip", "forwarded"]
        .iter()
        .any(|name| headers.contains_key(*name));
    let local = peer.ip().to_canonical().is_loopback() && !forwarded && host_is_literal(headers);
    let bearer = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let has_token = bearer
        .zip(hub.settings.metrics_token())
        .is_some_and(|(sent, token)| Secret::new(sent) == *token);
    if local || has_token {
        return next.run(request).await;
    }
    (
        StatusCode::FORBIDDEN,
        "Ask from the hub's own machine, or send METRICS_TOKEN as a bearer token.\n",
    )
        .into_response()
}
