//! `outpost-node configure`.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, ensure};
use outpost_protocol::{NodeToken, link::HubWelcome};

use super::{
    Cli, SavedSettings,
    address::link_url,
    check,
    prompt::{ask, complain, yes_or_no},
};
use crate::{
    Link,
    link::hub_text,
    machine,
    resources::{MIN_MEMORY_MB, Resources},
};

pub async fn run(cli: &Cli, mut saved: SavedSettings) -> Result<()> {
    let resources = Resources::new(&cli.settings);
    eprintln!("Press Enter to keep the value in brackets.");
    let (link, welcome) = ask_for_link(cli).await?;
    eprintln!("The hub knows this node as {}.", hub_text(&welcome.name));

    let most_cores = machine::cores().max(resources.cores);
    let cores = ask(&format!("Cores to lend, 1 to {most_cores}"), Some(resources.cores), |text| {
        number_in(text, 1..=most_cores)
    })?;
    let memory_mb = ask("Memory for engines, in MB", Some(resources.memory_mb), megabytes)?;
    let was_on = if cli.settings.node_pool == Some(true) { "yes" } else { "no" };
    let pool = ask("Also search for other people, in the hub's pool", Some(was_on), yes_or_no)?;
    if pool && !welcome.pool_switch {
        eprintln!("{}", check::POOL_OFF_ON_HUB);
    }

    remember_link(&mut saved, cli, &link);
    saved.set("NODE_CPUS", &cores.to_string());
    saved.set("NODE_MEMORY_MB", &memory_mb.to_string());
    saved.set("NODE_POOL", if pool { "on" } else { "off" });
    let file = saved.save()?.display().to_string();
    if cli.json {
        println!("{}", serde_json::json!({ "file": file, "name": hub_text(&welcome.name) }));
    } else {
        let flag = cli.config.as_ref().map_or(String::new(), |_| format!(" --config {file}"));
        println!("Saved in {file}. Start the node with: outpost-node{flag}");
    }
    Ok(())
}

pub fn remember_link(saved: &mut SavedSettings, cli: &Cli, link: &Link) {
    saved.set("HUB_URL", link.url.as_str());
    saved.set("NODE_TOKEN", link.token.secret().expose());
    if cli.link.allow_plaintext {
        saved.set("ALLOW_PLAINTEXT", "on");
    }
}

/// Asks until the hub accepts the answers.
async fn ask_for_link(cli: &Cli) -> Result<(Link, HubWelcome)> {
    let mut address = cli.link.hub_url.clone();
    let mut known = cli.link.token().unwrap_or_default();
    loop {
        let url = ask("Hub address", address, |text| link_url(text, cli.link.allow_plaintext))?;
        let shown = known.as_ref().map(|token| format!("dcn_{}_...", token.id()));
        let token = ask("Node token", shown.clone(), |text| match &known {
            Some(token) if shown.as_deref() == Some(text) => Ok(token.clone()),
            _ => Ok(text.parse::<NodeToken>()?),
        })?;
        let link = Link { url, token };
        match check::probe(&link, &cli.settings).await {
            Ok(welcome) => return Ok((link, welcome)),
            Err(advice) => complain(anyhow!(advice))?,
        }
        (address, known) = (Some(link.url.into()), Some(link.token));
    }
}

fn number_in(text: &str, range: RangeInclusive<u32>) -> Result<u32> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.with_context(|| format!("give a number from {} to {}", range.start(), range.end()))
}

/// Takes `2048`, `2048 MB` or `1.5G`.
fn megabytes(text: &str) -> Result<u32> {
    let text = text.to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "" | "m" | "mb" | "mib" => 1.0,
        "g" | "gb" | "gib" => 1024.0,
        _ => f64::NAN,
    };
    let amount = number.trim().parse().unwrap_or(f64::NAN) * unit;
    ensure!(amount >= MIN_MEMORY_MB.into(), "give at least {MIN_MEMORY_MB}, such as 512 or 2 GB");
    Ok(amount as u32)
}

#[test]
fn memory_may_have_a_unit() {
    let read = ["512", "512 MB", "1.5G", "2", "lots", "2 TB"].map(|text| megabytes(text).ok());
    assert_eq!(read, [Some(512), Some(512), Some(1536), None, None, None]);
}
