//! HTTP requests, above all to Lichess and chess.com.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use outpost_protocol::{Secret, display_text};
use reqwest::{ClientBuilder, RequestBuilder, Response, StatusCode, header::RETRY_AFTER};
use serde::de::DeserializeOwned;
use url::Url;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
pub const READ_TIMEOUT: Duration = Duration::from_secs(60);
/// What Lichess asks for after a 429.
const RATE_LIMIT_SECONDS: u64 = 60;
const MAX_TRIES: u32 = 3;
const MAX_JSON_BYTES: usize = 64 << 20;
const MAX_DETAIL_BYTES: usize = 4096;

/// Where Lichess is, and who we are to it.
#[derive(clap::Args)]
pub struct LichessArgs {
    /// A personal API token of your Lichess account
    #[arg(long, env = "LICHESS_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    pub lichess_token: Option<Secret>,
    /// Lichess's address, or `off`
    #[arg(long, env = "LICHESS_URL", default_value = "https://lichess.org", value_name = "URL")]
    #[arg(value_parser = site_address)]
    lichess_url: SiteAddress,
}

/// The hub reads the same variable, and takes `off`.
#[derive(Clone)]
struct SiteAddress(Option<Url>);

fn site_address(text: &str) -> Result<SiteAddress, url::ParseError> {
    let is_on = !text.trim().eq_ignore_ascii_case("off");
    is_on.then(|| text.parse()).transpose().map(SiteAddress)
}

impl LichessArgs {
    pub fn url(&self) -> Result<&Url> {
        self.lichess_url.0.as_ref().context("Lichess is switched off: LICHESS_URL is `off`")
    }
}

/// `contact` tells a site's operators whom to ask about our requests.
pub fn client(contact: &str) -> ClientBuilder {
    outpost_connect::install_tls_provider();
    let contact = display_text(contact, 200).replace(|c: char| !c.is_ascii(), "?");
    reqwest::Client::builder()
        .user_agent(format!("outpost/{} (contact: {contact})", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
}

/// `base` with more segments, each escaped so that it stays one.
pub fn route(base: &Url, segments: &[&str]) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}

/// An answer other than success.
#[derive(Debug, thiserror::Error)]
#[error("it answered {status}{detail}")]
pub struct StatusError {
    pub status: StatusCode,
    detail: String,
}

pub fn status(error: &anyhow::Error) -> Option<StatusCode> {
    error.downcast_ref::<StatusError>().map(|error| error.status)
}

/// Sends a request, waiting out a rate limit as the site asks.
pub async fn send(request: RequestBuilder) -> Result<Response> {
    for _ in 1..MAX_TRIES {
        let Some(attempt) = request.try_clone() else { break };
        let response = attempt.send().await.map_err(reqwest::Error::without_url)?;
        if response.status() != StatusCode::TOO_MANY_REQUESTS {
            return successful(response).await;
        }
        let asked = response.headers().get(RETRY_AFTER).and_then(|v| v.to_str().ok()?.parse().ok());
        let seconds = asked.unwrap_or(RATE_LIMIT_SECONDS).min(10 * RATE_LIMIT_SECONDS);
        eprintln!("The site asks us to slow down: waiting {seconds} s.");
        tokio::time::sleep(Duration::from_secs(seconds)).await;
    }
    successful(request.send().await.map_err(reqwest::Error::without_url)?).await
}

async fn successful(response: Response) -> Result<Response> {
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let body = body(response, MAX_DETAIL_BYTES).await.unwrap_or_default();
    let text = display_text(&String::from_utf8_lossy(&body), 200);
    let is_page = text.is_empty() || text.starts_with('<');
    Err(StatusError { status, detail: if is_page { String::new() } else { format!(" ({text})") } }
        .into())
}

pub async fn body(mut response: Response, max_bytes: usize) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend_from_slice(&chunk);
        if body.len() > max_bytes {
            bail!("its answer is over {max_bytes} bytes");
        }
    }
    Ok(body)
}

pub async fn json<T: DeserializeOwned>(response: Response) -> Result<T> {
    serde_json::from_slice(&body(response, MAX_JSON_BYTES).await?)
        .context("its answer cannot be read")
}
