//! What a node may download by itself, and `outpost-node update` and `fetch-stockfish`.

use anyhow::{Context, Result};
use clap::{ArgAction, Args, builder::BoolishValueParser};
use minisign_verify::PublicKey;
use outpost_protocol::link::PoolBuild;
use serde_json::json;
use url::Url;

use super::{Cli, check, native_command};
use crate::{StockfishSettings, stockfish::StockfishVersion, update::Updater};

#[derive(Debug, Args)]
#[command(next_help_heading = "Updates", about = None, long_about = None)]
pub struct UpkeepSettings {
    /// Download a Stockfish that the pool takes by itself, if its checksum is pinned
    #[arg(long, env = "STOCKFISH_FOLLOW", value_name = "on|off", default_value = "off",
        value_parser = BoolishValueParser::new(), action = ArgAction::Set,
        num_args = 0..=1, default_missing_value = "on", hide_possible_values = true)]
    pub stockfish_follow: bool,

    /// Install releases that UPDATE_KEY has signed by itself
    #[arg(long, env = "AUTO_UPDATE", value_name = "on|off", default_value = "off",
        value_parser = BoolishValueParser::new(), action = ArgAction::Set,
        num_args = 0..=1, default_missing_value = "on", hide_possible_values = true)]
    pub auto_update: bool,

    /// The minisign public key of whoever makes the releases that you trust
    #[arg(long, env = "UPDATE_KEY", value_name = "KEY", value_parser = read_key)]
    update_key: Option<PublicKey>,

    /// The folder of the releases [default: /download on the hub]
    #[arg(long, env = "DOWNLOAD_URL", value_name = "URL")]
    pub download_url: Option<Url>,
}

fn read_key(text: &str) -> Result<PublicKey, &'static str> {
    PublicKey::from_base64(text.trim())
        .map_err(|_| "expected the second line of a minisign.pub file, which starts with RW")
}

impl Cli {
    pub(super) fn updater(&self) -> Result<Updater> {
        let key = self.upkeep.update_key.clone().context(
            "no key is pinned, so no release can be trusted: set UPDATE_KEY to the minisign public \
             key of whoever makes your releases",
        )?;
        let source = match &self.upkeep.download_url {
            Some(url) => url.clone(),
            None => {
                let link = self.link.resolve()?.url.as_str().replacen("ws", "http", 1);
                link.parse::<Url>()?.join("download")?
            }
        };
        Ok(Updater { source, key, program: native_command()?.program().to_owned() })
    }
}

pub async fn update(cli: &Cli) -> Result<()> {
    let installed = cli.updater()?.run().await.context("this program is left as it was")?;
    match installed {
        _ if cli.json => println!("{}", json!({ "installed": installed })),
        Some(version) => println!("Installed release {version}. Restart the node to use it."),
        None => println!("This is the latest release."),
    }
    Ok(())
}

/// With no version, the pool's.
pub async fn fetch_stockfish(cli: &Cli, mut version: Option<StockfishVersion>) -> Result<()> {
    let stockfish = &cli.settings.stockfish;
    if version.is_none() && cli.link.hub_url.is_some() {
        let welcome =
            check::probe(&cli.link.resolve()?, &cli.settings).await.map_err(anyhow::Error::msg);
        let welcome = welcome.context("cannot ask the hub for its version; you can name one")?;
        version = pools_version(stockfish, &welcome.pool_builds.unwrap_or_default());
    }
    fetch_and_report(stockfish, version, cli.json).await
}

/// Of the builds that can be downloaded, the newest one that people use.
pub fn pools_version(
    stockfish: &StockfishSettings,
    pool: &[PoolBuild],
) -> Option<StockfishVersion> {
    let ranked = pool.iter().filter_map(|build| {
        let version = StockfishVersion::of_build(&build.name)?;
        Some((stockfish.is_pinned(&version), build.in_use, version))
    });
    ranked.max().map(|(.., version)| version)
}

/// The command `fetch-stockfish`, a node's or a hub's. With no version, the newest that is pinned.
pub async fn fetch_and_report(
    stockfish: &StockfishSettings,
    version: Option<StockfishVersion>,
    json: bool,
) -> Result<()> {
    let version = version.map_or_else(|| stockfish.newest(), Ok)?;
    let fetched = !stockfish.has(&version);
    if fetched {
        stockfish.fetch(&version).await?;
    }
    let folder = stockfish.folder().unwrap_or_default().display().to_string();
    match fetched {
        _ if json => {
            println!(
                "{}",
                json!({ "version": version.to_string(), "folder": folder, "fetched": fetched })
            );
        }
        true => println!("Stockfish {version} is in {folder}. It is offered from the next start."),
        false => println!("Stockfish {version} is in {folder} already."),
    }
    Ok(())
}
