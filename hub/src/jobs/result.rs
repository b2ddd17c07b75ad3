//! Writes what a job has finished as JSON lines, PGN or CSV, a page of items at a time.

use anyhow::Context;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use outpost_formats::{
    epd,
    pgn::PgnGame,
    spreadsheet::{BYTE_ORDER_MARK, inert, row},
};
use outpost_protocol::{
    Score,
    client::Analysis,
    jobs::{Job, JobKind, ResultFormat},
    review::{Label, Review},
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    library::read_stored_pgn,
    store::{Store, StoredItem, WhichItems},
};

const ITEMS_PER_PAGE: u32 = 32;

const GAME_COLUMNS: &str = "game white black result event date white_accuracy black_accuracy \
    white_inaccuracies black_inaccuracies white_mistakes black_mistakes white_blunders \
    black_blunders build verification";
const POSITION_COLUMNS: &str = "line id fen best_move san cp mate depth pv build verification";

#[derive(Debug, Clone)]
pub struct ResultWriter {
    job: Job,
    format: ResultFormat,
}

impl ResultWriter {
    /// None if the job's kind has no such format.
    pub fn new(job: Job, format: ResultFormat) -> Option<Self> {
        let has_format = job.kind != JobKind::Positions || format != ResultFormat::Pgn;
        has_format.then_some(Self { job, format })
    }

    pub fn text(self, store: Store) -> impl Stream<Item = anyhow::Result<String>> {
        let columns =
            if self.job.kind == JobKind::Positions { POSITION_COLUMNS } else { GAME_COLUMNS };
        let head = (self.format == ResultFormat::Csv)
            .then(|| Ok(BYTE_ORDER_MARK.to_owned() + &row(columns.split(' '))));
        let id = self.job.id.clone();
        stream::iter(head).chain(pages(store, id, WhichItems::Done, move |item| self.write(item)))
    }

    fn write(&self, item: &StoredItem) -> anyhow::Result<String> {
        let result = item.result.as_deref();
        if self.job.kind == JobKind::Positions {
            let analysis =
                serde_json::from_str(result.context("a finished position has no result")?)?;
            return Ok(self.position(item, &analysis));
        }
        let review: Option<Review> = result.map(serde_json::from_str).transpose()?;
        let pgn = read_stored_pgn(&item.input, item.number)?;
        Ok(match (self.format, review) {
            (ResultFormat::Pgn, Some(review)) => {
                pgn.annotated(&review, self.job.build.as_deref().unwrap_or_default())
            }
            (ResultFormat::Pgn, None) => item.input.clone(),
            (ResultFormat::Csv, review) => game_row(&pgn, review.as_ref()),
            (_, review) => line(&pgn.with_review(&self.job.name, self.job.engine.clone(), review)),
        })
    }

    fn position(&self, item: &StoredItem, analysis: &Analysis) -> String {
        let id = epd::id(&item.input);
        if self.format != ResultFormat::Csv {
            let mut value = json!(analysis);
            (value["id"], value["line"]) = (json!(id), json!(item.number));
            return line(&value);
        }
        let [cp, mate] = score_cells(analysis.score);
        row([
            cell(item.number),
            cell(id),
            cell(&analysis.fen),
            cell(analysis.best_move),
            cell(&analysis.san),
            cp,
            mate,
            cell(analysis.depth),
            cell(analysis.lines.first().map(|line| line.san.join(" "))),
            cell(&analysis.build),
            cell(analysis.verification),
        ])
    }
}

fn game_row(pgn: &PgnGame, review: Option<&Review>) -> String {
    let mut cells = vec![cell(pgn.number), cell(pgn.tag("White")), cell(pgn.tag("Black"))];
    cells.extend([cell(pgn.result()), cell(pgn.tag("Event")), cell(pgn.tag("Date"))]);
    if let Some(Review { accuracy, counts, build, verification, .. }) = review {
        cells.extend([cell(accuracy.white), cell(accuracy.black)]);
        for label in [Label::Inaccuracy, Label::Mistake, Label::Blunder] {
            cells.extend([cell(counts.white.get(&label)), cell(counts.black.get(&label))]);
        }
        cells.extend([cell(build), cell(verification)]);
    }
    cells.resize(GAME_COLUMNS.split(' ').count(), String::new());
    row(cells)
}

/// The columns `cp` and `mate`.
pub(super) fn score_cells(score: Option<Score>) -> [String; 2] {
    match score {
        Some(Score::Cp(cp)) => [cell(cp), String::new()],
        Some(Score::Mate(moves)) => [String::new(), cell(moves)],
        None => Default::default(),
    }
}

pub(super) fn cell(value: impl Serialize) -> String {
    match json!(value) {
        Value::Null => String::new(),
        Value::String(text) => inert(&text),
        number => number.to_string(),
    }
}

pub(super) fn line(value: &impl Serialize) -> String {
    format!("{}\n", json!(value))
}

/// All that is kept of `jobs`: a line for each, followed by one for each of its items.
pub fn export_lines(store: Store, jobs: Vec<Job>) -> impl Stream<Item = anyhow::Result<String>> {
    stream::iter(jobs).flat_map(move |job| {
        let items = pages(store.clone(), job.id.clone(), WhichItems::All, |item| {
            let result = item.result.as_deref().map(serde_json::from_str::<Value>).transpose()?;
            Ok(line(&json!({ "number": item.number, "input": item.input, "result": result })))
        });
        let store = store.clone();
        let head = async move {
            let chapters = store.job_chapters(&job.id).await?;
            let chapters = chapters
                .iter()
                .map(|(number, pgn)| line(&json!({ "chapter": number, "pgn": pgn })));
            Ok(line(&json!({ "job": job })) + &chapters.collect::<String>())
        };
        stream::once(head).chain(items)
    })
}

/// Writes each page on a blocking thread, since that means playing through its games.
fn pages(
    store: Store,
    job: String,
    which: WhichItems,
    write: impl Fn(&StoredItem) -> anyhow::Result<String> + Clone + Send + 'static,
) -> impl Stream<Item = anyhow::Result<String>> {
    let items = stream::try_unfold((store, job, 0), move |(store, job, after)| async move {
        let items = store.job_items(&job, which, after, ITEMS_PER_PAGE).await?;
        let last = items.last().map(|item| item.number);
        anyhow::Ok(last.map(|last| (items, (store, job, last))))
    });
    items.and_then(move |items| {
        let write = write.clone();
        async move { tokio::task::spawn_blocking(move || items.iter().map(write).collect()).await? }
    })
}
