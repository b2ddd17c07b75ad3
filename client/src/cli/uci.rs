//! `outpost uci`: the hub as a local engine.
//!
//! Commands are answered here at once. Each `go` becomes a job, and one task works through the
//! jobs in order, so each gets its own `bestmove` however they overlap.

mod go;
mod options;
mod position;
mod think;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    thread,
    time::Duration,
};

use anyhow::Result;
use outpost_formats::{
    text::{TextLines, UTF_8},
    uci::first_word,
};
use outpost_protocol::{client::Engine, display_text};
use tokio::{
    sync::{mpsc, watch},
    task::JoinHandle,
    time,
};

use self::{
    go::GoPlan,
    options::Options,
    think::{GoTask, Phase},
};
use super::{reconnect::Reconnector, settings::Settings};
use crate::Client;

const MAX_COMMAND_BYTES: usize = 1 << 20;
const MAX_WAITING_JOBS: usize = 256;
const QUIT_TIMEOUT: Duration = Duration::from_secs(2);
/// How long `uci` waits to learn what the hub offers. GUIs give an engine a few seconds at most.
const OFFER_TIMEOUT: Duration = Duration::from_secs(1);

/// Bad settings are reported at `go`: a GUI shows nothing of an engine that will not start.
pub async fn run(settings: Result<Settings>) -> Result<()> {
    let (jobs, queue) = mpsc::channel(MAX_WAITING_JOBS);
    let worker = tokio::spawn(think::work(queue));
    let mut bridge = Bridge::new(settings, jobs);
    let mut commands = read_commands();
    while let Some(command) = commands.recv().await {
        if bridge.handle(&command?).await.is_break() {
            bridge.stop();
            drop(bridge);
            let _ = time::timeout(QUIT_TIMEOUT, worker).await;
            return Ok(());
        }
    }
    // Piped input ends before its answers are due: only what would never end is stopped.
    bridge.stop_endless();
    drop(bridge);
    Ok(worker.await?)
}

fn read_commands() -> mpsc::Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel(64);
    thread::spawn(move || {
        match TextLines::new(io::stdin().lock(), Some(UTF_8), MAX_COMMAND_BYTES) {
            Ok(mut lines) => lines.try_for_each(|line| sender.blocking_send(line)),
            Err(error) => sender.blocking_send(Err(error)),
        }
    });
    receiver
}

/// A GUI that has left is noticed at the end of its input.
fn write_line(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn write_info(text: &str) {
    write_line(&format!("info string {}", display_text(text, 1000)));
}

struct Bridge {
    settings: Result<Settings, String>,
    options: Options,
    reconnector: Reconnector,
    /// The words of the last `position`; their meaning depends on the options at `go`.
    position: String,
    jobs: mpsc::Sender<GoTask>,
    /// The jobs that may not have answered yet, and whether each waits to be stopped.
    pending: Vec<(watch::Sender<Phase>, bool)>,
}

impl Bridge {
    fn new(settings: Result<Settings>, jobs: mpsc::Sender<GoTask>) -> Self {
        let settings = settings.map_err(|error| format!("{error:#}"));
        let reconnector = Reconnector::new(settings.clone().unwrap_or_default());
        let position = "startpos".to_owned();
        Self {
            settings,
            options: Options::default(),
            reconnector,
            position,
            jobs,
            pending: Vec::new(),
        }
    }

    /// Words before the first that is a command are skipped, as UCI asks.
    async fn handle(&mut self, line: &str) -> ControlFlow<()> {
        let (mut command, mut rest) = first_word(line);
        loop {
            match command {
                "uci" => {
                    let offer = time::timeout(OFFER_TIMEOUT, self.connect()).await;
                    options::introduce(offer.ok().and_then(Result::ok).flatten());
                }
                "isready" => write_line("readyok"),
                "ucinewgame" => drop(self.connect()),
                "setoption" => {
                    self.set_option(rest).unwrap_or_else(|e| write_info(&format!("{e:#}")));
                }
                "position" => rest.clone_into(&mut self.position),
                "go" => self.go(rest).await,
                "stop" => self.stop(),
                "ponderhit" => {
                    self.change(|phase, _| (phase == Phase::Pondering).then(Phase::thinking));
                }
                "quit" => return ControlFlow::Break(()),
                "" | "debug" | "register" => {}
                _ if rest.is_empty() => {
                    write_info(&format!(
                        "unknown command: {}",
                        display_text(first_word(line).0, 40)
                    ));
                }
                _ => {
                    (command, rest) = first_word(rest);
                    continue;
                }
            }
            return ControlFlow::Continue(());
        }
    }

    /// Connects before the clock runs. A failure is met again, and reported, at `go`.
    fn connect(&self) -> JoinHandle<Option<(Client, Engine)>> {
        let reconnector = self.settings.is_ok().then(|| self.reconnector.clone());
        tokio::spawn(async move { reconnector?.open().await.ok() })
    }

    fn set_option(&mut self, words: &str) -> Result<()> {
        self.options.set(words)?;
        let settings =
            self.options.settings.clone().over(self.settings.clone().unwrap_or_default());
        if settings != self.reconnector.settings {
            self.reconnector = Reconnector::new(settings);
        }
        Ok(())
    }

    async fn go(&mut self, words: &str) {
        self.change(|phase, endless| {
            (endless || phase == Phase::Stopped).then_some(Phase::Replaced)
        });
        let plan = (self.settings.clone().map_err(anyhow::Error::msg))
            .and_then(|_| position::read(&self.position, self.options.chess960))
            .and_then(|game| GoPlan::read(words, game, &self.options));
        let has_word = |wanted| words.split_whitespace().any(|word| word == wanted);
        let start = if has_word("ponder") { Phase::Pondering } else { Phase::thinking() };
        let endless = plan.as_ref().map_or(has_word("infinite"), |go| go.endless);
        let (control, phase) = watch::channel(start);
        self.pending.push((control, endless));
        let _ = self
            .jobs
            .send(GoTask { reconnector: self.reconnector.clone(), plan, phase, endless })
            .await;
    }

    fn stop(&mut self) {
        self.change(|phase, _| (phase != Phase::Replaced).then_some(Phase::Stopped));
    }

    fn stop_endless(&mut self) {
        self.change(|phase, endless| {
            (endless && phase != Phase::Replaced).then_some(Phase::Stopped)
        });
    }

    /// Gives each unanswered job the phase, if any, that `next` finds for its phase and for
    /// whether only the GUI can end it.
    fn change(&mut self, next: impl Fn(Phase, bool) -> Option<Phase>) {
        self.pending.retain(|(control, _)| !control.is_closed());
        for (control, endless) in &self.pending {
            let phase = *control.borrow();
            if let Some(phase) = next(phase, *endless || phase == Phase::Pondering) {
                control.send_replace(phase);
            }
        }
    }
}
