//! `outpost-node setup`: all that a volunteer needs, which the portal's line runs.

use std::io::{self, IsTerminal};

use anyhow::Result;
use outpost_protocol::link::PoolBuild;

use super::{
    Cli, SavedSettings, autostart, check, configure, native_command,
    prompt::{ask, yes_or_no},
    serve, upkeep,
};
use crate::{catalog::Catalog, link::hub_text, stockfish::StockfishVersion};

pub async fn run(mut cli: Cli, mut saved: SavedSettings) -> Result<()> {
    let link = cli.link.resolve()?;
    let welcome = check::probe(&link, &cli.settings).await.map_err(anyhow::Error::msg)?;
    let in_pool = cli.settings.node_pool == Some(true);
    configure::remember_link(&mut saved, &cli, &link);
    saved.set("NODE_POOL", if in_pool { "on" } else { "off" });
    if let Some(url) = &cli.upkeep.download_url {
        saved.set("DOWNLOAD_URL", url.as_str());
    }
    let (name, file) = (hub_text(&welcome.name), saved.save()?.display());
    println!("The hub knows this node as {name}. Its settings are saved in {file}.");

    if let Err(error) = fetch_pools_stockfish(&cli, &welcome.pool_builds.unwrap_or_default()).await
    {
        eprintln!("warning: the node goes on without the pool's Stockfish: {error:#}");
    }
    if in_pool && agrees("When the pool moves to a new Stockfish, download it")? {
        cli.upkeep.stockfish_follow = true;
        saved.set("STOCKFISH_FOLLOW", "on");
        saved.save()?;
    }
    if agrees("Start the node with this machine")? {
        match autostart::run(&cli, &saved) {
            Ok(()) => return Ok(()),
            Err(error) => eprintln!("warning: it will not start by itself: {error:#}"),
        }
    }
    let program = native_command()?.program().display().to_string();
    println!("It runs until you close this window. To start it again: {program}");
    serve::run(&cli).await
}

async fn fetch_pools_stockfish(cli: &Cli, pool: &[PoolBuild]) -> Result<()> {
    let stockfish = &cli.settings.stockfish;
    let Some(version) = upkeep::pools_version(stockfish, pool) else { return Ok(()) };
    let catalog = Catalog::assemble(&cli.settings, &native_command()?).await?;
    let mut versions = catalog.engines.iter().map(|it| StockfishVersion::of_build(&it.offer.build));
    if !versions.any(|found| found.as_ref() == Some(&version)) && !stockfish.has(&version) {
        println!("Downloading Stockfish {version}, which the pool takes.");
        stockfish.fetch(&version).await?;
    }
    Ok(())
}

/// Where nobody can be asked, nobody has agreed.
fn agrees(question: &str) -> Result<bool> {
    Ok(io::stdin().is_terminal() && ask(question, Some("yes"), yes_or_no)?)
}
