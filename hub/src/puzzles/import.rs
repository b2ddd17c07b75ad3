//! `outpost-hub puzzles import`. Batches pass from a reader through provers to the store, and only
//! a few exist at once, so memory does not depend on the size of the file.

use std::{fmt, fs::File, io, path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tokio::{sync::mpsc, task::spawn_blocking};

use super::{
    built_in,
    file::{PuzzleColumn, PuzzleFile},
    row::{MAX_RATING, UnprovedPuzzle},
};
use crate::store::{ProofStatus, RatedPuzzle, Store};

/// One transaction, which a running hub's own writes must wait for.
const BATCH_ROWS: usize = 1000;
/// After these, bad rows are only counted.
const MAX_BAD_ROWS_SHOWN: u64 = 1000;

#[derive(Debug, Args)]
pub struct PuzzleImport {
    /// The file, plain or in gzip, zstd, bzip2 or zip; - for standard input
    file: PathBuf,

    #[command(flatten)]
    filter: ImportFilter,

    /// Moves that the solver may try for one mate; one that needs more is kept as unproved
    #[arg(long, env = "PUZZLE_PROOF_NODES", value_name = "N", default_value_t = 20_000_000)]
    proof_nodes: u64,

    /// Threads that prove mates
    #[arg(long, env = "PUZZLE_THREADS", value_name = "N", default_value_t = 1,
        value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
}

#[derive(Debug, Clone, Args)]
struct ImportFilter {
    /// Leave out puzzles rated below this
    #[arg(long, env = "PUZZLE_MIN_RATING", value_name = "N", default_value_t = 0)]
    min_rating: u32,

    /// Leave out puzzles rated above this
    #[arg(long, env = "PUZZLE_MAX_RATING", value_name = "N", default_value_t = MAX_RATING)]
    max_rating: u32,

    /// Leave out puzzles less popular than this, from -100 to 100
    #[arg(long, env = "PUZZLE_MIN_POPULARITY", value_name = "N", allow_negative_numbers = true,
        value_parser = value_parser!(i32).range(-100..=100))]
    min_popularity: Option<i32>,

    /// Take only puzzles with one of these themes, such as fork,mateIn2
    #[arg(long = "theme", env = "PUZZLE_THEMES", value_name = "THEME", value_delimiter = ',')]
    themes: Vec<String>,
}

impl ImportFilter {
    fn check(&self, reader: &PuzzleFile) -> Result<()> {
        let used = [
            (PuzzleColumn::Popularity, self.min_popularity.is_some()),
            (PuzzleColumn::Themes, !self.themes.is_empty()),
        ];
        for (column, is_used) in used {
            ensure!(
                !is_used || reader.has(column),
                "it has no column {} to filter by",
                column.name()
            );
        }
        Ok(())
    }

    fn admits(&self, UnprovedPuzzle { puzzle, popularity, .. }: &UnprovedPuzzle) -> bool {
        let has =
            |wanted: &String| puzzle.themes.iter().any(|it| it.eq_ignore_ascii_case(wanted.trim()));
        (self.min_rating..=self.max_rating).contains(&puzzle.rating)
            && *popularity >= self.min_popularity
            && (self.themes.is_empty() || self.themes.iter().any(has))
    }
}

/// What became of the rows. The three counts of mates are among those imported.
#[derive(Debug, Default, Serialize)]
struct ImportSummary {
    imported: u64,
    known: u64,
    filtered: u64,
    skipped: u64,
    unique: u64,
    cooked: u64,
    undecided: u64,
}

impl fmt::Display for ImportSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { imported, known, filtered, skipped, unique, cooked, undecided } = self;
        write!(
            f,
            "Imported {imported} puzzles; {known} were already there, {filtered} were filtered out \
             and {skipped} bad rows were skipped.\nOf the mates imported, {unique} are proved to \
             have one answer, {cooked} are cooked and {undecided} are undecided."
        )
    }
}

/// Consecutive rows. Each item and bad row has the number of its line.
struct ImportBatch<T> {
    items: Vec<(u64, T)>,
    bad_rows: Vec<(u64, String)>,
    filtered: u64,
    known: u64,
}

impl PuzzleImport {
    pub(super) async fn run(self, store: &Store, json: bool) -> Result<()> {
        let ImportFilter { min_rating, max_rating, .. } = self.filter;
        ensure!(min_rating <= max_rating, "--min-rating is above --max-rating");
        let (bar, mut summary) = (ProgressBar::no_length(), ImportSummary::default());
        let outcome = self.transfer(store, &bar, &mut summary).await;
        bar.finish_and_clear();

        let ImportSummary { imported, known, filtered, skipped, .. } = summary;
        let file = self.file.display();
        outcome.with_context(|| match imported {
            0 => format!("cannot import {file}"),
            _ => format!("stopped after {imported} puzzles of {file}, which are kept"),
        })?;
        ensure!(imported + known + filtered > 0, "{file} has no puzzles, and {skipped} bad rows");
        println!("{}", if json { serde_json::to_string(&summary)? } else { summary.to_string() });
        Ok(())
    }

