//! Keeps other sites' pages from using the hub through a visitor's browser.

use std::{fmt, str::FromStr};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use url::{Host, Url};

use crate::{config::Settings, http::Hub};

/// A scheme, host and port, spelled as a browser sends them: no path and no final slash.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    scheme: String,
    host: String,
    port: Option<u16>,
}

impl Origin {
    /// Reads an origin that must be http or https.
    pub fn web(text: &str) -> Result<Self, String> {
        let origin: Self = text.parse()?;
        let is_web = matches!(origin.scheme.as_str(), "http" | "https");
        is_web
            .then_some(origin)
            .ok_or_else(|| "expected an address that starts with http:// or https://".to_owned())
    }

    /// The host's name or address, without the port.
    pub fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.path(), "" | "/") && url.query().is_none());
        let origin = url.and_then(|url| {
            Some(Self {
                scheme: url.scheme().to_owned(),
                host: url.host_str()?.to_lowercase(),
                port: url.port(),
            })
        });
        origin.ok_or_else(|| format!("`{text}` is not an origin such as https://chess.example.org"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.scheme, self.host)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

/// The `Host` header as an origin of `scheme`.
fn requested(headers: &HeaderMap, scheme: &str) -> Option<Origin> {
    format!("{scheme}://{}", headers.get(header::HOST)?.to_str().ok()?).parse().ok()
}

/// Whether `Host` is something that no other site can point at this machine.
pub(super) fn host_is_literal(headers: &HeaderMap) -> bool {
    requested(headers, "http").is_some_and(|origin| match Host::parse(origin.host()) {
        Ok(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Ok(_) => true,
        Err(_) => false,
    })
}

fn host_is_ours(settings: &Settings, headers: &HeaderMap) -> bool {
    let Some(origin) = requested(headers, "http") else { return false };
    // A hub on a network that was not told its name cannot tell a wrong one.
    let name_unknown = settings.public_origin.is_none() && !settings.serves_only_this_machine();
    name_unknown
        || host_is_literal(headers)
        || settings.public_origin.as_ref().is_some_and(|ours| ours.host == origin.host)
        || settings.link_url.as_ref().is_some_and(|url| url.host_str() == Some(origin.host()))
}

/// Refuses a name that is not the hub's, as a DNS-rebinding page would send.
pub(super) async fn check_host(State(hub): State<Hub>, request: Request, next: Next) -> Response {
    if host_is_ours(&hub.settings, request.headers()) {
        return next.run(request).await;
    }
    (
        StatusCode::FORBIDDEN,
        "This hub does not go by that host name. Its administrator can set PUBLIC_ORIGIN.\n",
    )
        .into_response()
}

/// Refuses a socket opened by another site's page. Programs send no `Origin`, and pass.
pub(super) async fn check_origin(State(hub): State<Hub>, request: Request, next: Next) -> Response {
    let (settings, headers) = (&hub.settings, request.headers());
    let allowed = |origin: Origin| {
        settings.allowed_origins.contains(&origin)
            || settings.public_origin.as_ref() == Some(&origin)
            || (requested(headers, &origin.scheme).as_ref() == Some(&origin)
                && host_is_ours(settings, headers))
    };
    let sent = headers.get(header::ORIGIN);
    if sent.is_none_or(|sent| {
        sent.to_str().ok().and_then(|text| text.parse().ok()).is_some_and(allowed)
    }) {
        return next.run(request).await;
    }
    (
        StatusCode::FORBIDDEN,
        "Pages of that origin may not use this hub. Its administrator can set ALLOWED_ORIGINS.\n",
    )
        .into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_has_one_spelling() {
        for text in ["https://Chess.example.org/", " https://chess.example.org:443"] {
            assert_eq!(Origin::web(text).unwrap().to_string(), "https://chess.example.org");
        }
        assert_eq!(
            "capacitor://app.example".parse::<Origin>().unwrap().to_string(),
            "capacitor://app.example"
        );
        for bad in ["chess.example.org", "https://example.org/hub", "null", "wss://example.org"] {
            assert!(Origin::web(bad).is_err(), "{bad}");
        }
    }
}
