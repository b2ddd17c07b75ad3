//! `outpost-hub restore`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::{
    config::Settings,
    store::{KeptRevocations, Restored, restore},
};

#[derive(Debug, Args)]
pub struct Command {
    /// A copy that `backup` made
    file: PathBuf,

    /// Keep nothing from the old store, so that what was revoked or deleted since works again
    #[arg(long)]
    exact: bool,
}

pub async fn run(Command { file, exact }: Command, settings: &Settings, json: bool) -> Result<()> {
    let folder = std::path::absolute(settings.store_path()?)?.with_file_name("");
    let Restored { replaced, kept } = restore(&file, &settings.store()?, &folder, exact).await?;
    let (file, replaced) =
        (file.display().to_string(), replaced.map(|it| it.display().to_string()));
    let warning = warning(&kept);
    if json {
        println!(
            "{}",
            json!({ "file": file, "replaced": replaced, "kept": kept.ok(), "warning": warning })
        );
        return Ok(());
    }
    println!("Restored {file}.");
    replaced.iter().for_each(|old| println!("The old store is now {old}."));
    match kept.as_ref().map(|kept| &kept.changes[..]) {
        Ok([]) => println!("Nothing was revoked since the backup."),
        Ok(changes) => {
            println!("Kept from since the backup:");
            changes.iter().for_each(|change| println!("{:>8}  {}", change.count, change.what));
        }
        Err(_) => {}
    }
    warning.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(())
}

fn warning(kept: &Result<KeptRevocations>) -> Option<String> {
    match kept {
        Ok(kept) if kept.includes_deletions => None,
        Ok(_) => Some(
            "accounts, nodes and tokens deleted since the backup work again, because the old store \
             is damaged or came from an earlier backup"
                .to_owned(),
        ),
        Err(cause) => Some(format!("whatever was revoked since the backup works again: {cause:#}")),
    }
}
