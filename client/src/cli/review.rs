//! `outpost review`: whole games, each spread over every free slot.

mod detach;
mod download;
mod resume;
mod source;

use std::{
    cell::RefCell,
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    pin::pin,
};

use anyhow::{Context, Result, bail, ensure};
use futures_util::{
    FutureExt, StreamExt,
    future::LocalBoxFuture,
    stream::{self, FuturesUnordered},
};
use indicatif::{ProgressBar, ProgressStyle};
use outpost_formats::{
    language::Language,
    pgn::{PgnGame, ReadOptions},
    text::{Encoding, encoding_named},
};
use outpost_protocol::{
    client::{Engine, ErrorCode},
    display_text,
    jobs::DEFAULT_NODES,
    review::Review,
};
use tokio::task::unconstrained;

use self::{
    resume::ResumeFolder,
    source::{GameSource, Severity, SourceItem},
};
use super::{
    game_summary,
    reconnect::{Reconnector, Retry},
    settings::Settings,
    show,
};
use crate::{Error, ReviewEvent, ReviewQuery, Withdrawal};

/// The hub takes games in order, and starts the next only on slots that would stand idle.
const GAMES_IN_FLIGHT: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, plain or in gzip, zstd, bzip2 or zip; `-` or none reads standard input
    files: Vec<PathBuf>,
    /// The files' encoding, such as windows-1251 [default: detected]
    #[arg(long, env = "OUTPOST_ENCODING", value_parser = encoding_named, value_name = "NAME")]
    encoding: Option<&'static Encoding>,
    /// The language of the pieces' letters in the files: en, de, fr, nl, es or it
    #[arg(long, env = "OUTPOST_NOTATION", default_value = "en", value_name = "LANGUAGE")]
    notation: Language,
    /// Write the games as annotated PGN
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Hand each file to the hub as a job, which goes on without this command
    #[arg(long, conflicts_with = "output")]
    detach: bool,
    /// List the errors of every line, side lines too, in place of each game's review
    #[arg(long, conflicts_with = "output")]
    side_lines: bool,
    /// What to call the job [default: the file's name]
    #[arg(long, requires = "detach")]
    name: Option<String>,
    /// Search each position to this depth
    #[arg(long, env = "OUTPOST_DEPTH")]
    depth: Option<u32>,
    /// Search each position for this many nodes [default: 300000 if there is no other limit]
    #[arg(long, env = "OUTPOST_NODES")]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds; the result does not repeat exactly
    #[arg(long, env = "OUTPOST_MOVETIME", value_name = "MS")]
    movetime: Option<u64>,
    /// Where an unfinished run keeps its finished games [default: in your cache folder]
    #[arg(long, env = "OUTPOST_RESUME_DIR", value_name = "DIR")]
    resume_dir: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Online games")]
    online: download::Args,
}

impl Args {
    fn read_options(&self) -> ReadOptions {
        ReadOptions { encoding: self.encoding, language: self.notation }
    }
}

pub async fn run(args: Args, settings: Settings, json: bool) -> Result<()> {
    let mut sources = GameSource::local(&args.files, args.online.is_empty())?;
    if args.detach || args.side_lines {
        return detach::run(&args, sources, &settings, json).await;
    }
    if let Some(output) = args.output.as_ref().and_then(|path| fs::canonicalize(path).ok()) {
        let is_input =
            args.files.iter().any(|path| fs::canonicalize(path).is_ok_and(|p| p == output));
        ensure!(!is_input, "--output would overwrite {}, which is an input", output.display());
    }
    let reconnector = Reconnector::new(settings);
    let (_, engine) = reconnector.open().await?;
    sources.extend(args.online.download(&reconnector.settings.hub().to_string()).await?);

    let resume =
        ResumeFolder::open(args.resume_dir.clone(), &reconnector.settings.hub(), &engine, &sources);
    let reconnector = reconnector.with_engine(engine.id.clone());
    let reviewer = Reviewer {
        reconnector,
        resume,
        bar: progress_bar(),
        args: &args,
        watched: RefCell::default(),
        last_wait: RefCell::default(),
    };
    let outcome = tokio::select! {
        outcome = reviewer.review_all(sources, &engine, json) => outcome,
        _ = tokio::signal::ctrl_c() => Err(anyhow::anyhow!("interrupted; the same command resumes")),
    };
    reviewer.bar.finish_and_clear();
    let GameCounts { reviewed, failed, skipped, withdrawn } = outcome?;
    ensure!(
        withdrawn == 0,
        "the hub withdrew {withdrawn} of the reviews; the same command does those again"
    );
    reviewer.resume.discard();
    match (reviewed, failed, skipped) {
        (_, 1.., _) => bail!("{reviewed} reviewed, and {failed} not, for the causes above"),
        (0, 0, 0) => bail!("there were no games to review"),
        _ => Ok(()),
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} positions");
    ProgressBar::new(0).with_style(style.expect("a valid template"))
}

#[derive(Default)]
struct GameCounts {
    reviewed: usize,
    failed: usize,
    skipped: usize,
    withdrawn: usize,
}

/// Gives a finished game's name and query if the hub withdraws its review.
type WatchedGame = LocalBoxFuture<'static, Option<(String, ReviewQuery)>>;

struct Reviewer<'a> {
    reconnector: Reconnector,
    resume: ResumeFolder,
    bar: ProgressBar,
    args: &'a Args,
    watched: RefCell<FuturesUnordered<WatchedGame>>,
    last_wait: RefCell<String>,
}

