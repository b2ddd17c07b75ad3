//! Prints or saves what a job has finished.

use std::{
    fs::File,
    io::{self, Seek, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use outpost_formats::notation::numbered_sans;
use outpost_protocol::{
    Game,
    client::Analysis,
    display_text,
    jobs::{Job, JobKind, JobState, ResultFormat},
    shakmaty::Position,
};
use reqwest::Response;
use serde::Deserialize;

use super::{plan_text, text, wait};
use crate::cli::{api::HubApi, game_summary, show};

/// A game may have 1 MiB of tags, which JSON can make six times as long.
const MAX_LINE_BYTES: usize = 16 << 20;
const SHOWN_PLIES: usize = 6;

/// A line of the result of a job of positions.
#[derive(Deserialize)]
struct AnalysedPosition {
    line: u64,
    id: Option<String>,
    #[serde(flatten)]
    analysis: Analysis,
}

pub fn format_named(name: &str) -> Result<ResultFormat, &'static str> {
    let format = serde_json::from_value(name.to_ascii_lowercase().into());
    format.map_err(|_| "the formats are jsonl, pgn and csv")
}

/// Waits for a job, prints its result, and fails unless it is done.
pub async fn print_when_ended(api: &HubApi, job: Job, json: bool) -> Result<Job> {
    let job = wait::until_it_ends(api, job).await?;
    write(api, &job, json.then_some(ResultFormat::Jsonl), None).await?;
    wait::ensure_done(&job).map(|()| job)
}

/// Without a `format` or an `output` that implies one, it is text for people.
pub async fn write(
    api: &HubApi,
    job: &Job,
    format: Option<ResultFormat>,
    output: Option<&Path>,
) -> Result<()> {
    let format = format.or_else(|| format_named(output?.extension()?.to_str()?).ok());
    let request = api.get(&["jobs", &job.id, "result"]);
    let response = api.send(request.query(&[("format", format.unwrap_or_default())])).await?;
    if job.state != JobState::Done {
        eprintln!("note: the job is {}, with {} finished", job.state, text::finished(job));
    }
    let text_of = format.is_none().then_some(job);
    let Some(path) = output else { return download(response, text_of, &mut io::stdout()).await };
    // An older file is replaced only by a whole result.
    let mut whole = tempfile::tempfile()?;
    download(response, text_of, &mut whole).await?;
    whole.rewind()?;
    let copied = File::create(path).and_then(|mut file| io::copy(&mut whole, &mut file));
    copied.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

async fn download(
    mut response: Response,
    text_of: Option<&Job>,
    out: &mut impl Write,
) -> Result<()> {
    match text_of.map(|job| job.kind) {
        Some(JobKind::Positions) => {
            writeln!(
                out,
                "{}",
                row(["line", "id", "score", "depth", "moves; scores are for White"])
            )?;
        }
        Some(JobKind::Repertoire) => writeln!(out, "{}", plan_text::FINDINGS_HEADING)?,
        Some(JobKind::Tree) => writeln!(out, "{}", plan_text::MOVES_HEADING)?,
        _ => {}
    }
    let mut line = Vec::new();
    while let Some(chunk) = response.chunk().await.context("the result was cut short")? {
        let Some(job) = text_of else {
            out.write_all(&chunk)?;
            continue;
        };
        for part in chunk.split_inclusive(|&byte| byte == b'\n') {
            line.extend_from_slice(part);
            ensure!(line.len() <= MAX_LINE_BYTES, "a line of the result is over 16 MiB");
            if line.ends_with(b"\n") {
                let text = item_text(job, &line).context("the result cannot be read")?;
                writeln!(out, "{text}")?;
                line.clear();
            }
        }
    }
    Ok(out.flush()?)
}

fn item_text(job: &Job, line: &[u8]) -> Result<String> {
    Ok(match (job.kind, &job.tree) {
        (_, Some(tree)) => plan_text::tree_move(&tree.root()?, &serde_json::from_slice(line)?),
        (JobKind::Repertoire, _) => plan_text::finding(&serde_json::from_slice(line)?),
        (JobKind::Positions, _) => position_text(line)?,
        _ => game_summary::text(&serde_json::from_slice(line)?),
    })
}

fn position_text(line: &[u8]) -> Result<String> {
    let AnalysedPosition { line, id, analysis } = serde_json::from_slice(line)?;
    let game =
        Game::new(&analysis.fen, &[], false).or_else(|_| Game::new(&analysis.fen, &[], true));
    let position = &game?.position().clone();
    let score = analysis.score.map(|score| position.turn().fold_wb(score, -score).to_string());
    let moves = match (analysis.lines.first(), &analysis.san) {
        _ if position.is_checkmate() => format!("{} is checkmated", show::side(position.turn())),
        _ if position.is_stalemate() => "Stalemate".to_owned(),
        (Some(best), _) => numbered_sans(position, &best.san[..best.san.len().min(SHOWN_PLIES)]),
        (None, san) => numbered_sans(position, san.as_slice()),
    };
    Ok(row([
        &line.to_string(),
        &display_text(&id.unwrap_or_default(), 20),
        score.as_deref().unwrap_or("-"),
        &analysis.depth.map_or_else(|| "-".to_owned(), |depth| depth.to_string()),
        &display_text(&moves, 100),
    ]))
}

fn row([line, id, score, depth, moves]: [&str; 5]) -> String {
    format!("{line:>6}  {id:20} {score:>7} {depth:>5}  {moves}")
}
