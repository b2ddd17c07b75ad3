//! Somebody at the portal: a cookie for its pages, and a key for its API.

use outpost_e2e::{Credential, TestHub};
use reqwest::{Method, RequestBuilder, header, header::HeaderMap, redirect::Policy};
use serde_json::{Value, json};

pub const PASSWORD: &str = "correct horse battery";

/// A hub with no built-in node and no Lichess.
pub async fn hub(settings: &[(&str, &str)]) -> TestHub {
    TestHub::bare(&[&[("LICHESS_URL", "off")], settings].concat()).await
}

#[derive(Debug)]
pub struct HttpReply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl HttpReply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_default()
    }
}

#[derive(Debug, Clone)]
pub struct PortalVisitor {
    pub cookie: String,
    pub csrf: String,
    pub key: String,
    origin: String,
    http: reqwest::Client,
}

impl PortalVisitor {
    /// Someone who has only seen the sign-in page.
    pub async fn stranger(hub: &TestHub) -> Self {
        let http = reqwest::Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .pool_max_idle_per_host(0);
        let [cookie, csrf, key] = [const { String::new() }; 3];
        let mut visitor =
            Self { cookie, csrf, key, origin: hub.url("http", ""), http: http.build().unwrap() };
        let page = visitor.get("/sign-in").await;
        visitor.remember(&page).await;
        visitor
    }

    /// A new operator, signed in and with an API key.
    pub async fn join(hub: &TestHub, name: &str, invitation_flags: &[&str]) -> Self {
        let invitation = hub.admin(&[&["invite"], invitation_flags].concat());
        let mut visitor = Self::stranger(hub).await;
        let joined =
            visitor.post(link_path(&invitation), &[("name", name), ("password", PASSWORD)]).await;
        assert_eq!(joined.status, 303, "{}", joined.text);
        visitor.remember(&joined).await;
        let page = visitor.post("/account/keys", &[("label", "Tests")]).await;
        visitor.key = between(&page.text, "Bearer ", "'").to_owned();
        visitor
    }

    pub async fn sign_in(&mut self, name: &str, password: &str) -> HttpReply {
        let reply = self.post("/sign-in", &[("name", name), ("password", password)]).await;
        if reply.status == 303 {
            self.remember(&reply).await;
        }
        reply
    }

    /// The same browser and key, at another hub.
    pub fn at(&self, hub: &TestHub) -> Self {
        Self { origin: hub.url("http", ""), ..self.clone() }
    }

    /// The same key, with the cookie of `browser`.
    pub fn moved_to(self, browser: Self) -> Self {
        Self { key: self.key, ..browser }
    }

    pub async fn is_signed_in(&self) -> bool {
        self.get("/account").await.status == 200
    }

    pub async fn get(&self, path: &str) -> HttpReply {
        send(self.browse(Method::GET, &format!("/portal{path}"))).await
    }

    pub async fn post(&self, path: &str, fields: &[(&str, &str)]) -> HttpReply {
        send(self.form(path, fields)).await
    }

    pub fn form(&self, path: &str, fields: &[(&str, &str)]) -> RequestBuilder {
        let fields = [&[("csrf", &*self.csrf)], fields].concat();
        self.browse(Method::POST, &format!("/portal{path}")).form(&fields)
    }

    /// Opens `page`, and gives its form that is sent to `action`.
    pub async fn open_form(&self, page: &str, action: &str) -> OpenForm {
        let html = self.get(page).await.text;
        let form = between(&html, &format!(r#"action="/portal{action}""#), "</form>");
        let inputs = form.split("<input").skip(1).map(|rest| between(rest, "", ">"));
        let sent = inputs.filter(|input| !input.contains("checkbox") || input.contains("checked"));
        let value = |input: &str, name| {
            between(input, &format!(r#" {name}=""#), "\"").replace("&amp;", "&")
        };
        let fields = sent.map(|input| (value(input, "name"), value(input, "value"))).collect();
        OpenForm { visitor: self.clone(), action: action.to_owned(), fields }
    }

    /// Calls a route such as `GET /nodes`. The cookie goes along, as it would from a browser.
    pub async fn api(&self, route: &str, body: Value) -> HttpReply {
        let request = self.api_request(route);
        send(if body.is_null() { request } else { request.json(&body) }).await
    }

    pub fn api_request(&self, route: &str) -> RequestBuilder {
        let (method, path) = route.split_once(' ').unwrap();
        self.browse(method.parse().unwrap(), &format!("/api/portal{path}")).bearer_auth(&self.key)
    }

    /// Calls a route that must succeed.
    pub async fn call(&self, route: &str, body: Value) -> Value {
        let reply = self.api(route, body).await;
        assert!(matches!(reply.status, 200 | 204), "{route}: {reply:?}");
        reply.json()
    }

    pub async fn read(&self, path: &str) -> Value {
        self.call(&format!("GET {path}"), Value::Null).await
    }

    pub async fn add_node(&self, name: &str) -> Credential {
        credential(&self.call("POST /nodes", json!({ "name": name })).await)
    }

    pub async fn add_token(&self, settings: Value) -> Credential {
        credential(&self.call("POST /tokens", settings).await)
    }

    fn browse(&self, method: Method, path: &str) -> RequestBuilder {
        self.http
            .request(method, format!("{}{path}", self.origin))
            .header(header::COOKIE, &self.cookie)
    }

    /// Keeps the cookie that `reply` set, and learns the value that goes with it in forms.
    async fn remember(&mut self, reply: &HttpReply) {
        self.cookie = between(reply.header("set-cookie"), "", ";").to_owned();
        let page = self.get(if reply.status == 200 { "/sign-in" } else { "/account" }).await;
        self.csrf = between(&page.text, r#"name="csrf" value=""#, "\"").to_owned();
    }
}

/// A form as one tab shows it.
#[derive(Debug, Clone)]
pub struct OpenForm {
    pub visitor: PortalVisitor,
    action: String,
    fields: Vec<(String, String)>,
}

impl OpenForm {
    /// Types values, given as `name=value&name=value`.
    pub fn with(mut self, typed: &str) -> Self {
        for (name, value) in typed.split('&').filter_map(|pair| pair.split_once('=')) {
            self.fields.retain(|(field, _)| field != name);
            self.fields.push((name.to_owned(), value.to_owned()));
        }
        self
    }

    pub fn request(&self) -> RequestBuilder {
        self.visitor.browse(Method::POST, &format!("/portal{}", self.action)).form(&self.fields)
    }

    pub async fn send(&self) -> HttpReply {
        send(self.request()).await
    }
}

pub async fn send(request: RequestBuilder) -> HttpReply {
    let response = request.send().await.unwrap();
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    HttpReply { status, headers, text: response.text().await.unwrap() }
}

pub fn credential(issued: &Value) -> Credential {
    Credential { id: text(&issued["id"]), token: text(&issued["token"]) }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

/// Where under `/portal` a one-time link leads.
pub fn link_path(issued: &Value) -> &str {
    issued["link"].as_str().unwrap().split_once("/portal").unwrap().1
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    found.unwrap_or_else(|| panic!("no {start:?} in {text:?}")).0
}
