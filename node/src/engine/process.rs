//! A running engine. Dropping it kills it.

use std::{env, fmt::Write, io, process::Stdio, time::Duration};

use futures_util::StreamExt;
use outpost_formats::uci::{DeclaredOptions, EngineOutput, OptionValues};
use outpost_protocol::display_text;
use tokio::{
    io::AsyncWriteExt,
    process::{Child, ChildStdin, ChildStdout, Command},
    task::coop::consume_budget,
    time::timeout,
};
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use super::EngineSpec;
use crate::{machine, os, settings::ProcessPriority};

pub const MAX_NAME_CHARS: usize = 64;

/// Generous, because a large engine at the lowest priority on a busy machine is slow to start.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
const EXIT_TIMEOUT: Duration = Duration::from_millis(100);
const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_WARNINGS: usize = 4;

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
pub enum ProcessError {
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
    Reported(String),
    #[error("it {0}")]
    BadOutput(&'static str),
    #[error("it chose an illegal move")]
    IllegalMove,
    #[error("it does not support `searchmoves`")]
    IgnoredSearchmoves,
}

impl ProcessError {
    /// With the engine's own words, which may quote a position.
    pub fn in_full(&self) -> String {
        match self {
            Self::Reported(words) => format!("{self}: {}", display_text(words, 200)),
            _ => self.to_string(),
        }
    }
}

/// What an engine says before `uciok`.
#[derive(Debug, Default)]
pub struct Greeting {
    pub name: String,
    pub options: DeclaredOptions,
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct EngineProcess {
    child: Child,
    _guard: os::KillGuard,
    input: ChildStdin,
    output: FramedRead<ChildStdout, AnyDelimiterCodec>,
    /// It can never be raised again.
    pub priority: ProcessPriority,
    /// Its options as last set.
    pub option_values: OptionValues,
    /// How many `isready` it has yet to answer.
    pub unanswered: u32,
    /// Whose searches fill its hash table; none after an exact search.
    pub affinity: Option<u64>,
}

impl EngineProcess {
    pub async fn start(
        spec: &EngineSpec,
        priority: ProcessPriority,
    ) -> Result<(Self, Greeting), ProcessError> {
        let mut process = Self::spawn(spec, priority).map_err(ProcessError::Spawn)?;
        let greeting = timeout(HANDSHAKE_TIMEOUT, process.handshake())
            .await
            .map_err(|_| ProcessError::NoHandshake)??;
        let mut commands = String::new();
        for (name, value) in &spec.init_options {
            let _ = writeln!(commands, "setoption name {name} value {value}");
        }
        process.send(&commands).await?;
        Ok((process, greeting))
    }

    fn spawn(spec: &EngineSpec, priority: ProcessPriority) -> io::Result<Self> {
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
        let (mut child, guard) = os::spawn_guarded(&mut command, priority)?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let lines =
            AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), MAX_LINE_BYTES);
        Ok(Self {
            child,
            _guard: guard,
            input,
            output: FramedRead::new(output, lines),
            priority,
            option_values: OptionValues::default(),
            unanswered: 0,
            affinity: None,
        })
    }

    async fn handshake(&mut self) -> Result<Greeting, ProcessError> {
        self.send("uci\n").await?;
        let mut greeting = Greeting::default();
        loop {
            match EngineOutput::parse(&self.line().await?) {
                EngineOutput::UciOk => return Ok(greeting),
                EngineOutput::Option(declaration) => greeting.options.declare(declaration),
                EngineOutput::Name(name) => greeting.name = display_text(name, MAX_NAME_CHARS),
                EngineOutput::Note(note)
                    if let Some(warning) = note.strip_prefix("warning:")
                        && greeting.warnings.len() < MAX_WARNINGS =>
                {
                    greeting.warnings.push(display_text(warning, 200));
                }
                _ => {}
            }
        }
    }

    /// Writes whole lines.
    pub async fn send(&mut self, commands: &str) -> Result<(), ProcessError> {
        let write = async {
            self.input.write_all(commands.as_bytes()).await?;
            self.input.flush().await
        };
        match timeout(WRITE_TIMEOUT, write).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) => Err(self.exit().await),
            Err(_) => Err(ProcessError::Hung),
        }
    }

    /// The next line. Nothing is lost if the future is dropped.
    pub async fn line(&mut self) -> Result<String, ProcessError> {
        // Lines that are already buffered count too, so that a flood cannot starve other tasks.
        consume_budget().await;
        match self.output.next().await {
            Some(Ok(line)) => Ok(String::from_utf8_lossy(&line).into_owned()),
            Some(Err(AnyDelimiterCodecError::MaxChunkLengthExceeded)) => {
                Err(ProcessError::BadOutput("printed a line of more than 64 KB"))
            }
            Some(Err(_)) | None => Err(self.exit().await),
        }
    }

    async fn exit(&mut self) -> ProcessError {
        ProcessError::Exited(match timeout(EXIT_TIMEOUT, self.child.wait()).await {
            Ok(Ok(status)) => status.to_string(),
            _ => "its pipes closed".to_owned(),
        })
    }

    pub fn memory_mb(&self) -> u32 {
        self.child.id().map_or(0, machine::memory_mb_of)
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}
