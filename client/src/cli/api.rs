//! Calls to the hub's HTTP API.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use outpost_protocol::{Secret, display_text};
use reqwest::{Method, RequestBuilder, Response, StatusCode, redirect};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::{self, Instant};

use super::{settings::Settings, show, web};
use crate::{Error, HubAddress};

/// It includes the time that a file takes to send, and the hub to read.
const SILENCE: Duration = Duration::from_mins(10);
const CALL_TIMEOUT: Duration = Duration::from_mins(2);
const RETRY_FOR: Duration = Duration::from_mins(1);
const RETRY_EVERY: Duration = Duration::from_secs(1);
const MAX_REFUSAL_BYTES: usize = 4096;

pub struct HubApi {
    pub hub: HubAddress,
    http: reqwest::Client,
    token: Option<Secret>,
}

/// An answer other than success.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ApiRefusal {
    pub field: Option<String>,
    pub status: StatusCode,
    cause: String,
}

#[derive(Deserialize)]
struct RefusalBody {
    error: String,
    field: Option<String>,
}

impl HubApi {
    pub fn new(settings: &Settings) -> Result<Self> {
        let hub = settings.hub();
        // The token must not follow a redirect.
        let http = web::client(&hub.to_string()).redirect(redirect::Policy::none());
        let http = if hub.is_this_machine() { http.no_proxy() } else { http };
        Ok(Self { hub, http: http.read_timeout(SILENCE).build()?, token: settings.token() })
    }

    /// `path` follows `/api/v1`.
    pub fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let url = web::route(self.hub.url(), &[&["api", "v1"], path].concat());
        let request = self.http.request(method, url);
        self.token.iter().fold(request, |request, token| request.bearer_auth(token.expose()))
    }

    pub fn get(&self, path: &[&str]) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    /// Sends a request whose answer is JSON.
    pub async fn call<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        let response = self.send(request.timeout(CALL_TIMEOUT)).await?;
        web::json(response).await.with_context(|| self.hub.to_string())
    }

    pub async fn send(&self, request: RequestBuilder) -> Result<Response> {
        match request.send().await {
            Ok(response) if response.status().is_success() => Ok(response),
            Ok(response) => Err(self.refusal(response).await),
            Err(error) if error.is_builder() => Err(anyhow!(
                "the hub's address or the token has a character that a request cannot carry"
            )),
            Err(error) => {
                let is_unreached = error.is_connect();
                let cause = anyhow::Error::from(error).root_cause().to_string();
                Err(anyhow!(if is_unreached {
                    Error::Unreachable { hub: self.hub.to_string(), cause }
                } else {
                    Error::Disconnected(cause)
                }))
            }
        }
    }

    async fn refusal(&self, response: Response) -> anyhow::Error {
        let status = response.status();
        let body = web::body(response, MAX_REFUSAL_BYTES).await.unwrap_or_default();
        let (cause, field) = match serde_json::from_slice(&body) {
            Ok(RefusalBody { error, field }) => (display_text(&error, 1000), field),
            Err(_) if matches!(status, StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED) => {
                return Error::Unsupported("jobs and reports").into();
            }
            Err(_) => (format!("{} answered {status}", self.hub), None),
        };
        let lacks_token = status == StatusCode::UNAUTHORIZED && self.token.is_none();
        let cause = if lacks_token { format!("{cause}. {}", show::GIVE_A_TOKEN) } else { cause };
        ApiRefusal { field, status, cause }.into()
    }
}

/// Repeats a harmless call while a hub that has answered before restarts or is busy.
pub async fn with_retries<T>(
    mut call: impl AsyncFnMut() -> Result<T>,
    warn: impl Fn(&str),
) -> Result<T> {
    let mut failing_since = None;
    loop {
        let error = match call().await {
            Err(error) if may_pass(&error) => error,
            outcome => return outcome,
        };
        let since = *failing_since.get_or_insert_with(|| {
            warn(&format!("warning: {}; trying again", display_text(&format!("{error:#}"), 1000)));
            Instant::now()
        });
        if since.elapsed() > RETRY_FOR {
            return Err(error);
        }
        time::sleep(RETRY_EVERY).await;
    }
}

fn may_pass(error: &anyhow::Error) -> bool {
    if let Some(ApiRefusal { status, .. }) = error.downcast_ref() {
        return matches!(status.as_u16(), 429 | 502..=504);
    }
    error.is::<reqwest::Error>()
        || matches!(error.downcast_ref(), Some(Error::Unreachable { .. } | Error::Disconnected(_)))
}
