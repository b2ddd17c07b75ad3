//! `outpost-hub migrate`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use crate::{
    config::Settings,
    store::{Location, import},
};

#[derive(Debug, Args)]
pub struct Command {
    /// The SQLite store, or a backup [default: the hub's store]
    file: Option<PathBuf>,
}

pub async fn run(command: Command, settings: &Settings, json: bool) -> Result<()> {
    let Location::Server(server) = settings.store()? else {
        bail!("set DATABASE_URL to the PostgreSQL database that is to receive the hub");
    };
    let file = command.file.map_or_else(|| settings.store_path(), Ok)?;
    let tables = import(&file, &server).await?;
    let (from, to) = (file.display().to_string(), server.to_string());
    let rows: u64 = tables.iter().map(|table| table.rows).sum();
    if json {
        println!("{}", json!({ "from": from, "to": to, "rows": rows, "tables": tables }));
        return Ok(());
    }
    for copied in &tables {
        println!("{:>10}  {}", copied.rows, copied.table);
    }
    println!("Copied {rows} rows from {from} to {to}. Start the hub with this DATABASE_URL.");
    Ok(())
}