    async fn transfer(
        &self,
        store: &Store,
        bar: &ProgressBar,
        summary: &mut ImportSummary,
    ) -> Result<()> {
        let (file, filter) = (self.open(bar)?, self.filter.clone());
        let (sender, mut batches) = mpsc::channel(1);
        // Not one of the runtime's threads, which would keep a failed import waiting for its input.
        std::thread::spawn(move || {
            if let Err(error) = read(file, &filter, &sender) {
                sender.blocking_send(Err(error)).ok();
            }
        });
        let mut proved = stream::poll_fn(|context| batches.poll_recv(context))
            .map(|batch| tokio::spawn(prove(batch, store.clone(), self.proof_nodes)))
            .buffered(self.threads.into());
        let mut next = proved.next().await;
        while let Some(batch) = next {
            let prove_next = async { Ok(proved.next().await) };
            ((), next) = tokio::try_join!(write(batch??, store, bar, summary), prove_next)?;
            bar.set_message(format!("{} imported", summary.imported));
        }
        Ok(())
    }

    fn open(&self, bar: &ProgressBar) -> Result<Box<dyn io::Read + Send>> {
        if self.file.as_os_str() == "-" {
            bar.set_style(ProgressStyle::with_template("{bytes} read, {msg}")?);
            return Ok(Box::new(bar.wrap_read(io::stdin())));
        }
        let file = File::open(&self.file)?;
        bar.set_style(ProgressStyle::with_template("{bar:30} {percent}%, {eta} left, {msg}")?);
        bar.set_length(file.metadata()?.len());
        Ok(Box::new(bar.wrap_read(file)))
    }
}

fn read(
    file: impl io::Read + Send,
    filter: &ImportFilter,
    batches: &mpsc::Sender<Result<ImportBatch<UnprovedPuzzle>>>,
) -> Result<()> {
    let mut reader = PuzzleFile::open(file)?;
    filter.check(&reader)?;
    loop {
        let mut batch =
            ImportBatch { items: Vec::new(), bad_rows: Vec::new(), filtered: 0, known: 0 };
        let has_more = fill(&mut batch, &mut reader, filter);
        // What came before an error is still written.
        if batches.blocking_send(Ok(batch)).is_err() || !has_more? {
            return Ok(());
        }
    }
}

fn fill(
    batch: &mut ImportBatch<UnprovedPuzzle>,
    reader: &mut PuzzleFile,
    filter: &ImportFilter,
) -> Result<bool> {
    while batch.items.len() + batch.bad_rows.len() < BATCH_ROWS {
        let Some((line, cells)) = reader.next_row()? else { return Ok(false) };
        match cells.and_then(|cells| UnprovedPuzzle::read(&cells)) {
            Ok(candidate) if candidate.puzzle.id.starts_with(built_in::ID_PREFIX) => {
                let prefix = built_in::ID_PREFIX;
                batch
                    .bad_rows
                    .push((line, format!("only built-in puzzles' ids begin with {prefix}")));
            }
            Ok(candidate) if filter.admits(&candidate) => batch.items.push((line, candidate)),
            Ok(_) => batch.filtered += 1,
            Err(cause) => batch.bad_rows.push((line, cause)),
        }
    }
    Ok(true)
}

/// What the store has is not proved again, so an import that was stopped soon catches up.
async fn prove(
    batch: Result<ImportBatch<UnprovedPuzzle>>,
    store: Store,
    nodes: u64,
) -> Result<ImportBatch<RatedPuzzle>> {
    let ImportBatch { items, bad_rows, filtered, known } = batch?;
    let ids: Vec<_> = items.iter().map(|(_, candidate)| candidate.puzzle.id.as_str()).collect();
    let stored = store.known_puzzles(&ids).await?;
    let work = move || {
        let mut batch = ImportBatch { items: Vec::new(), bad_rows, filtered, known };
        for (line, candidate) in items {
            if stored.contains(&candidate.puzzle.id) {
                batch.known += 1;
                continue;
            }
            match candidate.prove(nodes) {
                Ok(puzzle) => batch.items.push((line, puzzle)),
                Err(cause) => batch.bad_rows.push((line, cause)),
            }
        }
        batch.bad_rows.sort();
        batch
    };
    Ok(spawn_blocking(work).await?)
}

async fn write(
    batch: ImportBatch<RatedPuzzle>,
    store: &Store,
    bar: &ProgressBar,
    summary: &mut ImportSummary,
) -> Result<()> {
    for (line, cause) in batch.bad_rows {
        summary.skipped += 1;
        if summary.skipped <= MAX_BAD_ROWS_SHOWN {
            // The FEN's reader quotes what it was given.
            let cause = cause.replace(char::is_control, "\u{fffd}");
            bar.suspend(|| eprintln!("line {line} is skipped: {cause}"));
        }
    }
    let (start, offered) = (Instant::now(), batch.items.len());
    let added = store.add_puzzles(batch.items.into_iter().map(|(_, it)| it).collect()).await?;
    let mates = |proof| added.iter().filter(|it| it.mate_in.is_some() && it.proof == proof).count();
    summary.imported += added.len() as u64;
    summary.known += batch.known + (offered - added.len()) as u64;
    summary.filtered += batch.filtered;
    summary.unique += mates(ProofStatus::Unique) as u64;
    summary.cooked += mates(ProofStatus::Cooked) as u64;
    summary.undecided += mates(ProofStatus::Unproved) as u64;
    pause_for_other_writers(start).await;
    Ok(())
}

/// Leaves the store free for a third of the time. SQLite's waiting writers poll and form no queue,
/// so transactions that followed at once would keep a running hub out.
pub(super) async fn pause_for_other_writers(since: Instant) {
    tokio::time::sleep(since.elapsed() / 2).await;
}
