//! The portal's addresses, and those that it hands out.

use std::net::{Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, header};
use url::form_urlencoded::byte_serialize;

use crate::config::{Origin, Settings};

pub const PAGES: &str = "/portal";
pub const SIGN_IN: &str = "/portal/sign-in";
/// Where signing in leads if no page was asked for.
pub const START: &str = "/portal/nodes";
pub const API: &str = "/api/portal";

const MAX_ADDRESS_BYTES: usize = 1000;

/// `address`, if a browser may be sent there.
pub fn own_page(address: &str) -> Option<&str> {
    let is_own = address.starts_with("/portal/")
        && address.len() <= MAX_ADDRESS_BYTES
        && !address.contains("..")
        && address.bytes().all(|byte| byte.is_ascii_graphic());
    is_own.then_some(address)
}

/// A step of signing in, with the page that is to follow.
pub fn leading_to(step: &str, next: &str) -> String {
    match own_page(next).filter(|&next| next != START) {
        Some(next) => {
            format!("{step}?next={}", byte_serialize(next.as_bytes()).collect::<String>())
        }
        None => step.to_owned(),
    }
}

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
