//! A private NATS server.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::{TestProcess, tool};

/// A running server, which is killed when this is dropped.
#[derive(Debug)]
pub struct Nats {
    /// Its process.
    pub process: TestProcess,
    /// Its port on 127.0.0.1.
    pub port: u16,
    program: PathBuf,
}

impl Nats {
    /// None, and the test is skipped, if `nats-server` is not installed.
    pub async fn start() -> Option<Self> {
        let program = tool("nats-server")?;
        let (process, port) = launch(&program, "-1").await;
        Some(Self { process, port, program })
    }

    /// Its `NATS_URL`.
    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    /// Kills it.
    pub fn stop(&mut self) {
        self.process.kill();
    }

    /// Starts it again on the same port.
    pub async fn start_again(&mut self) {
        self.stop();
        self.process = launch(&self.program, &self.port.to_string()).await.0;
    }
}

/// Port -1 is any free one.
async fn launch(program: &Path, port: &str) -> (TestProcess, u16) {
    let mut command = Command::new(program);
    command.args(["--addr", "127.0.0.1", "--port", port]);
    let process = TestProcess::spawn(command);
    let listening = process.wait_for("Listening for client connections").await;
    process.wait_for("Server is ready").await;
    (process, listening.rsplit(':').next().unwrap().parse().unwrap())
}
