//! A real hub on a free port, with its `admin` commands.

use std::{
    path::Path,
    process::{Command, Output},
};

use outpost_client::Client;
use serde_json::Value;
use sqlx::{AnyConnection, Connection};
use tempfile::TempDir;

use crate::{Postgres, TestProcess, eventually};

/// A node's or a player's token, with its id.
#[derive(Debug, Clone)]
pub struct Credential {
    /// What `admin` calls it.
    pub id: String,
    /// The whole token.
    pub token: String,
}

/// A running hub.
#[derive(Debug)]
pub struct TestHub {
    /// Its process.
    pub process: TestProcess,
    /// Its port on 127.0.0.1.
    pub port: u16,
    settings: Vec<(String, String)>,
    home: TempDir,
    http: reqwest::Client,
}

impl TestHub {
    /// Starts a hub with no built-in node.
    pub async fn bare(settings: &[(&str, &str)]) -> Self {
        Self::start(&[&[("LOCAL_NODE", "off")], settings].concat()).await
    }

    /// Starts a hub. Unless `settings` say otherwise, its built-in node has one core and only the
    /// native engine. Hubs that are given the same `DATABASE_URL` and `NATS_URL` act as one. With
    /// `OUTPOST_TEST_POSTGRES` set, any other has a PostgreSQL database of its own.
    pub async fn start(settings: &[(&str, &str)]) -> Self {
        #[allow(deprecated, reason = "ring builds without a C++ toolchain")]
        rustls::crypto::ring::default_provider().install_default().ok();
        let home = tempfile::tempdir().unwrap();
        let engines = home.path().join("engines.json");
        std::fs::write(&engines, r#"{"engines":[]}"#).unwrap();
        let defaults = [
            ("DATA_DIR", home.path().to_str().unwrap()),
            ("ENGINES_CONFIG", engines.to_str().unwrap()),
            ("NODE_CPUS", "1"),
            ("NODE_PRIORITY", "normal"),
            ("PORT", "0"),
        ];
        let postgres = std::env::var_os("OUTPOST_TEST_POSTGRES").and_then(|_| Postgres::shared());
        let database = postgres.map(Postgres::new_database);
        let database = database.as_deref().map(|url| ("DATABASE_URL", url));
        let settings = defaults
            .iter()
            .chain(&database)
            .chain(settings)
            .map(|&(name, value)| (name.to_owned(), value.to_owned()));
        let mut settings: Vec<_> = settings.collect();
        let (process, port) = launch(home.path(), &settings).await;
        settings.push(("PORT".to_owned(), port.to_string()));
        Self {
            process,
            port,
            settings,
            home,
            http: reqwest::Client::builder().no_proxy().build().unwrap(),
        }
    }

    /// Stops the hub with `signal`, and starts it again on the same port and store.
    pub async fn restart(&mut self, signal: &str) {
        self.process.signal(signal);
        self.process.exited().await;
        self.start_again().await;
    }

    /// Starts a hub that has stopped, on the same port and store.
    pub async fn start_again(&mut self) {
        self.process = launch(self.home.path(), &self.settings).await.0;
    }

    /// Its `DATA_DIR`, where a test may keep files too.
    pub fn folder(&self) -> &Path {
        self.home.path()
    }

    /// A connection to its database.
    pub async fn store(&self) -> AnyConnection {
        let server = self.settings.iter().rfind(|(name, _)| name == "DATABASE_URL");
        let file = || format!("sqlite://{}", self.folder().join("hub.sqlite").display());
        sqlx::any::install_default_drivers();
        AnyConnection::connect(&server.map_or_else(file, |(_, url)| url.clone())).await.unwrap()
    }

    /// An address on it, such as `url("ws", "/link")`.
    pub fn url(&self, scheme: &str, path: &str) -> String {
        format!("{scheme}://127.0.0.1:{}{path}", self.port)
    }

    /// `outpost-hub` with this hub's settings.
    pub fn command(&self) -> Command {
        command(self.home.path(), &self.settings)
    }

    /// Runs `outpost-hub admin ... --json`, which must succeed.
    pub fn admin(&self, arguments: &[&str]) -> Value {
        let output = self.command().arg("admin").args(arguments).arg("--json").output().unwrap();
        assert!(
            output.status.success(),
            "admin {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Adds a node of `operator`, and the operator if need be. `flags` are `admin node add`'s.
    pub fn add_node(&self, operator: &str, flags: &[&str]) -> Credential {
        self.add("node", operator, flags)
    }

    /// Adds a player token of `operator` likewise.
    pub fn add_token(&self, operator: &str, flags: &[&str]) -> Credential {
        self.add("token", operator, flags)
    }

    fn add(&self, kind: &str, operator: &str, flags: &[&str]) -> Credential {
        // Fails harmlessly if they exist.
        self.command().args(["admin", "operator", "add", operator]).output().unwrap();
        let added = self.admin(
            &[&[kind, "add", &format!("{operator}'s {kind}"), "--operator", operator], flags]
                .concat(),
        );
        let text = |field: &str| added[field].as_str().unwrap().to_owned();
        Credential { id: text("id"), token: text("token") }
    }

    /// The row of `admin node list` or `admin token list` for `credential`.
    pub fn row(&self, kind: &str, credential: &Credential) -> Value {
        let rows = self.admin(&[kind, "list"]);
        rows.as_array().unwrap().iter().find(|row| row["id"] == credential.id).unwrap().clone()
    }

    /// Starts a GET request.
    pub fn get(&self, path: &str) -> reqwest::RequestBuilder {
        self.http.get(self.url("http", path))
    }

    /// The value of a series in `/metrics`, such as `outpost_nodes`.
    pub async fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").send().await.unwrap().text().await.unwrap();
        let value = text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {series} in\n{text}")).parse().unwrap()
    }

    /// Waits until a series in `/metrics` has `value`.
    pub async fn wait_for_metric(&self, series: &str, value: u32) {
        eventually(&format!("{series} to be {value}"), async || {
            self.metric(series).await == f64::from(value)
        })
        .await;
    }

    /// Connects the client library, as a guest or with a token.
    pub async fn client(&self, token: Option<&Credential>) -> Client {
        let token = token.map(|credential| credential.token.parse().unwrap());
        Client::to(self.url("http", "").parse().unwrap())
            .maybe_token(token)
            .connect()
            .await
            .unwrap()
    }

    /// A client program, `outpost` or `outpost-uci`, set up to use this hub.
    pub fn client_command(&self, name: &str, token: Option<&Credential>) -> Command {
        let mut command = TestProcess::command(name, self.home.path());
        command
            .env("OUTPOST_HUB", self.url("http", ""))
            .envs(token.map(|it| ("OUTPOST_TOKEN", &it.token)));
        command
    }

    /// Runs `outpost` against this hub.
    pub fn outpost(&self, token: Option<&Credential>, arguments: &[&str]) -> Output {
        self.client_command("outpost", token).args(arguments).output().unwrap()
    }
}

fn command(home: &Path, settings: &[(String, String)]) -> Command {
    let mut command = TestProcess::command("outpost-hub", home);
    command.envs(settings.iter().cloned());
    command
}

async fn launch(home: &Path, settings: &[(String, String)]) -> (TestProcess, u16) {
    let process = TestProcess::spawn(command(home, settings));
    let port =
        process.wait_for("is listening on").await.rsplit(':').next().unwrap().parse().unwrap();
    (process, port)
}
