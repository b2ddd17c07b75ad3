//! The portal's addresses, and those that it hands out.

use std::net::{Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, header};

use crate::config::{Origin, Settings};

pub const PAGES: &str = "/portal";
pub const SIGN_IN: &str = "/portal/sign-in";
pub const API: &str = "/api/portal";

/// Where people reach the hub, as far as its settings say. There is no slash at the end.
pub fn default_origin(settings: &Settings) -> String {
    let host =
        if settings.host.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { settings.host };
    let own = || format!("http://{}", SocketAddr::new(host, settings.port));
    settings.public_origin.as_ref().map_or_else(own, ToString::to_string)
}

/// The origin for the links in a response: `PUBLIC_ORIGIN`, or else the one that its request
/// used. Only whoever sent that `Host` sees the result.
pub fn origin(settings: &Settings, headers: &HeaderMap) -> String {
    let host = headers.get(header::HOST).filter(|_| settings.public_origin.is_none());
    let used = host.and_then(|host| Origin::web(&format!("http://{}", host.to_str().ok()?)).ok());
    used.map_or_else(|| default_origin(settings), |origin| origin.to_string())
}

pub fn is_https(settings: &Settings) -> bool {
    default_origin(settings).starts_with("https:")
}

/// The WebSocket address of `path` at `origin`.
pub fn socket_address(origin: &str, path: &str) -> String {
    format!("{}{path}", origin.replacen("http", "ws", 1))
}
