//! `outpost review --detach` and `--side-lines`: each file becomes a job.

use anyhow::{Result, ensure};
use outpost_protocol::{
    jobs::{JobKind, NewJob},
    repertoire::OwnSide,
};

use super::{Args, source::GameSource};
use crate::cli::{
    jobs::{
        result,
        submit::{Submitter, print_detached},
    },
    settings::Settings,
    show,
};

pub async fn run(
    args: &Args,
    mut sources: Vec<GameSource>,
    settings: &Settings,
    json: bool,
) -> Result<()> {
    ensure!(
        args.movetime.is_none(),
        "a job's searches must repeat exactly: give --nodes or --depth, and no --movetime"
    );
    let kind = if args.side_lines { JobKind::Repertoire } else { JobKind::Review };
    let asked = NewJob::builder().kind(kind).maybe_name(args.name.clone());
    let asked = asked.maybe_side(args.side_lines.then_some(OwnSide::Both));
    let asked = asked.maybe_depth(args.depth).maybe_nodes(args.nodes).build();
    let submitter = Submitter::new(settings, asked).await?;
    sources.extend(args.online.download(&settings.hub().to_string()).await?);

    let (files, mut refused) = (sources.len(), 0);
    for source in sources {
        let (name, options) = (source.name.clone(), source.options(args.read_options()));
        match submitter.submit(&name, source.open(), options).await {
            Ok(job) if args.detach => print_detached(&job, json)?,
            Ok(job) => drop(result::print_when_ended(&submitter.api, job, json).await?),
            // The hub is gone, so the rest would fare no better.
            Err(error) if files == 1 || error.is::<crate::Error>() => return Err(error),
            Err(error) => {
                eprintln!("error: {}", show::explain(&error));
                refused += 1;
            }
        }
    }
    ensure!(refused == 0, "{refused} of the {files} files made no job, for the causes above");
    Ok(())
}
