//! `outpost engines`.

use std::io::{self, Write};

use anyhow::Result;
use outpost_protocol::{client::Style, display_text};

use super::{settings::Settings, show};

pub async fn run(settings: &Settings, json: bool) -> Result<()> {
    let client = settings.connect().await?;
    client.engine(None)?;
    let welcome = client.welcome();
    let engines: Vec<_> = welcome.engines.iter().filter(|engine| engine.enabled).collect();
    let mut out = io::stdout();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&engines)?)?);
    }
    let width = engines.iter().map(|engine| engine.id.as_str().len()).max().unwrap_or(0);
    for engine in engines {
        let style = if engine.style == Some(Style::Human) { ", plays like a person" } else { "" };
        writeln!(out, "{:width$}  {}{style}", engine.id, display_text(&engine.name, 64))?;
    }
    if let Some(budget) = welcome.budget {
        writeln!(out, "\n{}", show::budget(budget))?;
    }
    Ok(())
}
