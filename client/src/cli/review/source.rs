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
use outpost_formats::pgn::{PgnGame, PgnReader, RejectReason};
use tokio::sync::mpsc::{self, error::SendError};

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
    SourceProblem(SourceProblem),
}

pub struct SourceProblem {
    pub is_error: bool,
    text: String,
}

impl fmt::Display for SourceProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.is_error { "error" } else { "skipped" }, self.text)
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

    fn send_to(self, items: &mpsc::Sender<SourceItem>) -> Result<(), SendError<()>> {
        let Self { name, input } = self;
        let send = |item| items.blocking_send(item).map_err(|_| SendError(()));
        let problem = |is_error, cause: &dyn fmt::Display| {
            SourceItem::SourceProblem(SourceProblem { is_error, text: format!("{name}: {cause}") })
        };
        let may_be_empty = matches!(input, GameInput::Download(_));
        let mut games = match input.open().and_then(PgnReader::new) {
            Ok(games) => games.peekable(),
            Err(error) => return send(problem(true, &error)),
        };
        if games.peek().is_none() && !may_be_empty {
            return send(problem(true, &"it holds no PGN game"));
        }
        games.try_for_each(|game| {
            send(match game {
                Ok(Ok(game)) => SourceItem::Game(name.clone(), Box::new(game)),
                Ok(Err(bad)) => problem(matches!(bad.reason, RejectReason::Broken(_)), &bad),
                Err(error) => problem(true, &error),
            })
        })
    }
}

impl GameInput {
    fn open(self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::Path(path) => Box::new(File::open(path)?),
            Self::Download(file) => Box::new(file),
        })
    }
}

pub fn read(sources: Vec<GameSource>) -> mpsc::Receiver<SourceItem> {
    let (sender, receiver) = mpsc::channel(READ_AHEAD);
    thread::spawn(move || sources.into_iter().try_for_each(|source| source.send_to(&sender)));
    receiver
}
