//! `outpost positions`: each line of a FEN or EPD file, searched as a job.

use std::{fs::File, io, path::PathBuf};

use anyhow::{Result, ensure};
use outpost_formats::{
    pgn::ReadOptions,
    text::{Encoding, encoding_named},
};
use outpost_protocol::jobs::{JobKind, NewJob, ResultFormat};

use super::{
    jobs::{
        result,
        submit::{Submitter, print_detached},
        wait,
    },
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// A FEN or EPD on each line, plain or in gzip, zstd, bzip2 or zip; `-` reads standard input
    file: PathBuf,
    /// The file's encoding, such as windows-1251 [default: detected]
    #[arg(long, env = "OUTPOST_ENCODING", value_parser = encoding_named, value_name = "NAME")]
    encoding: Option<&'static Encoding>,
    /// Search each position to this depth
    #[arg(long, env = "OUTPOST_DEPTH")]
    depth: Option<u32>,
    /// Search each position for this many nodes [default: 300000 if there is no depth]
    #[arg(long, env = "OUTPOST_NODES")]
    nodes: Option<u64>,
    /// Do not wait for the result
    #[arg(long)]
    detach: bool,
    /// What to call the job [default: the file's name]
    #[arg(long)]
    name: Option<String>,
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let asked = NewJob::builder().kind(JobKind::Positions).maybe_name(args.name);
    let asked = asked.maybe_depth(args.depth).maybe_nodes(args.nodes).build();
    let submitter = Submitter::new(settings, asked).await?;
    let options = ReadOptions { encoding: args.encoding, ..ReadOptions::default() };
    let job = if args.file.as_os_str() == "-" {
        submitter.submit("standard input", Ok(io::stdin()), options).await?
    } else {
        submitter.submit(&args.file.display().to_string(), File::open(&args.file), options).await?
    };
    if args.detach {
        return print_detached(&job, json);
    }
    let job = wait::until_it_ends(&submitter.api, job).await?;
    result::write(&submitter.api, &job, json.then_some(ResultFormat::Jsonl), None).await?;
    wait::ensure_done(&job)?;
    ensure!(
        job.rejected == 0,
        "{} searched, and {} not; `outpost jobs show {}` gives the causes",
        job.items_done,
        job.rejected,
        job.id
    );
    Ok(())
}
