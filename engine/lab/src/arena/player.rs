//! A UCI engine as a child process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{str::FromStr, thread};

use anyhow::{Context, Result, anyhow, ensure};

/// How long an engine may take over anything but a move.
const SETUP_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_QUEUED_LINES: usize = 4096;
/// What a mate counts as in centipawns.
const MATE_SCORE: i32 = 100_000;

/// `PROGRAM[,KEY=VALUE]...`. The keys `name`, `arg` and `nodes` are ours; others are UCI options.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec {
    program: String,
    arguments: Vec<String>,
    options: Vec<(String, String)>,
    pub name: String,
    /// Replaces the match's limit for this engine.
    pub nodes: Option<u64>,
}

impl FromStr for Spec {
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
pub enum Fault {
    #[error("crashed")]
    Crash,
    #[error("played an illegal move")]
    IllegalMove,
    #[error("ran out of time")]
    Time,
}

/// An engine's answer to `go`.
pub struct Reply {
    pub uci: String,
    /// In centipawns for the engine, if it said.
    pub score: Option<i32>,
    pub elapsed: Duration,
}

/// Killed when dropped.
pub struct Player {
    pub spec: Spec,
    child: Child,
    input: ChildStdin,
    /// With the time at which each was read.
    lines: Receiver<(String, Instant)>,
}

impl Player {
    pub fn start(spec: &Spec, chess960: bool) -> Result<Self> {
        let mut player =
            Self::spawn(spec).with_context(|| format!("cannot start {}", spec.program))?;
        player.configure(chess960).with_context(|| format!("cannot set up {}", spec.name))?;
        Ok(player)
    }

    fn spawn(spec: &Spec) -> Result<Self> {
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
                .send((String::from_utf8_lossy(&line).trim().into(), Instant::now()))
                .is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { spec: spec.clone(), child, input, lines })
    }

    /// A misspelt or refused option would spoil a measurement in silence, so it is an error.
    fn configure(&mut self, chess960: bool) -> Result<()> {
        let greeting = self.ask("uci\n", "uciok")?.to_lowercase();
        let variant = chess960.then(|| ("UCI_Chess960".to_owned(), "true".to_owned()));
        let mut commands = String::new();
        for (name, value) in self.spec.options.iter().chain(&variant) {
            let declaration = format!("option name {} type", name.to_lowercase());
            ensure!(greeting.contains(&declaration), "it has no option '{name}'");
            commands += &format!("setoption name {name} value {value}\n");
        }
        let answer = self.ask(&(commands + "isready\n"), "readyok")?;
        let refusal = answer.lines().find_map(|line| line.strip_prefix("info string error: "));
        refusal.map_or(Ok(()), |refusal| Err(anyhow!("{refusal}")))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.ask("ucinewgame\nisready\n", "readyok").map(drop)
    }

    /// Sends `position` and `go`, and waits up to `patience` for the move.
    pub fn think(&mut self, commands: &str, patience: Duration) -> Result<Reply, Fault> {
        let (start, mut score) = (Instant::now(), None);
        self.send(commands)?;
        loop {
            let (line, arrival) = self.receive(start + patience)?;
            let mut words = line.split_whitespace();
            match words.next() {
                Some("info") => score = read_score(words).or(score),
                Some("bestmove") => {
                    let uci = words.next().unwrap_or_default().into();
                    return Ok(Reply { uci, score, elapsed: arrival - start });
                }
                _ => {}
            }
        }
    }

    /// Gives the first lines of what the engine says before `last_line`.
    fn ask(&mut self, commands: &str, last_line: &str) -> Result<String, Fault> {
        self.send(commands)?;
        let (deadline, mut answer) = (Instant::now() + SETUP_TIMEOUT, String::new());
        loop {
            match self.receive(deadline)?.0 {
                line if line == last_line => return Ok(answer),
                line if (answer.len() as u64) < MAX_LINE_BYTES => answer += &(line + "\n"),
                _ => {}
            }
        }
    }

    fn send(&mut self, commands: &str) -> Result<(), Fault> {
        self.input.write_all(commands.as_bytes()).map_err(|_| Fault::Crash)
    }

    fn receive(&self, deadline: Instant) -> Result<(String, Instant), Fault> {
        match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok((line, arrival)) if arrival <= deadline => Ok((line, arrival)),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::Crash),
            _ => Err(Fault::Time),
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn read_score<'a>(words: impl Iterator<Item = &'a str>) -> Option<i32> {
    let mut words =
        words.take_while(|&word| word != "string").skip_while(|&word| word != "score").skip(1);
    match (words.next()?, words.next()?.parse::<i32>().ok()?) {
        ("cp", score) => Some(score.clamp(-MATE_SCORE, MATE_SCORE)),
        ("mate", moves) => Some(if moves > 0 { MATE_SCORE } else { -MATE_SCORE }),
        _ => None,
    }
}
