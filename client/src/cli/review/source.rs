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
use tokio::sync::mpsc::{self, error::SendError};

use crate::cli::pgn::{Fault, PgnGame, Reader};

const READ_AHEAD: usize = 4;

pub struct Source {
    pub name: Arc<str>,
    input: Input,
}

enum Input {
    Stdin,
    /// Opened in its turn: there may be more files than a process can hold open.
    Path(PathBuf),
    Download(File),
}

pub enum Item {
    /// A game and the name of its source.
    Game(Arc<str>, Box<PgnGame>),
    Problem(Problem),
}

pub struct Problem {
    pub is_error: bool,
    text: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.is_error { "error" } else { "skipped" }, self.text)
    }
}

impl Source {
    /// A mistyped name is found here, before any work is done.
    pub fn local(paths: &[PathBuf], default_to_stdin: bool) -> Result<Vec<Self>> {
        let stdin = || Self { name: "standard input".into(), input: Input::Stdin };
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
            Ok(Self { name: name.into(), input: Input::Path(path.clone()) })
        };
        paths.iter().map(source).collect()
    }

    pub fn downloaded(name: String, file: File) -> Self {
        Self { name: name.into(), input: Input::Download(file) }
    }

    fn send_to(self, items: &mpsc::Sender<Item>) -> Result<(), SendError<()>> {
        let Self { name, input } = self;
        let send = |item| items.blocking_send(item).map_err(|_| SendError(()));
        let problem = |is_error, cause: &dyn fmt::Display| {
            Item::Problem(Problem { is_error, text: format!("{name}: {cause}") })
        };
        let may_be_empty = matches!(input, Input::Download(_));
        let mut games = match input.open().and_then(Reader::new) {
            Ok(games) => games.peekable(),
            Err(error) => return send(problem(true, &error)),
        };
        if games.peek().is_none() && !may_be_empty {
            return send(problem(true, &"it holds no PGN game"));
        }
        games.try_for_each(|game| {
            send(match game {
                Ok(Ok(game)) => Item::Game(name.clone(), Box::new(game)),
                Ok(Err(bad)) => problem(matches!(bad.fault, Fault::Broken(_)), &bad),
                Err(error) => problem(true, &error),
            })
        })
    }
}

impl Input {
    fn open(self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::Path(path) => Box::new(File::open(path)?),
            Self::Download(file) => Box::new(file),
        })
    }
}

pub fn read(sources: Vec<Source>) -> mpsc::Receiver<Item> {
    let (sender, receiver) = mpsc::channel(READ_AHEAD);
    thread::spawn(move || sources.into_iter().try_for_each(|source| source.send_to(&sender)));
    receiver
}
