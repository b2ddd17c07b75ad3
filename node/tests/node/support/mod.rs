//! A node process, the hub that it talks to, and engines for it.

mod hub;
mod processes;
mod stand_in;

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub use self::{
    hub::{NodeLink, ScriptedHub},
    processes::{ChildProcess, signal},
    stand_in::StandIn,
};

pub const TOKEN: &str = "dcn_abcdefgh_abcdefghijklmnopqrstuvwxyz234567";
pub const START: &str = outpost_protocol::STANDARD_FEN;
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// Polls what sends no event, such as `/proc` or a file.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Lc0's recordings and two Maia nets.
pub fn maia_data() -> Option<PathBuf> {
    outpost_test_support::data("maia")
}

pub fn write_script(path: &Path, script: &str) {
    fs::write(path, script).unwrap();
    fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
}

/// What a node is started with. Its folder is also its home.
pub struct NodeSetup {
    pub hub: ScriptedHub,
    folder: TempDir,
    env: Vec<(String, String)>,
    engines: Vec<Value>,
}

impl NodeSetup {
    /// Two cores at normal priority, so that a loaded machine does not starve the engines.
    pub fn new() -> Self {
        let (hub, folder) = (ScriptedHub::new(), TempDir::new().unwrap());
        let (url, config) = (hub.url(), folder.path().join("engines.json"));
        Self { hub, folder, env: Vec::new(), engines: Vec::new() }
            .env("HUB_URL", url)
            .env("NODE_TOKEN", TOKEN)
            .env("ENGINES_CONFIG", config.display())
            .env("NODE_PRIORITY", "normal")
            .env("NODE_CPUS", 2)
    }

    /// An empty value unsets the setting.
    pub fn env(mut self, name: &str, value: impl ToString) -> Self {
        self.env.push((name.to_owned(), value.to_string()));
        self
    }

    pub fn engine(mut self, entry: Value) -> Self {
        self.engines.push(entry);
        self
    }

    pub fn stand_in(self, id: &str, stand_in: StandIn) -> Self {
        let entry = stand_in.install(self.path(), id);
        self.engine(entry)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self) -> Command {
        let config = json!({ "engines": self.engines }).to_string();
        fs::write(self.path().join("engines.json"), config).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_outpost-node"));
        command.env_clear().env("PATH", "/usr/bin:/bin").env("HOME", self.path());
        command.envs(self.env.iter().cloned()).stdin(Stdio::null());
        command
    }

    pub fn spawn(self) -> NodeProcess {
        let log = fs::File::create(self.path().join("log")).unwrap();
        NodeProcess { child: self.command().stderr(log).spawn().unwrap(), setup: self }
    }

    /// Starts the node and welcomes it. From here on the stand-ins play their parts.
    pub fn link(self) -> (NodeProcess, NodeLink) {
        let node = self.spawn();
        let link = node.setup.hub.welcome();
        fs::write(node.setup.path().join("armed"), "").unwrap();
        (node, link)
    }
}

pub struct NodeProcess {
    child: Child,
    pub setup: NodeSetup,
}

impl NodeProcess {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.setup.path().join("log")).unwrap()
    }

    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        eventually(text, || self.log().contains(text).then_some(()));
    }

    /// The commands that a stand-in has been sent since the link came up.
    pub fn heard_by(&self, id: &str) -> Vec<String> {
        let heard = fs::read_to_string(self.setup.path().join(format!("{id}.heard")));
        heard.unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// Its children, zombies included.
    pub fn engines(&self) -> Vec<ChildProcess> {
        ChildProcess::children_of(self.id())
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the node to exit", || self.child.try_wait().unwrap())
    }
}

impl Drop for NodeProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if thread::panicking() {
            eprintln!("the node's log:\n{}", self.log());
        }
    }
}

/// An exact job from the start position, with `fields` added or replaced.
pub fn exact(id: u64, engine: &str, fields: Value) -> Value {
    let mut job =
        json!({"type": "start", "id": id, "engine": engine, "game": {"fen": START}, "multipv": 1});
    job.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    job
}

/// The same as a private job on one thread, unless `fields` has its own tuning.
pub fn tuned(id: u64, engine: &str, fields: Value) -> Value {
    let mut job = exact(id, engine, fields);
    job.as_object_mut().unwrap().entry("tuning").or_insert(tuning(1, 1, 16));
    job
}

pub fn tuning(affinity: u64, threads: u32, hash_mb: u32) -> Value {
    json!({"affinity": affinity, "threads": threads, "hashMb": hash_mb})
}
