//! A running engine. Dropping it kills it.

use std::{env, fmt::Write, io, mem, process::Stdio, time::Duration};

use futures_util::FutureExt;
use outpost_protocol::display_text;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, Command},
    task::yield_now,
    time::timeout,
};

use super::{MAX_NAME_CHARS, Spec};
use crate::{
    os,
    patience::within,
    search::Setup,
    settings::Priority,
    uci::{Options, first_word},
};

/// Generous, because a large engine at the lowest priority on a busy machine is slow to start.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
const EXIT_TIMEOUT: Duration = Duration::from_millis(100);
const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_WARNINGS: usize = 4;

/// Then the link and the other engines have theirs, however this one floods.
const LINES_IN_A_TURN: u32 = 64;

/// All that an engine sees of the node's environment.
const INHERITED: [&str; 10] = [
    "PATH",
    "HOME",
    "LANG",
    "TMPDIR",
    "TEMP",
    "TMP",
    "SYSTEMROOT",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "CUDA_VISIBLE_DEVICES",
];

/// How an engine failed. `Display` never shows a position.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it does not start: {0}")]
    Spawn(io::Error),
    #[error("it exited ({0})")]
    Exited(String),
    #[error("it did not finish the UCI handshake in time")]
    NoHandshake,
    #[error("it stopped answering")]
    Hung,
    #[error("it ignored `stop`")]
    IgnoredStop,
    #[error("it reported an error")]
    Complaint(String),
    #[error("it {0}")]
    Nonsense(&'static str),
    #[error("it does not support `searchmoves`")]
    IgnoredSearchmoves,
}

impl Fault {
    /// With the engine's own words, which may quote a position.
    pub fn in_full(&self) -> String {
        match self {
            Self::Complaint(words) => format!("{self}: {}", display_text(words, 200)),
            _ => self.to_string(),
        }
    }
}

/// What an engine says before `uciok`.
#[derive(Debug, Default)]
pub struct Greeting {
    pub name: String,
    pub options: Options,
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct Process {
    child: Child,
    _leash: os::Leash,
    input: ChildStdin,
    output: BufReader<os::Output>,
    /// What has come of the next line.
    partial: Vec<u8>,
    lines_this_turn: u32,
    /// What its options were last set for.
    pub setup: Option<Setup>,
    /// How many `isready` it has yet to answer.
    pub unanswered: u32,
    /// Whose searches fill its hash table; none after an exact search.
    pub affinity: Option<u64>,
}

impl Process {
    pub async fn start(spec: &Spec, priority: Priority) -> Result<(Self, Greeting), Fault> {
        let mut process = Self::spawn(spec, priority).map_err(Fault::Spawn)?;
        let greeting = timeout(HANDSHAKE_TIMEOUT, process.handshake())
            .await
            .map_err(|_| Fault::NoHandshake)??;
        let mut commands = String::new();
        for (name, value) in &spec.init_options {
            let _ = writeln!(commands, "setoption name {name} value {value}");
        }
        process.send(&commands).await?;
        Ok((process, greeting))
    }

    fn spawn(spec: &Spec, priority: Priority) -> io::Result<Self> {
        let mut command = Command::new(&spec.program);
        command
            .args(&spec.args)
            .env_clear()
            .envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true);
        if let Some(folder) = &spec.working_dir {
            command.current_dir(folder);
        }
        let (mut child, leash) = os::spawn_leashed(&mut command, priority)?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            child,
            _leash: leash,
            input,
            output: BufReader::new(os::output(output)?),
            partial: Vec::new(),
            lines_this_turn: 0,
            setup: None,
            unanswered: 0,
            affinity: None,
        })
    }

    async fn handshake(&mut self) -> Result<Greeting, Fault> {
        self.send("uci\n").await?;
        let mut greeting = Greeting::default();
        loop {
            let line = self.line().await?;
            match first_word(&line) {
                ("uciok", _) => return Ok(greeting),
                ("option", text) => greeting.options.declare(text),
                ("id", text) if let ("name", name) = first_word(text) => {
                    greeting.name = display_text(name, MAX_NAME_CHARS);
                }
                ("info", text)
                    if let Some(warning) = text.strip_prefix("string warning:")
                        && greeting.warnings.len() < MAX_WARNINGS =>
                {
                    greeting.warnings.push(display_text(warning, 200));
                }
                _ => {}
            }
        }
    }

    /// Writes whole lines.
    pub async fn send(&mut self, commands: &str) -> Result<(), Fault> {
        let write = async {
            self.input.write_all(commands.as_bytes()).await?;
            self.input.flush().await
        };
        match within(WRITE_TIMEOUT, write).await {
            Some(Ok(())) => Ok(()),
            Some(Err(_)) => Err(self.exit().await),
            None => Err(Fault::Hung),
        }
    }

    /// The next line. Nothing is lost if the future is dropped.
    pub async fn line(&mut self) -> Result<String, Fault> {
        if self.lines_this_turn == LINES_IN_A_TURN {
            self.lines_this_turn = 0;
            yield_now().await;
        }
        self.lines_this_turn += 1;
        let room = (MAX_LINE_BYTES + 1).saturating_sub(self.partial.len());
        let read = (&mut self.output).take(room as u64).read_until(b'\n', &mut self.partial).await;
        if read.is_err() || self.partial.is_empty() {
            return Err(self.exit().await);
        }
        let mut line = mem::take(&mut self.partial);
        line.pop_if(|last| *last == b'\n');
        if line.len() > MAX_LINE_BYTES {
            return Err(Fault::Nonsense("printed a line of more than 64 KB"));
        }
        Ok(String::from_utf8(line)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }

    async fn exit(&mut self) -> Fault {
        Fault::Exited(match timeout(EXIT_TIMEOUT, self.child.wait()).await {
            Ok(Ok(status)) => status.to_string(),
            _ => "its pipes closed".to_owned(),
        })
    }

    /// On Linux this costs no system call, as `try_wait` would.
    pub fn is_alive(&mut self) -> bool {
        self.child.wait().now_or_never().is_none()
    }
}
