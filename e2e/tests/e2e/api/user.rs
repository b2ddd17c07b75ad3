//! Somebody who calls the HTTP API.

use outpost_e2e::{Credential, TestHub, within};
use reqwest::{RequestBuilder, Response, header::HeaderMap};
use serde_json::Value;

use crate::portal::visitor::{HttpReply, send};

#[derive(Debug, Clone)]
pub struct ApiUser {
    api: String,
    http: reqwest::Client,
    headers: HeaderMap,
    link: Option<String>,
}

impl ApiUser {
    pub fn guest(hub: &TestHub) -> Self {
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        Self { api: hub.url("http", "/api/v1"), http, headers: HeaderMap::new(), link: None }
    }

    pub fn holding(hub: &TestHub, credential: &Credential) -> Self {
        Self::guest(hub).with_token(&credential.token)
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut user = self.clone();
        user.headers.insert(name, value.parse().unwrap());
        user
    }

    /// Adds `?link=KEY` to every request.
    pub fn with_link(&self, key: &str) -> Self {
        Self { link: Some(key.to_owned()), ..self.clone() }
    }

    fn request(&self, route: &str) -> RequestBuilder {
        let (method, path) = route.split_once(' ').unwrap();
        let request = self.http.request(method.parse().unwrap(), format!("{}{path}", self.api));
        request.headers(self.headers.clone()).query(&[("link", &self.link)])
    }

    /// Calls a route such as `GET /jobs`.
    pub async fn ask(&self, route: &str, body: impl ToString) -> HttpReply {
        within(route, send(self.request(route).body(body.to_string()))).await
    }

    /// Calls a route that must succeed.
    pub async fn call(&self, route: &str, body: impl ToString) -> Value {
        let reply = self.ask(route, body).await;
        assert!(reply.status < 300, "{route}: {reply:?}");
        reply.json()
    }

    /// Starts a search that is answered with events.
    pub async fn stream(&self, search: Value) -> EventStream {
        let request = self.request("POST /analyse").header("accept", "text/event-stream");
        let response = within("the first event", request.json(&search).send()).await.unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        EventStream { response, unread: String::new() }
    }
}

pub struct EventStream {
    response: Response,
    unread: String,
}

impl EventStream {
    /// The next event's name and data; none once the hub has ended the stream.
    pub async fn next(&mut self) -> Option<(String, Value)> {
        loop {
            let Some(end) = self.unread.find("\n\n") else {
                let chunk = within("an event", self.response.chunk()).await.unwrap()?;
                self.unread += str::from_utf8(&chunk).unwrap();
                continue;
            };
            let event: String = self.unread.drain(..end + 2).collect();
            let field = |name| event.lines().find_map(|line| line.strip_prefix(name));
            if let Some((name, data)) = field("event: ").zip(field("data: ")) {
                return Some((name.to_owned(), serde_json::from_str(data).unwrap()));
            }
        }
    }

    pub async fn rest(mut self) -> Vec<(String, Value)> {
        let mut events = Vec::new();
        while let Some(event) = self.next().await {
            events.push(event);
        }
        events
    }

    pub async fn last(self) -> (String, Value) {
        self.rest().await.pop().unwrap()
    }
}
