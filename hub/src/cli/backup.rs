//! `outpost-hub backup`. The copy is a SQLite store, whichever database it is taken from.

use std::{
    fs, io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use crate::{
    config::Settings,
    store::{Location, SqliteFile, backup_folder, dated_name, export},
};

const PREFIX: &str = "hub-";

#[derive(Debug, Args)]
pub struct Command {
    /// A new file, or a folder for a dated one [default: backups, beside the store]
    target: Option<PathBuf>,

    /// Afterwards delete all but the newest N dated copies in the folder
    #[arg(long, env = "BACKUP_KEEP", value_name = "N")]
    keep: Option<NonZeroUsize>,
}

pub async fn run(command: Command, settings: &Settings, json: bool) -> Result<()> {
    let names_folder =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let (file, folder) = match command.target {
        Some(file) if !names_folder(&file) => (file, None),
        folder => {
            let folder =
                folder.map_or_else(|| settings.store_path().map(|it| backup_folder(&it)), Ok)?;
            (folder.join(dated_name(PREFIX)), Some(folder))
        }
    };
    match settings.store()? {
        Location::Server(server) => export(&server, &file).await?,
        Location::File(store) => {
            let mut database = SqliteFile::open(&store).await?;
            let copied = database.copy_to(&file).await;
            database.close().await;
            copied?;
        }
    }

    let (bytes, mut deleted) = (file.metadata()?.len(), 0);
    if let Some((folder, keep)) = folder.zip(command.keep) {
        // The new copy stays even if the clock has gone back.
        let older = dated_copies(&folder)?.into_iter().rev().filter(|copy| *copy != file);
        for copy in older.skip(keep.get() - 1) {
            fs::remove_file(&copy).with_context(|| format!("cannot delete {}", copy.display()))?;
            deleted += 1;
        }
    }
    let file = file.display().to_string();
    if json {
        println!("{}", json!({ "file": file, "bytes": bytes, "deleted": deleted }));
    } else {
        println!("Copied the store to {file} ({} KB).", bytes.div_ceil(1024));
    }
    Ok(())
}

/// The copies that this command has named, oldest first.
pub fn dated_copies(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let shape = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "0");
    let ours = shape(&dated_name(PREFIX));
    let mut copies = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if shape(&entry.file_name().to_string_lossy()) == ours {
            copies.push(entry.path());
        }
    }
    copies.sort();
    Ok(copies)
}
