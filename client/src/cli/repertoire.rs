//! `outpost repertoire`: every line of a PGN file or a Lichess study, checked as a job.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use outpost_formats::{
    language::Language,
    pgn::ReadOptions,
    text::{Encoding, encoding_named},
};
use outpost_protocol::{
    jobs::{JobKind, MAX_FILE_BYTES, ResultFormat},
    repertoire::OwnSide,
};
use url::Url;

use super::{
    api::HubApi,
    jobs::{
        effort::EffortArgs,
        result,
        submit::{Submitter, print_detached},
    },
    settings::Settings,
    show,
    web::{self, LichessArgs},
};

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, plain or compressed; `-` for standard input; or the address of a Lichess study
    file: PathBuf,
    /// Whose moves to judge: white, black or both
    #[arg(long, value_parser = show::named::<OwnSide>)]
    side: OwnSide,
    /// Also look for the replies that Maia expects from opponents of this rating
    #[arg(long)]
    rating: Option<u32>,
    /// Write the repertoire as annotated PGN
    #[arg(long, short, value_name = "FILE", conflicts_with = "detach")]
    output: Option<PathBuf>,
    /// The file's encoding, such as windows-1251 [default: detected]
    #[arg(long, env = "OUTPOST_ENCODING", value_parser = encoding_named, value_name = "NAME")]
    encoding: Option<&'static Encoding>,
    /// The language of the pieces' letters in the file: en, de, fr, nl, es or it
    #[arg(long, env = "OUTPOST_NOTATION", default_value = "en", value_name = "LANGUAGE")]
    notation: Language,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    site: LichessArgs,
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let [input, output] =
        [Some(&args.file), args.output.as_ref()].map(|it| fs::canonicalize(it?).ok());
    ensure!(input.is_none() || input != output, "--output would overwrite the repertoire");
    let mut asked = args.effort.job(JobKind::Repertoire);
    (asked.side, asked.rating) = (Some(args.side), args.rating);
    let submitter = Submitter::new(settings, asked).await?;
    let options = ReadOptions { encoding: args.encoding, language: args.notation };
    let job = match args.file.to_str().and_then(study_id) {
        Some(id) => {
            let pgn =
                download(&args.site, &id, &submitter.api).await.context("the Lichess study")?;
            submitter.submit(&format!("Study {id}"), Ok(&pgn[..]), ReadOptions::default()).await?
        }
        None => submitter.submit_path(&args.file, options).await?,
    };
    if args.effort.detach {
        return print_detached(&job, json);
    }
    let job = result::print_when_ended(&submitter.api, job, json).await?;
    if let Some(path) = &args.output {
        result::write(&submitter.api, &job, Some(ResultFormat::Pgn), Some(path)).await?;
    }
    ensure!(
        job.rejected == 0,
        "some lines were not checked; `outpost jobs show {}` gives the causes",
        job.id
    );
    Ok(())
}

/// Only the id is taken from the address, so the token goes nowhere but to `LICHESS_URL`.
fn study_id(address: &str) -> Option<String> {
    let url = Url::parse(address).ok().filter(|url| url.scheme().starts_with("http"))?;
    let id = url.path().strip_prefix("/study/")?.split(['/', '.']).next()?;
    (id.len() == 8 && id.bytes().all(|b| b.is_ascii_alphanumeric())).then(|| id.to_owned())
}

async fn download(site: &LichessArgs, id: &str, api: &HubApi) -> Result<Vec<u8>> {
    let http = web::client(&api.hub.to_string()).read_timeout(web::READ_TIMEOUT).build()?;
    let request = http.get(web::route(site.url()?, &["api", "study", &format!("{id}.pgn")]));
    let request = site
        .lichess_token
        .iter()
        .fold(request, |request, token| request.bearer_auth(token.expose()));
    web::body(web::send(request).await?, MAX_FILE_BYTES as usize).await
}
