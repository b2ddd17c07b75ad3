//! A UCI engine as a child process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{str::FromStr, thread};

use anyhow::{Context, Result, anyhow, ensure};
use outpost_formats::uci::{DeclaredOptions, EngineOutput};
use outpost_protocol::{Score, Uci};

/// How long an engine may take over anything but a move.
const SETUP_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_QUEUED_LINES: usize = 4096;
/// What a mate counts as in centipawns.
const MATE_SCORE: i32 = 100_000;

/// `PROGRAM[,KEY=VALUE]...`. The keys `name`, `arg` and `nodes` are ours; others are UCI options.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerSpec {
    program: String,
    arguments: Vec<String>,
    options: Vec<(String, String)>,
    pub name: String,
    /// Replaces the match's limit for this engine.
    pub nodes: Option<u64>,
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(',');
        let program = parts.next().unwrap_or_default().to_owned();
        let name = text[program.rfind(std::path::is_separator).map_or(0, |at| at + 1)..].to_owned();
        let mut spec = Self { program, name, ..Self::default() };
        for part in parts {
            match part.split_once('=').ok_or_else(|| format!("'{part}' is not KEY=VALUE"))? {
                ("name", name) => spec.name = name.into(),
                ("arg", argument) => spec.arguments.push(argument.into()),
                ("nodes", nodes) => {
                    spec.nodes = Some(nodes.parse().map_err(|_| "nodes needs a number")?)
                }
                (option, value) => spec.options.push((option.trim().into(), value.into())),
            }
        }
        Ok(spec)
    }
}

/// How an engine forfeits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ForfeitCause {
    #[error("crashed")]
    Crash,
    #[error("played an illegal move")]
    IllegalMove,
    #[error("ran out of time")]
    Time,
}

/// An engine's answer to `go`.
pub struct MoveReply {
    pub uci: Uci,
    /// In centipawns for the engine, if it said.
    pub score: Option<i32>,
    pub elapsed: Duration,
}

/// Killed when dropped.
pub struct UciPlayer {
    pub spec: PlayerSpec,
    child: Child,
    input: ChildStdin,
    /// With the time at which each was read.
    lines: Receiver<(String, Instant)>,
}

impl UciPlayer {
    pub fn start(spec: &PlayerSpec, chess960: bool) -> Result<Self> {
        let mut player =
            Self::spawn(spec).with_context(|| format!("cannot start {}", spec.program))?;
        player.configure(chess960).with_context(|| format!("cannot set up {}", spec.name))?;
        Ok(player)
    }

    fn spawn(spec: &PlayerSpec) -> Result<Self> {
        let mut command = Command::new(&spec.program);
        let mut child =
            command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let (sender, lines) = mpsc::sync_channel(MAX_QUEUED_LINES);
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while matches!(
                output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line),
                Ok(1..)
            ) && sender
                .send((String::from_utf8_lossy(&line).into_owned(), Instant::now()))
                .is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { spec: spec.clone(), child, input, lines })
    }

    /// A misspelt or refused option would spoil a measurement in silence, so it is an error.
    fn configure(&mut self, chess960: bool) -> Result<()> {
        let mut declared = DeclaredOptions::default();
        self.ask("uci\n", EngineOutput::UciOk, |output| {
            if let EngineOutput::Option(declaration) = output {
                declared.declare(declaration);
            }
        })?;
        let variant = chess960.then(|| ("UCI_Chess960".to_owned(), "true".to_owned()));
        let mut commands = String::new();
        for (name, value) in self.spec.options.iter().chain(&variant) {
            ensure!(declared.has(name), "it has no option '{name}'");
            commands += &format!("setoption name {name} value {value}\n");
        }
        let mut refusal = None;
        self.ask(&(commands + "isready\n"), EngineOutput::ReadyOk, |output| {
            if let (None, EngineOutput::Note(note)) = (&refusal, output) {
                refusal = note.strip_prefix("error: ").map(|cause| anyhow!("{cause}"));
            }
        })?;
        refusal.map_or(Ok(()), Err)
    }

    pub fn new_game(&mut self) -> Result<(), ForfeitCause> {
        self.ask("ucinewgame\nisready\n", EngineOutput::ReadyOk, |_| {})
    }

    /// Sends `position` and `go`, and waits up to `time_limit` for the move.
    pub fn think(
        &mut self,
        commands: &str,
        time_limit: Duration,
    ) -> Result<MoveReply, ForfeitCause> {
        let (start, mut score) = (Instant::now(), None);
        self.send(commands)?;
        loop {
            let (line, arrival) = self.receive(start + time_limit)?;
            match EngineOutput::parse(&line) {
                EngineOutput::Info(info) => score = info.score.map(centipawns).or(score),
                EngineOutput::BestMove(moves) => {
                    let uci = *moves.first().ok_or(ForfeitCause::IllegalMove)?;
                    return Ok(MoveReply { uci, score, elapsed: arrival - start });
                }
                _ => {}
            }
        }
    }

    /// Gives `on_output` all that the engine says before `last`.
    fn ask(
        &mut self,
        commands: &str,
        last: EngineOutput,
        mut on_output: impl FnMut(EngineOutput),
    ) -> Result<(), ForfeitCause> {
        self.send(commands)?;
        let deadline = Instant::now() + SETUP_TIMEOUT;
        loop {
            match EngineOutput::parse(&self.receive(deadline)?.0) {
                output if output == last => return Ok(()),
                output => on_output(output),
            }
        }
    }

    fn send(&mut self, commands: &str) -> Result<(), ForfeitCause> {
        self.input.write_all(commands.as_bytes()).map_err(|_| ForfeitCause::Crash)
    }

    fn receive(&self, deadline: Instant) -> Result<(String, Instant), ForfeitCause> {
        match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok((line, arrival)) if arrival <= deadline => Ok((line, arrival)),
            Err(RecvTimeoutError::Disconnected) => Err(ForfeitCause::Crash),
            _ => Err(ForfeitCause::Time),
        }
    }
}

impl Drop for UciPlayer {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Cp(cp) => cp,
        Score::Mate(1..) => MATE_SCORE,
        Score::Mate(_) => -MATE_SCORE,
    }
}
