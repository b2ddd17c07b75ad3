//! The external engines of a Lichess account. Requests go one at a time, as Lichess demands.

use anyhow::{Context, Result};
use outpost_protocol::{EngineId, Secret, client::Welcome, display_text};
use reqwest::{Method, RequestBuilder, Response, StatusCode};
use serde::Deserialize;
use serde_json::json;
use url::Url;

use crate::cli::web::{self, LichessArgs};

const MARK: &str = "outpost";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Registration {
    id: String,
    name: String,
    /// For ours: the mark, the hub and the engine's id, with spaces between.
    provider_data: Option<String>,
}

impl Registration {
    fn origin(&self) -> Option<(&str, EngineId)> {
        match self.provider_data.as_deref()?.split(' ').collect::<Vec<_>>()[..] {
            [MARK, hub, engine] => Some((hub, engine.parse().ok()?)),
            _ => None,
        }
    }

    pub fn engine(&self) -> Option<EngineId> {
        self.origin().map(|(_, engine)| engine)
    }
}

pub struct LichessEngines {
    http: reqwest::Client,
    url: Url,
    token: Secret,
    hub: String,
}

impl LichessEngines {
    pub fn new(http: reqwest::Client, args: &LichessArgs, hub: String) -> Result<Self> {
        let site = args.url()?;
        let token = args.lichess_token.clone().with_context(|| {
            let page = web::route(site, &["account", "oauth", "token", "create"]);
            format!(
                "a Lichess token is needed: make one at \
                 {page}?scopes[]=engine:read&scopes[]=engine:write and set LICHESS_TOKEN"
            )
        })?;
        Ok(Self { http, url: web::route(site, &["api", "external-engine"]), token, hub })
    }

    /// Adds or updates each engine, or only the one named, and returns their names on Lichess.
    pub async fn register(
        &self,
        welcome: &Welcome,
        only: Option<&EngineId>,
        secret: &Secret,
    ) -> Result<Vec<String>> {
        let existing = self.ours().await?;
        let engines =
            welcome.engines.iter().filter(|e| e.enabled && only.is_none_or(|id| *id == e.id));
        let mut names = Vec::new();
        for engine in engines {
            let name = format!("{} (Outpost)", display_text(&engine.name, 64));
            let body = json!({
                "name": name,
                "maxThreads": welcome.limits.max_threads,
                "maxHash": welcome.limits.max_hash,
                "variants": ["chess"],
                "providerSecret": secret.expose(),
                "providerData": format!("{MARK} {} {}", self.hub, engine.id),
            });
            let request =
                match existing.iter().find(|old| old.engine().as_ref() == Some(&engine.id)) {
                    Some(old) => self.request(Method::PUT, &[&old.id]),
                    None => self.request(Method::POST, &[]),
                };
            send(request.json(&body)).await?;
            names.push(name);
        }
        Ok(names)
    }

    pub async fn remove(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for registration in self.ours().await? {
            send(self.request(Method::DELETE, &[&registration.id])).await?;
            names.push(display_text(&registration.name, 200));
        }
        Ok(names)
    }

    async fn ours(&self) -> Result<Vec<Registration>> {
        let mut all: Vec<Registration> =
            web::json(send(self.request(Method::GET, &[])).await?).await?;
        all.retain(|registration| registration.origin().is_some_and(|(hub, _)| hub == self.hub));
        Ok(all)
    }

    fn request(&self, method: Method, id: &[&str]) -> RequestBuilder {
        let request = self.http.request(method, web::route(&self.url, id));
        request.bearer_auth(self.token.expose()).timeout(web::READ_TIMEOUT)
    }
}

async fn send(request: RequestBuilder) -> Result<Response> {
    web::send(request).await.map_err(|error| {
        let meaning = match web::status(&error) {
            Some(StatusCode::UNAUTHORIZED) => "Lichess does not know the token in LICHESS_TOKEN",
            Some(StatusCode::FORBIDDEN) => "the Lichess token needs engine:read and engine:write",
            _ => "cannot manage the engines on Lichess",
        };
        error.context(meaning)
    })
}
