//! `outpost positions`: each line of a FEN or EPD file, searched as a job.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use outpost_formats::{
    pgn::ReadOptions,
    text::{Encoding, encoding_named},
};
use outpost_protocol::jobs::JobKind;

use super::{
    jobs::{
        effort::EffortArgs,
        result,
        submit::{Submitter, print_detached},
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
    #[command(flatten)]
    effort: EffortArgs,
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let submitter = Submitter::new(settings, args.effort.job(JobKind::Positions)).await?;
    let options = ReadOptions { encoding: args.encoding, ..ReadOptions::default() };
    let job = submitter.submit_path(&args.file, options).await?;
    if args.effort.detach {
        return print_detached(&job, json);
    }
    let job = result::print_when_ended(&submitter.api, job, json).await?;
    ensure!(
        job.rejected == 0,
        "{} searched, and {} not; `outpost jobs show {}` gives the causes",
        job.items_done,
        job.rejected,
        job.id
    );
    Ok(())
}
