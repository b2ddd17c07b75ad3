//! Where games come from, read on a thread of their own and only a few ahead.

use std::{
    fmt,
    fs::File,
    io::{self, IsTerminal, Read},
    path::PathBuf,
    sync::Arc,
    thread,
};

use anyhow::{Context, Result, ensure};
use outpost_formats::{
    pgn::{PgnGame, PgnReader, ReadOptions, RejectReason},
    unpack::unpack,
};
use tokio::sync::mpsc::{self, error::SendError};

use crate::cli::show;

const READ_AHEAD: usize = 4;

pub struct GameSource {
    pub name: Arc<str>,
    input: GameInput,
}

enum GameInput {
    Stdin,
    /// Opened in its turn: there may be more files than a process can hold open.
    Path(PathBuf),
    Download(File),
}

pub enum SourceItem {
    /// A game and the name of its source.
    Game(Arc<str>, Box<PgnGame>),
    Problem(SourceProblem),
}

pub struct SourceProblem {
    pub severity: Severity,
    text: String,
}

#[derive(Clone, Copy)]
pub enum Severity {
    Note,
    Skipped,
    Error,
}

impl fmt::Display for SourceProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.severity {
            Severity::Note => "note",
            Severity::Skipped => "skipped",
            Severity::Error => "error",
        };
        write!(f, "{label}: {}", self.text)
    }
}

impl GameSource {
    /// A mistyped name is found here, before any work is done.
    pub fn local(paths: &[PathBuf], default_to_stdin: bool) -> Result<Vec<Self>> {
        let stdin = || Self { name: "standard input".into(), input: GameInput::Stdin };
        if paths.is_empty() && default_to_stdin {
            ensure!(
                !io::stdin().is_terminal(),
                "name a PGN file, --lichess USER or --chesscom USER"
            );
            return Ok(vec![stdin()]);
        }
        let source = |path: &PathBuf| {
            if path.as_os_str() == "-" {
                return Ok(stdin());
            }
            let name = path.display().to_string();
            let found = path.metadata().with_context(|| format!("cannot read {name}"))?;
            ensure!(!found.is_dir(), "{name} is a folder: name the PGN files in it");
            Ok(Self { name: name.into(), input: GameInput::Path(path.clone()) })
        };
        paths.iter().map(source).collect()
    }

    pub fn downloaded(name: String, file: File) -> Self {
        Self { name: name.into(), input: GameInput::Download(file) }
    }

    /// The sites write English in UTF-8, whatever the user's own files are in.
    pub fn options(&self, given: ReadOptions) -> ReadOptions {
        if matches!(self.input, GameInput::Download(_)) { ReadOptions::default() } else { given }
    }

    /// Its bytes as they are, packed or not.
    pub fn open(self) -> io::Result<impl Read> {
        self.input.open()
    }

    fn send_to(
        self,
        items: &mpsc::Sender<SourceItem>,
        options: ReadOptions,
    ) -> Result<(), SendError<()>> {
        let options = self.options(options);
        let Self { name, input } = self;
        let send = |item| items.blocking_send(item).map_err(|_| SendError(()));
        let report = |severity, cause: &dyn fmt::Display| {
            send(SourceItem::Problem(SourceProblem { severity, text: format!("{name}: {cause}") }))
        };
        let is_download = matches!(input, GameInput::Download(_));
        let unpacked = input.open().and_then(|input| unpack(input, &["pgn"]));
        let mut games = match unpacked.and_then(|input| PgnReader::new(input, options)) {
            Ok(games) => games,
            Err(error) => return report(Severity::Error, &error),
        };
        let (mut is_empty, mut encoding) = (true, None);
        while let Some(game) = games.next() {
            is_empty = false;
            if let Some(guess) = games.guessed_encoding().filter(|&it| encoding != Some(it)) {
                encoding = Some(guess);
                let note = format!("read as {}; --encoding names another", guess.name());
                report(Severity::Note, &note)?;
            }
            match game {
                Ok(Ok(game)) => send(SourceItem::Game(name.clone(), Box::new(game))),
                Ok(Err(bad)) => match &bad.reason {
                    RejectReason::Variant(_) => report(Severity::Skipped, &bad),
                    RejectReason::Move(error) => {
                        report(Severity::Error, &format!("{bad}{}", show::notation_advice(error)))
                    }
                    RejectReason::Broken(_) => report(Severity::Error, &bad),
                },
                Err(error) => report(Severity::Error, &error),
            }?;
        }
        if is_empty && !is_download {
            report(Severity::Error, &"it holds no PGN game")?;
        }
        Ok(())
    }
}

impl GameInput {
    fn open(self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::Path(path) => Box::new(File::open(path)?),
            Self::Download(file) => Box::new(file),
        })
    }
}

pub fn read(sources: Vec<GameSource>, options: ReadOptions) -> mpsc::Receiver<SourceItem> {
    let (sender, receiver) = mpsc::channel(READ_AHEAD);
    thread::spawn(move || {
        sources.into_iter().try_for_each(|source| source.send_to(&sender, options))
    });
    receiver
}
