//! Keeps other sites' pages from using the hub through a visitor's browser.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use url::{Host, Position, Url};

use crate::{
    config::{Origin, Settings},
    http::Hub,
};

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
        || settings.public_origin.as_ref().is_some_and(|ours| ours.host() == origin.host())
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

/// Whether a request is from the hub's own pages, an allowed site's, or a program, which sends no
/// `Origin`.
pub(super) fn is_allowed(settings: &Settings, headers: &HeaderMap) -> bool {
    let allowed = |origin: Origin| {
        settings.allowed_origins.contains(&origin)
            || settings.public_origin.as_ref() == Some(&origin)
            || (requested(headers, origin.scheme()).as_ref() == Some(&origin)
                && host_is_ours(settings, headers))
    };
    headers.get(header::ORIGIN).is_none_or(|sent| {
        sent.to_str().ok().and_then(|text| text.parse().ok()).is_some_and(allowed)
    })
}

/// The origin of the page that a browser sent a request for.
pub(super) fn of_page(headers: &HeaderMap) -> Option<String> {
    // A page that reads from its own origin sends only `Referer`.
    let sent = headers.get(header::ORIGIN).or_else(|| headers.get(header::REFERER))?;
    let address = Url::parse(sent.to_str().ok()?).ok()?;
    Some(address[..Position::BeforePath].parse::<Origin>().ok()?.to_string())
}

/// Refuses a socket opened by another site's page.
pub(super) async fn check_origin(State(hub): State<Hub>, request: Request, next: Next) -> Response {
    if is_allowed(&hub.settings, request.headers()) {
        return next.run(request).await;
    }
    (
        StatusCode::FORBIDDEN,
        "Pages of that origin may not use this hub. Its administrator can set ALLOWED_ORIGINS.\n",
    )
        .into_response()
}
