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
use outpost_formats::text::{Encoding, encoding_named};
use serde::Serialize;
use serde_json::json;
use url::Url;

use super::file::{self, MAX_FILE_BYTES, OpeningRow};
use crate::{
    config::Settings,
    store::{Opening, Store},
};

const SOURCE: &str = "https://raw.githubusercontent.com/lichess-org/chess-openings/master/";
/// The source has a file for each ECO volume.
const VOLUMES: [&str; 5] = ["a.tsv", "b.tsv", "c.tsv", "d.tsv", "e.tsv"];
const DOWNLOAD_WITHIN: Duration = Duration::from_secs(60);
/// Every board fetches the whole list. Lichess's has under 4,000.
const MAX_OPENINGS: u64 = 20_000;
const MAX_REPORTED: usize = 20;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Add named openings from files, or else download Lichess's list; a running hub sees them
    Import(OpeningImport),
}

#[derive(Debug, Args)]
pub struct OpeningImport {
    /// Tables with the columns eco, name and pgn, or folders that hold a.tsv to e.tsv
    files: Vec<PathBuf>,

    /// The files' encoding, such as windows-1251 [default: detected]
    #[arg(long, env = "OPENINGS_ENCODING", value_parser = encoding_named, value_name = "NAME")]
    encoding: Option<&'static Encoding>,

    /// Where a.tsv to e.tsv are downloaded from when no file is given
    #[arg(long, env = "OPENINGS_SOURCE", value_name = "URL", default_value = SOURCE)]
    source: Url,

    /// Drop the openings that were imported before
    #[arg(long, env = "OPENINGS_REPLACE")]
    replace: bool,
}

/// What has been read so far.
#[derive(Debug, Default)]
struct ImportedOpenings {
    /// By position; the last name given to one stands.
    openings: BTreeMap<String, Opening>,
    skipped: usize,
    first_skipped: Vec<SkippedRow>,
}

#[derive(Debug, Serialize)]
struct SkippedRow {
    file: String,
    line: u64,
    cause: String,
}

/// Changes nothing unless every file can be read.
pub async fn run(Command::Import(import): Command, settings: &Settings, json: bool) -> Result<()> {
    let ImportedOpenings { openings, skipped, first_skipped } = import.read().await?;
    for SkippedRow { file, line, cause } in &first_skipped {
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
        let result = json!({ "imported": imported, "skipped": skipped, "total": total, "faults": first_skipped });
        println!("{result}");
    } else {
        println!("Openings imported: {imported}. Rows skipped: {skipped}. The hub has {total}.");
    }
    Ok(())
}

impl OpeningImport {
    async fn read(&self) -> Result<ImportedOpenings> {
        let mut imported = ImportedOpenings::default();
        for path in self.files.iter().flat_map(|path| tables_at(path)) {
            imported.add(&path.display().to_string(), read_file(&path), self.encoding)?;
        }
        if self.files.is_empty() {
            let http = reqwest::Client::builder()
                .timeout(DOWNLOAD_WITHIN)
                .user_agent(concat!("Outpost/", env!("CARGO_PKG_VERSION")))
                .build()?;
            for volume in VOLUMES {
                let url = format!("{}/{volume}", self.source.as_str().trim_end_matches('/'));
                imported.add(&url, download(&http, &url).await, self.encoding)?;
            }
        }
        Ok(imported)
    }
}

impl ImportedOpenings {
    fn add(
        &mut self,
        file: &str,
        bytes: Result<Vec<u8>>,
        encoding: Option<&'static Encoding>,
    ) -> Result<()> {
        let rows = bytes.and_then(|bytes| {
            ensure!(bytes.len() <= MAX_FILE_BYTES, "it is over {} MB", MAX_FILE_BYTES >> 20);
            file::read(&bytes, encoding)
        });
        let (rows, guessed) = rows.with_context(|| format!("cannot read {file}"))?;
        if let Some(guess) = guessed {
            eprintln!("note: {file}: read as {}; --encoding names another", guess.name());
        }
        for OpeningRow { line, opening } in rows {
            match opening {
                Ok(opening) => drop(self.openings.insert(opening.epd.clone(), opening)),
                Err(error) => {
                    self.skip(SkippedRow { file: file.into(), line, cause: error.to_string() })
                }
            }
        }
        Ok(())
    }

    fn skip(&mut self, row: SkippedRow) {
        self.skipped += 1;
        if self.first_skipped.len() < MAX_REPORTED {
            self.first_skipped.push(row);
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

#[cfg(test)]
mod tests {
    use crate::{openings::row::parse, store::testing::stores};

    #[tokio::test]
    async fn a_position_has_its_latest_name_and_too_many_change_nothing() {
        let opening = |name, pgn| parse("A00", name, pgn).unwrap();
        let first = [opening("Old", "1. Nf3 d5 2. d4"), opening("Polish", "1. b4")];
        let second = [opening("New", "1. d4 d5 2. Nf3"), opening("Grob", "1. g4")];
        for store in stores().await {
            let names = async || {
                let all = store.openings().await.unwrap();
                let mut names: Vec<_> = all.into_iter().map(|opening| opening.name).collect();
                names.sort();
                names
            };
            assert_eq!(store.add_openings(&first, false, 2).await.unwrap(), 2);
            assert_eq!(store.add_openings(&second, false, 2).await.unwrap(), 3);
            assert_eq!(names().await, ["Old", "Polish"]);
            store.add_openings(&second, false, 3).await.unwrap();
            assert_eq!(names().await, ["Grob", "New", "Polish"]);
            store.add_openings(&second, true, 3).await.unwrap();
            assert_eq!(names().await, ["Grob", "New"]);
        }
    }
}
