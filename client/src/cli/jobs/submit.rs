//! Hands a file to the hub as a job.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use outpost_formats::pgn::ReadOptions;
use outpost_protocol::{
    display_text,
    jobs::{Job, JobKind, MAX_FILE_BYTES, NewJob},
};
use reqwest::{Method, StatusCode};
use serde_json::json;

use super::{print, text};
use crate::cli::{
    api::{ApiRefusal, HubApi, with_retries},
    settings::Settings,
    show, web,
};

const MAX_NAME_CHARS: usize = 100;

/// What to do with each file of a command.
pub struct Submitter {
    pub api: HubApi,
    asked: NewJob,
}

impl Submitter {
    /// Fails if the hub would refuse any file with these settings.
    ///
    /// A hub that refuses a large file closes the connection while it is being sent, and its answer
    /// may be lost. So it is first offered an empty one.
    pub async fn new(settings: &Settings, mut asked: NewJob) -> Result<Self> {
        asked.engine.clone_from(&settings.engine);
        let api = HubApi::new(settings)?;
        let offer = api.request(Method::POST, &["jobs"]).query(&asked).body("");
        let may_take_another = |ApiRefusal { field, status, .. }: &ApiRefusal| {
            field.as_deref() == Some("file") || *status == StatusCode::TOO_MANY_REQUESTS
        };
        match api.send(offer).await {
            Err(error) if !error.downcast_ref().is_some_and(may_take_another) => Err(error),
            _ => Ok(Self { api, asked }),
        }
    }

    /// Makes a job of the file at `path`, or of standard input for `-`.
    pub async fn submit_path(&self, path: &Path, options: ReadOptions) -> Result<Job> {
        if path.as_os_str() == "-" {
            return self.submit("standard input", Ok(io::stdin()), options).await;
        }
        self.submit(&path.display().to_string(), File::open(path), options).await
    }

    /// Makes a job of the file called `source`, and names what it leaves out.
    pub async fn submit(
        &self,
        source: &str,
        file: io::Result<impl Read>,
        options: ReadOptions,
    ) -> Result<Job> {
        let bytes = read(file).with_context(|| format!("cannot read {source}"))?;
        let mut asked = self.asked.clone();
        asked.name.get_or_insert_with(|| {
            let name = Path::new(source).file_name().and_then(|name| name.to_str());
            display_text(name.unwrap_or(source), MAX_NAME_CHARS)
        });
        asked.encoding = options.encoding.map(|encoding| encoding.name().to_owned());
        asked.notation = Some(options.language.code().to_owned());
        let job = add(&self.api, &asked, bytes).await.with_context(|| source.to_owned())?;
        text::problems(&job).for_each(|problem| eprintln!("left out: {source}: {problem}"));
        Ok(job)
    }
}

/// Makes one job, even if an answer is lost and the request is repeated.
pub async fn add(api: &HubApi, asked: &NewJob, file: Vec<u8>) -> Result<Job> {
    let key = format!("{:032x}", rand::random::<u128>());
    let request = api.request(Method::POST, &["jobs"]).query(asked);
    let request = request.header("Idempotency-Key", key).body(file);
    let send = async || {
        let request = request.try_clone().context("the request cannot be made")?;
        web::json(api.send(request).await?).await
    };
    with_retries(send, |warning| eprintln!("{warning}")).await
}

fn read(file: io::Result<impl Read>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    let most = MAX_FILE_BYTES >> 20;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "a job takes {most} MiB: compress or split it");
    Ok(bytes)
}

/// Tells of a job that nobody waits for.
pub fn print_detached(job: &Job, json: bool) -> Result<()> {
    if json {
        return print(json!(job).to_string());
    }
    let mut size = show::plural(job.items, text::noun(job));
    if job.kind == JobKind::Review {
        size += &format!(", {}", show::plural(job.total, "position"));
    }
    let follow = format!("`outpost jobs wait {}` follows it", text::id(job));
    print(format!("{} ({size})\nThe hub goes on without you; {follow}.", text::title(job)))
}
