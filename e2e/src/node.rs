//! Real nodes, with real or stand-in engines.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

use crate::{Credential, TestHub, TestProcess, program};

/// An `ENGINES_CONFIG` entry for any UCI engine.
pub fn uci_engine(id: &str, binary: &Path) -> Value {
    json!({ "id": id, "name": id, "binary": binary, "enabled": true })
}

/// An `ENGINES_CONFIG` entry for the stand-in engine; see `stand-in --help` for `arguments`.
pub fn stand_in(id: &str, arguments: &[&str]) -> Value {
    let mut entry = uci_engine(id, &program("stand-in"));
    entry["args"] = json!(arguments);
    entry
}

/// A file whose presence turns a stand-in's fault on: give it to `--when`.
#[derive(Debug)]
pub struct FaultSwitch(PathBuf);

impl FaultSwitch {
    /// A switch that is off.
    pub fn new(hub: &TestHub, name: &str) -> Self {
        Self(hub.folder().join(name))
    }

    /// The argument for `--when`.
    pub fn path(&self) -> &str {
        self.0.to_str().unwrap()
    }

    /// Turns the fault on.
    pub fn turn_on(&self) {
        fs::write(&self.0, "").unwrap();
    }
}

/// How to start a node; it can start the same one again.
#[derive(Debug, Clone)]
pub struct TestNodeSetup {
    home: PathBuf,
    settings: Vec<(String, String)>,
}

impl TestHub {
    /// A private one-core node of this hub with only the native engine.
    pub fn node(&self, credential: &Credential) -> TestNodeSetup {
        let home = self.folder().join(&credential.id);
        fs::create_dir_all(&home).unwrap();
        TestNodeSetup { home, settings: Vec::new() }
            .set("HUB_URL", &self.url("ws", "/link"))
            .set("NODE_TOKEN", &credential.token)
            .set("NODE_CPUS", "1")
            .set("NODE_PRIORITY", "normal")
            .engines(&[])
    }
}

impl TestNodeSetup {
    /// Adds or replaces a setting.
    #[must_use]
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Switches the node's side of the pool on.
    #[must_use]
    pub fn pool(self) -> Self {
        self.set("NODE_POOL", "on")
    }

    /// Offers these engines beside the native one.
    #[must_use]
    pub fn engines(self, engines: &[Value]) -> Self {
        let file = self.home.join("engines.json");
        fs::write(&file, json!({ "engines": engines }).to_string()).unwrap();
        self.set("ENGINES_CONFIG", file.to_str().unwrap())
    }

    /// Offers this engine alone.
    #[must_use]
    pub fn only(self, engine: Value) -> Self {
        self.engines(&[engine, json!({ "id": "outpost", "enabled": false })])
    }

    /// `outpost-node` with these settings.
    pub fn command(&self) -> Command {
        let mut command = TestProcess::command("outpost-node", &self.home);
        command.envs(self.settings.iter().cloned());
        command
    }

    /// Starts the node, and waits until the hub has welcomed it.
    pub async fn start(&self) -> TestProcess {
        let process = TestProcess::spawn(self.command());
        process.wait_for("linked to the hub").await;
        process
    }
}

/// Makes an entry of the engines' file another build of `engine`.
pub fn build_of(engine: &str, mut entry: Value) -> Value {
    entry["buildOf"] = json!(engine);
    entry
}