impl Reviewer<'_> {
    async fn review_all(
        &self,
        sources: Vec<GameSource>,
        engine: &Engine,
        json: bool,
    ) -> Result<GameCounts> {
        let mut items = source::read(sources, self.args.read_options());
        let reviews = stream::poll_fn(|cx| items.poll_recv(cx))
            .map(|item| async move {
                match item {
                    SourceItem::Game(name, pgn) => Ok((self.review(&name, &pgn).await, name, pgn)),
                    SourceItem::Problem(problem) => Err(problem),
                }
            })
            .buffered(GAMES_IN_FLIGHT);
        let mut reviews = pin!(reviews);
        let mut output = AnnotatedFile::new(self.args.output.clone(), engine);
        let mut counts = GameCounts::default();
        while let Some(next) = reviews.next().await {
            match next {
                Ok((Ok(review), name, pgn)) => {
                    output.write(&pgn, &review)?;
                    let game = pgn.with_review(&name, Some(engine.id.clone()), Some(review));
                    let text = if json {
                        serde_json::json!(game).to_string()
                    } else {
                        game_summary::text(&game)
                    };
                    self.bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
                    counts.reviewed += 1;
                }
                Ok((Err(error), name, pgn)) if is_about_the_game(&error) => {
                    let cause = show::explain(&error.into());
                    self.bar.suspend(|| eprintln!("error: {name}: game {}: {cause}", pgn.number));
                    counts.failed += 1;
                }
                Ok((Err(error), ..)) => return Err(error.into()),
                Err(problem) => {
                    self.bar.suspend(|| eprintln!("{problem}"));
                    match problem.severity {
                        Severity::Error => counts.failed += 1,
                        Severity::Skipped => counts.skipped += 1,
                        Severity::Note => {}
                    }
                }
            }
            counts.withdrawn += self.report_withdrawals();
        }
        Ok(counts)
    }

    /// Names the games whose reviews have been withdrawn since the last call, and counts them.
    fn report_withdrawals(&self) -> usize {
        let mut watched = self.watched.borrow_mut();
        let ended = std::iter::from_fn(|| unconstrained(watched.next()).now_or_never()?);
        let mut count = 0;
        for (game, query) in ended.flatten() {
            self.resume.forget(&query);
            let cause =
                "its review is withdrawn: the hub no longer believes a node that searched it";
            self.bar.suspend(|| eprintln!("error: {game}: {cause}"));
            count += 1;
        }
        count
    }

    async fn review(&self, source: &str, pgn: &PgnGame) -> Result<Review, Error> {
        let Args { depth, nodes, movetime, .. } = *self.args;
        let query = ReviewQuery::of(pgn.game.clone())
            .maybe_engine(self.reconnector.settings.engine.clone())
            .maybe_depth(depth)
            .maybe_nodes(nodes.or((depth.is_none() && movetime.is_none()).then_some(DEFAULT_NODES)))
            .maybe_movetime(movetime)
            .maybe_clocks(pgn.clocks())
            .build();
        if let Some(review) = self.resume.recall(&query) {
            return Ok(review);
        }
        let mut retry = Retry::default();
        loop {
            retry.pause().await;
            match self.attempt(query.clone(), pgn.number, &mut retry).await {
                Ok((review, withdrawal)) => {
                    self.resume.keep(&query, &review);
                    let game = (format!("{source}: game {}", pgn.number), query);
                    let watch = withdrawal.happens().map(|happened| happened.then_some(game));
                    self.watched.borrow().push(watch.boxed_local());
                    return Ok(review);
                }
                Err(error) if retry.failed(&self.reconnector, &error)? => {
                    let cause = show::explain(&error.into());
                    self.bar.suspend(|| eprintln!("warning: {cause}; trying again"));
                }
                Err(_) => {}
            }
        }
    }

    async fn attempt(
        &self,
        query: ReviewQuery,
        number: usize,
        retry: &mut Retry,
    ) -> Result<(Review, Withdrawal), Error> {
        let (client, _) = self.reconnector.open().await?;
        let mut reviewing = client.review(query);
        let withdrawal = reviewing.withdrawal();
        while let Some(event) = reviewing.event().await {
            retry.progressed();
            match event {
                ReviewEvent::Progress(progress) => {
                    self.bar.update(|bar| {
                        bar.set_len(progress.total as u64);
                        bar.set_pos(progress.done as u64);
                    });
                    self.bar.set_message(format!("Game {number}"));
                }
                ReviewEvent::Waiting(cause) => self.report_wait(&cause),
            }
        }
        Ok((reviewing.finish().await?, withdrawal))
    }

    /// Every game in flight hears the same cause, and may hear it often.
    fn report_wait(&self, cause: &str) {
        self.bar.set_message("Waiting");
        if self.last_wait.replace(cause.to_owned()) != cause {
            self.bar.suspend(|| eprintln!("note: waiting: {}", display_text(cause, 300)));
        }
    }
}

/// Whether the other games may still be reviewed.
fn is_about_the_game(error: &Error) -> bool {
    matches!(error, Error::Hub(refusal) if refusal.code == ErrorCode::EngineCrashed)
}

/// The annotated PGN. An older file is replaced only once there is a game to write.
struct AnnotatedFile {
    path: Option<PathBuf>,
    file: Option<File>,
    engine: String,
}

impl AnnotatedFile {
    fn new(path: Option<PathBuf>, engine: &Engine) -> Self {
        Self { path, file: None, engine: display_text(&engine.name, 64) }
    }

    fn write(&mut self, pgn: &PgnGame, review: &Review) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let failure = || format!("cannot write {}", path.display());
        let file = match &mut self.file {
            Some(file) => file,
            empty => empty.insert(File::create(path).with_context(failure)?),
        };
        file.write_all(pgn.annotated(review, &self.engine).as_bytes()).with_context(failure)
    }
}
