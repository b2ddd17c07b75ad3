//! `outpost jobs`: the work that the hub does without a client.

pub mod effort;
pub mod plan_text;
pub mod result;
pub mod submit;
mod text;
pub mod wait;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use outpost_protocol::jobs::{Job, ResultFormat};
use reqwest::Method;
use serde_json::json;

use super::{api::HubApi, settings::Settings, show};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List your jobs, and those that your group shares
    List,
    /// Show where a job stands, and what it left out
    Show(AnyJob),
    /// Follow a job until it ends; Ctrl-C leaves it running
    Wait(AnyJob),
    /// Print or save what a job has finished
    Result {
        #[command(flatten)]
        job: AnyJob,
        /// jsonl, pgn or csv [default: that of the output's extension, else text]
        #[arg(long, value_parser = result::format_named)]
        format: Option<ResultFormat>,
        /// Write it to this file
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Stop a job until it is resumed
    Pause(AnyJob),
    /// Go on with a job that is paused or has failed
    Resume(AnyJob),
    /// End a job for good, and keep what it has finished
    Cancel(NamedJob),
    /// Delete a job with its games, results and links
    Delete(NamedJob),
    /// Print an unlisted link that shows a job to anyone who has it
    Share {
        #[command(flatten)]
        job: NamedJob,
        /// Make no link, and let the other tokens of your group read it
        #[arg(long)]
        group: bool,
        /// Have the link open at this player's report. It still shows the whole job
        #[arg(long, value_name = "NAME", conflicts_with = "group")]
        player: Option<String>,
    },
    /// Withdraw a job's link, and take it from your group
    Unshare {
        #[command(flatten)]
        job: NamedJob,
        /// Only withdraw its link
        #[arg(long, conflicts_with = "group")]
        link: bool,
        /// Only take it from your group
        #[arg(long)]
        group: bool,
    },
}

#[derive(clap::Args)]
struct AnyJob {
    /// The job's id [default: your latest]
    #[arg(value_parser = job_id)]
    id: Option<String>,
}

/// For what is hard to undo.
#[derive(clap::Args)]
struct NamedJob {
    /// The job's id
    #[arg(value_parser = job_id)]
    id: String,
}

/// An id becomes part of a path, where an empty one or `..` would name another route.
pub fn job_id(text: &str) -> Result<String, &'static str> {
    let is_id = (1..=64).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_alphanumeric());
    is_id.then(|| text.to_owned()).ok_or("give an id from `outpost jobs list`")
}

impl AnyJob {
    async fn find(self, api: &HubApi) -> Result<Job> {
        let id = match self.id {
            Some(id) => id,
            None => {
                let jobs: Vec<Job> = api.call(api.get(&["jobs"])).await?;
                let latest =
                    jobs.into_iter().filter(|job| job.own).max_by_key(|job| job.created_at);
                latest.context(text::NO_JOBS)?.id
            }
        };
        api.call(api.get(&["jobs", &id])).await
    }
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let api = &HubApi::new(settings)?;
    let change = async |method, id: &str, part: &str| {
        api.call::<Job>(api.request(method, &["jobs", id, part])).await
    };
    let job = match args.command.unwrap_or(Command::List) {
        Command::List => {
            let jobs: Vec<Job> = api.call(api.get(&["jobs"])).await?;
            return print(if json { json!(jobs).to_string() } else { text::list(&jobs) });
        }
        Command::Show(job) => job.find(api).await?,
        Command::Wait(job) => {
            let job = wait::until_it_ends(api, job.find(api).await?).await?;
            print_job(api, &job, json)?;
            return wait::ensure_done(&job);
        }
        Command::Result { job, format, output } => {
            let format = format.or(json.then_some(ResultFormat::Jsonl));
            return result::write(api, &job.find(api).await?, format, output.as_deref()).await;
        }
        Command::Pause(job) => change(Method::POST, &job.find(api).await?.id, "pause").await?,
        Command::Resume(job) => change(Method::POST, &job.find(api).await?.id, "resume").await?,
        Command::Cancel(job) => change(Method::POST, &job.id, "cancel").await?,
        Command::Delete(NamedJob { id }) => {
            api.send(api.request(Method::DELETE, &["jobs", &id])).await?;
            let done = json!({ "deleted": id });
            return print(if json { done.to_string() } else { format!("Job {id} is deleted.") });
        }
        Command::Share { job, group: true, .. } => change(Method::PUT, &job.id, "group").await?,
        Command::Share { job, player, .. } => {
            return print_link(api, &change(Method::PUT, &job.id, "link").await?, player, json);
        }
        Command::Unshare { job, link, group } => {
            if !link && !group {
                change(Method::DELETE, &job.id, "link").await?;
            }
            change(Method::DELETE, &job.id, if link { "link" } else { "group" }).await?
        }
    };
    print_job(api, &job, json)
}

fn print(text: String) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn print_job(api: &HubApi, job: &Job, json: bool) -> Result<()> {
    print(if json { json!(job).to_string() } else { text::details(job, &api.hub) })
}

fn print_link(api: &HubApi, job: &Job, player: Option<String>, json: bool) -> Result<()> {
    let mut page = vec![("link", job.link.as_deref().context("the hub made no link")?)];
    page.extend(player.as_deref().map(|name| ("player", name)));
    let address = show::board_address(&api.hub, &page);
    if api.hub.is_this_machine() {
        eprintln!(
            "note: this address opens only on this machine; others need the hub's public one"
        );
    }
    let mut value = json!(job);
    value["address"] = json!(address);
    print(if json { value.to_string() } else { address })
}
