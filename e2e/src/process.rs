//! A child process whose output can be waited for.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
};

use tokio::sync::watch;

use crate::{eventually, program, within};

/// Killed when dropped; if its test is failing, its output is shown.
#[derive(Debug)]
pub struct TestProcess {
    child: Child,
    output: watch::Receiver<String>,
}

impl TestProcess {
    /// A command for one of our programs that sees none of the user's settings or files.
    pub fn command(name: &str, home: &Path) -> Command {
        let mut command = Command::new(program(name));
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("HOME", home);
        command
    }

    /// Starts `command` with its standard output and error captured together.
    pub fn spawn(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, output) = watch::channel(String::new());
        thread::spawn(move || {
            for line in BufReader::new(reader).lines().map_while(Result::ok) {
                sender.send_modify(|output| output.extend([&line, "\n"]));
            }
        });
        Self { child, output }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// All that it has printed.
    pub fn output(&self) -> String {
        self.output.borrow().clone()
    }

    /// Waits for a line that contains `text`, and gives it.
    pub async fn wait_for(&self, text: &str) -> String {
        self.wait_for_nth(text, 1).await
    }

    /// Waits for the `nth` line that contains `text`, counting from 1.
    pub async fn wait_for_nth(&self, text: &str, nth: usize) -> String {
        let find = |output: &str| {
            output.lines().filter(|line| line.contains(text)).nth(nth - 1).map(str::to_owned)
        };
        let mut output = self.output.clone();
        let seen =
            within(&format!("{text:?} in a log"), output.wait_for(|output| find(output).is_some()))
                .await;
        seen.ok()
            .and_then(|output| find(&output))
            .unwrap_or_else(|| panic!("it exited without printing {text:?}"))
    }

    /// Sends a signal, such as `TERM` or `STOP`.
    pub fn signal(&self, name: impl AsRef<OsStr>) {
        let mut kill = Command::new("sh");
        kill.args(["-c", r#"kill -s "$0" "$1""#]).arg(name).arg(self.id().to_string());
        assert!(kill.status().unwrap().success());
    }

    /// Waits for it to exit.
    pub async fn exited(&mut self) -> ExitStatus {
        eventually("a process to exit", async || self.child.try_wait().unwrap().is_some()).await;
        self.child.wait().unwrap()
    }

    /// Kills it at once.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for TestProcess {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            let output = self.output();
            let lines: Vec<_> = output.lines().collect();
            eprintln!(
                "--- process {} ---\n{}",
                self.id(),
                lines[lines.len().saturating_sub(25)..].join("\n")
            );
        }
    }
}
