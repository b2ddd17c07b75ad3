//! Serves the chess app: its pages at `/`, `/embed` and `/solvers`, and its files under `/board/VERSION/`.

use axum::{
    Extension, Router,
    extract::Path,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use outpost_portal::board::{self, BOARD, BundledFile, MISSING};

use super::framing::MayBeFramed;

/// Pieces are `data:` images, and games and a photo's position come straight from their sites.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self' https://lichess.org https://explorer.lichess.org \
    https://api.chess.com https://api.anthropic.com; \
    worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";
const EMBED_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'";
/// It compiles its module as it loads, and starts each worker from memory, so that it asks for
/// nothing afterwards.
const SOLVERS_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self' data:; connect-src 'self'; worker-src blob:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";
/// A worker is bound by its own file's policy, so the board's page need not compile WebAssembly.
pub(super) const FILE_POLICY: &str =
    "default-src 'none'; script-src 'wasm-unsafe-eval'; connect-src 'self' blob:";
/// Only the worker that fetches a tournament's games may reach any address.
const FEED: (&str, &str) = ("feed.js", "default-src 'none'; connect-src https: http:");
/// Lets the service worker answer for the page, which is above its own folder.
const WORKER_SCOPE: (&str, &str) = ("service-worker-allowed", "/");

pub(super) const CACHE_FOREVER: &str = "public, max-age=31536000, immutable";
const REVALIDATE: &str = "no-cache";

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(app))
        .route("/embed", get(embed))
        .route("/solvers", get(solvers))
        .route("/board/{version}/{name}", get(file))
}

async fn app(request: HeaderMap) -> Response {
    page(board::file("index.html"), PAGE_POLICY, &request)
}

async fn embed(request: HeaderMap) -> impl IntoResponse {
    (Extension(MayBeFramed), page(board::file("embed.html"), EMBED_POLICY, &request))
}

async fn solvers(request: HeaderMap) -> Response {
    page(board::file("solvers.html"), SOLVERS_POLICY, &request)
}

fn page(file: Option<&'static BundledFile>, policy: &'static str, request: &HeaderMap) -> Response {
    let body = file.map_or_else(|| Html(MISSING).into_response(), |file| encoded(file, request));
    (headers(policy, REVALIDATE), body).into_response()
}

/// A page from before an upgrade still gets its files, but must not keep them.
async fn file(Path((version, name)): Path<(String, String)>, request: HeaderMap) -> Response {
    let found = BOARD.as_ref().and_then(|board| {
        let file = board::file(&name).filter(|file| !file.name.ends_with(".html"))?;
        let policy = if name == FEED.0 { FEED.1 } else { FILE_POLICY };
        let keep = if version == board.version { CACHE_FOREVER } else { REVALIDATE };
        Some((headers(policy, keep), [WORKER_SCOPE], encoded(file, &request)))
    });
    found.ok_or((StatusCode::NOT_FOUND, "the board has no such file")).into_response()
}

fn headers(policy: &'static str, cache: &'static str) -> [(header::HeaderName, &'static str); 5] {
    [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::CACHE_CONTROL, cache),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ]
}

fn encoded(file: &'static BundledFile, request: &HeaderMap) -> Response {
    let codings = [("br", file.brotli), ("gzip", file.gzip)];
    let chosen = codings.into_iter().find(|(coding, _)| accepts(request, coding));
    let body = chosen.map_or(file.plain, |(_, body)| body);
    let mut response = ([(header::CONTENT_TYPE, file.media_type())], body).into_response();
    if let Some((coding, _)) = chosen {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static(coding));
    }
    response
}

pub(super) fn accepts(request: &HeaderMap, coding: &str) -> bool {
    let values = request.get_all(header::ACCEPT_ENCODING).iter();
    values.filter_map(|value| value.to_str().ok()).flat_map(|list| list.split(',')).any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|q| q.parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case(coding) && weight != Some(0.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_is_used_only_if_it_is_wanted() {
        for (list, wanted) in [("gzip, br", true), ("BR;q=0.5", true), ("br; q=0", false)] {
            let request = HeaderMap::from_iter([(header::ACCEPT_ENCODING, list.parse().unwrap())]);
            assert_eq!(accepts(&request, "br"), wanted, "{list}");
        }
        assert!(!accepts(&HeaderMap::new(), "br"));
    }

    #[tokio::test]
    async fn a_build_without_npm_explains_itself() {
        let body = page(None, PAGE_POLICY, &HeaderMap::new()).into_body();
        let bytes = axum::body::to_bytes(body, usize::MAX).await.unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(text.contains("install Node.js 20") && text.contains(r#"href="/portal/""#));
    }
}
