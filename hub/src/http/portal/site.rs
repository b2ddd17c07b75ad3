//! The portal's settings, and the addresses that it hands out.

use std::net::{Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, header};
use clap::Args;
use url::Url;

use super::lichess::Lichess;
use crate::{config::Settings, http::Origin};

/// The portal's own settings.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Portal", about = None, long_about = None)]
pub struct PortalSettings {
    /// The Lichess account that becomes an administrator when it signs in
    #[arg(long, env = "HUB_ADMIN_LICHESS", value_name = "NAME")]
    hub_admin_lichess: Option<String>,

    /// Where to sign in with Lichess, or `off`
    #[arg(long, env = "LICHESS_URL", value_name = "URL", default_value = "https://lichess.org",
        value_parser = web_address_or_off)]
    lichess_url: OrOff<Url>,

    /// The folder of released node programs, for the commands that the portal shows [default:
    /// they build from source]
    #[arg(long, env = "DOWNLOAD_URL", value_name = "URL", value_parser = web_address)]
    pub(super) download_url: Option<Url>,

    /// The node's container image, for the same commands [default: they build it]
    #[arg(long, env = "NODE_IMAGE", value_name = "IMAGE")]
    pub(super) node_image: Option<String>,
}

/// The alias keeps clap from reading `Option` as a flag that may be left out.
type OrOff<T> = Option<T>;

impl PortalSettings {
    pub(super) fn lichess(&self) -> Option<Lichess<'_>> {
        Some(Lichess { site: self.lichess_url.as_ref()?, admin: self.hub_admin_lichess.as_deref() })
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
pub(super) fn origin(settings: &Settings, headers: &HeaderMap) -> String {
    let host = headers.get(header::HOST).filter(|_| settings.public_origin.is_none());
    let used = host.and_then(|host| Origin::web(&format!("http://{}", host.to_str().ok()?)).ok());
    used.map_or_else(|| default_origin(settings), |origin| origin.to_string())
}

pub(super) fn is_https(settings: &Settings) -> bool {
    default_origin(settings).starts_with("https:")
}

/// The WebSocket address of `path` at `origin`.
pub(super) fn socket_address(origin: &str, path: &str) -> String {
    format!("{}{path}", origin.replacen("http", "ws", 1))
}

fn web_address_or_off(text: &str) -> Result<OrOff<Url>, &'static str> {
    (!text.eq_ignore_ascii_case("off")).then(|| web_address(text)).transpose()
}

fn web_address(text: &str) -> Result<Url, &'static str> {
    let url = text.parse::<Url>().ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected an address that starts with http:// or https://")
}
