//! Opens a WebSocket to a hub, through the proxy that `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and
//! `NO_PROXY` name. Internal: no stable API.

use std::{error::Error, io};

use hyper_util::client::{
    legacy::connect::{
        HttpConnector,
        proxy::{SocksV5, Tunnel},
    },
    proxy::matcher::{Intercept, Matcher},
};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, client_async_tls_with_config, connect_async_with_config,
    tungstenite::{self, http::Uri, protocol::WebSocketConfig},
};
use tower_service::Service;
use url::{Host, Url};

/// A socket to a hub.
pub type HubSocket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Chooses `ring` for TLS, unless the program has already chosen.
#[allow(deprecated, reason = "ring builds everywhere with no C++ toolchain")]
pub fn install_tls_provider() {
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// Whether `url` is on this machine. No proxy is used for such an address.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Connects to a `ws://` or `wss://` address.
pub async fn open_socket(url: &Url, config: WebSocketConfig) -> tungstenite::Result<HubSocket> {
    install_tls_provider();
    let target: Uri = url.as_str().replacen("ws", "http", 1).parse()?;
    let Some(proxy) = Matcher::from_env().intercept(&target).filter(|_| !is_loopback(url)) else {
        let no_delay = true;
        return Ok(connect_async_with_config(url.as_str(), Some(config), no_delay).await?.0);
    };
    let stream = tunnel(&proxy, target).await.map_err(|error| {
        let causes = std::iter::successors(Some(&*error as &dyn Error), |&it| it.source());
        let causes = Vec::from_iter(causes.map(ToString::to_string)).join(": ");
        io::Error::other(format!("the proxy {} failed: {causes}", proxy.uri()))
    })?;
    Ok(client_async_tls_with_config(url.as_str(), stream, Some(config), None).await?.0)
}

async fn tunnel(proxy: &Intercept, target: Uri) -> Result<TcpStream, Box<dyn Error + Send + Sync>> {
    let (address, mut tcp) = (proxy.uri().clone(), HttpConnector::new());
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    let stream = match address.scheme_str() {
        Some("http") => {
            let tunnel = Tunnel::new(address, tcp);
            let mut tunnel =
                proxy.basic_auth().cloned().into_iter().fold(tunnel, Tunnel::with_auth);
            tunnel.call(target).await?
        }
        Some("socks5" | "socks5h") => {
            let mut socks = SocksV5::new(address, tcp);
            if let Some((user, password)) = proxy.raw_auth() {
                socks = socks.with_auth(user.to_owned(), password.to_owned());
            }
            socks.call(target).await?
        }
        _ => return Err("its address must start with http:// or socks5://".into()),
    };
    Ok(stream.into_inner())
}
