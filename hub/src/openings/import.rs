//! `outpost-hub openings import`.

use std::{
    collections::BTreeMap,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;
use url::Url;

use super::{Opening, table};
use crate::{config::Settings, store::Store};

const SOURCE: &str = "https://raw.githubusercontent.com/lichess-org/chess-openings/master/";
/// The source has a file for each ECO volume.
const VOLUMES: [&str; 5] = ["a.tsv", "b.tsv", "c.tsv", "d.tsv", "e.tsv"];
const DOWNLOAD_WITHIN: Duration = Duration::from_secs(60);
const MAX_FILE_BYTES: usize = 4 << 20;
/// Every board fetches the whole list. Lichess's has under 4,000.
const MAX_OPENINGS: u64 = 20_000;
const MAX_REPORTED: usize = 20;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Add named openings from files, or else download Lichess's list; a running hub sees them
    Import(Import),
}

#[derive(Debug, Args)]
pub struct Import {
    /// Tables with the columns eco, name and pgn, or folders that hold a.tsv to e.tsv
    files: Vec<PathBuf>,

    /// Where a.tsv to e.tsv are downloaded from when no file is given
    #[arg(long, env = "OPENINGS_SOURCE", value_name = "URL", default_value = SOURCE)]
    source: Url,

    /// Drop the openings that were imported before
    #[arg(long, env = "OPENINGS_REPLACE")]
    replace: bool,
}

/// What has been read so far.
#[derive(Debug, Default)]
struct Reading {
    /// By position; the last name given to one stands.
    openings: BTreeMap<String, Opening>,
    skipped: usize,
    /// The first of the rows that were skipped.
    faults: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
struct Skipped {
    file: String,
    line: usize,
    cause: String,
}

/// Changes nothing unless every file can be read.
pub async fn run(Command::Import(import): Command, settings: &Settings, json: bool) -> Result<()> {
    let Reading { openings, skipped, faults } = import.read().await?;
    for Skipped { file, line, cause } in &faults {
        eprintln!("{file}, line {line}: {cause}");
    }
    let openings: Vec<_> = openings.into_values().collect();
    ensure!(!openings.is_empty(), "there is no opening to import");

    let store = Store::open(&settings.store()?).await?;
    let total = store.add_openings(&openings, import.replace, MAX_OPENINGS).await;
    store.close().await;
    let (total, imported) = (total?, openings.len());
    ensure!(total <= MAX_OPENINGS, "that would make {total} openings; a hub holds {MAX_OPENINGS}");
    if json {
        let result =
            json!({ "imported": imported, "skipped": skipped, "total": total, "faults": faults });
        println!("{result}");
    } else {
        println!("Openings imported: {imported}. Rows skipped: {skipped}. The hub has {total}.");
    }
    Ok(())
}

impl Import {
    async fn read(&self) -> Result<Reading> {
        let mut reading = Reading::default();
        for path in self.files.iter().flat_map(|path| tables_at(path)) {
            reading.add(&path.display().to_string(), read_file(&path))?;
        }
        if self.files.is_empty() {
            let http = reqwest::Client::builder()
                .timeout(DOWNLOAD_WITHIN)
                .user_agent(concat!("Outpost/", env!("CARGO_PKG_VERSION")))
                .build()?;
            for volume in VOLUMES {
                let url = format!("{}/{volume}", self.source.as_str().trim_end_matches('/'));
                reading.add(&url, download(&http, &url).await)?;
            }
        }
        Ok(reading)
    }
}

impl Reading {
    fn add(&mut self, file: &str, bytes: Result<Vec<u8>>) -> Result<()> {
        let rows = bytes.and_then(|bytes| {
            ensure!(bytes.len() <= MAX_FILE_BYTES, "it is over {} MB", MAX_FILE_BYTES >> 20);
            table::read(&bytes)
        });
        for table::Row { line, opening } in rows.with_context(|| format!("cannot read {file}"))? {
            match opening {
                Ok(opening) => drop(self.openings.insert(opening.epd.clone(), opening)),
                Err(fault) => {
                    self.skip(Skipped { file: file.into(), line, cause: fault.to_string() })
                }
            }
        }
        Ok(())
    }

    fn skip(&mut self, row: Skipped) {
        self.skipped += 1;
        if self.faults.len() < MAX_REPORTED {
            self.faults.push(row);
        }
    }
}

fn tables_at(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() { VOLUMES.map(|volume| path.join(volume)).into() } else { vec![path.into()] }
}

/// Stops just past the limit.
fn read_file(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Stops just past the limit.
async fn download(http: &reqwest::Client, url: &str) -> Result<Vec<u8>> {
    let sent = http.get(url).send().await.and_then(reqwest::Response::error_for_status);
    let mut response = sent.map_err(reqwest::Error::without_url)?;
    let mut bytes = Vec::new();
    while bytes.len() <= MAX_FILE_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
