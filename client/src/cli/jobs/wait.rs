//! Follows a job with a progress bar.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use outpost_protocol::jobs::{Job, JobState};

use super::text;
use crate::cli::api::{HubApi, with_retries};

/// The pause between two looks doubles, so that a small job is not waited for long.
const FIRST_PAUSE: Duration = Duration::from_millis(125);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Gives the job once it no longer goes on unaided.
pub async fn until_it_ends(api: &HubApi, job: Job) -> Result<Job> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}");
    let bar = ProgressBar::new(job.total).with_style(style.expect("a valid template"));
    let again = format!("`outpost jobs wait {}` follows it again", text::id(&job));
    let outcome = tokio::select! {
        outcome = follow(api, job, &bar) => outcome,
        _ = tokio::signal::ctrl_c() => Err(anyhow!("interrupted; the job goes on, and {again}")),
    };
    bar.finish_and_clear();
    outcome
}

async fn follow(api: &HubApi, mut job: Job, bar: &ProgressBar) -> Result<Job> {
    let say = |line: &str| bar.suspend(|| eprintln!("{line}"));
    let (mut pause, mut last_note) = (FIRST_PAUSE, String::new());
    while job.state.is_active() {
        bar.update(|bar| {
            bar.set_len(job.total);
            bar.set_pos(job.done);
        });
        let outlook = text::time_left(&job).unwrap_or_else(|| match &job.note {
            Some(note) if note.starts_with("waiting") => "waiting".to_owned(),
            _ => job.state.to_string(),
        });
        bar.set_message(format!("{}, {outlook}", text::finished(&job)));
        if let Some(note) = text::note(&job).filter(|note| *note != last_note) {
            say(&format!("note: {note}"));
            last_note = note;
        }
        tokio::time::sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
        job = with_retries(async || api.call(api.get(&["jobs", &job.id])).await, say).await?;
    }
    Ok(job)
}

pub fn ensure_done(job: &Job) -> Result<()> {
    let resume = format!("`outpost jobs resume {}` goes on with it", text::id(job));
    match job.state {
        JobState::Done => Ok(()),
        JobState::Paused => bail!("the job is paused; {resume}"),
        JobState::Failed => {
            bail!("the job has failed: {}; {resume}", text::note(job).unwrap_or_default())
        }
        state => bail!("the job is {state}"),
    }
}
