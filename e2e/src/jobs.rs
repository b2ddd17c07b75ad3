//! A client of the jobs and library API.

use reqwest::{Method, RequestBuilder, StatusCode};
use serde_json::Value;

use crate::{Credential, TestHub, eventually};

/// Calls the routes under `/api/v1` of one hub, with one token or none.
#[derive(Debug, Clone)]
pub struct JobsApi {
    http: reqwest::Client,
    base: String,
    token: Option<String>,
}

impl TestHub {
    /// Its API, as a guest or with a token.
    pub fn api(&self, token: Option<&Credential>) -> JobsApi {
        // A connection that is kept would not outlive a restart.
        let http = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0);
        JobsApi {
            http: http.build().unwrap(),
            base: self.url("http", "/api/v1"),
            token: token.map(|credential| credential.token.clone()),
        }
    }
}

impl JobsApi {
    /// Starts a request such as `GET /jobs`.
    pub fn request(&self, call: &str) -> RequestBuilder {
        let (method, path) = call.split_once(' ').unwrap();
        let request =
            self.http.request(method.parse::<Method>().unwrap(), self.base.clone() + path);
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    /// The status and the JSON of the answer to `request`.
    pub async fn send(request: RequestBuilder) -> (StatusCode, Value) {
        let response = request.send().await.unwrap();
        (response.status(), response.json().await.unwrap_or_default())
    }

    /// Makes a call that must succeed.
    pub async fn call(&self, call: &str) -> Value {
        let (status, body) = Self::send(self.request(call)).await;
        assert!(status.is_success(), "{call}: {status} {body}");
        body
    }

    /// Makes a job of `file`, and gives its id.
    pub async fn add(&self, query: &str, file: impl Into<reqwest::Body>) -> String {
        let (status, job) =
            Self::send(self.request(&format!("POST /jobs?{query}")).body(file)).await;
        assert_eq!(status, StatusCode::CREATED, "{job}");
        job["id"].as_str().unwrap().to_owned()
    }

    /// Waits until `holds` is true of a job, and gives it.
    pub async fn wait_until(&self, id: &str, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let mut job = Value::Null;
        eventually(what, async || {
            job = self.call(&format!("GET /jobs/{id}")).await;
            holds(&job)
        })
        .await;
        job
    }

    /// Waits until a job is done, for as long as it makes progress.
    pub async fn finish(&self, id: &str) -> Value {
        let mut job = Value::Null;
        while job["state"] != "done" {
            let has_moved = |now: &Value| now["state"] == "done" || now["done"] != job["done"];
            job = self.wait_until(id, &format!("progress after {job}"), has_moved).await;
        }
        job
    }

    /// A job's result in `format`.
    pub async fn result(&self, id: &str, format: &str) -> String {
        let response = self.request(&format!("GET /jobs/{id}/result?format={format}")).send().await;
        response.unwrap().error_for_status().unwrap().text().await.unwrap()
    }

    /// The lines of a job's result.
    pub async fn lines(&self, id: &str) -> Vec<Value> {
        let text = self.result(id, "jsonl").await;
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
